"""The tables of a report: an overall one, and one for each task."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property

from pytest_nurb.counts import counted
from pytest_nurb.files import digest
from pytest_nurb.report.by_level import ByLevel
from pytest_nurb.report.common_tasks import common_levels, common_tasks
from pytest_nurb.report.gap import Gap, Setback, all_gaps, setbacks
from pytest_nurb.report.pick import Pick
from pytest_nurb.report.pooling import overall_rows, task_rows, usual_group_size
from pytest_nurb.report.reading import Results
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.suites import RANKED, Suite, by_state, suite_tasks
from pytest_nurb.report.task_level import TaskLevel, named, named_levels

_DISTINCTIONS: dict[str, Callable[[Standing], str]] = {
    "nurb": lambda row: row.agent.nurb_version,
    "benchmark": lambda row: row.release,
    "revision": lambda row: _revision(row),
}


class Board:
    """`tasks` are those of the overall table: by default, the core tasks that most models have.

    `levels` are those to rank on: by default, the levels of each task that most models have.
    """

    def __init__(
        self,
        results: Results,
        pool_harness_versions: bool = False,
        k: int | None = None,
        tasks: Sequence[str] | None = None,
        levels: Collection[int] = (),
    ) -> None:
        self.results, self.pool_harness_versions = results, pool_harness_versions
        self.k = k or usual_group_size(results)
        self._rows = task_rows(results, self.k, pool_harness_versions)
        by_task = defaultdict(list)
        for row in self._rows:
            [task] = row.revisions
            by_task[task].append(row)
        self.levels_run = _levels_run(results)
        """By task, for those that have levels."""
        self.levels = {
            task: [level for level in ran if level in levels] or common_levels(by_task[task])
            for task, ran in self.levels_run.items()
        }
        """Those of `levels_run` that it ranks on."""
        self.by_level: dict[Standing, ByLevel] = {}
        """For the rows of those tasks' tables, and of a suite of such tasks."""
        self._wholes: dict[Standing, Standing] = {}
        self.by_task = {task: self._of_task(task, by_task[task]) for task in sorted(by_task)}
        ran = {s: sorted(by_task.keys() & suite_tasks(s)) for s in ("core", "repair", *RANKED)}
        self.repair_tasks = ran["repair"]
        offered = sorted({*(tasks or ())} or self._offered(ran["core"]))
        self.tasks = offered if tasks else common_tasks(self._joined(offered))
        self.tasks_left_out = [task for task in offered if task not in self.tasks]
        self.overall = self.over(self.tasks, offered)
        self.suites = {name: self._suite(name, ran[name]) for name in RANKED}
        split = [by_state(row) for row in self.over(self.repair_tasks)]
        self.repair = sorted(split, key=_repair_order)
        """For each agent, a row for each group of states."""

    def over(self, tasks: Sequence[str], related: Sequence[str] = ()) -> list[Standing]:
        """A table of these tasks. An agent that has only `related` ones is listed with no score."""
        rows = [self._at_ranked_levels(row) for row in self._joined(tasks)]
        present = {row.agent for row in rows}
        others = (row.agent for row in self._rows if row.revisions.keys() & related)
        rows += [Standing(agent, self.k) for agent in dict.fromkeys(others) if agent not in present]
        for row in rows:
            begun = {*row.tasks, *(each.task for each in row.missing_levels)}
            row.missing_tasks = sorted({*tasks} - begun)
        return _table(rows)

    def whole_rows(self) -> list[Standing]:
        """Each agent, over every task and level that it has."""
        rows = self._joined(list(self.by_task))
        for row in rows:
            row.missing_tasks = sorted(self.by_task.keys() - {*row.tasks})
        return _table(rows)

    def with_every_level(self, task: str) -> list[Standing]:
        """The rows of its table, with the trials that their ranks leave out."""
        rows = self.by_task.get(task, [])
        return [self.by_level[row].whole if row in self.by_level else row for row in rows]

    def at_level(self, task: str, level: int) -> list[Standing]:
        """A table of that level alone."""
        rows = (self.by_level[row].rows.get(level) for row in self.by_task[task])
        return _table([replace(row) for row in rows if row])

    def _of_task(self, task: str, rows: Sequence[Standing]) -> list[Standing]:
        if task not in self.levels:
            return _table(rows)
        self._split_by_level(table := _table([*map(self._at_ranked_levels, rows)]), [task])
        return table

    def _suite(self, name: str, ran: Sequence[str]) -> Suite:
        if not (tasks := common_tasks(self._joined(ran))):
            return Suite(name)
        rows = self.overall if (is_overall := tasks == self.tasks) else self.over(tasks, ran)
        levels: list[int] = []
        if tasks[1:] and self.levels.keys() >= {*tasks}:
            self._split_by_level(rows, tasks)
            levels = sorted({level for row in rows for level in self.by_level[row].rows})
        return Suite(name, tasks, rows, levels, is_overall)

    def _split_by_level(self, table: Sequence[Standing], tasks: Sequence[str]) -> None:
        for row in table:
            every = self._wholes.get(row, row)
            whole = replace(row, trials=every.trials, errors=every.errors, missing_levels=[])
            self.by_level[row] = ByLevel(whole, tasks)

    def _at_ranked_levels(self, whole: Standing) -> Standing:
        if not (levels := {t: self.levels[t] for t in whole.revisions if t in self.levels}):
            return whole
        self._wholes[row := whole.at(levels)] = whole
        needed = {TaskLevel(task, level) for task, each in levels.items() for level in each}
        row.missing_levels = sorted(needed - row.task_levels)
        return row

    def _joined(self, tasks: Sequence[str]) -> list[Standing]:
        wanted = {*tasks}
        return overall_rows([row for row in self._rows if row.revisions.keys() <= wanted], self.k)

    def _offered(self, core: Sequence[str]) -> Sequence[str]:
        """The core tasks, unless only the reference has them and an agent has others."""
        others = [task for task in self.by_task if task not in self.repair_tasks]
        tried = {task for row in self._rows if not row.agent.is_reference for task in row.revisions}
        return core if tried.intersection(core) or (core and not tried & {*others}) else others

    @cached_property
    def _pick(self) -> Pick:
        return Pick(self.overall)

    @property
    def pick(self) -> Standing | None:
        return self._pick.row

    @cached_property
    def headline(self) -> str:
        return self._pick.sentences

    @property
    def scope(self) -> str:
        listed = ", ".join(self.with_levels(self.tasks))
        ranked = f"Ranked on {counted(self.tasks, 'task')}: {listed}."
        if not self.tasks_left_out:
            return ranked
        return (
            f"{ranked} That is the largest set that most models have, and it leaves out "
            f"{', '.join(self.tasks_left_out)}."
        )

    def with_levels(self, tasks: Sequence[str]) -> list[str]:
        """Each one's name, and any levels that it is ranked on."""
        return named(TaskLevel(task, n) for task in tasks for n in self.levels.get(task, [0]))

    def scope_of(self, task: str) -> str:
        """For one that has levels."""
        ranked = self.levels[task]
        which = named_levels(ranked) if any(ranked) else "the trials that have no level"
        said = f"Ranked on {which}" + ", which count the same" * (len(ranked) > 1)
        if others := {*self.levels_run[task]} - {0, *ranked}:
            return f"{said}. That leaves out {named_levels(others)}, which some rows have."
        return f"{said}."

    @property
    def notices(self) -> list[str]:
        """What a reader must know before any figure."""
        trials, said = self.results.trials, []
        if self.pool_harness_versions:
            said.append("CLI versions are pooled, so a row may mix some that behave differently.")
        if regraded := sum(trial.regraded for trial in trials):
            said.append(
                f"These results are regraded: the parts of {regraded} of "
                f"{counted(trials, 'trial')} were graded again, and have their new scores."
            )
        elif self.results.regrades_wanted:
            said.append("--regraded was given, but no trial here has been regraded.")
        if other := sum(bool(trial.wording) for trial in trials):
            said.append(
                f"In {counted(other, 'trial')} the agent saw other words than today's instruction, "
                "so it may fail a check that it was never told of."
            )
        return said

    @cached_property
    def gaps(self) -> list[Gap]:
        """Between the rows of the overall table."""
        return all_gaps(self.overall)

    @cached_property
    def setbacks(self) -> list[Setback]:
        return list(setbacks(self.overall))

    @property
    def tables(self) -> list[list[Standing]]:
        return [*self.suite_tables, *self.by_task.values()]

    @property
    def suite_tables(self) -> list[list[Standing]]:
        states = [list(each.values()) for each in self.repair]
        return [self.overall, *(each.own_table for each in self.suites.values()), *states]

    @property
    def split_by_cli_version(self) -> bool:
        """Whether the wider view would join any rows."""
        agents = {row.agent for row in self._rows if row.trials and row.agent.is_model}
        return len({agent._replace(harness_version="") for agent in agents}) < len(agents)


def _levels_run(results: Results) -> dict[str, list[int]]:
    ran = defaultdict(list)
    for task, level in sorted({*map(TaskLevel.of, (*results.trials, *results.errors))}):
        ran[task].append(level)
    return {task: levels for task, levels in ran.items() if any(levels)}


def _repair_order(groups: dict[str, Standing]) -> tuple[bool, float]:
    row = groups.get("repair") or groups["clean"]
    return not _is_ranked(row), -(row.avg or 0) if "repair" in groups else 1


def _table(rows: Sequence[Standing]) -> list[Standing]:
    _mark_shorter_caps(rows)
    _tell_apart(rows)
    _mark_other_versions(rows)
    ordered = sorted(rows, key=_order)
    first_with: dict[float, int] = {}
    for place, row in enumerate(filter(_is_ranked, ordered), 1):
        row.rank = first_with.setdefault(_shown_score(row), place)
    return ordered


def _order(row: Standing) -> tuple[bool, bool, float, str]:
    return row.agent.is_reference, not _is_ranked(row), -_shown_score(row), row.label


def _mark_shorter_caps(rows: Sequence[Standing]) -> None:
    longest = max((row.timeout_s or 0 for row in rows if not row.agent.is_reference), default=0)
    for row in rows:
        row.shorter_cap = row.is_capped_before(longest)


def _is_ranked(row: Standing) -> bool:
    return bool(row.trials) and not row.lacking and not row.agent.is_reference


def _shown_score(row: Standing) -> float:
    return round(row.score.mean, 3) if row.score else -1


def _tell_apart(rows: Sequence[Standing]) -> None:
    namesakes, names = defaultdict(list), Counter(row.agent.name for row in rows)
    for row in rows:
        agent = row.agent._replace(short_cap_s=row.timeout_s or 0) if row.shorter_cap else row.agent
        row.detail, row.has_namesake = ", ".join(agent.changes), names[agent.name] > 1
        namesakes[row.label].append(row)
    for alike in namesakes.values():
        differing = {name: of for name, of in _DISTINCTIONS.items() if len({*map(of, alike)}) > 1}
        for row in alike:
            stated = (f"{name} {of(row) or 'unknown'}" for name, of in differing.items())
            row.detail = ", ".join(filter(None, (row.detail, *stated)))


def _mark_other_versions(rows: Sequence[Standing]) -> None:
    """Other than those of an agent's latest trial or, where none has a date, of most rows."""
    # A row that was run with --nurb says so in its label.
    pinned = [row for row in rows if row.trials and not row.agent.nurb_requirement]
    counts = Counter((row.agent.nurb_version, row.release) for row in pinned)
    if len(counts) < 2:
        return

    def claim(row: Standing) -> tuple[str, int, tuple[str, str]]:
        versions = row.agent.nurb_version, row.release
        return max(trial.started_at for trial in row.trials), counts[versions], versions

    usual = max(pinned, key=lambda row: (not row.agent.is_reference, claim(row)))
    alike = (row for row in pinned if row.release == usual.release)
    revisions = {pair for row in alike for pair in row.revisions.items()}
    for row in pinned:
        # A release that left a row's revisions alone changed nothing for it.
        graded_otherwise = not revisions.issuperset(row.revisions.items())
        row.other_version = graded_otherwise or row.agent.nurb_version != usual.agent.nurb_version


def _revision(row: Standing) -> str:
    revisions = sorted({*row.revisions.values()})
    return revisions[0] if len(revisions) == 1 else digest(*revisions)
