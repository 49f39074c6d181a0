from nurb import *


def dee(diameter, flat, room):
    radius = diameter / 2 + room
    return Circle(radius) - Pos(flat - diameter / 2 + room + radius, 0) * Rectangle(2 * radius, 30)


@part
def valve_knob(shaft_diameter: float = 8.0, shaft_across_flat: float = 6.5):
    """A sound knob with six lobes, 7 wide, whose corners are rounded, R3."""
    outline = Circle(14.1) + [Rot(0, 0, 60 * n) * RectangleRounded(36, 7, 3) for n in range(3)]
    body = extrude(outline, 12) - Pos(0, 0, 2) * extrude(
        dee(shaft_diameter, shaft_across_flat, 0.25), 12
    )
    return body
