from nurb import *
from system import make


@part
def link_k(screw=2.9):
    """screw: diameter of the pivot screws"""
    return make("link_k", screw)
