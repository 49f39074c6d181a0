from nurb import *
from system import LAYOUT, Y, Z, block


@assembly
def packed_case(wall=2.1):
    """The closed case with a dummy of each of its 60 components.

    wall: thickness of the floor, the sides and the lid
    """
    solids = [
        Pos(0, 0, -wall) * use("case", wall=wall),
        Pos(0, Y, Z + wall) * Rot(180, 0, 0) * use("lid", wall=wall),
    ]
    for name, box in LAYOUT["components"].items():
        dummy = block(*box)
        dummy.label = name
        solids.append(dummy)
    return solids
