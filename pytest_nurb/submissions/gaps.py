"""Whether a run is whole: one agent, every trial scored, and none left out."""

from collections import defaultdict
from collections.abc import Iterator

from pytest_nurb.runs.layout import RESULTS, TRANSCRIPT
from pytest_nurb.runs.reader import StoredRun
from pytest_nurb.runs.rows import Choice
from pytest_nurb.submissions.findings import Finding
from pytest_nurb.task.seeds import in_words


def gaps(run: StoredRun) -> list[Finding]:
    of_the_file = [*_unscored(run), *_uneven(run)] + ["has no row"] * (not run.rows)
    of_lines = [*repeats(run), *_untold(run)]
    return [*of_lines, *(Finding(run.path / RESULTS, each) for each in of_the_file)]


def lasting_gaps(run: StoredRun) -> list[Finding]:
    """The gaps of a run that can no longer be completed."""
    unscored = (Finding(run.path / RESULTS, each) for each in _unscored(run))
    return [*_untold(run), *unscored]


def _untold(run: StoredRun) -> Iterator[Finding]:
    transcripts = {each.key: each.path / TRANSCRIPT for each in run.folders if not each.aside}
    for line in run.lines:
        key = line.record.key
        if not (file := transcripts.get(key)) or file.is_symlink() or not file.is_file():
            yield Finding.at(line, f"{key.folder} has no {TRANSCRIPT}")


def repeats(run: StoredRun) -> Iterator[Finding]:
    """A session that comes twice, or a second agent."""
    agents: set[Choice] = set()
    sessions: set[str] = set()
    for line in run.lines:
        row = line.record
        if row.session_id in sessions:
            yield Finding.at(line, "its session is that of an earlier line")
        if agents and row.choice not in agents:
            yield Finding.at(line, f"a second agent: {' '.join(filter(None, row.choice))}")
        agents.add(row.choice)
        sessions.add(row.session_id)
    for error in run.errors:
        if agents and error.record.choice not in agents:
            yield Finding.at(error, "is another agent's error")


def _unscored(run: StoredRun) -> list[str]:
    scored = {trial.own_folder for trial in run.trials if trial.row}
    failed = {folder.key for folder in run.folders if folder.aside}
    failed |= {line.record.key for line in run.errors}
    names = {key.folder for key in failed - {row.key for row in run.rows}}
    names |= {each.name for each in run.folders if not each.aside and each.path not in scored}
    return [f"{name} was begun, and has no row" for name in sorted(names)]


def _uneven(run: StoredRun) -> Iterator[str]:
    """A run gives each task and level the same seeds and trials, so a short one shows what went."""
    numbers: dict[tuple[str, int | None, int], set[int]] = defaultdict(set)
    last: dict[int, int] = defaultdict(int)
    for row in run.rows:
        numbers[row.task, row.level, row.seed].add(row.trial)
        last[row.seed] = max(last[row.seed], row.trial)
    for task, level in dict.fromkeys((k.task, k.level) for k in sorted(r.key for r in run.rows)):
        levels = f" --levels {level}" if level else ""
        for seed, count in sorted(last.items()):
            has = numbers[task, level, seed]
            if missing := [n for n in range(1, min(count, len(has) + 10) + 1) if n not in has]:
                yield (
                    f"{task} {in_words(seed, level)} lacks trial {', '.join(map(str, missing))}. "
                    f"Every task needs trials 1 to {count} on that seed: "
                    f"run with --task {task}{levels} --seeds {seed} --trials {count}"
                )
