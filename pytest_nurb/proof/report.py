"""A proof in words: a matrix for each task, each wrong verdict, and the total."""

import shlex
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from tabulate import tabulate

from pytest_nurb.counts import counted
from pytest_nurb.files import printable
from pytest_nurb.proof.case import FAULTS, covers
from pytest_nurb.proof.catalogue import HasOwnCases
from pytest_nurb.proof.declared import FILENAME, CaseFile
from pytest_nurb.proof.outcome import Outcome, Proof
from pytest_nurb.task import Task
from pytest_nurb.task.seeds import as_options, in_words

_SHORT = FAULTS | {"extra_feature": "extra", "wasted_material": "waste"}
_KEY = (
    "n: cases that the check caught, as labelled. (n): cases that tripped it as a side effect. "
    "!n: wrong verdicts or witnesses."
)


def describe(proof: Proof) -> str:
    blocks = [_matrix(task, proof) for task in proof.tasks]
    columns = {_column(each) for each in proof.outcomes}
    headings = ", ".join(f"{short}={kind}" for kind, short in _SHORT.items() if kind in columns)
    blocks.append("\n".join(textwrap.fill(text, 100) for text in (_KEY, headings) if text))
    blocks += [text for each in proof.outcomes if (text := _finding(each))]
    for task in () if proof.partial else proof.tasks:
        blocks += [
            f"NEVER TRIPPED  {task.name}: no corruption fails {label}\n"
            f"  Either it cannot fail, or {task.folder / FILENAME} needs a case for it."
            for label in proof.untripped(task)
        ]
    return printable("\n\n".join([*blocks, _total(proof)]))


def _column(outcome: Outcome) -> str:
    case = outcome.case
    return "harmless" if case.harmless else case.kind if case.labelled else "unlabelled"


def _matrix(task: Task[Any], proof: Proof) -> str:
    outcomes = proof.of(task)
    columns: dict[str, list[Outcome]] = {kind: [] for kind in FAULTS}
    for each in sorted(outcomes, key=lambda each: (not each.case.labelled, each.case.harmless)):
        columns.setdefault(_column(each), []).append(each)
    columns = {kind: among for kind, among in columns.items() if among}
    table = [
        [row.removeprefix("dimension."), *(_cell(row, among) for among in columns.values())]
        for row in proof.rows(task)
    ]
    # A false pass of the whole stage belongs to no one check.
    if any("dimension" in each.false_passes for each in outcomes):
        missed = (sum("dimension" in o.false_passes for o in among) for among in columns.values())
        table.insert(-1, ["(any dimension)", *(f"!{n}" if n else "·" for n in missed)])
    table.append(["(cases)", *(str(len(among)) for among in columns.values())])
    headings = [task.name, *(_SHORT.get(kind, kind) for kind in columns)]
    # As a row, since tabulate pads a real heading by two more columns.
    lines = tabulate(
        [headings, *table],
        tablefmt="plain",
        colalign=["left", *["right"] * len(columns)],
        disable_numparse=True,
    ).splitlines()
    return "\n".join([lines[0], "-" * len(lines[0]), *lines[1:]])


def _cell(row: str, outcomes: Sequence[Outcome]) -> str:
    wrong = caught = besides = 0
    for each in outcomes:
        here = [failure for failure in each.tripped if covers([row], failure)]
        faults = each.false_passes + each.false_fails + each.misplaced
        wrong += any(covers([row], label) for label in faults)
        caught += any(covers(each.case.must_fail, failure) for failure in here)
        besides += bool(here)
    return f"!{wrong}" if wrong else str(caught) if caught else f"({besides})" if besides else "·"


def _finding(outcome: Outcome) -> str | None:
    if outcome.grade is None:
        heading, lines = "ERROR", [outcome.error]
    elif outcome.wrong:
        heading = "FALSE PASS" if outcome.false_passes else "FALSE FAIL"
        lines = list(_disagreements(outcome))
    elif outcome.misplaced:
        heading, lines = "MISPLACED WITNESS", list(_disagreements(outcome))
    elif outcome.case.labelled and outcome.stopped_at_gate:
        heading = "INCONCLUSIVE"
        lines = [f"the change broke the part: {outcome.failures['gate'].message}"]
    else:
        return None
    instance, case = outcome.instance, outcome.case
    which = in_words(instance.seed, instance.level)
    title = f"{heading}  {instance.task.name}, {which}: {case.name} ({case.kind})"
    return "\n  ".join([title, *lines, *_reproduction(outcome)])


def _disagreements(outcome: Outcome) -> Iterator[str]:
    for label in outcome.false_passes:
        yield f"{label} must fail, and held"
    for label in outcome.false_fails:
        yield f"{label} must hold, and failed: {outcome.failures[label].message}"
    for label in outcome.misplaced:
        away = f"{outcome.distances[label]:.1f} mm from the corruption"
        yield f"{label} shows a place {away}: {outcome.failures[label].message}"


def _reproduction(outcome: Outcome) -> Iterator[str]:
    task, seed, name = outcome.instance.task, outcome.instance.seed, outcome.case.name
    level = outcome.instance.level
    if outcome.project:
        command = ["grade", task.locator, str(outcome.project), *as_options(seed, level)]
    else:
        command = ["selftest", "--task", task.locator, "--seeds", str(seed)]
        command += [*(["--levels", str(level)] if level else []), "--case", name]
        command += ["--pinned"] if outcome.case.pinned else []
        command += ["--keep", "selftest-cases"]
    yield f"To reproduce: {shlex.join(['pytest-nurb', *command])}"


def _total(proof: Proof) -> str:
    outcomes = proof.outcomes
    decided = [each for each in outcomes if each.decided]
    harmless = Counter(each.case.kind for each in decided if each.case.harmless)
    seeds = len({each.instance.seed for each in outcomes})
    levels = {each.instance.level for each in outcomes} - {None}
    over = counted(proof.tasks, "task") + (f", {counted(levels, 'level')}" if levels else "")
    checks = sum(len(proof.rows(task)) for task in proof.tasks)
    tripped = checks - sum(len(proof.untripped(task)) for task in proof.tasks)
    lines = [
        f"{counted(decided, 'labelled case')} over {over} and "
        f"{counted(seeds, 'seed')}: {len(decided) - harmless.total()} corrupted, "
        f"{harmless.total()} harmless"
    ]
    if harmless:
        lines.append(f"Harmless: {', '.join(f'{n} {kind}' for kind, n in harmless.items())}")
    misplaced = sum(len(each.misplaced) for each in outcomes)
    if located := sum(len(each.distances) for each in outcomes):
        lines.append(f"Witnesses: {located} held against their corruption")
    if proof.partial and tripped < checks:
        lines.append("Cases were left out, so not every check had to be tripped.")
    if not proof.partial and (unused := sum(_pinned_left_out(proof, t) for t in proof.tasks)):
        tables = counted(unused, "table")
        lines.append(f"Not run: {tables} with no kind in {FILENAME}. See --pinned")
    false_passes = sum(bool(each.false_passes) for each in outcomes)
    counts = [
        f"{false_passes} false pass{'es' * (false_passes != 1)}",
        counted(sum(bool(each.false_fails) for each in outcomes), "false fail"),
        f"{tripped} of {checks} checks tripped",
    ]
    if misplaced:
        counts.append(f"{misplaced} misplaced witness{'es' * (misplaced != 1)}")
    if inconclusive := sum(each.case.labelled for each in outcomes if each.grade) - len(decided):
        counts.append(f"{inconclusive} inconclusive")
    if proof.errors:
        counts.append(counted(proof.errors, "error"))
    verdict = "ERROR" if proof.errors else "PASS" if proof.holds else "FAIL"
    return "\n".join([*lines, f"{verdict}: {', '.join(counts)}"])


def _pinned_left_out(proof: Proof, task: Task[Any]) -> int:
    """Said aloud, since an author may only have forgotten the kind."""
    if any(each.case.pinned or isinstance(each.instance, HasOwnCases) for each in proof.of(task)):
        return 0
    return sum(table.kind is None for table in CaseFile.of(task).tables.values())
