from nurb import Align, Box, Cylinder, Part, Pos, Rot, measured, part

LENGTH = 10.0
BACK_AREA = 100.0
CLEARANCE = 0.4
SEAT = 2.4
SHANK = 4.0
FLOOR = 1.6
LIP = 1.6
BUNDLE = measured("bundle_diameter")


@part
def bundle_holder(bundle_diameter: float = BUNDLE) -> Part:
    channel, head = bundle_diameter + CLEARANCE, 2 * SHANK + 0.4
    length = max(LENGTH, head + 1)
    screw_height = FLOOR + channel + head / 2
    height = max(screw_height + head / 2, (BACK_AREA + 30) / length)
    body = Box(SEAT, length, height, align=Align.MIN)
    body += Box(SEAT + channel + LIP, length, FLOOR + 0.7 * channel, align=Align.MIN)
    body -= Pos(SEAT, 0, FLOOR) * Box(channel, length, height, align=Align.MIN)
    body -= Pos(0, length / 2, screw_height) * Rot(0, 90, 0) * Cylinder(SHANK / 2 + 0.2, 3 * SEAT)
    return body
