from math import hypot

from nurb import *

WIDTH = 23.9
FOOT = 15.9  # height of each foot
SEAT = 2.8  # wall to screw head
PAD = 11.2
CABINET_X, CABINET_Y = 25.6, -25.5  # the cabinet's top corner
WEB = 1.32  # thinnest wall
BRACE = 1.7  # webs that the driver's path crosses at a shallow angle
LIP = 1.5  # height of an edge rib before its 45 degree ramp
PATH = 4.42  # half the driver's path


def _normal(a, b):
    """Unit normal to the left of a -> b."""
    length = hypot(b[0] - a[0], b[1] - a[1])
    return Vector((a[1] - b[1]) / length, (b[0] - a[0]) / length, 0)


def _prism(points):
    face = Face(Wire.make_polygon([(x, y, 0) for x, y in points]))
    return Solid.extrude(face, (0, 0, WIDTH))


def _trim(planes):
    """The convex solid on the positive side of every (point, normal)."""
    body = Pos(50, -30, WIDTH / 2) * Box(300, 200, WIDTH + 2)
    for origin, normal in planes:
        level = Vector(normal).cross(Vector(0, 0, 1))
        plane = Plane(origin=origin, x_dir=level if level.length else (1, 0, 0), z_dir=normal)
        body = split(body, plane, keep=Keep.TOP)
    return body


def _cell(sides):
    """One opening of the truss, sides anticlockwise as (a, b, wall, rib).

    `wall` is the material left inside the line a -> b. `rib` is None, or the depth
    at a and at b of a rib along both Z edges, which is what resists sway.
    """
    through, pocket = [], []
    for a, b, wall, rib in sides:
        n = _normal(a, b)
        web = (Vector(*a) + n * wall, n)
        through.append(web)
        pocket.append(web)
        if rib:
            p = Vector(*a) + n * (wall + rib[0])
            q = Vector(*b) + n * (wall + rib[1])
            m = _normal((p.X, p.Y), (q.X, q.Y))
            through.append((p, m))
            pocket.append((p + Vector(0, 0, LIP), m + Vector(0, 0, 0.98)))
            pocket.append((p + Vector(0, 0, WIDTH - LIP), m + Vector(0, 0, -0.98)))
    if len(through) == len(sides):
        return _trim(through)
    pocket += [((0, 0, LIP), (0, 0, 1)), ((0, 0, WIDTH - LIP), (0, 0, -1))]
    return _trim(through) + _trim(pocket)


def _hexagon(y, half, x, length):
    """A prism along X round a circle of radius `half`, pointed up and down."""
    side, tip = half * 0.41, half * 1.43
    corners = [(half, -side), (half, side), (0, tip), (-half, side), (-half, -side), (0, -tip)]
    face = Face(Wire.make_polygon([(x, y + u, WIDTH / 2 + v) for u, v in corners]))
    return Solid.extrude(face, (length, 0, 0))


@part
def shelf_bracket(reach=95.5, screw_spacing=46.3, draft=False):
    """A truss shelf bracket that clears a cabinet, printed on its side.

    reach: from the wall to the centre of the shelf's outer pad
    screw_spacing: between the centres of the two screws
    """
    if reach < 70:
        reject("the truss needs a reach of at least 70", param="reach")
    if screw_spacing < 38:
        reject("the lower strut needs a screw_spacing of at least 38", param="screw_spacing")

    end = reach + PAD / 2
    screws = (-FOOT / 2, -FOOT / 2 - screw_spacing)
    span = reach - CABINET_X
    # The ribs are tuned at the measured size, and gain a reserve away from it.
    extra = min(0.8, 0.04 * abs(reach - 95.5) + 0.04 * abs(screw_spacing - 46.3))

    # Truss joints. Those on the outline lie on the outer surface.
    root = (0, 0)
    top = (CABINET_X + 0.52 * span, 0)
    tip = (reach + 1.0, -1.5)
    knee = (CABINET_X + 0.63 * span, -18.5)
    corner = (CABINET_X, CABINET_Y)
    upper = (0, -FOOT)
    lower = (0, -screw_spacing - 3.4)
    strut = 1.6
    hub = (CABINET_X - 1.6, CABINET_Y + 0.6)

    heel = (WEB, lower[1] + (corner[1] - lower[1]) * WEB / CABINET_X)
    bottom = -screw_spacing - FOOT
    body = _prism(
        [root, (0, bottom), (WEB, bottom), heel, corner, knee, tip, (end, tip[1]), (end, 0)]
    )

    body -= _cell(
        [
            (top, root, WEB, (2.2 + extra, 5.8 + extra)),
            (root, upper, WEB, None),
            (upper, hub, WEB, (1.6, 2.9 + extra)),
            (hub, top, BRACE / 2, None),
        ]
    )
    body -= _cell(
        [
            (top, hub, BRACE / 2, None),
            (corner, knee, WEB, (2.3, 1.0)),
            (knee, top, WEB / 2, None),
        ]
    )
    body -= _cell(
        [
            ((end, 0), top, WEB, None),
            (top, knee, WEB / 2, None),
            (knee, tip, BRACE, None),
        ]
    )
    # Open to the wall between the feet.
    body -= _cell(
        [
            (hub, upper, 0, None),
            (lower, corner, strut, None),
            ((0, -screw_spacing), (1, -screw_spacing), 0, None),
        ]
    )

    # The long diagonal is lightly loaded, so it gets a diamond window below the driver's.
    along = (Vector(*top) - Vector(*hub)).normalized()
    centre = Vector(*hub, WIDTH / 2) + along * ((-17.4 - hub[1]) / along.Y)
    across, up = _normal(hub, top), Vector(0, 0, 6.6)
    diamond = [centre - across + v for v in (along * 5.6, up, along * -5.6, -up)]
    body -= Solid.extrude(Face(Wire.make_polygon(diamond)), across * 2)

    # Square off the feather edges that the driver's path would leave on each web.
    for a, b, wall, offset in (
        (hub, top, BRACE, 0),
        (knee, top, WEB, 0),
        (knee, tip, BRACE, BRACE / 2),
    ):
        along, across = (Vector(*b) - Vector(*a)).normalized(), _normal(a, b)
        origin = Vector(*a, WIDTH / 2) + across * offset
        for way in (-1, 1):
            edge = screws[0] + way * (PATH + abs(across.Y) * wall / 2 + 0.05)
            start = origin + along * ((edge - origin.Y) / along.Y)
            point = (0, screws[0] + way * PATH * 1.43 / 1.02, WIDTH / 2)
            half = across * (wall / 2 + 0.1)
            body -= _trim(
                [
                    (start, along * -way),
                    (start - along * way * 4, along * way),
                    (start - half, across),
                    (start + half, -across),
                    (point, (0, -1.02 * way, 1)),
                    (point, (0, -1.02 * way, -1)),
                ]
            )

    for y in screws:
        body += _hexagon(y, PATH, 0, SEAT)
        body -= _hexagon(y, PATH, SEAT, end)
        body -= Pos(0, y, WIDTH / 2) * Rot(0, 90, 0) * Cylinder(2.35, 4 * SEAT)
    # No polish pass: the walls are too thin for it, and feet and pads must stay whole.
    return body.solid() if len(body.solids()) == 1 else body
