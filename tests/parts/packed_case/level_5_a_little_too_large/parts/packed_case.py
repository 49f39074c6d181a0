from layout import COMPONENTS
from nurb import *
from shell import print_pose


@assembly
def packed_case(wall=2.2):
    """The closed case with a dummy of each component.

    wall: thickness of the outer walls, the floor and the lid's top
    """
    solids = [
        print_pose(wall, False).inverse() * use("case", wall=wall),
        print_pose(wall, True).inverse() * use("lid", wall=wall),
    ]
    for name, (lo, size, _, _) in COMPONENTS.items():
        dummy = Pos(*(v + s / 2 for v, s in zip(lo, size))) * Box(*size)
        dummy.label = name
        solids.append(dummy)
    return solids
