"""The selftest's cases that depend on where things were planted."""

from .chain import THICKNESS
from .furnishing import Planted
from .reference_source import names, pair

_LONGER = 0.4


def cases(plant: Planted) -> dict[str, dict[str, object]]:
    bracket = plant.chain.count - 2
    both = [pair(each.at) for each in plant.chain.pivots if bracket in each.bodies]
    return {
        "crank_off_the_grid": {
            "kind": "dimension_off",
            "swap": ["use(name, screw=screw)", _with_a_longer_crank(plant)],
            "fails": ["on_grid"],
            "may_fail": ["poses", "no_dead_point", "clears"],
        },
        # The count of pivots is as it was, but two links lie in line, and the lid flops.
        "link_doubles_the_bracket": {
            "kind": "dead_point",
            "part": names(plant)[-1],
            "set": {"PIVOTS": str(both), "BARS": str([tuple(both)])},
            "fails": ["poses", "no_dead_point"],
            "may_fail": ["slim", "goes_together"],
            "shows_elsewhere": ["poses", "no_dead_point"],
        },
    }


def _with_a_longer_crank(plant: Planted) -> str:
    """Each part, with the bores of the crank's fixed pivot plugged and drilled again."""
    fixed, moving, *_ = (each.at for each in plant.chain.pivots if 1 in each.bodies)
    moved = fixed + _LONGER * (fixed - moving) / abs(fixed - moving)
    plug = f"Pos(*{pair(fixed)}, {THICKNESS / 2}) * Cylinder(3, {THICKNESS})"
    drill = f"Pos(*{pair(moved)}) * Cylinder(screw / 2 + 0.175, 20)"
    part = "use(name, screw=screw)"
    return f"({part} + {plug} - {drill} if name in {names(plant)[:2]} else {part})"
