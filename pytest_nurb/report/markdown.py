"""REPORT.md."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from pytest_nurb.counts import first_few
from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable, write_whole
from pytest_nurb.report import figures
from pytest_nurb.report.board import Board
from pytest_nurb.report.standing import MARKS, Standing
from pytest_nurb.report.suites import STATE_MEANINGS

SIGNATURE = "<!-- Made by pytest-nurb. Edits are lost when it is made again. -->"
_PROBLEMS_SHOWN = 20
_WIDEST_PADDING = 48
# An underscore inside a word is no emphasis. The last three would start a link, or an emoji.
_MARKUP = re.compile(r"[\\`*\[\]|~$#!]|(?<![^\W_])_|_(?![^\W_])|[:@]|(?<=www)\.", re.IGNORECASE)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_LEGEND = """\
- **Score**: the mean, in which each task counts the same, and each seed of a task. Its interval \
is for seeds not yet tried, so only more seeds narrow it much. **Print**, **Dims** and **Flex** \
are its stages.
- **Reward**: the mean of how near each part came to a pass. Unset if a trial has none.
- **Avg**: the pass rate. **P@{k}**: any of {k} trials of one task and seed passes. **Hit^{k}**: \
all do. Both are unset while a task and seed has fewer.
- **Time** is the median, and **Tokens** and **Cost** the mean, for one trial.
- **Errors** (attempts that gave no score) and **Flagged** trials (which went for the answer key) \
are in no other figure.
- **Tier**: `local` was never submitted, and `self-reported` was. Fresh seeds then bore out a \
`validated` row, and contradicted a `disputed` one."""


def markdown(board: Board) -> str:
    return "\n\n".join(_blocks(board)) + "\n"


def write_report(text: str, path: Path) -> None:
    """Raises `BadInput` rather than replace a file that someone wrote."""
    if path.exists() and (old := path.read_bytes()).strip() and SIGNATURE.encode() not in old:
        raise BadInput(f"{path} was not made by pytest-nurb, so it is left as it is")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, f"{SIGNATURE}\n{text}")


@lru_cache(4096)
def as_text(text: str) -> str:
    """A stranger's words, with nothing that Markdown would act on."""
    return _MARKUP.sub(r"\\\g<0>", printable(text.replace("\n", " "))).translate(_ENTITIES)


def _blocks(board: Board) -> Iterator[str]:
    yield "# nurb benchmark"
    if board.pool_harness_versions:
        yield (
            "**Wider view: CLI versions are pooled.** A row may mix versions that behave "
            "differently."
        )
    if board.by_task:
        yield from _over_tasks("Overall", board.tasks, board.overall, board.k)
        yield from _over_tasks("Hard suite", board.hard_tasks, board.hard, board.k)
        yield from _repair_suite(board)
        for task, rows in board.by_task.items():
            yield f"## {as_text(task)}"
            yield _table([_cells(row, board.k) for row in rows])
        yield "## Reading the tables"
        yield "\n".join([_LEGEND.format(k=board.k), *_notes(board)])
    else:
        yield "The leaderboard is empty: there are no results yet."
    if problems := board.results.problems:
        yield "## Lines left out"
        yield "\n".join(f"- {as_text(line)}" for line in first_few(problems, _PROBLEMS_SHOWN))


def _over_tasks(
    title: str, tasks: Sequence[str], rows: Sequence[Standing], k: int
) -> Iterator[str]:
    if tasks:
        yield f"## {title}"
        yield f"Tasks: {', '.join(map(as_text, tasks))}."
        yield _table([_cells(row, k) for row in rows]) if rows else "Nobody has run them yet."


def _repair_suite(board: Board) -> Iterator[str]:
    if board.repair:
        yield "## Repair suite"
        yield f"Tasks: {', '.join(board.repair_tasks)}. {STATE_MEANINGS}"
    for title, is_clean in (("Repair", False), ("Clean preservation", True)):
        cells = [
            _state_cells(state, row, board.k)
            for groups in board.repair
            for state, row in groups.items()
            if (state == "clean") == is_clean
        ]
        if cells:
            yield f"### {title}"
            yield _table(cells)


def _notes(board: Board) -> Iterator[str]:
    used = {mark for rows in board.tables for row in rows for mark in row.marks}
    yield from (f"- *{mark}*: {meaning}" for mark, meaning in MARKS.items() if mark in used)
    if board.split_by_cli_version:
        yield "- Some rows differ only in CLI version. `--pool-harness-versions` joins them."
    if repeats := board.results.repeats:
        yield f"- Rows left out because their session or trial was given twice: {repeats}."


def _table(cells: Sequence[dict[str, str]]) -> str:
    """Not by tabulate, which takes a second for a thousand rows."""
    columns = []
    for heading in cells[0]:
        texts = [heading, *(each[heading] for each in cells)]
        width = max(3, *(len(text) for text in texts if len(text) <= _WIDEST_PADDING))
        is_text = heading in ("Model", "CLI", "State", "Tier", "Notes")
        texts.insert(1, ":".ljust(width, "-") if is_text else ":".rjust(width, "-"))
        columns.append([text.ljust(width) if is_text else text.rjust(width) for text in texts])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))


def _state_cells(state: str, row: Standing, k: int) -> dict[str, str]:
    every = _cells(row, k) | {"State": state, "Cases": str(len(row.cells))}
    rates = ("Avg", f"P@{k}", f"Hit^{k}")
    shown = ("Model", "CLI", "State", "Cases", "n", *rates, "Reward", "Time", "Cost", "Errors")
    return {heading: every[heading] for heading in (*shown, "Flagged", "Tier", "Notes")}


def _cells(row: Standing, k: int) -> dict[str, str]:
    lint, dims, flex = (figures.share(stage, 2) for stage in row.stages)
    return {
        "#": str(row.rank or figures.UNSET),
        "Model": as_text(row.agent.name),
        "CLI": as_text(", ".join(filter(None, (row.cli, row.detail)))),
        "Score": figures.share(row.score.mean if row.score else None),
        "95% interval": figures.interval(row),
        "n": str(len(row.trials)),
        "Seeds": str(len(row.seeds)),
        "Print": lint,
        "Dims": dims,
        "Flex": flex,
        "Reward": figures.share(row.reward, 2),
        "Avg": figures.percent(row.avg),
        f"P@{k}": figures.percent(row.p_at_k),
        f"Hit^{k}": figures.percent(row.hit_k),
        "Time": figures.median_time(row),
        "Tokens": figures.tokens(row.tokens),
        "Cost": figures.cost(row),
        "Errors": figures.errors(row),
        "Flagged": str(len(row.flagged)),
        "Tier": row.tier,
        "Notes": ", ".join(row.marks),
    }
