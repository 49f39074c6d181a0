from nurb import *
from system import make_link


@part
def coupler(screw=3.16):
    """screw: diameter of the pivot screws"""
    return make_link("coupler", screw)
