"""Shared layout. The origin is the inside corner of the floor, so `wall` grows outward."""

from build123d import Align, Axis, Box, Cylinder, Pos, chamfer

INNER = (78.0, 59.0, 23.0)
GAP = 0.3  # component to printed surface, on all six faces
POST = 6.0  # how far a corner post reaches in from the walls
SCREW_INSET = 2.6  # screw centre, from the inside of the walls

# name: (lowest corner, size from components.toml). Every length runs along X.
LAYOUT = {
    "filter": ((40.9, 6.3, GAP), (36.8, 12.0, 16.7)),
    "hub": ((0.3, 20.9, GAP), (50.1, 17.2, 19.4)),
    "radio": ((13.9, 40.7, GAP), (50.2, 18.0, 17.0)),
    "relay": ((0.3, 6.3, GAP), (37.8, 11.7, 20.8)),
}
PLUG = (6.5, 6.5)  # the hub's audio jack, on its -X end
SCREWS = [
    (x, y)
    for x in (SCREW_INSET, INNER[0] - SCREW_INSET)
    for y in (SCREW_INSET, INNER[1] - SCREW_INSET)
]


def block(x0, x1, y0, y1, z0, z1):
    return Pos((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2) * Box(x1 - x0, y1 - y0, z1 - z0)


def footprint(name, grow, z0, z1):
    """A component's outline, grown all round, from z0 to z1."""
    (x, y, _), (length, width, _) = LAYOUT[name]
    return block(x - grow, x + length + grow, y - grow, y + width + grow, z0, z1)


def outline(wall, z0, z1):
    """The outside of the box from z0 to z1, with its upright corners chamfered."""
    body = block(-wall, INNER[0] + wall, -wall, INNER[1] + wall, z0, z1)
    return chamfer(body.edges().filter_by(Axis.Z), 1.0)


def screw_holes(diameter, z0, z1):
    hole = Cylinder(diameter / 2, z1 - z0, align=(Align.CENTER, Align.CENTER, Align.MIN))
    return [Pos(x, y, z0) * hole for x, y in SCREWS]
