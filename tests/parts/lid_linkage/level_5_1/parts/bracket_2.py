from nurb import *
from system import make_link


@part
def bracket_2(screw=3.16):
    """screw: diameter of the pivot screws"""
    return make_link("bracket_2", screw)
