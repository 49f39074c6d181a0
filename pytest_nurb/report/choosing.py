"""The two rows that the arguments of `compare` stand for."""

import re
from collections.abc import Collection, Sequence

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.report.board import Board
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.task_level import named_levels


def only_row(board: Board, where: str) -> Standing:
    """The one agent of a board, over all of its tasks."""
    rows = _whole_rows(board, where)
    if len(rows) > 1:
        raise _doubt(f"{where} has several rows. Name one, with --in", rows)
    return rows[0]


def named_rows(board: Board, names: Sequence[str]) -> list[Standing]:
    """Each over all of its tasks."""
    rows = _whole_rows(board, "--in")
    # A label may name the revisions of its table's tasks, so those of the report are tried too.
    shown = {row.label.casefold(): row for rows in board.tables for row in rows if row.trials}
    chosen = []
    for name in names:
        found = _named(rows, name)
        if not found and (row := shown.get(name.casefold())):
            found = [each for each in rows if any(t is row.trials[0] for t in each.trials)]
        if len(found) != 1:
            what = f"{name!r} names {len(found) or 'no'} rows. Give words from one of these"
            raise _doubt(what, found or rows)
        chosen += found
    return chosen


def chosen_tasks(
    rows: Sequence[Standing],
    asked: Sequence[str],
    board: Board | None,
    levels: Collection[int] = (),
) -> list[str]:
    """Those asked for. Or else those of the table that shows both rows, so as to agree with it.

    Empty if they are to be compared on all that they have.
    """
    shared = set.intersection(*({*row.tasks} for row in rows))
    if absent := [task for task in asked if task not in shared]:
        raise BadInput(printable(f"--task: A and B do not both have {', '.join(absent)}"))
    tables = [board.tasks, *(each.tasks for each in board.suites.values())] if board else []
    if levels:  # only the tasks that have them can be meant
        both = frozenset.intersection(*(row.task_levels for row in rows))
        tables = [sorted({each.task for each in both if each.level in levels})]
    return next((list(tasks) for tasks in (asked, *tables) if shared.intersection(tasks)), [])


def chosen_levels(
    rows: Sequence[Standing], asked: Collection[int], board: Board | None
) -> dict[str, list[int]]:
    """For each task, as `chosen_tasks`. One that is left out is compared on all that both have."""
    shared = sorted(frozenset.intersection(*(row.task_levels for row in rows)))
    if absent := {*asked} - {each.level for each in shared}:
        raise BadInput(f"--levels: A and B do not both have {named_levels(absent)}")
    if asked:
        return {each.task: sorted(asked) for each in shared if each.level}
    ranked = board.levels if board else {}
    return {task: ranked[task] for task, level in shared if level in ranked.get(task, ())}


def _whole_rows(board: Board, where: str) -> list[Standing]:
    if rows := [row for row in board.whole_rows() if row.trials]:
        return rows
    raise BadInput(f"{where} has no scored trial")


def _doubt(what: str, rows: Sequence[Standing]) -> BadInput:
    agents = {row.agent for row in rows}
    if len(agents) > 1 == len({agent._replace(harness_version="") for agent in agents}):
        what += " (or try --pool-harness-versions)"
    return BadInput(printable(f"{what}:" + "".join(f"\n  {row.label}" for row in rows)))


def _named(rows: Sequence[Standing], name: str) -> list[Standing]:
    """By a whole name, or else by whole words of a label, or parts of them, or of a run's name."""
    words = _words(name)
    found = (
        [row for row in rows if name.casefold() in _names(row)]
        or [row for row in rows if words <= _words(row.label)]
        or [row for row in rows if all(word in row.label.casefold() for word in words)]
        or [row for row in rows if _is_in_a_run_name(name, row)]
    )
    # No word tells an agent from itself with --skill or the like, whose label only adds some.
    usual = [row for row in found if not row.agent.changes]
    return usual if usual and len({row.agent.name for row in found}) == 1 else found


def _is_in_a_run_name(name: str, row: Standing) -> bool:
    """A sweep and a race call each agent by its folder."""
    return any(f"-{name}-".casefold() in f"-{t.run.name}-".casefold() for t in row.trials)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\s(),·]+", text.casefold()))


def _names(row: Standing) -> set[str]:
    return {name.casefold() for name in (row.label, row.agent.name, row.agent.model)}
