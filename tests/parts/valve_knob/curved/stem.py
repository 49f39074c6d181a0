from nurb import *


def stem_socket(diameter, across_flat, top, depth, slack=0.25):
    """The D-shaped negative, flat toward +X, opening at `top`."""
    if not diameter / 2 < across_flat < diameter:
        reject(
            "shaft_across_flat must lie between half of shaft_diameter and all of it",
            param="shaft_across_flat",
        )
    flat = across_flat - diameter / 2 + slack
    d = Circle(diameter / 2 + slack) - Pos(flat + diameter, 0) * Rectangle(
        2 * diameter, 2 * diameter
    )
    return Pos(0, 0, top - depth) * extrude(d, depth + 1)
