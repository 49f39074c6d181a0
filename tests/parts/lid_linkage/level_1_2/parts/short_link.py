from nurb import *
from system import SHORT, link


@part
def short_link(screw=3.2):
    """screw: diameter of the pivot screws"""
    return link(SHORT, screw)
