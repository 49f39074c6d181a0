import math

from nurb import (
    Align,
    Box,
    Cylinder,
    Part,
    Plane,
    Polygon,
    Pos,
    Rot,
    extrude,
    measured,
    part,
    split,
)

SHANK = 4.0
FOOT = 15.6
SEAT = 2.5
PAD = 12.0
WIDTH = 22.0
HEADROOM = 24.0
SETBACK = 24.0
THICKNESS = 1.4
LIP = 1.7
TIE_ROOT = 4.6
TIE_TIP = 2.55
STRUT_ABOVE = 3.15
STRUT_BELOW = 0.6
STRUT_TIP = 2.5
KNEE = 1.3
BRACE = 1.6
LEG = 1.4
REACH = measured("reach")
SPACING = measured("screw_spacing")

Point = tuple[float, float]
Ends = tuple[float, float]


def left_of(start: Point, end: Point, by: Ends, rise: float = 0, at: float = 0) -> Plane:
    """A plane that looks left from a line, set off by so much at each end, and maybe leaning."""
    (x, y), (far_x, far_y) = start, end
    angle = math.atan2(far_y - y, far_x - x)
    origin = x - by[0] * math.sin(angle), y + by[0] * math.cos(angle), at
    angle += math.atan2(by[1] - by[0], math.dist(start, end))
    cos, sin = math.cos(angle), math.sin(angle)
    return Plane(origin, x_dir=(cos, sin, 0), z_dir=(-sin, cos, rise))


def bay(*members: tuple[Point, Point, Ends, Ends | None]) -> list[Part]:
    """The opening left of these members, each a web with 45° flanges along both of its edges."""
    through = groove = Box(400, 400, WIDTH + 2)
    for start, end, web, flange in members:
        groove = split(groove, left_of(start, end, web))
        through = split(through, left_of(start, end, flange or web))
        for side in (1, -1) if flange else ():
            lip = side * (WIDTH / 2 - LIP)
            groove = split(groove, left_of(start, end, flange or web, -side, lip))
    return [through, groove]


def plate(*corners: Point) -> Part:
    return extrude(Polygon(*corners, align=None), WIDTH / 2, both=True)


def strut(start: Point, knee: Point, end: Point, swell: float) -> Part:
    """Thickest at the height `swell`, beside the driver's tunnel."""
    run = (end[0] - start[0]) / (end[1] - start[1])

    def above(by: float, y: float) -> Point:
        return start[0] + run * (y - by - start[1]), y

    tip = above(STRUT_TIP, -THICKNESS / 2)
    return plate(start, above(-STRUT_BELOW, swell - 1.2), end, tip, above(STRUT_ABOVE, swell), knee)


@part
def shelf_bracket(reach: float = REACH, screw_spacing: float = SPACING) -> Part:
    """A tie along the top, a strut to the cabinet's corner, and two more from there to the feet."""
    head, web, half = 2 * SHANK + 0.4, (THICKNESS, THICKNESS), (THICKNESS / 2, THICKNESS / 2)
    screws = -FOOT / 2, -FOOT / 2 - screw_spacing
    end, corner = reach + PAD / 2, (SETBACK, -HEADROOM)
    heel, nose = (THICKNESS, -screw_spacing - 1.5), (end - 1, -THICKNESS)
    root, knee = (THICKNESS, 0.4 - FOOT), (SETBACK - 2, KNEE - HEADROOM)
    # The sections are tuned for the reach on file. At any other they spend some of the budget.
    tie = THICKNESS + 4 * abs(reach / REACH - 1)
    body = plate((0, 0), (0, heel[1]), heel, corner, nose, (end, -THICKNESS), (end, 0))
    body -= bay(
        ((reach, 0), (0, 0), web, (tie + TIE_TIP, tie + TIE_ROOT)),
        ((0, 0), (0, -1), web, None),
        (root, knee, half, (BRACE, BRACE)),
        (corner, nose, half, None),
    )
    body -= bay(
        (knee, root, half, (BRACE, BRACE)), (heel, corner, web, (THICKNESS + LEG, THICKNESS + LEG))
    )
    body += strut(corner, knee, nose, screws[0] + head / math.sqrt(2) - WIDTH / 6 + 0.1)
    body -= Pos(SETBACK + 100, screws[0]) * Rot(45, 0, 0) * Box(200, head, head)
    for y in screws:
        axis = Pos(0, y) * Rot(0, 90, 0)
        body += Pos(THICKNESS / 2, y) * Box(THICKNESS, FOOT, WIDTH)
        body += axis * Cylinder(head / 2, SEAT, align=(Align.CENTER, Align.CENTER, Align.MIN))
        body -= axis * Cylinder(SHANK / 2 + 0.2, 3 * SEAT)
    return body
