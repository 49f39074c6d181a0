from nurb import *
from system import make


@part
def link_h(screw=2.9):
    """screw: diameter of the pivot screws"""
    return make("link_h", screw)
