from nurb import Circle, Part, Pos, Rectangle, RegularPolygon, extrude, measured, part

HEIGHT = 15.7
SLIP = 0.36
JAM = 0.8
MIN_ACROSS = 32.1
DIAMETER = measured("shaft_diameter")
FLAT = measured("shaft_across_flat")


@part
def valve_knob(
    shaft_diameter: float = DIAMETER,
    shaft_across_flat: float = FLAT,
    across: float = 32.1,
    floor: float = 2.0,
) -> Part:
    room = (SLIP + JAM) / 4
    radius, flat = shaft_diameter / 2 + room, shaft_across_flat - shaft_diameter / 2 + room
    bore = Circle(radius) - Pos(flat + radius, 0) * Rectangle(2 * radius, 2 * radius)
    body = extrude(
        RegularPolygon(max(across, MIN_ACROSS) / 2, 6, major_radius=False), HEIGHT + floor
    )
    body -= Pos(0, 0, floor) * extrude(bore, HEIGHT)
    return body
