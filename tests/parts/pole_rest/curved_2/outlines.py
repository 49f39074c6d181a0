from nurb import *


def teardrop(radius):
    """A circle roofed by two 45 degree tangents, pointing along local +Y."""
    k = radius * 0.5**0.5
    return make_face(
        [
            ThreePointArc((-k, k), (0, -radius), (k, k)),
            Line((k, k), (0, 2 * k)),
            Line((0, 2 * k), (-k, k)),
        ]
    )
