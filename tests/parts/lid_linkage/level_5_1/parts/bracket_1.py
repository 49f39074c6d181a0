from nurb import *
from system import make_link


@part
def bracket_1(screw=3.16):
    """screw: diameter of the pivot screws"""
    return make_link("bracket_1", screw)
