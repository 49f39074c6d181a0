from nurb import *


def d_shape(radius, flat):
    return Circle(radius) - Pos(flat + 20, 0) * Rectangle(40, 40)


@part
def valve_knob(shaft_diameter=8.2, shaft_across_flat=7.1):
    """shaft_diameter: width of the stem across its round
    shaft_across_flat: from the stem's flat to the opposite side
    """
    height, t, reach, clip = 11.4, 1.02, 17.37, 3.0
    r = shaft_diameter / 2 + 0.14
    flat = shaft_across_flat - shaft_diameter / 2 + 0.14
    hub = d_shape(r + t, flat + t)
    outer = chamfer(Rectangle(2 * reach, 2 * reach).vertices(), clip)
    ring = outer - offset(outer, -t, kind=Kind.INTERSECTION)
    posts = [
        Rot(0, 0, 90 * i) * Pos(reach, reach) * Rectangle(2 * clip + 2.2, 2 * clip + 2.2) & ring
        for i in range(4)
    ]

    def star(width):
        cross = Rectangle(60, width, rotation=45) + Rectangle(60, width, rotation=-45)
        return ((hub + cross) & outer) + posts

    width = 2.0
    for _ in range(4):  # spokes just wide enough for 275 mm2 on the bed
        width *= (276 - hub.area) / (star(width).area - hub.area)
    spokes = star(width)
    # A post on each spoke's tip; the rail bridges straight from post to post.
    body = extrude(spokes, t) + extrude(hub, height) + [extrude(p, height / 2) for p in posts]
    body += Pos(0, 0, height / 2 - t / 2) * extrude(ring, t)
    return body - Pos(0, 0, t) * extrude(d_shape(r, flat), height)
