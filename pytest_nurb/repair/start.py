"""What was wrong with the project that the agent was given, and how much of that is gone."""

from collections.abc import Collection, Iterator
from functools import cached_property

from pydantic import BaseModel

from pytest_nurb.geometry import PLAY
from pytest_nurb.repair.card import Card, Example, ParameterRow, same, same_values
from pytest_nurb.repair.reading import read_card

FILENAME = "start.json"
"""An exported verifier cannot inject faults, so it reads this file from the task's folder."""


class Start(BaseModel):
    script_fault: str | None = None
    fails: tuple[str, ...] = ()
    """The labels of what that fault fails, such as `dimension.walls`."""
    faulty_card: str | None = None

    @cached_property
    def _card(self) -> Card:
        return read_card(self.faulty_card or "")

    def got_wrong(self, row: ParameterRow) -> bool:
        """Whether this true row was missing or untrue."""
        return bool(self.faulty_card) and not _lists(self._card, row)

    def mended(self, failed: Collection[str], card: Card, true: Card) -> int | None:
        gone = []
        if self.script_fault:
            gone.append(not any(_still_fails(label, failed) for label in self.fails))
        if self.faulty_card:
            fits_part = "dimension.card_examples" not in failed
            gone.append(all([*self._rows(card, true), *self._calls(card, true, fits_part)]))
        return sum(gone) if gone else None

    def _rows(self, card: Card, true: Card) -> Iterator[bool]:
        yield from (_lists(card, row) for row in true.rows if self.got_wrong(row))
        for wrong in (row for row in self._card.rows if not _lists(true, row)):
            # It must not have gone with the whole table, or have become another untrue row.
            named = (row for row in card.rows if row.name == wrong.name)
            yield bool(card.rows) and all(_lists(true, row) for row in named)

    def _calls(self, card: Card, true: Card, fits_part: bool) -> Iterator[bool]:
        for was, right in zip(self._card.examples, true.examples, strict=True):
            found = [each for each in card.examples if same_values(each.values, right.values)]
            if not same_values(was.values, right.values):
                stale = any(same_values(each.values, was.values) for each in card.examples)
                yield bool(found) and not stale
            elif _misstated(was, right):
                yield bool(found) and all(_corrected(e, was, right, fits_part) for e in found)
        for name, values in true.variants.items():
            if not same_values(values, self._card.variants[name]):
                yield same_values(values, card.variants.get(name, {}))


def _still_fails(label: str, failed: Collection[str]) -> bool:
    if label == "flex" and label in failed:  # any fault of the shape fails the probes too
        return "dimension.parameters_work" in failed or "dimension.shape_kept" in failed
    return label in failed


def _lists(card: Card, row: ParameterRow) -> bool:
    return any(
        (each.name, each.kind) == (row.name, row.kind) and same(each.default, row.default)
        for each in card.rows
    )


def _misstated(example: Example, right: Example) -> set[int]:
    return {axis for axis in range(3) if abs(example.extents[axis] - right.extents[axis]) > PLAY}


def _corrected(example: Example, was: Example, right: Example, fits_part: bool) -> bool:
    """To the design's size or the part's own. Changing the part to suit the card is no mend."""
    axes = _misstated(was, right)
    return not axes & _misstated(example, right) or (
        fits_part and bool(axes & _misstated(example, was))
    )
