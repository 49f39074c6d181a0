"""A light involute pinion whose teeth are tied together by a ring above the mate."""

from itertools import product

import numpy as np
from build123d import Align, Axis, Box, Cylinder, Edge, Face, Pos, Rot, Solid, Wire
from nurb import measured, part, reject

MATE_TEETH = 37
PRESSURE_ANGLE = np.radians(20)
BACKLASH = 0.18
CONTACT_RATIO = 1.306
CLEARANCE = 0.46
FILLET_RISE = 0.8  # how far up the flank the root fillet may reach

FACE = 6.03
MATE_TOP = 6.62  # the ring starts here, clear of the mate at its highest
RING_SLOPE = 1.005  # just steep enough to print unsupported
MAX_HEIGHT = 14.65
BORE_GAP = 0.21
KEY_GAP = 0.17
HUB_HEIGHT = 9.0
HUB_WALL = 2.22
RIM_WALL = 2.41
MIN_WEB = 1.45
# (flat ledge left at the tip, height of the tip) for the slope that tops each tooth
TIP_STYLES = ((0.8, FACE), (0, FACE), (0, 7.0), (0, 8.5), (0, 10.0))

LOAD = 380.0
MAX_STRESS = 29.95
MAX_GIVE = 0.079
YOUNG_MODULUS = 2400.0
SHEAR_MODULUS = 889.0

ON_BED = (Align.CENTER, Align.CENTER, Align.MIN)


def involute(angle):
    return np.tan(angle) - angle


def tooth_flank(teeth, centre_distance):
    """Root radius, tip radius and one flank's (x, y) points, for a tooth centred on +X."""
    mate_tip = measured("mate_diameter") / 2
    module = 2 * mate_tip / (MATE_TEETH + 2)
    base = module * teeth / 2 * np.cos(PRESSURE_ANGLE)
    mate_base = base * MATE_TEETH / teeth
    working = np.arccos((base + mate_base) / centre_distance)
    ratio = MATE_TEETH / teeth
    half_pitch = np.pi / teeth
    play = BACKLASH / (module * teeth)
    mate_half = np.pi / (2 * MATE_TEETH) + involute(PRESSURE_ANGLE)

    # The teeth are only as long as the contact ratio needs.
    start = max(centre_distance * np.sin(working) - np.sqrt(mate_tip**2 - mate_base**2), 0)
    tip = np.hypot(base, start + CONTACT_RATIO * 2 * half_pitch * base)
    root = centre_distance - mate_tip - CLEARANCE

    # An involute where the mate drives, and the path of its tip corner further in.
    radii = np.linspace(centre_distance - mate_tip + 0.1, tip + 0.05, 600)
    rolled = (
        half_pitch
        - ratio * (mate_half - involute(working))
        + involute(working)
        - involute(np.arccos(np.minimum(base / radii, 1)))
    )
    swing = np.arccos(
        (centre_distance**2 + mate_tip**2 - radii**2) / (2 * centre_distance * mate_tip)
    )
    bearing = np.arctan2(mate_tip * np.sin(swing), centre_distance - mate_tip * np.cos(swing))
    corner = mate_half - involute(np.arccos(mate_base / mate_tip))
    swept = half_pitch - ratio * corner - np.abs(bearing - ratio * swing)
    driven = radii >= np.hypot(base, start)
    angles = np.where(driven, np.minimum(rolled, swept), swept) - play

    # The flank begins where the tightest root fillet that clears the mate meets it.
    across = radii * np.sin(half_pitch - angles)
    rise = radii * np.cos(half_pitch - angles) - root
    fillet = np.where(rise < FILLET_RISE, (across**2 + rise**2) / (2 * rise), 0)
    keep = np.linspace(fillet.argmax(), len(radii) - 1, 36).round().astype(int)
    points = radii[keep, None] * np.column_stack([np.cos(angles[keep]), np.sin(angles[keep])])
    return root, tip, points


def with_fillet(teeth, root, flank):
    """The flank's points, led by those of the root fillet from the middle of the gap."""
    cos, sin = np.cos(np.pi / teeth), np.sin(np.pi / teeth)
    to_gap = np.array([[cos, sin], [sin, -cos]])
    rise, across = flank[0] @ to_gap - (root, 0)
    radius = (rise**2 + across**2) / (2 * rise)
    turn = np.linspace(0, np.arctan2(across, radius - rise), 20, endpoint=False)
    arc = np.column_stack([root + radius * (1 - np.cos(turn)), radius * np.sin(turn)])
    return np.vstack([arc @ to_gap, flank])


def tooth_sections(teeth, root, tip, flank, top):
    """Lever arm, area, section modulus and second moment of cuts along one tooth."""
    height, shoulder, foot, tip_height = top
    x = np.linspace(root, tip, 90)[:-1, None]
    step = (height - FACE) / 200
    z = FACE + step * (np.arange(200) + 0.5)

    def chord(radius):
        return np.sqrt(np.maximum(radius**2 - x**2, 0))

    tooth = np.minimum(np.interp(x, *flank.T), chord(tip))
    ring = np.minimum(chord(root + (z - MATE_TOP) / RING_SLOPE), x * np.tan(np.pi / teeth))
    outside = chord(np.interp(z, [tip_height, height], [foot, shoulder], left=tip))
    upper = 2 * np.minimum(np.maximum(tooth, ring), outside)
    lower = 2 * tooth[:, 0]
    area = FACE * lower + step * upper.sum(axis=1)
    square = FACE * lower**2 + step * np.einsum("ij,ij->i", upper, upper)
    cube = FACE * lower**3 + step * np.einsum("ij,ij,ij->i", upper, upper, upper)
    return tip - x[:, 0], area, square / 6, cube / 12


def web_profile(knee, root):
    """(radius, height) points of a web that thins outwards from `knee` as its shear falls."""
    radii = np.linspace(knee, root - RIM_WALL, 4)
    return np.column_stack([radii, np.maximum(HUB_HEIGHT * (knee / radii) ** 2, MIN_WEB)])


def web_options(root, tip, hub, boss_reach):
    """(twist, volume, profile) of each candidate web, lightest first."""
    # A knee just short of the key's boss would leave the boss as a sliver.
    knees = [
        *np.arange(hub + 0.03, hub + 0.9, 0.02),
        *np.arange(boss_reach + 0.1, root - RIM_WALL - 1, 0.1),
    ]
    r = np.linspace(hub - 0.02, root - RIM_WALL, 200)
    rim = (r[-1] ** -2 - root**-2) / (2 * HUB_HEIGHT)
    options = []
    for knee in knees:
        profile = web_profile(knee, root)
        w = np.interp(r, *profile.T)
        compliance = np.trapezoid(1 / (r**3 * w), r) + rim
        twist = LOAD * tip**2 * compliance / (2 * np.pi * SHEAR_MODULUS)
        options.append((twist, np.trapezoid(2 * np.pi * r * w, r), profile))
    return options


def lightest_section(teeth, root, tip, flank, webs):
    """The wheel's lightest strong and stiff (radius, height) outline, from hub to tips."""
    rim = root - RIM_WALL
    best, least = None, np.inf
    for (ledge, tip_height), run in product(TIP_STYLES, np.arange(0.4, 1.9, 0.1)):
        foot = tip - ledge
        shoulder = foot - run
        # The ring keeps a blunt lip at its outer edge.
        lowest = max(MATE_TOP + shoulder - root + 0.8, tip_height + 0.5)
        for height in np.arange(lowest, MAX_HEIGHT, 0.05):
            top = (height, shoulder, foot, tip_height)
            arm, area, modulus, moment = tooth_sections(teeth, root, tip, flank, top)
            volume = np.pi * (root**2 - rim**2) * height - teeth * np.trapezoid(area, arm)
            if volume + webs[0][1] > least:
                break
            if (LOAD * arm / modulus).max() > MAX_STRESS:
                continue
            bending = -np.trapezoid(LOAD * arm**2 / (YOUNG_MODULUS * moment), arm)
            web = next((option for option in webs if bending + option[0] <= MAX_GIVE), None)
            if web is not None and volume + web[1] < least:
                least = volume + web[1]
                best = [*web[2], (rim, height), (shoulder, height), (foot, tip_height)]
                if ledge:
                    best.append((tip, tip_height))
    return best


def turned(points):
    """The solid made by turning a closed (radius, height) outline about Z."""
    outline = Wire.make_polygon([(float(r), 0, float(z)) for r, z in points])
    return Solid.revolve(Face(outline), 360, Axis.Z)


def gap_cutter(teeth, root, tip, flank):
    """One tooth gap, centred on -X and roofed by the sloping underside of the ring."""
    cos, sin = np.cos(np.pi / teeth), np.sin(np.pi / teeth)
    left = [(-x * cos - y * sin, x * sin - y * cos, -1) for x, y in flank.tolist()]
    right = [(x, -y, z) for x, y, z in left]
    mouth = [(1.2 * x, 1.2 * y, z) for x, y, z in (left[-1], right[-1])]
    outline = Wire(
        [
            Edge.make_three_point_arc(right[0], (-root, 0, -1), left[0]),
            Edge.make_spline(left),
            *Wire.make_polygon([left[-1], *mouth, right[-1]], close=False).edges(),
            Edge.make_spline(right[::-1]),
        ]
    )
    inner, outer = root - 1, 1.3 * tip
    roof = [(r, MATE_TOP + RING_SLOPE * (r - root)) for r in (inner, outer)]
    return Solid.extrude(Face(outline), (0, 0, 30)) & turned([(inner, -2), *roof, (outer, -2)])


@part
def spur_gear(teeth=13, centre_distance=62.77):
    """A keyed spur gear for the surviving 37-tooth mate.

    teeth: how many teeth the gear has
    centre_distance: how far apart the two shafts are
    """
    shaft = measured("shaft_diameter") / 2
    key_half = measured("key_width") / 2
    key_top = shaft + measured("key_height")
    hub = shaft + HUB_WALL
    boss_centre = 2.5
    boss = float(np.hypot(key_top - boss_centre, key_half)) + HUB_WALL

    root, tip, flank = tooth_flank(teeth, centre_distance)
    webs = web_options(root, tip, hub, boss_centre + boss)
    section = lightest_section(teeth, root, tip, with_fillet(teeth, root, flank), webs)
    if section is None:
        reject("these teeth cannot carry the load: use more of them", param="teeth")

    blank = turned([(0, 0), (0, HUB_HEIGHT), *section, (tip, 0)])
    gap = gap_cutter(teeth, root, tip, flank)
    body = Rot(Z=180 + 180 / teeth) * blank  # its seam runs along a tooth, not across a gap
    body -= [Rot(Z=360 * i / teeth) * gap for i in range(teeth)]
    if section[0][0] < boss_centre + boss:
        body += Pos(boss_centre, 0) * Rot(Z=180) * Cylinder(boss, HUB_HEIGHT, align=ON_BED)

    slot = key_top + KEY_GAP
    depth = 3 * MAX_HEIGHT
    body -= Cylinder(shaft + BORE_GAP, depth)
    return body - Pos(slot / 2, 0) * Box(slot, 2 * (key_half + KEY_GAP), depth)
