"""Which trials and errors belong in one row."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from pytest_nurb.files import digest
from pytest_nurb.report.reading import Results
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.trials import ANY_VERSION, Agent, Error, Trial


def task_rows(results: Results, k: int, pool_harness_versions: bool) -> list[Standing]:
    """A row for each identity. Of one agent's rows for a task, the latest comes first."""
    groups: dict[tuple[Agent, str, str, str], list[Trial]] = defaultdict(list)
    pooled = cache(lambda agent: _any_version(agent) if pool_harness_versions else agent)
    for agent, trial in _by_cap(results.trials, pooled):
        groups[agent, trial.task, trial.revision, trial.wording].append(trial)
    rows = []
    for (agent, task, revision, wording), trials in groups.items():
        for words, alike in _by_words(trials).items():
            revisions = {task: "+".join(filter(None, (revision, wording, words)))}
            rows.append(Standing(agent, k, revisions, alike))
    rows.sort(key=_recency, reverse=True)
    owners = _Owners(rows, k)
    for error in results.errors:
        owners.of(error, pooled(error.agent)).errors.append(error)
    return rows


def overall_rows(rows: Sequence[Standing], k: int) -> list[Standing]:
    """An agent's latest row of each task, then its next latest, and so on."""
    shared = _shared_revisions(rows)
    seen: Counter[tuple[Agent, str, str]] = Counter()
    layers: dict[tuple[Agent, str, int], Standing] = {}
    for row in rows:
        [(task, revision)] = row.revisions.items()
        # Where one revision covers every task, it is part of the identity here too.
        edition = revision if revision in shared else ""
        seen[row.agent, edition, task] += 1
        layer = row.agent, edition, seen[row.agent, edition, task]
        whole = layers.setdefault(layer, Standing(row.agent, k))
        whole.revisions |= row.revisions
        whole.trials += row.trials
        whole.errors += row.errors
    return list(layers.values())


def usual_group_size(results: Results) -> int:
    """The `--trials` of most runs."""
    highest: dict[Path, int] = defaultdict(lambda: 1)
    for each in (*results.trials, *results.errors):
        highest[each.run] = max(highest[each.run], each.number)
    counts = Counter(highest.values())
    return max(counts, key=lambda size: (counts[size], size), default=3)


def _by_cap(
    trials: Sequence[Trial], pooled: Callable[[Agent], Agent]
) -> Iterator[tuple[Agent, Trial]]:
    """Each trial with its agent, which is another under a shorter cap that cut a session short.

    A cap that no session hit changed nothing. One that was hit takes all of its trials along: those
    that beat it are the easy ones, and would lift the row that they joined.
    """
    longest: dict[Agent, float] = defaultdict(float)
    for trial in trials:
        agent = pooled(trial.agent)
        longest[agent] = max(longest[agent], trial.timeout_s or 0)
    hit = {(pooled(t.agent), t.timeout_s) for t in trials if t.censored}
    apart = {
        (agent, cap): agent._replace(short_cap_s=cap)
        for agent, cap in hit
        if cap and cap < longest[agent]
    }
    for trial in trials:
        agent = pooled(trial.agent)
        yield apart.get((agent, trial.timeout_s or 0), agent), trial


def _shared_revisions(rows: Sequence[Standing]) -> set[str]:
    """Those that cover several tasks."""
    pairs = {pair for row in rows for pair in row.revisions.items()}
    return {revision for revision, tasks in Counter(r for _, r in pairs).items() if tasks > 1}


def _any_version(agent: Agent) -> Agent:
    # A command's version is a digest of the command: another one is another agent.
    return agent._replace(harness_version=ANY_VERSION) if agent.is_model else agent


def _by_words(trials: Sequence[Trial]) -> dict[str, list[Trial]]:
    """`session_revision` differs by instance, so each one's latest pool, then its next."""
    ages: dict[tuple[int | None, int], dict[str, int]] = defaultdict(dict)
    for trial in sorted(trials, key=lambda t: (t.started_at, t.session_revision), reverse=True):
        seen = ages[trial.level, trial.seed]
        seen.setdefault(trial.session_revision, len(seen))
    groups = defaultdict(list)
    for trial in trials:
        groups[ages[trial.level, trial.seed][trial.session_revision]].append(trial)
    return {_words_of(alike) if age else "": alike for age, alike in groups.items()}


def _words_of(trials: Sequence[Trial]) -> str:
    seen = sorted({(trial.seed, trial.session_revision or "unknown") for trial in trials})
    return seen[0][1] if len(seen) == 1 else digest(*(revision for _, revision in seen))


def _recency(row: Standing) -> tuple[str, int, list[str]]:
    started = max(trial.started_at for trial in row.trials)
    return started, len(row.trials), list(row.revisions.values())


class _Owners:
    """An error states less of its identity than a row does. Its run's rows tell the rest."""

    def __init__(self, rows: list[Standing], k: int) -> None:
        self._rows, self._k, self._shared = rows, k, _shared_revisions(rows)
        self._like: dict[tuple[object, ...], Standing] = {}
        self._by_task: dict[tuple[Agent, str, Path | None], Standing] = {}
        for row in rows:
            self._index(row, {trial.run for trial in row.trials})

    def of(self, error: Error, agent: Agent) -> Standing:
        likes = (self._like.get(key) for key in _likenesses(agent, error.run))
        like = next(filter(None, likes), None)
        agent = like.agent if like else agent
        for run in (error.run, None):
            if row := self._by_task.get((agent, error.task, run)):
                return row
        # It takes the revision that the agent's other tasks share, if they do.
        shared = self._shared.intersection(like.revisions.values() if like else ())
        row = Standing(agent, self._k, {error.task: min(shared, default="")})
        self._rows.append(row)
        self._index(row, {error.run})
        return row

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
    if not agent.short_cap_s:
        yield agent.asked, agent.harness_version
