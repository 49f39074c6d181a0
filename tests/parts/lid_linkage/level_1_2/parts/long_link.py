from nurb import *
from system import LONG, link


@part
def long_link(screw=3.2):
    """screw: diameter of the pivot screws"""
    return link(LONG, screw)
