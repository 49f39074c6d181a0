from nurb import *
from system import LINKS, height


@assembly
def lid_linkage(screw=3.16):
    """screw: diameter of the pivot screws"""
    links = [Pos(0, 0, height(name)) * use(name, screw=screw) for name in LINKS]
    return [use("plate", screw=screw), *links]
