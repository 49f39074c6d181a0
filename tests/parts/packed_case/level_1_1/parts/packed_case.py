from nurb import *
from system import INNER_Z, layout


@assembly
def packed_case(wall=2.0):
    """The closed case with a dummy of each component.

    wall: thickness of the floor, the outer walls and the lid
    """
    wall = float(wall)
    solids = [use("case", wall=wall), Pos(0, 0, wall + INNER_Z) * use("lid", wall=wall)]
    for name, (centre, size) in layout(wall).items():
        dummy = Pos(*centre) * Box(*size)
        dummy.label = name
        solids.append(dummy)
    return tuple(solids)
