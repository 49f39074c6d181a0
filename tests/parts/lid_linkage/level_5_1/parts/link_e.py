from nurb import *
from system import make_link


@part
def link_e(screw=3.16):
    """screw: diameter of the pivot screws"""
    return make_link("link_e", screw)
