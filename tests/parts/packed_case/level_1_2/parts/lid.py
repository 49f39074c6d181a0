from nurb import *
from system import GAP, INNER, LAYOUT, footprint, outline, screw_holes


@part
def lid(wall=2.0):
    """The lid as it prints, top face on the bed, with a pad over each component.

    wall: thickness of the lid, and of the case walls that it covers
    """
    Z = INNER[2]
    body = outline(wall, Z, Z + wall)
    for name, (corner, size) in LAYOUT.items():
        body += footprint(name, -0.4, corner[2] + size[2] + GAP, Z)
    body -= screw_holes(3.5, Z - 1, Z + wall + 1)
    return Pos(0, 0, Z + wall) * Rot(180, 0, 0) * body
