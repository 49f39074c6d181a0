"""Wall bracket: a top plate on two side trusses. The wall is at X = 0 and the top at Y = 0."""

from itertools import pairwise

from build123d import Circle, Face, Plane, Pos, Shell, Solid, Vector, Wire, extrude, mirror
from nurb import part, reject

HALF_WIDTH = 11.0
WALL = 1.4
NOSE = 1.65
CABINET = 24.0
FOOT = 15.6
PAD = 12.0
SEAT = 2.5
HOLE_RADIUS = 2.38
HEAD_RADIUS = 4.22
CHORD_LIP = 1.31
STRUT_LIP = 2.28
UP = Vector(0, 0, 1)


def face(points):
    return Face(Wire.make_polygon(points))


def prism(points):
    """An XY outline, drawn from the bed to the middle of the width."""
    return Solid.extrude(face(points), UP * HALF_WIDTH)


def block(x0, x1, y0, y1):
    return prism([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])


def left_of(start, end):
    return UP.cross(end - start).normalized()


def skin(sections):
    """A flat-sided solid through a row of matching polygons."""
    faces = [face(sections[0]), face(sections[-1])]
    for near, far in pairwise(sections):
        faces += [face([near[i - 1], near[i], far[i], far[i - 1]]) for i in range(len(near))]
    return Solid(Shell(faces)).fix()


def top_chord(stations):
    """The rib along the top plate's edge, from (x, depth) pairs, corbelled at 45 degrees."""
    return skin(
        [
            [(x, 0, 0), (x, -depth, 0), (x, -depth, CHORD_LIP), (x, 0, CHORD_LIP + depth)]
            for x, depth in stations
        ]
    )


def lower_chord(path, width):
    """Mitred bars to the left of `path`, with their inner faces at 45 degrees."""
    normals = [left_of(a, b) for a, b in pairwise(path)]
    inner = [
        point + (before + after) * (width / (1 + before.dot(after)))
        for point, before, after in zip(
            path, normals[:1] + normals, normals + normals[-1:], strict=False
        )
    ]
    bars = []
    for i, normal in enumerate(normals):
        run = path[i + 1] - path[i]
        start = path[i] - run
        side = start + normal * width
        section = face([start, side, side + UP * STRUT_LIP, start + UP * (STRUT_LIP + width)])
        footprint = prism([path[i], path[i + 1], inner[i + 1], inner[i]])
        bars.append(Solid.extrude(section, run * 3) & footprint)
    return bars


def strut(start, end, width, overrun=(5.0, 5.0)):
    """A bar with a 45 degree ridge, run past its ends so that they bury in the chords."""
    along = (end - start).normalized()
    start, end = start - along * overrun[0], end + along * overrun[1]
    side = left_of(start, end) * (width / 2)
    left, right, lip = start + side, start - side, UP * STRUT_LIP
    ridge = start + lip + UP * (width / 2)
    return Solid.extrude(face([left, right, right + lip, ridge, left + lip]), end - start)


def nose_plate(chin, tip):
    """The sloping plate that carries the outer pad, with a window for the driver."""
    inward = left_of(chin, tip) * NOSE
    plate = prism([chin, tip, tip + inward, chin + inward])
    x, y, r = chin.X - 5, -FOOT / 2, HEAD_RADIUS
    point = r * 2**0.5 + 0.3
    window = face(
        [
            (x, y - point, HALF_WIDTH),
            (x, y, HALF_WIDTH - point),
            (x, y + point, HALF_WIDTH),
        ]
    )
    # The window's ends are square to the plate, so that they leave no knife edge.
    along = (tip - chin).normalized()
    low = chin + along * ((y - r - chin.Y - inward.Y) / along.Y)
    high = chin + along * ((y + r - chin.Y) / along.Y)
    band = prism([low - inward, high - inward, high + inward * 2, low + inward * 2])
    return plate - (Solid.extrude(window, Vector(tip.X - x, 0, 0)) & band)


def top_plate(length):
    """The plate under the shelf, narrowing to the pad's width at its end."""
    cut = HALF_WIDTH - PAD / 2
    outline = [(0, 0), (length - cut, 0), (length, cut), (length, HALF_WIDTH), (0, HALF_WIDTH)]
    return Solid.extrude(face([(x, 0, z) for x, z in outline]), Vector(0, -WALL, 0))


@part
def shelf_bracket(reach=90.0, screw_spacing=46.0):
    """Shelf bracket that clears a cabinet and prints on its side.

    reach: distance from the wall to the middle of the outer pad
    screw_spacing: distance between the two screws
    """
    if reach < 70.0:
        reject("reach under 70 leaves no room for the truss: raise it", param="reach")
    if screw_spacing < 35.0:
        reject("screw_spacing under 35 leaves no room for the leg: raise it", param="screw_spacing")

    def station(fraction):
        return CABINET + fraction * (reach - CABINET)

    # The stiffness asked for rises faster than a shorter arm or leg supplies it.
    heft = 1.0 + 0.006 * max(0.0, 90.0 - reach) + 0.003 * abs(screw_spacing - 46.0)
    lift = round(3.5 * (heft - 1.0), 2)

    heel = Vector(0, -screw_spacing - 2.9)
    corner = Vector(CABINET, -CABINET)
    knee = corner + Vector(-0.8, 1.1 + lift)
    apex = Vector(station(0.35), -2.7)
    belly = Vector(station(0.477), -CABINET)
    chin = Vector(reach - 19.37, -16.84)
    tip = Vector(reach + 0.85, -WALL)
    outline = prism([Vector(0, 0), heel, corner, belly, chin, tip, Vector(tip.X, 0)])

    waist = max(station(0.7), chin.X - 0.43)
    depths = [(0, 8.36), (CABINET, 7.56), (station(0.45), 5.4), (waist, 3.9)]
    members = [
        top_chord([(x, depth * heft) for x, depth in depths] + [(reach, 2.3)]),
        *lower_chord([heel, corner, belly, chin], 3.2 * heft),
        strut(Vector(0, -14.95), knee + Vector(0, 0.7), 3.35 * heft, (5.0, 12.0)),
        strut(knee, apex, 2.7 * heft, (0.0, 1.0)),
        strut(apex, belly + Vector(-0.75, 1.0), 2.26 * heft, (1.0, 5.0)),
        strut(Vector(chin.X - 11.7, -2), chin + Vector(1.1, 2.1, -0.05), 1.56 * heft),
        block(CABINET - 1.5, CABINET + 0.3 + 3 * lift, -CABINET - 0.3, -CABINET + 2.3 + lift),
        block(belly.X - 1.5, belly.X + 0.3, -CABINET, -CABINET + 1.5),
        nose_plate(chin, tip),
    ]
    half = top_plate(reach + PAD / 2)
    for member in members:
        half += member & outline
    half += block(0, WALL, -FOOT, 0)
    half += block(0, WALL, -screw_spacing - FOOT, -screw_spacing)

    body = half + mirror(half, Plane.XY.offset(HALF_WIDTH))
    for y in (-FOOT / 2, -FOOT / 2 - screw_spacing):
        axis = Pos(0, y, HALF_WIDTH) * Plane.YZ.location
        body += extrude(axis * Circle(HEAD_RADIUS), SEAT)
        body -= extrude(axis * Circle(HOLE_RADIUS), SEAT)
    return body
