from nurb import *
from system import make


@part
def plate(screw=2.9):
    """screw: diameter of the pivot screws"""
    return make("plate", screw)
