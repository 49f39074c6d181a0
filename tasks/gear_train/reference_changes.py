"""The cases for `selftest` that depend on the planted train."""

import math

from .plant import Plant, Planted
from .reference_source import rows
from .size import Size

_EVERY = ["teeth", "turns", "ratios", "clear", "fits", "goes_together"]
_IDLER = 14


def cases(train: Plant, size: Size) -> dict[str, dict[str, object]]:
    # The last gear is on an output, and drives nothing.
    last, (large, small, (x, y, z), turn, flip) = train.gears[-1], (row := rows(train)[-1])
    teeth = last.teeth_in(last.driven_at)
    assert last.driver

    def becomes(*changed: object) -> list[str]:
        return [f"{row},", " ".join(f"{each}," for each in changed)]

    fewer = [each - 2 * (each == teeth) for each in (large, small)]
    # Too far out to mesh with anything.
    outside = max(corner[0] for corner in size.housing.wall) + 40
    found: dict[str, dict[str, object]] = {
        "teeth_in_each_other": {
            "kind": "jam",
            "swap": becomes((large, small, (x, y, z), round(turn + 180 / teeth, 3), flip)),
            "fails": ["goes_together"],
        },
        "two_teeth_fewer": {
            "kind": "dimension_off",
            "swap": becomes((*fewer, (x, y, z), turn, flip)),
            "fails": ["teeth", "turns", "ratios"],
            "may_fail": ["goes_together"],
            "shows_elsewhere": ["teeth", "turns"],
        },
        "gear_outside": {
            "kind": "extra_part",
            "swap": becomes(row, (large, small, (outside, y, z), turn, flip)),
            "fails": ["ratios", "fits"],
        },
        "two_gears_on_a_shaft": {
            "kind": "extra_part",
            "swap": becomes(row, (large, small, (x, y, z + 30), turn, flip)),
            "fails": ["ratios", "clear", "fits"],
            "shows_elsewhere": ["ratios", "clear", "fits"],
        },
    }
    found["too_many_gears"] = {
        "kind": "extra_part",
        "swap": becomes(row, *_idlers(train, size.gears + 1 - len(train.gears))),
        "fails": ["few_gears"],
        "may_fail": [*_EVERY, *["few_kinds"] * (size.kinds < size.gears)],
    }
    if size.kinds < size.gears:
        # The first gear that has a copy gets a bore of its own, which is still in range.
        kinds = [gear.kind for gear in train.gears]
        index = next(n for n, kind in enumerate(kinds) if kinds.count(kind) > 1)
        own = f"shaft=shaft + 0.08 * (at == {rows(train)[index][2]}))"
        found["one_more_kind"] = {
            "kind": "extra_part",
            "swap": ["shaft=shaft)", own],
            "fails": ["few_kinds"],
        }
    return found


def _idlers(train: Plant, count: int) -> list[object]:
    """The rows of a chain of small gears that runs straight on from the last."""
    gears = [train.gears[-1]]
    assert gears[0].driver
    deck, (x, y) = gears[0].driven_at, gears[0].at
    way = math.atan2(y - gears[0].driver.at[1], x - gears[0].driver.at[0])
    for _ in range(count):
        centres = train.module * (gears[-1].teeth_in(deck) + _IDLER) / 2
        x, y = round(x + centres * math.cos(way), 2), round(y + centres * math.sin(way), 2)
        gears.append(Planted((_IDLER,), (x, y), (deck,), gears[-1], deck))
    return list(rows(Plant(train.module, gears[1:])))
