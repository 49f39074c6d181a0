from nurb import *
from shell import INSIDE, PLACED, block


@assembly
def packed_case(wall=2.3):
    """The closed box, with a dummy of each component.

    wall: thickness of the box on all six sides
    """
    wall = float(wall)
    solids = [
        Pos(0, 0, -wall) * use("case", wall=wall),
        Pos(0, 0, INSIDE[2] + wall) * Rot(180, 0, 0) * use("lid", wall=wall),
    ]
    for name, c in PLACED.items():
        dummy = block(c["lo"], c["hi"])
        dummy.label = name
        solids.append(dummy)
    return tuple(solids)
