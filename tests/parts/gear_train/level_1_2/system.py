"""The involute tooth form and the layout that both gears share."""

from math import acos, atan2, cos, degrees, hypot, pi, radians, sin, sqrt, tan

from nurb import Circle, Edge, Face, Vector, Wire, extrude, reject

# From housing.toml. The input is at the origin.
OUTPUT_AT = (-4.89, 36.66)
HOUSING_HEIGHT = 10.3

WHEEL_TEETH, PINION_TEETH = 52, 15  # 3.466667 for 3.466607: 0.0017% off
MODULE = 2 * hypot(*OUTPUT_AT) / (WHEEL_TEETH + PINION_TEETH)
BEARING = degrees(atan2(OUTPUT_AT[1], OUTPUT_AT[0]))
PRESSURE_ANGLE = radians(18)
ADDENDUM = 0.76  # stub teeth, so that the tips stay 1.0 thick
DEDENDUM = ADDENDUM + 0.62
BACKLASH = 0.33  # as modelled; printing fat or thin moves it by 0.21
FACE_WIDTH = 6.0
BORE_SLACK = 0.2  # 0.1 printed fat, 0.3 printed thin


def spur_gear(teeth, share, shaft):
    """A gear on the bed, with a tooth along +X. `share` is its part of the tooth thickness."""
    if not 0 < shaft <= 4.5:
        reject(
            "shaft must be over 0 and at most 4.5, or the 5.0 sleeves cannot hold the gear",
            param="shaft",
        )
    pitch = MODULE * teeth / 2
    base = pitch * cos(PRESSURE_ANGLE)
    root, tip = pitch - DEDENDUM, pitch + ADDENDUM
    thickness = share * (pi * MODULE - BACKLASH)

    def half_angle(r):
        a = acos(min(1.0, base / r))
        return thickness / (2 * pitch) + tan(PRESSURE_ANGLE) - PRESSURE_ANGLE - tan(a) + a

    def polar(r, a):
        return Vector(r * cos(a), r * sin(a), 0)

    start = max(root, base)
    t0, t1 = (sqrt((r / base) ** 2 - 1) for r in (start, tip))
    radii = [base * hypot(1, t0 + (t1 - t0) * i / 8) for i in range(9)]
    step = 2 * pi / teeth
    edges = []
    for k in range(teeth):
        mid = k * step
        up = [polar(r, mid - half_angle(r)) for r in radii]
        down = [polar(r, mid + half_angle(r)) for r in reversed(radii)]
        foot = half_angle(root)
        if root < base:  # radial below the base circle
            edges.append(Edge.make_line(polar(root, mid - foot), up[0]))
        edges.append(Edge.make_spline(up))
        edges.append(Edge.make_three_point_arc(up[-1], polar(tip, mid), down[0]))
        edges.append(Edge.make_spline(down))
        if root < base:
            edges.append(Edge.make_line(down[-1], polar(root, mid + foot)))
        edges.append(
            Edge.make_three_point_arc(
                polar(root, mid + foot), polar(root, mid + step / 2), polar(root, mid + step - foot)
            )
        )
    profile = Face(Wire(edges)) - Circle((shaft + BORE_SLACK) / 2)
    return extrude(profile, FACE_WIDTH, dir=(0, 0, 1))
