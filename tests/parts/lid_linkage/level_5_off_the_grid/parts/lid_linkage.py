from layout import LINKS
from nurb import *
from system import height


@assembly
def lid_linkage(screw=2.86):
    """The linkage for three lids, closed.

    screw: diameter of the pivot screws
    """
    moving = [Pos(0, 0, height(name)) * use(name, screw=screw) for name in LINKS]
    return [use("plate", screw=screw), *moving]
