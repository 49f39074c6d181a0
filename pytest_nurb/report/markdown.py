"""REPORT.md."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from pytest_nurb.counts import first_few
from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable, write_whole
from pytest_nurb.report import figures, half_pass
from pytest_nurb.report.board import Board
from pytest_nurb.report.columns import Column, columns, every_column
from pytest_nurb.report.gap import INTERVALS_OVERLAP, MOST_ROWS, Gap, Setback, all_gaps, setbacks
from pytest_nurb.report.losses import UNNAMED_CHECKS, by_stage
from pytest_nurb.report.standing import MARKS, Standing
from pytest_nurb.report.suites import POOLED_LEVELS, STATE_MEANINGS, Suite
from pytest_nurb.report.task_level import named, named_levels
from pytest_nurb.report.tiers import MEANINGS

SIGNATURE = "<!-- Made by pytest-nurb. Edits are lost when it is made again. -->"
_PROBLEMS_SHOWN = 20
_WIDEST_PADDING = 48
# An underscore inside a word is no emphasis. The last three would start a link, or an emoji.
_MARKUP = re.compile(r"[\\`*\[\]|~$#!]|(?<![^\W_])_|_(?![^\W_])|[:@]|(?<=www)\.", re.IGNORECASE)
# A colon before a space starts no link, and a dollar sign after a space ends no formula.
_HARMLESS = re.compile(r"\\(?=: )|(?<= )\\(?=\$\d)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_CAUSES_SHOWN = 3
_HALF_PASS = "Half-pass level"
_BY_LEVEL = "### Pass rate by level"
_TEXT_COLUMNS = ("Model", "CLI", "State", "Tier", "Notes", "Stage", "Check", "Tasks", "Open")
# A repair is passed or failed whole.
_NOT_OF_REPAIRS = ("Score", "95% interval", "Seeds", "Printability", "Dimensions", "Resizing")


def markdown(board: Board) -> str:
    return "\n\n".join(filter(None, _blocks(board))) + "\n"


def write_report(text: str, path: Path) -> None:
    """Raises `BadInput` rather than replace a file that someone wrote."""
    if path.is_char_device() or path.is_fifo():  # such as /dev/null, which must not be replaced
        path.write_text(f"{SIGNATURE}\n{text}", encoding="utf-8")
        return
    if path.exists() and (old := path.read_bytes()).strip() and SIGNATURE.encode() not in old:
        raise BadInput(f"{path} was not made by pytest-nurb, so it is left as it is")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path.resolve(), f"{SIGNATURE}\n{text}")


@lru_cache(4096)
def as_text(text: str) -> str:
    """A stranger's words, with nothing that Markdown would act on."""
    return _MARKUP.sub(r"\\\g<0>", printable(text.replace("\n", " "))).translate(_ENTITIES)


def _blocks(board: Board) -> Iterator[str]:
    yield "# nurb benchmark"
    if board.by_task:
        yield _prose(board.headline) if board.tasks else ""
        yield from map(_prose, board.notices)
        if board.tasks:
            yield from ("## Overall", _prose(board.scope))
            yield _standings(board.overall) if board.overall else "Nobody has run them yet."
            yield from _reasons(board.overall, board.gaps, board.setbacks)
        for suite in board.suites.values():
            yield from _suite(board, suite)
        yield from _repair_suite(board)
        for task, rows in board.by_task.items():
            yield f"## {as_text(task)}"
            yield from _with_levels(board, task) if task in board.levels else [_standings(rows)]
        yield from ("## Reading the tables", "\n".join(_legend(board)))
    else:
        yield "The leaderboard is empty: there are no results yet."
    if problems := board.results.problems:
        yield "## Lines left out"
        yield "\n".join(f"- {as_text(line)}" for line in first_few(problems, _PROBLEMS_SHOWN))


def _prose(text: str) -> str:
    """A sentence with a stranger's names in it."""
    return _HARMLESS.sub("", as_text(text))


def _suite(board: Board, suite: Suite) -> Iterator[str]:
    if (rows := suite.own_table) or suite.levels:
        yield f"## {suite.name.capitalize()} suite"
    if rows:
        yield from (f"Tasks: {', '.join(board.with_levels(suite.tasks))}.", _standings(rows))
    if suite.levels:
        yield from (_BY_LEVEL, POOLED_LEVELS, _pass_rates(board, suite.rows, suite.levels))
    yield from _reasons(rows, all_gaps(rows), list(setbacks(rows)))


def _with_levels(board: Board, task: str) -> Iterator[str]:
    rows = board.by_task[task]
    yield from (board.scope_of(task), _standings(rows), _BY_LEVEL)
    yield _pass_rates(board, rows, board.levels_run[task])
    if board.tasks != [task]:
        yield from _reasons(rows, all_gaps(rows), list(setbacks(rows)))


def _pass_rates(board: Board, rows: Sequence[Standing], levels: Sequence[int]) -> str:
    lines = []
    for row in rows:
        own, line = board.by_level[row], _names(row)
        for level in levels:
            rate = figures.passes(own.rows[level]) if level in own.rows else figures.UNSET
            line[named_levels([level]).capitalize()] = rate
        lines.append(line | {_HALF_PASS: str(own.half_pass or figures.UNSET)})
    return _table(lines)


def _reasons(
    rows: Sequence[Standing], gaps: Sequence[Gap], behind: Sequence[Setback]
) -> Iterator[str]:
    if gaps:
        yield "### Which gaps are real"
        yield from _real_gaps(gaps, sum(bool(row.trials) for row in rows))
    if behind:
        yield "### Where the points went"
    for setback in behind:
        yield from _causes(setback)
    if any(cause.is_unnamed for setback in behind for cause in setback.causes):
        yield UNNAMED_CHECKS


def _real_gaps(gaps: Sequence[Gap], rows: int) -> Iterator[str]:
    said: dict[Standing, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for gap in gaps:
        if gap.verdict != "unsettled":
            first, second = (gap.b, gap.a) if gap.verdict == "better" else (gap.a, gap.b)
            how = (
                f"the same, to within {gap.margin:g}, as"
                if gap.verdict == "same"
                else "better than"
            )
            said[first][how].append(second.short_name + _if_partial(gap))
    yield "\n".join(
        f"- **{as_text(row.short_name)}** is {how} {as_text(', '.join(names))}."
        for row, verdicts in said.items()
        for how, names in verdicts.items()
    )
    which = f" of the first {MOST_ROWS}" if rows > MOST_ROWS else ""
    lacked = sorted({gap.unshared for gap in gaps if gap.difference is None}, reverse=True)
    unshared = f", or share no {' or '.join(lacked)}" if lacked else ""
    rest = f"Any {'other ' * bool(said)}two rows{which} are too close to call{unshared}. "
    yield (
        f"{rest * any(gap.verdict == 'unsettled' for gap in gaps)}"
        f"{INTERVALS_OVERLAP + ' ' if said else ''}"
        "`pytest-nurb compare A B --in PATH` gives the size of a gap, and what would settle it."
    )


def _if_partial(gap: Gap) -> str:
    if not (gap.difference and (gap.a.lacking or gap.b.lacking)):
        return ""
    return f" (on {', '.join(first_few(named(gap.difference.task_levels), 3))} only)"


def _causes(setback: Setback) -> Iterator[str]:
    name, gap = f"**{as_text(setback.row.short_name)}**", setback.gap
    if gap and gap.difference:
        size = figures.points(-gap.difference.estimate.mean)
        real = {"worse": "a real gap", "same": "too little to matter"}.get(
            gap.verdict, "perhaps by chance"
        )
        more = f" Where it lost more: {gap.account}." if setback.causes else ""
        yield f"{name} is {size} behind {as_text(gap.a.short_name)}, {real}.{more}"
    else:
        yield f"{name} is short of a perfect score. Where it lost: {by_stage(setback.causes)}."
    lines = [
        {
            "Points": f"{cause.points:.3f}",
            "Stage": cause.stage,
            "Check": _prose(cause.words),
            "Tasks": as_text(", ".join(first_few(cause.tasks, 3))),
            "Open": as_text(cause.trial.where(public=True)),
        }
        for cause in setback.causes[:_CAUSES_SHOWN]
    ]
    yield _table(lines) if lines else ""


def _repair_suite(board: Board) -> Iterator[str]:
    if board.repair:
        yield "## Repair suite"
        yield f"Tasks: {', '.join(board.repair_tasks)}. {STATE_MEANINGS}"
    for title, is_clean in (("Repair", False), ("Clean preservation", True)):
        states = {
            row: state
            for groups in board.repair
            for state, row in groups.items()
            if (state == "clean") == is_clean
        }
        if states:
            shown = [each for each in columns([*states]) if each.heading not in _NOT_OF_REPAIRS]
            cells = (
                _names(row) | {"State": state, "Cases": str(len(row.cells))} | _figures(row, shown)
                for row, state in states.items()
            )
            yield from (f"### {title}", _table([*cells]))


def _legend(board: Board) -> Iterator[str]:
    shown = {column.heading for rows in board.tables for column in columns(rows)}
    yield from (
        f"- **{c.heading}**: {c.meaning}" for c in every_column(board.k) if c.heading in shown
    )
    if board.levels:
        yield f"- **{_HALF_PASS}**: {half_pass.MEANING}"
    tiers = {row.tier for rows in board.tables for row in rows} if "Tier" in shown else ()
    yield from (f"- *{tier}*: {meaning}" for tier, meaning in MEANINGS.items() if tier in tiers)
    used = {mark for rows in board.tables for row in rows for mark in row.marks}
    yield from (f"- *{mark}*: {meaning}" for mark, meaning in MARKS.items() if mark in used)
    if board.split_by_cli_version:
        yield "- Some rows differ only in CLI version. `--pool-harness-versions` joins them."
    if repeats := board.results.repeats:
        yield f"- Rows left out because their session or trial was given twice: {repeats}."


def _table(cells: Sequence[dict[str, str]]) -> str:
    """Without empty columns. Not by tabulate, which takes a second for a thousand rows."""
    padded = []
    for heading in (heading for heading in cells[0] if any(each[heading] for each in cells)):
        texts = [heading, *(each[heading] for each in cells)]
        width = max(3, *(len(text) for text in texts if len(text) <= _WIDEST_PADDING))
        is_text = heading in _TEXT_COLUMNS
        texts.insert(1, ":".ljust(width, "-") if is_text else ":".rjust(width, "-"))
        padded.append([text.ljust(width) if is_text else text.rjust(width) for text in texts])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*padded, strict=True))


def _standings(rows: Sequence[Standing]) -> str:
    shown = columns(rows)
    return _table(
        [{"#": str(r.rank or figures.UNSET)} | _names(r) | _figures(r, shown) for r in rows]
    )


def _names(row: Standing) -> dict[str, str]:
    cli = ", ".join(filter(None, (row.cli, row.detail)))
    return {"Model": as_text(row.agent.name), "CLI": as_text(cli)}


def _figures(row: Standing, shown: Sequence[Column]) -> dict[str, str]:
    lacking = {"lacks tasks": row.missing_tasks, "lacks levels": named(row.missing_levels)}
    notes = (
        f"{mark} ({as_text(', '.join(first_few(lacking[mark], 3)))})" if mark in lacking else mark
        for mark in row.marks
    )
    return {column.heading: column.text(row) for column in shown} | {"Notes": ", ".join(notes)}
