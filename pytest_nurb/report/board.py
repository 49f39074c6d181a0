"""The tables of a report: an overall one, and one for each task."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from pytest_nurb.files import digest
from pytest_nurb.harness.core.registry import role_of
from pytest_nurb.report.pooling import overall_rows, task_rows, usual_group_size
from pytest_nurb.report.reading import Results
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.suites import by_state, suite_tasks

_SUITES = ("core", "hard", "repair")
_DISTINCTIONS: dict[str, Callable[[Standing], str]] = {
    "nurb": lambda row: row.agent.nurb_version,
    "benchmark": lambda row: row.release,
    "revision": lambda row: _revision(row),
}


class Board:
    """`tasks` are those of the overall table: by default, the core tasks that anyone has run."""

    def __init__(
        self,
        results: Results,
        pool_harness_versions: bool = False,
        k: int | None = None,
        tasks: Sequence[str] | None = None,
    ) -> None:
        self.results, self.pool_harness_versions = results, pool_harness_versions
        self.k = k or usual_group_size(results)
        self._rows = task_rows(results, self.k, pool_harness_versions)
        by_task = defaultdict(list)
        for row in self._rows:
            [task] = row.revisions
            by_task[task].append(row)
        self.by_task = {task: _table(by_task[task]) for task in sorted(by_task)}
        ran = {suite: sorted(by_task.keys() & suite_tasks(suite)) for suite in _SUITES}
        self.repair_tasks = ran["repair"]
        self.tasks = sorted({*(tasks or ())} or ran["core"] or by_task.keys() - self.repair_tasks)
        self.overall = self._over(self.tasks)
        self.hard_tasks = ran["hard"] if ran["hard"] != self.tasks else []
        self.hard = self._over(self.hard_tasks)
        split = [by_state(row) for row in self._over(self.repair_tasks)]
        self.repair = sorted(split, key=_repair_order)
        """For each agent, a row for each group of states."""

    def _over(self, tasks: Sequence[str]) -> list[Standing]:
        rows = overall_rows([row for row in self._rows if row.revisions.keys() & tasks], self.k)
        for row in rows:
            row.missing_tasks = sorted({*tasks} - {task for task, _ in row.cells})
        return _table(rows)

    @property
    def tables(self) -> list[list[Standing]]:
        states = [list(each.values()) for each in self.repair]
        return [self.overall, self.hard, *states, *self.by_task.values()]

    @property
    def split_by_cli_version(self) -> bool:
        """Whether the wider view would join any rows."""
        agents = {row.agent for row in self.overall if row.trials and row.agent.is_model}
        return len({agent._replace(harness_version="") for agent in agents}) < len(agents)


def _repair_order(groups: dict[str, Standing]) -> tuple[bool, float]:
    row = groups.get("repair") or groups["clean"]
    return not _is_ranked(row), -(row.avg or 0) if "repair" in groups else 1


def _table(rows: Sequence[Standing]) -> list[Standing]:
    _tell_apart(rows)
    _mark_other_versions(rows)
    ordered = sorted(rows, key=lambda row: (not _is_ranked(row), -_shown_score(row), row.label))
    first_with: dict[float, int] = {}
    for place, row in enumerate(filter(_is_ranked, ordered), 1):
        row.rank = first_with.setdefault(_shown_score(row), place)
    return ordered


def _is_ranked(row: Standing) -> bool:
    return bool(row.trials) and not row.missing_tasks and role_of(row.agent.harness) != "reference"


def _shown_score(row: Standing) -> float:
    return round(row.score.mean, 3) if row.score else -1


def _tell_apart(rows: Sequence[Standing]) -> None:
    namesakes = defaultdict(list)
    for row in rows:
        changed = {"skill": row.agent.skill, "nurb": row.agent.nurb_requirement}
        row.detail = ", ".join(f"{name} {value}" for name, value in changed.items() if value)
        namesakes[row.label].append(row)
    for alike in namesakes.values():
        differing = {name: of for name, of in _DISTINCTIONS.items() if len({*map(of, alike)}) > 1}
        for row in alike:
            stated = (f"{name} {of(row) or 'unknown'}" for name, of in differing.items())
            row.detail = ", ".join(filter(None, (row.detail, *stated)))


def _mark_other_versions(rows: Sequence[Standing]) -> None:
    """Other than those of the latest trial or, where none has a date, of most rows."""
    # A row that was run with --nurb says so in its label.
    pinned = [row for row in rows if row.trials and not row.agent.nurb_requirement]
    counts = Counter((row.agent.nurb_version, row.release) for row in pinned)
    if len(counts) < 2:
        return

    def claim(row: Standing) -> tuple[str, int, tuple[str, str]]:
        versions = row.agent.nurb_version, row.release
        return max(trial.started_at for trial in row.trials), counts[versions], versions

    usual = max(pinned, key=claim)
    alike = (row for row in pinned if row.release == usual.release)
    revisions = {pair for row in alike for pair in row.revisions.items()}
    for row in pinned:
        # A release that left a row's revisions alone changed nothing for it.
        graded_otherwise = not revisions.issuperset(row.revisions.items())
        row.other_version = graded_otherwise or row.agent.nurb_version != usual.agent.nurb_version


def _revision(row: Standing) -> str:
    revisions = sorted({*row.revisions.values()})
    return revisions[0] if len(revisions) == 1 else digest(*revisions)
