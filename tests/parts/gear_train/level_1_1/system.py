"""The 10:22 involute pair. Shaft positions are those of housing.toml."""

from math import acos, cos, hypot, pi, radians, sin, tan

from nurb import *

INPUT_AT = (0.0, 0.0)
OUTPUT_AT = (-21.29, 16.01)
INPUT_TEETH, OUTPUT_TEETH = 10, 22
MODULE = (
    2 * hypot(OUTPUT_AT[0] - INPUT_AT[0], OUTPUT_AT[1] - INPUT_AT[1]) / (INPUT_TEETH + OUTPUT_TEETH)
)
PRESSURE_ANGLE = radians(20)
BACKLASH = 0.37  # as modelled; printing fat or thin moves it by 0.21
INPUT_TOOTH = 2.6  # thickness along the pitch circle
OUTPUT_TOOTH = pi * MODULE - BACKLASH - INPUT_TOOTH
INPUT_ADDENDUM, OUTPUT_ADDENDUM = 1.5, 1.1  # unequal, so the pinion needs no undercut
ROOT_CLEARANCE = 0.65
BORE_SLACK = 0.2  # 0.1 printed fat, 0.3 printed thin
FACE_WIDTH = 4.2
LIFT = 0.8  # 0.8 above the floor, and 0.8 below the lowest keep-out


def spur_gear(teeth, thickness, addendum, mate_addendum, shaft):
    """An involute gear lying on Z = 0, with one tooth centred on +X."""
    pitch = MODULE * teeth / 2
    base = pitch * cos(PRESSURE_ANGLE)
    tip = pitch + addendum
    root = pitch - mate_addendum - ROOT_CLEARANCE
    bore = (shaft + BORE_SLACK) / 2
    if shaft <= 0 or bore > root - 2:
        reject("shaft must be positive and leave 2mm of hub under the teeth", param="shaft")

    def half(r):
        a = acos(min(1.0, base / r))
        return thickness / (2 * pitch) + tan(PRESSURE_ANGLE) - PRESSURE_ANGLE - (tan(a) - a)

    def at(r, a):
        return Vector(r * cos(a), r * sin(a), 0)

    start = max(base, root)
    radii = [start + (tip - start) * (i / 11) ** 1.5 for i in range(12)]
    step = 2 * pi / teeth
    edges = []
    for k in range(teeth):
        c = k * step
        for side in (-1, 1):
            flank = [at(r, c + side * half(r)) for r in radii]
            edges.append(Edge.make_spline(flank))
            if root < base:
                edges.append(Edge.make_line(at(root, c + side * half(root)), flank[0]))
        edges.append(
            Edge.make_three_point_arc(at(tip, c - half(tip)), at(tip, c), at(tip, c + half(tip)))
        )
        edges.append(
            Edge.make_three_point_arc(
                at(root, c + half(root)), at(root, c + step / 2), at(root, c + step - half(root))
            )
        )
    body = extrude(Face(Wire(edges)), FACE_WIDTH, dir=(0, 0, 1))
    return body - Cylinder(bore, 4 * FACE_WIDTH)
