"""Which trials and errors belong in one row."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from pytest_nurb.files import digest
from pytest_nurb.report.reading import Results
from pytest_nurb.report.standing import Standing, joined
from pytest_nurb.report.trials import ANY_VERSION, Agent, Error, Trial


def task_rows(results: Results, k: int, pool_harness_versions: bool) -> list[Standing]:
    """A row for each identity. Of one agent's rows for a task, the latest comes first."""
    groups: dict[tuple[Agent, str, str, str], list[Trial]] = defaultdict(list)
    for trial in results.trials:
        agent = _any_version(trial.agent) if pool_harness_versions else trial.agent
        groups[agent, trial.task, trial.revision, trial.wording].append(trial)
    rows = []
    for (agent, task, revision, wording), trials in groups.items():
        for words, alike in _by_words(trials).items():
            row = Standing(agent, k, {task: "+".join(filter(None, (revision, wording, words)))})
            for trial in alike:
                (row.flagged if trial.flagged else row.trials).append(trial)
            rows.append(row)
    rows.sort(key=_recency, reverse=True)
    owners = _Owners(rows, k)
    for error in results.errors:
        agent = _any_version(error.agent) if pool_harness_versions else error.agent
        owners.of(error, agent).errors.append(error)
    return rows


def overall_rows(rows: Sequence[Standing], k: int) -> list[Standing]:
    """An agent's latest row of each task, then its next latest, and so on."""
    tasks_of = _tasks_by_revision(rows)
    seen: Counter[tuple[Agent, str, str]] = Counter()
    layers = defaultdict(list)
    for row in rows:
        [(task, revision)] = row.revisions.items()
        # Where one revision covers every task, it is part of the identity here too.
        edition = revision if len(tasks_of[revision]) > 1 else ""
        seen[row.agent, edition, task] += 1
        layers[row.agent, edition, seen[row.agent, edition, task]].append(row)
    return [joined(agent, k, parts) for (agent, _, _), parts in layers.items()]


def usual_group_size(results: Results) -> int:
    """The `--trials` of most runs."""
    highest: dict[Path, int] = defaultdict(lambda: 1)
    attempts: Iterable[Trial | Error] = (*results.trials, *results.errors)
    for each in attempts:
        highest[each.run] = max(highest[each.run], each.number)
    counts = Counter(highest.values())
    return max(counts, key=lambda size: (counts[size], size), default=3)


def _tasks_by_revision(rows: Sequence[Standing]) -> dict[str, set[str]]:
    tasks_of = defaultdict(set)
    for row in rows:
        for task, revision in row.revisions.items():
            tasks_of[revision].add(task)
    return tasks_of


@cache
def _any_version(agent: Agent) -> Agent:
    # A command's version is a digest of the command: another one is another agent.
    return agent._replace(harness_version=ANY_VERSION) if agent.is_model else agent


def _by_words(trials: Sequence[Trial]) -> dict[str, list[Trial]]:
    """`session_revision` differs by seed, so each seed's latest pool, then its next latest."""
    ages: dict[int, dict[str, int]] = defaultdict(dict)
    for trial in sorted(trials, key=_started, reverse=True):
        ages[trial.seed].setdefault(trial.session_revision, len(ages[trial.seed]))
    groups = defaultdict(list)
    for trial in trials:
        groups[ages[trial.seed][trial.session_revision]].append(trial)
    return {_words_of(alike) if age else "": alike for age, alike in groups.items()}


def _words_of(trials: Sequence[Trial]) -> str:
    seen = sorted({(trial.seed, trial.session_revision or "unknown") for trial in trials})
    return seen[0][1] if len(seen) == 1 else digest(*(revision for _, revision in seen))


def _started(trial: Trial) -> tuple[str, str]:
    return trial.started_at, trial.session_revision


def _recency(row: Standing) -> tuple[str, int, list[str]]:
    started = max(trial.started_at for trial in (*row.trials, *row.flagged))
    return started, len(row.trials), list(row.revisions.values())


class _Owners:
    """An error states less of its identity than a row does. Its run's rows tell the rest."""

    def __init__(self, rows: list[Standing], k: int) -> None:
        self._rows, self._k, self._tasks_of = rows, k, _tasks_by_revision(rows)
        self._like: dict[tuple[object, ...], Standing] = {}
        self._by_task: dict[tuple[Agent, str, Path | None], Standing] = {}
        for row in rows:
            self._index(row, {trial.run for trial in (*row.trials, *row.flagged)})

    def of(self, error: Error, agent: Agent) -> Standing:
        likes = (self._like.get(key) for key in _likenesses(agent, error.run))
        like = next(filter(None, likes), None)
        agent = like.agent if like else agent
        for run in (error.run, None):
            if row := self._by_task.get((agent, error.task, run)):
                return row
        # It takes the revision that the agent's other tasks share, if they do.
        row = Standing(agent, self._k, {error.task: self._shared(like) if like else ""})
        self._rows.append(row)
        self._index(row, {error.run})
        return row

    def _shared(self, like: Standing) -> str:
        [revision] = like.revisions.values()
        return revision if len(self._tasks_of.get(revision, ())) > 1 else ""

    def _index(self, row: Standing, runs: set[Path]) -> None:
        [task] = row.revisions
        for run in (*runs, None):
            self._by_task.setdefault((row.agent, task, run), row)
        for run in runs:
            for key in _likenesses(row.agent, run):
                self._like.setdefault(key, row)


def _likenesses(agent: Agent, run: Path) -> Iterator[tuple[object, ...]]:
    """The closest first. Within a run, a CLI may have updated itself before the retry."""
    yield run, agent.asked, agent.harness_version
    yield run, agent.asked
    yield agent.asked, agent.harness_version
