"""Reading a card as an agent left it. Nothing in it is run."""

import ast
import math
import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from pytest_nurb.repair.card import (
    EXAMPLE_COLUMNS,
    PARAMETER_COLUMNS,
    AutoLine,
    Card,
    Example,
    ParameterRow,
)
from pytest_nurb.repair.visible import Page, read_page
from pytest_nurb.repair.wording import words_of
from pytest_nurb.task.delivery import Value

MAX_CHARACTERS = 100_000
_LONGEST_CALL = 500
_NUMBER = r"-?(?:\d{1,15}(?:\.\d{0,20})?|\.\d{1,20})"
_AUTO_LINE = re.compile(
    rf"(?m)^(?:Size|Variant (\S+)): ({_NUMBER}) x ({_NUMBER}) x ({_NUMBER}) mm, ({_NUMBER}) mm3"
)


@lru_cache(maxsize=1)
def read_card(text: str) -> Card:
    if len(text) > MAX_CHARACTERS:
        return Card(unreadable=[f"a card over the limit of {MAX_CHARACTERS:,} characters"])
    page = read_page(text)
    unreadable, examples = [], []
    for cells in _rows(page, EXAMPLE_COLUMNS):
        try:
            examples.append(_example(cells))
        except ValueError as why:
            unreadable.append(f"the example {cells[0][:80]!r}, {why}")
    try:
        variants = _variants(text)
    except ValueError as why:
        variants = {}
        unreadable.append(f"a settings block that cannot be read: {why}")
    block = text.partition("<!-- AUTO")[2].partition("<!-- /AUTO")[0]
    return Card(
        prose=_prose(page),
        rows=[
            ParameterRow(name, kind.lower(), _number(default), meaning)
            for name, kind, default, meaning in _rows(page, PARAMETER_COLUMNS)
        ],
        examples=examples,
        variants=variants,
        auto_lines=[
            AutoLine(name or None, (float(x), float(y), float(z)), float(volume))
            for name, x, y, z, volume in _AUTO_LINE.findall(block)
        ],
        unreadable=unreadable,
    )


def _prose(page: Page) -> dict[str, str]:
    sections: dict[str, list[str]] = {}
    for heading, text in page.sections:
        sections.setdefault(words_of(heading), []).append(text)
    return {heading: "\n".join(texts) for heading, texts in sections.items()}


def _rows(page: Page, columns: Sequence[str]) -> Iterator[list[str]]:
    """Of every table that has these columns, in any order and among any others."""
    for head, *rows in page.tables:
        # A heading may gain a unit, as in "X (mm)".
        names = [words_of(heading).partition(" ")[0] for heading in head]
        if all(column.lower() in names for column in columns):
            places = [names.index(column.lower()) for column in columns]
            yield from (
                [row[n] if n < len(row) else "" for n in places] for row in rows if any(row)
            )


def _number(cell: str) -> float | None:
    """The one that it starts with, or else holds. A unit or a remark may follow."""
    found = re.search(rf"(?<![\w.]){_NUMBER}(?![\d,]\d)", cell)
    return float(found[0]) if found else None


def _example(cells: Sequence[str]) -> Example:
    x, y, z = map(_number, cells[1:])
    if x is None or y is None or z is None:
        raise ValueError("which lacks a size")
    try:
        match ast.parse(cells[0][: _LONGEST_CALL + 1], mode="eval").body:
            case ast.Call(ast.Name(function), [], keywords) if len(cells[0]) <= _LONGEST_CALL:
                values = {each.arg: ast.literal_eval(each.value) for each in keywords}
                if len(values) == len(keywords):
                    return Example(function, _plain(values), (x, y, z))
    except (SyntaxError, ValueError, TypeError, MemoryError):
        pass
    raise ValueError("which is not a call with keywords and plain values")


def _variants(text: str) -> dict[str, dict[str, Value]]:
    """From the fence that nurb reads, which is the first, wherever it stands."""
    try:
        settings = tomllib.loads(text.partition("```toml")[2].partition("```")[0])
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    found = {}
    for name, variant in _table(settings.get("variants", {})).items():
        if stray := _table(variant).keys() - {"params", "accepted", "part", "printer", "note"}:
            raise ValueError(f"{min(stray)} in the variant {name} belongs under its params")
        found[name] = _plain(_table(variant.get("params", {})))
    return found


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{value!r:.40} is not a table")
    return value


def _plain(values: dict[Any, Any]) -> dict[str, Value]:
    for name, value in values.items():
        finite = isinstance(value, int | float) and abs(value) < 1e15 and math.isfinite(value)
        if not isinstance(name, str) or not (finite or isinstance(value, str)):
            raise ValueError(f"{value!r:.40} is not a plain value")
    return values
