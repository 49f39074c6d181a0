from nurb import *
from system import INNER, LAYOUT


@assembly
def packed_case(wall=2.0):
    """The closed case, with a dummy of each component in its place.

    wall: thickness of the floor, the lid and the four outside walls
    """
    wall = float(wall)
    case = Pos(0, 0, -wall) * use("case", wall=wall)
    lid = Pos(0, 0, INNER[2] + wall) * Rot(180, 0, 0) * use("lid", wall=wall)
    dummies = []
    for name, (corner, size) in LAYOUT.items():
        dummy = Pos(*(c + s / 2 for c, s in zip(corner, size))) * Box(*size)
        dummy.label = name
        dummies.append(dummy)
    return (case, lid, *dummies)
