"""The ways in which a card can be untrue, which follow from the design's parameters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pytest_nurb.repair.card import Card, ParameterRow
from pytest_nurb.repair.design import Parameter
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


def card_faults(true: Card, parameters: Sequence[Parameter], dice: Dice) -> list[CardFault]:
    return [*_wrong_rows(true, parameters, dice), *_wrong_calls(true, parameters, dice)]


def _wrong_rows(true: Card, parameters: Sequence[Parameter], dice: Dice) -> Iterator[CardFault]:
    rows, fails = true.rows, ["card_parameters"]
    for index, (parameter, row) in enumerate(zip(parameters, rows, strict=True)):
        assert row.default is not None
        off = 1 if row.kind == "int" else dice.choose(parameter.name, (0.1, 0.2, 0.3, 0.5))
        for kind, wrong in (
            ("default_misstated", [replace(row, default=round(row.default + off, 6))]),
            ("type_misstated", [replace(row, kind="float" if row.kind == "int" else "int")]),
            ("parameter_misnamed", [replace(row, name=parameter.old_name)]),
            ("parameter_unlisted", []),
        ):
            card = replace(true, rows=[*rows[:index], *wrong, *rows[index + 1 :]])
            yield CardFault(f"{parameter.name}_{kind}", kind, card, fails, parameter.name)
    name, default, meaning = dice.choose("retired", _RETIRED)
    card = replace(true, rows=[*rows, ParameterRow(name, "float", default, meaning)])
    yield CardFault("retired_parameter_listed", "parameter_retired", card, fails)


def _wrong_calls(true: Card, parameters: Sequence[Parameter], dice: Dice) -> Iterator[CardFault]:
    examples, untrue, stale = true.examples, ["card_examples"], ["card_examples", "calls_kept"]
    for index, example in enumerate(examples):
        x, y, z = example.extents
        off = dice.choose(f"example {index}", (-1, -0.4, -0.2, 0.2, 0.4, 1))
        extents = dice.choose(f"axis {index}", [(x + off, y, z), (x, y + off, z), (x, y, z + off)])
        wrong = {"size_misstated": replace(example, extents=extents)}
        if abs(x - y) > 0.2:
            wrong["axes_swapped"] = replace(example, extents=(y, x, z))
        if example.values:
            wrong["keyword_stale"] = replace(example, values=_misnamed(example.values, parameters))
        for kind, each in wrong.items():
            card = replace(true, examples=[*examples[:index], each, *examples[index + 1 :]])
            fails = stale if kind == "keyword_stale" else untrue
            yield CardFault(f"example_{index + 1}_{kind}", kind, card, fails)
    variants = {name: _misnamed(values, parameters) for name, values in true.variants.items()}
    card = replace(true, variants=variants)
    yield CardFault("variant_keyword_stale", "keyword_stale", card, stale)


def _misnamed(values: Mapping[str, Value], parameters: Sequence[Parameter]) -> dict[str, Value]:
    stale = next(each for each in parameters if each.name in values)
    return {stale.old_name if name == stale.name else name: v for name, v in values.items()}
