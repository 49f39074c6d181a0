from nurb import *
from system import LINKS


@assembly
def lid_linkage(screw=2.88):
    """A drag link with one lid on each moving link, closed. See NOTES.md for what it misses.

    screw: diameter of the pivot screws
    """
    solids = [use("mounting_plate", screw=screw)]
    for name, (*_, z) in LINKS.items():
        solids.append(Pos(0, 0, z) * use(name, screw=screw))
    return solids
