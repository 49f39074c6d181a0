from nurb import *
from system import LAYER, LINKS


@assembly
def lid_linkage(screw=2.86):
    """Three four-bars on one crank, closed. They reach the first pose only: see NOTES.md.

    screw: diameter of the pivot screws
    """
    solids = [use("plate", screw=screw)]
    for name, (layer, _) in LINKS.items():
        solids.append(Pos(0, 0, layer * LAYER) * use(name, screw=screw))
    return solids
