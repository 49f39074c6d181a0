"""Small solids that print or do not, each for one reason."""

import math

import numpy as np
from manifold3d import CrossSection, Manifold

from pytest_nurb.geometry import union


def slab(x0, x1, y0, y1, z0, z1):
    return Manifold.cube((x1 - x0, y1 - y0, z1 - z0)).translate((x0, y0, z0))


def profile(points, length=6):
    """An XZ outline, from y = 0 to `length`."""
    outline = CrossSection.even_odd([np.array(points, dtype=float)])
    return outline.extrude(length).rotate((90, 0, 0)).translate((0, length, 0))


def post(diameter, z0, z1):
    return Manifold.cylinder(z1 - z0, diameter / 2, diameter / 2, 96).translate((0, 0, z0))


def rod(diameter, z, length=6):
    """Along Y, from 0."""
    return post(diameter, -length, 0).rotate((90, 0, 0)).translate((0, 0, z))


def two_blocks(gap):
    return slab(-5, 0, 0, 6, 0, 5) + slab(gap, gap + 4, 0, 6, 0, 5)


def web(thickness: float) -> Manifold:
    return two_blocks(4) + slab(-1, 5, 3, 3 + thickness, 0, 5)


def strap(thickness: float, z: float = 2.0, gap: float = 4) -> Manifold:
    return two_blocks(gap) + slab(-1, gap + 1, 0, 6, z, z + thickness)


def notch(thickness):
    """A V from above leaves this much on the bed."""
    return slab(-5, 4, 0, 6, 0, 3) - profile([(0, thickness), (0.3, 4), (0, 4)], 7)


def stalk(thickness: float) -> Manifold:
    """One block stands on another, by a short upright web."""
    link = slab(1, 1 + thickness, 0, 6, 1, 4)
    return slab(0, 2, 0, 6, 0, 2) + link + slab(0, 2, 0, 6, 2.4, 4)


def fin(thickness):
    return slab(-4, 0, 0, 6, 0, 5) + slab(-1, 6, 3, 3 + thickness, 0, 5)


def shelf(thickness, z=0.0):
    return slab(-4, 0, 0, 6, 0, 5) + slab(-1, 6, 0, 6, z, z + thickness)


def tube(wall: float) -> Manifold:
    return slab(-6, 6, -6, 6, 0, 1) + (post(8 + 2 * wall, 0, 6) - post(8, 1, 7))


def ledge(reach, width=6):
    return slab(-4, 0, 0, 6, 0, 5) + slab(-1, reach, 0, width, 3, 5)


def slope(degrees, height=8):
    reach = height * math.tan(math.radians(degrees))
    return profile([(-4, 0), (0, 0), (0, 2), (reach, 2 + height), (reach, 3 + height), (-4, 11)])


def stairs(run, rise, steps=8):
    top = 3 + steps * rise
    return slab(-4, 0, 0, 6, 0, top) + union(
        slab(-1, run * (n + 1), 0, 6, 2 + n * rise, top) for n in range(steps)
    )


def comb(width, reach=6, pitch=1.5):
    fingers = (slab(-1, reach, y, y + width, 3, 4.2) for y in np.arange(0, 6 - width, pitch))
    return slab(-4, 0, 0, 6, 0, 5) + union(fingers)


def bridge(span, width=6):
    return two_blocks(span) + slab(-1, span + 1, 0, width, 3, 5)


def tunnel(diameter):
    half = diameter / 2 + 1.5
    return slab(-half, half, 0, 6, 0, 2 * half) - rod(diameter, half)


def counterbore(hole, head):
    """As nurb cuts one: a slot across the pocket, and then another across that."""
    first = slab(-head, head, -hole / 2, hole / 2, 2, 3) ^ post(head, 0, 9)
    second = slab(-hole / 2, hole / 2, -head, head, 3, 4) ^ post(head, 0, 9)
    return post(head + 4, 0, 6) - post(head, -1, 2) - first - second - post(hole, -1, 7)


def random_walls(seed: int) -> Manifold:
    """Posts and walls on a plate. Some walls are foil, and the rest two lines thick or more."""
    random = np.random.default_rng(seed)
    shapes = [slab(-8, 8, -8, 8, 0, 1)]
    for _ in range(4):
        thickness = random.choice([0.05, 0.09, 0.9, 1.3, 2.5])
        wall = slab(-3, 3, 0, thickness, 0.5, random.uniform(2, 5))
        lump = post(random.uniform(1.5, 4), 0.5, random.uniform(2, 5))
        for shape in (wall.rotate((0, 0, random.uniform(0, 180))), lump):
            shapes.append(shape.translate((*random.uniform(-4.5, 4.5, 2), 0)))
    return union(shapes)


def vault(run, rise, steps):
    half = stairs(run, rise, steps).translate((-run * steps + 0.1, 0, 0))
    return half + half.mirror((1, 0, 0))


def flare(foot):
    """A square that grows at 45°."""
    return CrossSection.square((foot, foot), True).extrude(16, scale_top=(1 + 32 / foot,) * 2)


def roofed(size):
    return slab(-2, size + 2, -2, size + 2, 0, 4) - slab(0, size, 0, size, -1, 2.5)


def keel(reach):
    """A level bar whose every underside is at 45°."""
    bar = slab(0, reach + 1, -1, 1, -1, 1).rotate((45, 0, 0))
    return bar.translate((-1, 3, 3))


WALL = slab(-4, 0, 0, 6, 0, 8)
SUPPORTED = {
    "45° slope": slope(45),
    "short 60° slope": slope(60, 1.5),
    "ledge": ledge(1.6),
    "ledge round a corner": slab(0, 5, 0, 5, 0, 3) + slab(-1.6, 6.6, -1.6, 6.6, 3, 5),
    "stairs at 45°": stairs(1.6, 1.6),
    "fine stairs at 45°": stairs(0.3, 0.3, 30),
    "pyramid on its head": flare(4),
    "hole through a hip": flare(4) - post(2.5, -1, 30).translate((5, 5, 0)),
    "wide hole through a slope": flare(4) - post(10, -1, 30).translate((9, 0, 0)),
    "square flare on a round post": post(4, -2, 1) + flare(4),
    "cone on its head": Manifold.cylinder(10, 2, 12, 64),
    "bridge": bridge(30),
    "narrow bridge": bridge(30, 0.6),
    "narrow bridge, askew": bridge(25, 0.6).rotate((0, 0, 23)),
    "keel between walls": two_blocks(20) + keel(21),
    "small tunnel": tunnel(4.5),
    "tunnel": tunnel(12),
    "widest tunnel": tunnel(30),
    "flat tunnel": tunnel(10).scale((2.8, 1, 0.7)),
    "tunnel with a hole in its crown": tunnel(20) - post(4, 10, 30).translate((0, 3, 0)),
    "teardrop": slab(-25, 25, 0, 6, 0, 25) - profile([(-20, 0), (20, 0), (0, 20)]),
    "sloping roof": slab(-2, 22, 0, 6, 0, 8) - profile([(0, 0), (20, 0), (20, 6), (0, 3)]),
    "rounded window": slab(-2, 27, 0, 6, 0, 14)
    - (rod(11, 7) + rod(11, 7).translate((14, 0, 0))).hull().translate((5.5, 0, 0)),
    "counterbore": counterbore(5.5, 12),
    "pierced ceiling": post(20, 0, 5) - post(16, -1, 2) - post(5, -1, 6),
    "roof with a window": bridge(20).scale((1, 4, 1)) - slab(4, 16, 5, 19, 0, 9),
    "rib under a roof": bridge(12) + slab(5, 6, 0, 6, 2.6, 4),
    "rounded foot": (rod(4, 2) + rod(4, 2).translate((8, 0, 0))).hull(),
}
IN_THE_AIR = {
    "60° slope": slope(60),
    "wide ledge": ledge(2),
    "stairs 1.6 by 0.2": stairs(1.6, 0.2, 3),
    "stairs 0.9 by 0.2": stairs(0.9, 0.2),
    "stairs 0.5 by 0.2": stairs(0.5, 0.2),
    "stairs 1.6 by 0.8": stairs(1.6, 0.8),
    "vault of stairs": vault(1.6, 0.2, 8),
    "finger": ledge(6, 0.5),
    "comb": comb(1.2),
    "finger beside a wall": ledge(6, 1) + slab(-4, 7, 1.5, 6, 0, 5),
    "finger under a roof": bridge(20) + slab(-1, 8, 2, 3, 1, 2),
    "finger on a foil": ledge(6, 1) + slab(-1, 6, 0.5, 0.55, 0, 4),
    "fingers that all but meet": bridge(12, 1) - slab(6, 6.05, -1, 7, 0, 9),
    "keel from one wall": WALL + keel(8),
    "keel that barely rises": WALL + keel(12).rotate((0, -7, 0)),
    "long bridge": bridge(31),
    "wide roof": roofed(40),
    "wide tunnel": tunnel(60),
    "bent bridge": ledge(12, 1.5) + slab(10.5, 12, 0, 14, 3, 5) + slab(9, 13, 12, 16, 0, 5),
    "belly between walls": two_blocks(14).scale((1, 1, 2))
    + (rod(22, 14).translate((7, 0, 0)) ^ slab(-1, 15, 0, 6, 0, 9)),
    "hanging tip": bridge(20).scale((1, 1, 2)) + profile([(10, 3), (13.5, 6.5), (6.5, 6.5)]),
    "hanging cone": bridge(20).scale((1, 1, 2))
    + Manifold.cylinder(3, 0, 3, 32).translate((10, 3, 3.5)),
    "on a foil spike": slab(0, 6, 0, 6, 1, 3) + slab(3, 3.02, 0, 6, 0, 2),
}
SHARP = {
    "chamfered rim": post(12, 0, 4) - Manifold.cylinder(8, 2, 10, 96),
    "cone": Manifold.cylinder(8, 4, 0, 64),
    "ridge": profile([(0, 0), (5, 0), (2.5, 6)]),
    "ramp": profile([(0, 0), (8, 0), (0, 5)]),
    "lip": WALL + profile([(-1, 2), (3, 6), (-1, 6)]),
    "spearhead": profile([(0, 0), (8, 2), (0, 4)]).rotate((90, 0, 0)),
    "thin wall at 45°": profile([(0, 0), (0.6, 0), (6.6, 6), (6, 6)]),
}
