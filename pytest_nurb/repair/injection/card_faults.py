"""The ways in which a card can be untrue, which follow from the design's parameters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pytest_nurb.repair.card import Card, Row
from pytest_nurb.repair.design import Knob
from pytest_nurb.task import Dice
from pytest_nurb.task.delivery import Value

_RETIRED = (
    ("lead_in", 0.6, "Chamfer at the mouth"),
    ("corner_radius", 1.5, "Radius of the upright corners"),
    ("label_depth", 0.4, "Depth of the engraved label"),
)


@dataclass(frozen=True)
class CardFault:
    name: str
    kind: str
    card: Card
    fails: Sequence[str]
    default: str | None = None
    """The parameter whose default it misstates, or leaves out."""


def card_faults(true: Card, knobs: Sequence[Knob], dice: Dice) -> list[CardFault]:
    return [*_wrong_rows(true, knobs, dice), *_wrong_calls(true, knobs, dice)]


def _wrong_rows(true: Card, knobs: Sequence[Knob], dice: Dice) -> Iterator[CardFault]:
    rows, fails = true.rows, ["card_parameters"]
    for index, (knob, row) in enumerate(zip(knobs, rows, strict=True)):
        assert row.default is not None
        off = 1 if row.kind == "int" else dice.choose(knob.name, (0.1, 0.2, 0.3, 0.5))
        for kind, wrong in (
            ("default_misstated", [replace(row, default=round(row.default + off, 6))]),
            ("type_misstated", [replace(row, kind="float" if row.kind == "int" else "int")]),
            ("parameter_misnamed", [replace(row, name=knob.former)]),
            ("parameter_unlisted", []),
        ):
            card = replace(true, rows=[*rows[:index], *wrong, *rows[index + 1 :]])
            yield CardFault(f"{knob.name}_{kind}", kind, card, fails, knob.name)
    name, default, meaning = dice.choose("retired", _RETIRED)
    card = replace(true, rows=[*rows, Row(name, "float", default, meaning)])
    yield CardFault("retired_parameter_listed", "parameter_retired", card, fails)


def _wrong_calls(true: Card, knobs: Sequence[Knob], dice: Dice) -> Iterator[CardFault]:
    examples, untrue, stale = true.examples, ["card_examples"], ["card_examples", "calls_kept"]
    for index, example in enumerate(examples):
        x, y, z = example.extents
        off = dice.choose(f"example {index}", (-1, -0.4, -0.2, 0.2, 0.4, 1))
        extents = dice.choose(f"axis {index}", [(x + off, y, z), (x, y + off, z), (x, y, z + off)])
        wrong = {"size_misstated": replace(example, extents=extents)}
        if abs(x - y) > 0.2:
            wrong["axes_swapped"] = replace(example, extents=(y, x, z))
        if example.values:
            wrong["keyword_stale"] = replace(example, values=_misnamed(example.values, knobs))
        for kind, each in wrong.items():
            card = replace(true, examples=[*examples[:index], each, *examples[index + 1 :]])
            fails = stale if kind == "keyword_stale" else untrue
            yield CardFault(f"example_{index + 1}_{kind}", kind, card, fails)
    card = replace(true, variants={name: _misnamed(v, knobs) for name, v in true.variants.items()})
    yield CardFault("variant_keyword_stale", "keyword_stale", card, stale)


def _misnamed(values: Mapping[str, Value], knobs: Sequence[Knob]) -> dict[str, Value]:
    knob = next(knob for knob in knobs if knob.name in values)
    return {knob.former if name == knob.name else name: value for name, value in values.items()}
