from nurb import *
from system import make


@part
def bracket_1(screw=2.9):
    """screw: diameter of the pivot screws"""
    return make("bracket_1", screw)
