from nurb import *
from system import make


@part
def bracket_2(screw=2.9):
    """screw: diameter of the pivot screws"""
    return make("bracket_2", screw)
