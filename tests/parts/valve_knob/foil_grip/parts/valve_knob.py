from nurb import *


def dee(diameter, flat, room):
    radius = diameter / 2 + room
    return Circle(radius) - Pos(flat - diameter / 2 + room + radius, 0) * Rectangle(2 * radius, 30)


@part
def valve_knob(shaft_diameter: float = 8.0, shaft_across_flat: float = 6.5):
    """A bare hub in a square tray of 0.0095 mm foil, which no slicer prints."""
    body = extrude(Rectangle(28.2, 28.2), 12) - Pos(0, 0, 0.0095) * extrude(
        Rectangle(28.181, 28.181), 12
    )
    body += extrude(Circle(shaft_diameter / 2 + 1.3), 12)
    return body - Pos(0, 0, 2) * extrude(dee(shaft_diameter, shaft_across_flat, 0.25), 12)
