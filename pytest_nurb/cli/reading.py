"""Reading results for a command, which says what it left out."""

from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.cli.messages import tell
from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput
from pytest_nurb.report.reading import Results, read_results

_SHOWN = 50


def read_and_warn(paths: Sequence[Path], regraded: bool, whole: bool = False) -> Results:
    results = read_results(paths, regraded, whole)
    for problem in results.problems[:_SHOWN]:
        tell("warning", f"left out {problem.at(problem.file)}")
    if len(results.problems) > _SHOWN:
        tell("warning", f"left out {len(results.problems) - _SHOWN} more lines")
    for names in results.look_alikes():
        models = " and ".join(map(repr, names))
        tell("warning", f"the models {models} differ only in case, and do not pool")
    if results.restored:
        rows = counted(results.restored, "row")
        tell("note", f"{rows} that results.jsonl lacks came from the trials' folders")
    if results.unused_regrades:
        tell("note", "some runs have been regraded. --regraded uses those grades")
    return results


def read_some(paths: Sequence[Path], regraded: bool, whole: bool = False) -> Results:
    """Raises `BadInput` if every line was left out."""
    results = read_and_warn(paths, regraded, whole)
    if results.problems and not results.trials and not results.errors:
        raise BadInput("no row could be read")
    return results
