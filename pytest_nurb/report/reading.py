"""Gathering runs for a report, with each session once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pytest_nurb.report.tiers import TIERS, Tier, tier_of
from pytest_nurb.report.trials import Error, Trial
from pytest_nurb.runs.finding import run_folders
from pytest_nurb.runs.layout import REGRADED, RESULTS
from pytest_nurb.runs.lines import Problem
from pytest_nurb.runs.reader import StoredRun, read_file, read_run
from pytest_nurb.runs.rows import BY_CONTENT


@dataclass
class Results:
    trials: list[Trial] = field(default_factory=list)
    errors: list[Error] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    repeats: int = 0
    """Rows left out because their session or their trial was given more than once."""
    restored: int = 0
    """Rows that were taken from their trials' folders."""
    unused_regrades: int = 0
    """Runs with a regraded.jsonl that was not asked for."""
    regrades_wanted: bool = False

    def look_alikes(self) -> list[list[str]]:
        """Only a provider knows whether its names are case-sensitive."""
        spellings = defaultdict(list)
        for model in sorted({trial.agent.model for trial in self.trials}):
            spellings[model.casefold()].append(model)
        return [names for names in spellings.values() if len(names) > 1]


def read_results(paths: Sequence[Path], regraded: bool = False, whole: bool = False) -> Results:
    """With `whole`, each trial keeps its `stored` row, which takes far more memory."""
    loose = {p for p in paths if p.is_file() and p.suffix.lower() == ".jsonl" and p.name != RESULTS}
    read = Results(regrades_wanted=regraded)
    for folder in run_folders([path for path in paths if path not in loose]):
        _add(read, read_run(folder, regraded, brief=not whole), whole)
        read.unused_regrades += not regraded and (folder / REGRADED).is_file()
    for file in dict.fromkeys(path.resolve() for path in paths if path in loose):
        _add(read, read_file(file, brief=not whole), whole)
    _tell_timeouts_apart(read.trials)
    once = _each_session_once(read.trials)
    read.repeats += len(read.trials) - len(once)
    read.trials, read.errors = once, _each_error_once(read.errors)
    return read


def _add(read: Results, run: StoredRun, whole: bool) -> None:
    tier = tier_of(run.path)
    graded = [stored for stored in run.trials if stored.row]
    read.trials += [Trial.of(stored, tier, whole) for stored in graded]
    scored = {(row.choice, row.key) for row in run.rows} if run.errors else set()
    for line in run.errors:
        resolved = (line.record.choice, line.record.key) in scored
        read.errors.append(Error.of(line, tier, resolved))
    read.problems += run.problems
    read.repeats += len(run.superseded)
    read.restored += sum(stored.restored for stored in graded)


def _tell_timeouts_apart(trials: Sequence[Trial]) -> None:
    """Two people's published timeouts can be equal to the byte. Their runs' other rows are not."""
    runs = {trial.run for trial in trials if trial.censored}
    published = [t for t in trials if t.id.startswith(BY_CONTENT) and t.run in runs]
    finished = sorted((t for t in published if not t.censored), key=lambda t: t.key, reverse=True)
    firsts = {(trial.run, trial.agent.asked): trial for trial in finished}
    met: dict[tuple[str, object], str] = {}
    for trial in published:
        first = firsts.get((trial.run, trial.agent.asked)) if trial.censored else None
        if first and met.setdefault((trial.id, first.key), first.id) != first.id:
            trial.id += first.id


def _each_session_once(trials: Iterable[Trial]) -> list[Trial]:
    """A regraded copy wins, then a submission's, then the one given later."""
    kept: dict[str, Trial] = {}
    for trial in trials:
        other = kept.setdefault(trial.id, trial)
        if (trial.regraded, _trust(trial.tier)) >= (other.regraded, _trust(other.tier)):
            kept[trial.id] = trial
    return list(kept.values())


def _each_error_once(errors: Sequence[Error]) -> list[Error]:
    """From the fullest copy of its run, so that one trial's errors stay together."""
    held = Counter(error.run for error in errors)
    ordered = sorted(
        errors, key=lambda error: (error.resolved, held[error.run], _trust(error.tier))
    )
    return list({error.id: error for error in ordered}.values())


def _trust(tier: Tier) -> tuple[bool, int]:
    return tier != "local", TIERS.index(tier)
