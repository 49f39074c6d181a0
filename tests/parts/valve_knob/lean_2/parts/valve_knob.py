from nurb import *


def d_shape(radius, flat):
    return Circle(radius) - Pos(flat + 20, 0) * Rectangle(40, 40)


@part
def valve_knob(shaft_diameter=8.2, shaft_across_flat=7.1):
    """shaft_diameter: width of the stem across its round
    shaft_across_flat: from the stem's flat to the opposite side
    """
    height, t, reach, stretch = 11.4, 1.02, 17.37, 1.62
    r = shaft_diameter / 2 + 0.14
    flat = shaft_across_flat - shaft_diameter / 2 + 0.14
    bore, hub = d_shape(r, flat), d_shape(r + t, flat + t)
    outer = SlotCenterToCenter(2 * stretch, 2 * reach)
    ring = outer - SlotCenterToCenter(2 * stretch, 2 * (reach - t))

    def plan(width):
        return ring + (Rectangle(60, width) & outer) + hub - bore

    fixed = ring.area + hub.area - bore.area
    width = 5.0
    for _ in range(4):  # crossbar just wide enough for 275 mm2 on the bed
        width *= (276 - fixed) / (plan(width).area - fixed)
    return extrude(plan(width), t) + extrude(ring, height / 2 + 0.1) + extrude(hub - bore, height)
