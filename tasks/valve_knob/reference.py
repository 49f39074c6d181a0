from nurb import Circle, Part, Pos, Rectangle, RegularPolygon, extrude, measured, part

HEIGHT = 12.0
ACROSS = 28.0
SLIP = 0.3
JAM = 1.0
FLOOR = 2.0
DIAMETER = measured("shaft_diameter")
FLAT = measured("shaft_across_flat")


@part
def valve_knob(shaft_diameter: float = DIAMETER, shaft_across_flat: float = FLAT) -> Part:
    room = (SLIP + JAM) / 4
    radius, flat = shaft_diameter / 2 + room, shaft_across_flat - shaft_diameter / 2 + room
    bore = Circle(radius) - Pos(flat + radius, 0) * Rectangle(2 * radius, 2 * radius)
    body = extrude(RegularPolygon(ACROSS / 2, 6, major_radius=False), HEIGHT + FLOOR)
    body -= Pos(0, 0, FLOOR) * extrude(bore, HEIGHT)
    return body
