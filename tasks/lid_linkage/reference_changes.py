"""The selftest's cases that depend on where things were planted."""

from .furnishing import Planted
from .reference_source import names, pair


def cases(plant: Planted) -> dict[str, dict[str, object]]:
    bracket = plant.chain.count - 2
    both = [pair(each.at) for each in plant.chain.pivots if bracket in each.bodies]
    return {
        # The count of pivots is as it was, but two links lie in line, and the lid flops.
        "link_doubles_the_bracket": {
            "kind": "dead_point",
            "part": names(plant)[-1],
            "set": {"PIVOTS": str(both), "BARS": str([tuple(both)])},
            "fails": ["poses", "no_dead_point"],
            "may_fail": ["slim", "goes_together"],
            "shows_elsewhere": ["poses", "no_dead_point"],
        }
    }
