"""Reading runs for a report: each session once, and every bad line named."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.report.lines import AttemptLine, RowLine
from pytest_nurb.report.tiers import TIERS, Tier, tier_of
from pytest_nurb.report.trials import BY_CONTENT, Error, Trial
from pytest_nurb.runs.finding import ERRORS, REGRADED, RESULTS, run_folders

MAX_GB = 4
_UNDECODED = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True)
class Problem:
    file: Path
    line: int
    what: str

    def __str__(self) -> str:
        """With no more of its path than may be published."""
        return f"{self.file.parent.name}/{self.file.name}, line {self.line}: {self.what}"


@dataclass
class Results:
    trials: list[Trial] = field(default_factory=list)
    errors: list[Error] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    repeats: int = 0
    """Rows left out because their session was given more than once."""
    unused_regrades: int = 0
    """Runs with a regraded.jsonl that was not asked for."""

    def look_alikes(self) -> list[list[str]]:
        """Only a provider knows whether its names are case-sensitive."""
        spellings = defaultdict(list)
        for model in sorted({trial.agent.model for trial in self.trials}):
            spellings[model.casefold()].append(model)
        return [names for names in spellings.values() if len(names) > 1]


def read_results(paths: Sequence[Path], regraded: bool = False) -> Results:
    """With `regraded`, a row of regraded.jsonl stands in for its original."""
    loose = [p for p in paths if p.is_file() and p.suffix.lower() == ".jsonl" and p.name != RESULTS]
    files = [run / RESULTS for run in run_folders(_without(paths, {*loose}))]
    read = Results()
    for file in dict.fromkeys([*files, *(path.resolve() for path in loose)]):
        _Run(file, read).add(regraded)
    _tell_timeouts_apart(read.trials)
    trials, errors = _each_session_once(read.trials), _each_error_once(read.errors)
    return Results(
        trials, errors, read.problems, len(read.trials) - len(trials), read.unused_regrades
    )


def _without(paths: Sequence[Path], others: set[Path]) -> list[Path]:
    return [path for path in paths if path not in others]


class _Run:
    def __init__(self, file: Path, results: Results) -> None:
        self._file, self._run, self._results = file, file.parent, results
        self._tier: Tier = tier_of(self._run)
        self._errors: list[Error] = []

    def add(self, regraded: bool) -> None:
        trials = [trial for trial, _ in self._rows(self._file)]
        if self._file.name == RESULTS:
            self._read_errors()
            if regraded:
                trials = self._regraded(trials)
            elif (self._run / REGRADED).is_file():
                self._results.unused_regrades += 1
        # Files that were joined end to end hold several agents.
        scored = {(each.agent.asked, each.key) for each in trials} if self._errors else set()
        for error in self._errors:
            error.resolved = (error.agent.asked, error.key) in scored
        self._results.trials += trials
        self._results.errors += self._errors

    def _rows(self, file: Path) -> Iterator[tuple[Trial, RowLine]]:
        for number, text in _lines(file):
            try:
                row = RowLine.model_validate_json(text)
            except ValidationError as error:
                if not self._took_error(text):
                    self._complain(file, number, text, error)
                continue
            if row.status == "error":
                self._took_error(text)
            else:
                yield row.as_trial(self._run, number, self._tier), row

    def _took_error(self, text: str) -> bool:
        try:
            line = AttemptLine.model_validate_json(text)
        except ValidationError:
            return False
        if line.status == "error":
            self._errors.append(line.as_error(text, self._run, self._tier))
        return line.status == "error"

    def _read_errors(self) -> None:
        for number, text in _lines(file := self._run / ERRORS):
            try:
                line = AttemptLine.model_validate_json(text)
                self._errors.append(line.as_error(text, self._run, self._tier))
            except ValidationError as error:
                self._complain(file, number, text, error)

    def _regraded(self, trials: list[Trial]) -> list[Trial]:
        originals = {trial.key: trial for trial in trials}
        by_id = {trial.id: trial for trial in trials}
        for trial, row in self._rows(self._run / REGRADED):
            was = originals.get(trial.key)
            if was is None:  # a session that its own run never graded
                by_id[trial.id] = trial
            elif row.session_id in (None, was.id) and _is_regrade_of(row, was):
                trial.id = was.id
                by_id[was.id] = trial
        return list(by_id.values())

    def _complain(self, file: Path, number: int, text: str, error: ValidationError) -> None:
        self._results.problems.append(Problem(file, number, _fault(text, error)))


def _is_regrade_of(row: RowLine, original: Trial) -> bool:
    """False once the original has itself been graded again."""
    was = row.regrade and row.regrade.was
    return bool(was and (was.benchmark_revision or "") == original.revision)


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    if not file.is_file():
        return
    if file.stat().st_size > MAX_GB * 1024**3:
        raise BadInput(f"{file} is larger than the limit of {MAX_GB} GB")
    with file.open(encoding="utf-8", errors="surrogateescape") as lines:
        for number, line in enumerate(lines, 1):
            # Files that were joined end to end keep a BOM each.
            if text := line.lstrip("\ufeff").strip():
                yield number, text


def _fault(text: str, error: ValidationError) -> str:
    if _UNDECODED.search(text):
        return "it is not UTF-8 text"
    faults = error.errors(include_input=False)
    if faults[0]["type"] == "json_invalid":
        return "it is torn off" if "EOF" in faults[0]["msg"] else "it is not JSON"
    return "; ".join(f"{'.'.join(map(str, f['loc'])) or 'row'}: {f['msg']}" for f in faults[:3])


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

    def claim(trial: Trial) -> tuple[bool, tuple[bool, int]]:
        return trial.regraded, _trust(trial.tier)

    kept: dict[str, Trial] = {}
    for trial in trials:
        other = kept.setdefault(trial.id, trial)
        if other is not trial and claim(trial) >= claim(other):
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
