from nurb import *
from system import make


@part
def link_f(screw=2.9):
    """screw: diameter of the pivot screws"""
    return make("link_f", screw)
