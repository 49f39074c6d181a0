from itertools import pairwise
from math import hypot, sqrt

from nurb import *

WIDTH = 22.0
WALL = 1.42  # just over the 1.4 minimum
FOOT = 15.6
CABINET = 24.0  # the cabinet's corner, from the wall and from the top
SEAT = 2.5
HEAD = 4.25  # radius kept clear for the head and driver
PAD = 12.0


def _slab(points):
    """An XY outline, through the whole width."""
    face = Face(Wire.make_polygon([(x, y, -WIDTH / 2) for x, y in points]))
    return extrude(face, WIDTH, dir=(0, 0, 1))


def _prism(points, along):
    return Solid.extrude(Face(Wire.make_polygon(points)), Vector(*along))


def _inset(p, q, t):
    """The line t above the segment p-q, as (slope, intercept)."""
    m = (q[1] - p[1]) / (q[0] - p[0])
    return m, p[1] - m * p[0] + t * hypot(1, m)


def _at(line, x):
    return x, line[0] * x + line[1]


def _meet(a, b):
    return _at(a, (b[1] - a[1]) / (a[0] - b[0]))


@part
def shelf_bracket(reach=90.0, screw_spacing=46.0, draft=False):
    """A tapered box beam on a strut. The wall is x=0 and the shelf lies on y=0.

    reach: from the wall to the centre of the outer shelf pad
    screw_spacing: distance between the two screws
    """
    if not 70 <= reach <= 110:
        reject("reach must be between 70 and 110", param="reach")
    if not 36 <= screw_spacing <= 60:
        reject("screw_spacing must be between 36 and 60", param="screw_spacing")

    half = WIDTH / 2
    # The allowed movement falls with reach cubed, faster than the part stiffens,
    # and closer screws flatten the strut: both need a heavier root.
    short = max(0.0, (90 - reach) / 10)
    close = max(0.0, (46 - screw_spacing) / 5)
    wide = max(0.0, (screw_spacing - 46) / 5)
    strut = 1.42 + 0.2 * short + 0.2 * close + 0.1 * wide
    keel = 2.6 + 0.2 * short + 0.2 * close
    chord = 5.8 + 0.55 * short + 0.3 * close + 0.6 * wide

    # Box beam: deepest at the cabinet's corner, closing under the outer pad.
    end = reach - 0.5
    belly = [
        (0, -16.0),
        (CABINET, -CABINET),
        (0.39 * reach, -CABINET),
        (end, -14.2),
    ]
    body = _slab([(0, 0), *belly, (end, 0)])
    inner = [_inset(p, q, WALL) for p, q in pairwise(belly)]
    knees = [_meet(a, b) for a, b in pairwise(inner)]
    back = _at(inner[0], WALL)
    stop = end - 1.6
    cavity = _slab([(WALL, -WALL), back, *knees, _at(inner[-1], stop), (stop, -WALL)])

    # The sides are open by the wall, where the strut carries the shear.
    def chord_y(x):
        return -WALL - chord * (1 - x / (stop - 4))

    sill = -CABINET + WALL + keel
    window = _slab(
        [
            (WALL, chord_y(WALL)),
            back,
            _meet(inner[0], (0, sill)),
            (CABINET, sill),
            (29, chord_y(29)),
        ]
    )
    cavity &= Box(4 * reach, 4 * reach, WIDTH - 2 * WALL)
    # 45 degree chords in both top corners, where sag and sway both want material.
    for s in (1, -1):
        z = s * (half - WALL)
        corner = [
            (0, -WALL + 1, z + s),
            (0, -WALL - chord - 1, z + s),
            (0, -WALL + 1, z - s * (chord + 1)),
        ]
        apex = ((stop - 4) * (chord + 2) / chord, -WALL + 1, z + s)
        faces = [corner] + [[corner[i], corner[(i + 1) % 3], apex] for i in range(3)]
        cavity -= Solid(Shell([Face(Wire.make_polygon(f)) for f in faces])).fix()
        # And in the bottom corners, where the beam is deepest.
        rib = [(0, sill + 1, z + s), (0, sill - 9, z + s), (0, sill - 9, z - 9 * s)]
        cavity -= _prism(rib, (reach, 0, 0))
    body = body - cavity - window

    # Diamond openings in the lightly loaded middle of the underside.
    for x, r in ((11.0, 6.5), (end - 11.5, 7.5), (end - 28.5, 7.0), (end - 44.0, 6.0)):
        diamond = [(x - r, -10, 0), (x, -10, r), (x + r, -10, 0), (x, -10, -r)]
        body -= _prism(diamond, (0, -20, 0))

    # The outer half of the pad, on a 45 degree corbel.
    tip = reach + PAD / 2
    run = tip - (half - PAD / 2)
    plan = [(end, -half), (run, -half), (tip, -PAD / 2), (tip, PAD / 2), (run, half), (end, half)]
    body += _prism([(x, 0, z) for x, z in plan], (0, -1.7, 0))

    # Strut and lower foot.
    under = _inset((0, -screw_spacing - 2.5), (CABINET, -CABINET), 0)
    over = _inset((0, -screw_spacing - 2.5), (CABINET, -CABINET), strut)
    bottom = -screw_spacing - FOOT
    heel = _at(over, 0) if over[1] > -screw_spacing else (0, -screw_spacing)
    top = [_meet(over, _inset(belly[0], belly[1], 0.5))]
    if heel[1] > over[1]:
        top.append(_meet(over, (0, heel[1])))
    body += _slab([(0, bottom), (WALL, bottom), _at(under, WALL), (CABINET, -CABINET), *top, heel])

    # The middle of the strut does little against sway.
    slope = Vector(CABINET, screw_spacing + 2.5 - CABINET, 0)
    along = slope.normalized()
    normal, up = Vector(-along.Y, along.X, 0), Vector(0, 0, 1)
    for offset in (-6.0, 6.0):
        c = Vector(CABINET, -CABINET, 0) - slope / 2 + along * offset - normal
        diamond = [c - along * 4.8, c + up * 5, c + along * 4.8, c - up * 5]
        body -= _prism(diamond, normal * (strut + 1.5))

    screws = (-FOOT / 2, -FOOT / 2 - screw_spacing)
    for y in screws:
        axis = Plane(origin=(0, y, 0), z_dir=(1, 0, 0))
        body += Solid.make_cylinder(4.4, SEAT, axis)
        body -= Solid.make_cylinder(2.25, SEAT, axis)

    # The upper screw is driven through the beam's nose; 45 degree roof.
    y, d = screws[0], HEAD * sqrt(2)
    path = [
        (HEAD, d - HEAD),
        (0, d),
        (-HEAD, d - HEAD),
        (-HEAD, HEAD - d),
        (0, -d),
        (HEAD, HEAD - d),
    ]
    body -= _prism([(CABINET, y + a, z) for a, z in path], (reach, 0, 0))
    # No polish: a 1mm chamfer would cut the feet, the pads and the 1.4 walls.
    return body.solids()[0] if len(body.solids()) == 1 else body
