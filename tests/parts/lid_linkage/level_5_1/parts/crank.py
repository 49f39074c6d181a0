from nurb import *
from system import make_link


@part
def crank(screw=3.16):
    """screw: diameter of the pivot screws"""
    return make_link("crank", screw)
