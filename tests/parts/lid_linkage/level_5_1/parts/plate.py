from nurb import *
from system import make_plate


@part
def plate(screw=3.16):
    """screw: diameter of the pivot screws"""
    return make_plate(screw)
