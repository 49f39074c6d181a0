import math

from nurb import (
    Align,
    Box,
    Cylinder,
    Kind,
    Part,
    Plane,
    Polygon,
    Pos,
    Rot,
    extrude,
    measured,
    offset,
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
TAPER = 0.17
KNEE = 0.45
BELLY_WINDOWS = 0.8
BRACE_WINDOW = 0.62
TOP_WINDOWS = 0.72
SIDE_WINDOWS = 0.23
REACH = measured("reach")
SPACING = measured("screw_spacing")

Point = tuple[float, float]


def plate(*corners: Point, inset: float = 0) -> Part:
    outline = offset(Polygon(*corners, align=None), -inset, kind=Kind.INTERSECTION)
    return extrude(outline, WIDTH / 2 - inset, both=True)


def windows(start: Point, end: Point, count: int, share: float, fall: float) -> list[Part]:
    """Diamonds, which print without support, in the wall to the left of this line."""
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    pitch = math.dist(start, end) / count
    diamonds = []
    for n in range(count):
        place = Pos(start) * Rot(0, 0, angle) * Pos((n + 0.5) * pitch, THICKNESS / 2)
        drop = fall * place.position.X
        # A tip that nicked one of the beam's sides would leave a sliver.
        side = min(share * pitch, WIDTH - drop - 2 * THICKNESS - 0.2) / math.sqrt(2)
        diamond = Rot(0, 45, 0) * Box(side, THICKNESS + 0.2, side)
        diamonds.append(Pos(0, 0, -drop / 2) * place * diamond)
    return diamonds


@part
def shelf_bracket(reach: float = REACH, screw_spacing: float = SPACING) -> Part:
    """A tapered box beam with windows, and a strut from the cabinet's corner to the lower foot."""
    # It is tuned for the sizes on file. At any other, smaller windows spend some of the budget.
    away = abs(reach / REACH - 1) + 0.3 * abs(screw_spacing / SPACING - 1)
    opened = 1 - 3 * away
    head, screws = 2 * SHANK + 0.4, (-FOOT / 2, -FOOT / 2 - screw_spacing)
    end, tip, fall = reach + 1, reach + PAD / 2, TAPER * WIDTH / reach
    root, corner, knee = (0, -FOOT), (SETBACK, -HEADROOM), (KNEE * reach, -HEADROOM)
    nose = end, screws[0] - head / 2 - THICKNESS - 0.1
    beam = (0, 0), root, corner, knee, nose, (end, 0)
    # The strut leaves a ledge on top of the lower foot. One that would be a sliver is buried.
    ledge = THICKNESS - SETBACK / (screw_spacing + 1 - HEADROOM)
    heel = 0, -screw_spacing - (1.1 if abs(ledge) < 0.06 else 1)
    rise = THICKNESS * math.dist(heel, corner) / SETBACK

    # The side that prints last is a bridge, and slopes down towards the tip.
    roof = Plane((0, 0, WIDTH / 2), z_dir=(-fall, 0, -1))
    strut = plate(heel, corner, (SETBACK, rise - HEADROOM), (0, heel[1] + rise))
    top = Pos(tip / 2, -THICKNESS / 2) * Box(tip, THICKNESS, WIDTH)
    foot = Pos(THICKNESS / 2, screws[1]) * Box(THICKNESS, FOOT, WIDTH)
    outside = split(plate(*beam).fuse(strut, top, foot), roof)

    cuts = [split(plate(*beam, inset=THICKNESS), roof.offset(THICKNESS))]
    cuts += windows(root, corner, 1, BRACE_WINDOW * opened, fall)
    cuts += windows(knee, nose, 3, BELLY_WINDOWS * opened, fall)
    cuts += windows((reach - PAD / 2, 0), (0.55 * reach, 0), 2, TOP_WINDOWS * opened, fall)
    for x, y in ((0.55 * reach, -0.46 * HEADROOM), (0.8 * reach, -0.37 * HEADROOM)):
        cuts += [Pos(x, y, -WIDTH / 2) * Cylinder(-2 * y * SIDE_WINDOWS * opened, 3 * THICKNESS)]
    cuts += [Pos(end, screws[0]) * Rot(0, 90, 0) * Cylinder(head / 2, 3 * THICKNESS)]

    axes = [Pos(0, y) * Rot(0, 90, 0) for y in screws]
    seat = Cylinder(head / 2, SEAT, align=(Align.CENTER, Align.CENTER, Align.MIN))
    body = outside - cuts + [axis * seat for axis in axes]
    return body - [axis * Cylinder(SHANK / 2 + 0.2, 3 * SEAT) for axis in axes]
