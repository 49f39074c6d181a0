from nurb import Align, Box, Cylinder, Part, Pos, Rot, measured, part

LENGTH = 9.5
BACK_AREA = 79.0
CLEARANCE = 0.3
SEAT = 2.8
SHANK = 3.5
BUNDLE = measured("bundle_diameter")


@part
def bundle_holder(
    bundle_diameter: float = BUNDLE,
    lip: float = 1.6,
    floor: float = 1.6,
) -> Part:
    channel, head = bundle_diameter + CLEARANCE, 2 * SHANK + 0.4
    length = max(LENGTH, head + 1)
    screw_height = floor + channel + head / 2
    height = max(screw_height + head / 2, (BACK_AREA + 30) / length)
    body = Box(SEAT, length, height, align=Align.MIN)
    body += Box(SEAT + channel + lip, length, floor + 0.7 * channel, align=Align.MIN)
    body -= Pos(SEAT, 0, floor) * Box(channel, length, height, align=Align.MIN)
    body -= Pos(0, length / 2, screw_height) * Rot(0, 90, 0) * Cylinder(SHANK / 2 + 0.2, 3 * SEAT)
    return body
