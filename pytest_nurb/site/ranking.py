"""One table of the leaderboard, with what is said of each of its rows and pairs."""

from collections import defaultdict
from collections.abc import Sequence

from pytest_nurb.report.gap import Gap, all_gaps, setbacks
from pytest_nurb.report.standing import Standing
from pytest_nurb.site.verdicts import verdict

# Their 11,000 pairs take several seconds.
_MOST_PAIRED = 150


class Ranking:
    def __init__(self, name: str, rows: Sequence[Standing]) -> None:
        self.name, self.rows = name, rows
        self.place = {row: place for place, row in enumerate(rows, 1)}
        self.gaps = all_gaps(rows, _MOST_PAIRED)
        self.gaps_from: dict[Standing, list[Gap]] = defaultdict(list)
        for gap in self.gaps:
            self.gaps_from[gap.a].append(gap)
        ranked = [row for row in rows if row.rank]
        from_leader = self.gaps_from.get(ranked[0], []) if ranked else []
        against_leader = {gap.b: gap.verdict for gap in from_leader if gap.b.rank}
        self.verdicts = {row: verdict(row, ranked, against_leader) for row in rows}
        self.causes = {each.row: each.causes for each in setbacks(rows)}
