"""Valve knobs made with Manifold: sound ones in many styles, and useless ones that look like them.

Each is sound or useless by how it is made, so its label owes nothing to the grader.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from manifold3d import CrossSection, Manifold


def circle(radius, x=0.0, y=0.0):
    return CrossSection.circle(radius, 96 if radius > 3 else 24).translate((x, y))


def bar(x0, x1, y0, y1):
    return CrossSection.square((x1 - x0, y1 - y0)).translate((x0, y0))


def polygon(reach, sides):
    return CrossSection.circle(reach / math.cos(math.pi / sides), sides)


def around(shape, count):
    return sum((shape.rotate(360 * n / count) for n in range(1, count)), shape)


def polar(radii):
    angles = np.linspace(0, 2 * math.pi, len(radii), endpoint=False)
    return CrossSection([np.c_[radii * np.cos(angles), radii * np.sin(angles)]])


def up(shape, low, high):
    return shape.extrude(high - low).translate((0, 0, low))


# Each is `r` from the centreline at its nearest, and meets the lobes of every seed.
GRIPS = {
    "hexagon": lambda r: polygon(r, 6),
    "pentagon": lambda r: polygon(r, 5),
    "square": lambda r: polygon(r, 4),
    "rounded_triangle": lambda r: polygon(r / 2, 3).offset(r / 2),
    "oval": lambda r: circle(r).scale((1.17, 1)),
    "lobed": lambda r: circle(r) + around(circle(4.5, r - 1.5), 5),
    "fluted": lambda r: circle(r + 3) - around(circle(4, r + 4), 7),
    "star": lambda r: polar(np.tile([r + 6, r], 6)),
    "wavy": lambda r: polar(r + 1.5 + 1.5 * np.cos(np.linspace(0, 10 * math.pi, 120, False))),
    "knurled": lambda r: polar(np.tile([r + 3, r], 24)),
    "ribbed": lambda r: circle(r) + around(bar(0, r + 3, -0.8, 0.8), 12),
    "wing": lambda r: circle(r) + bar(-r - 7, r + 7, -3, 3),
    "lever": lambda r: circle(r) + bar(0, r + 22, -4, 4),
    "teardrop": lambda r: (circle(r) + circle(3, r + 5)).hull(),
}


@dataclass(frozen=True)
class Knob:
    """The pieces of a knob for one size. As it stands, `solid()` is a plain hexagon that passes."""

    size: object
    style: str = "hexagon"
    spin: float = 0.0
    room: float = 0.25
    spare: float = 0.1

    @property
    def top(self):
        return self.size.height

    @property
    def reach(self):
        return self.size.across / 2 + self.spare

    @property
    def radius(self):
        return self.size.shaft_diameter / 2 + self.room

    @property
    def flat(self):
        return self.size.shaft_across_flat - self.size.shaft_diameter / 2 + self.room

    @property
    def grip(self):
        return GRIPS[self.style](self.reach).rotate(self.spin)

    def dee(self, flat=None):
        return circle(self.radius) ^ bar(-20, self.flat if flat is None else flat, -20, 20)

    def hub(self, wall=3.0):
        return up(circle(self.radius + wall), 0, self.top)

    def bored(self, body, bore=None):
        return body - up(self.dee() if bore is None else bore, 2, 99)

    def solid(self, grip=None, bore=None):
        return self.bored(up(self.grip if grip is None else grip, 0, self.top), bore)

    def with_flat_over(self, length, low=2.0):
        spared = up(bar(-20, 20, -20, 20), low, low + length)
        return self.solid() - (up(circle(self.radius), 2, 99) - spared)

    def with_bite(self, bite):
        size, grown = self.size, self.size.shaft_diameter / 2 + self.size.slip / 2
        corner = math.acos((grown - size.shaft_diameter + size.shaft_across_flat) / grown)
        snug = replace(self, room=size.slip / 2 + 0.02)
        wall = grown * math.cos(corner - math.radians(size.turn)) - bite
        return snug.solid(bore=snug.dee(wall))

    def hollow(self, rim=2.0, wall=2.5, floor=2.0):
        pocket = circle(self.reach - rim) - circle(self.radius + wall)
        return self.solid() - up(pocket, floor, 99)

    def shell(self, rim):
        cup = up(self.grip, 0, self.top) - up(self.grip.offset(-rim), 2, 99)
        return self.bored(cup + self.hub())

    def spoked(self, count=4, width=2.5, high=4.0):
        ring = self.grip - circle(self.reach - 2.5)
        spokes = around(bar(0, self.reach - 1, -width / 2, width / 2), count)
        return self.bored(up(ring, 0, self.top) + up(spokes, 0, high) + self.hub())

    def wheel(self, high):
        return self.bored(up(self.grip, 0, high) + self.hub())

    def on_posts(self, width, count=4):
        """A ring that stands on posts, on a plate."""
        ring = self.grip - circle(self.reach - 3)
        posts = around(bar(self.reach - 2.9, self.reach - 2.9 + width, 0, width), count)
        plate = up(circle(self.reach), 0, 1.5)
        return self.bored(plate + up(posts, 0, 4) + up(ring, 3.5, self.top) + self.hub())

    def slit(self, width, angle=180.0, low=2.0):
        return up(bar(0, 99, -width / 2, width / 2).rotate(angle), low, 99)


def _tapered(knob, dice):
    body = knob.grip.scale((1.06, 1.06)).extrude(knob.top, scale_top=(0.88, 0.88))
    return knob.bored(body)


def _polished(knob, dice):
    cap = knob.grip.extrude(1.2, scale_top=(0.92, 0.92)).translate((0, 0, knob.top - 1.2))
    lead_in = knob.dee().extrude(1.01, scale_top=(1.25, 1.25)).translate((0, 0, knob.top - 1))
    return knob.bored(up(knob.grip, 0, knob.top - 1.2 + 1e-3) + cap) - lead_in


def _collet(knob, dice):
    high = knob.size.length + 0.5
    count = dice.choice((1, 2, 4))
    slits = around(bar(-20, 0, -0.5, 0.5), count).rotate(dice.choice((0, 45)) * (count == 4))
    return knob.wheel(high) - up(slits, high, 99)


def _set_screw(knob, dice):
    screw = up(circle(1.5), 0, 99).rotate((0, 90, 0))
    return knob.solid() - screw.translate((0, 0, knob.top / 2 + 1))


def _slit(knob, dice):
    return knob.solid() - knob.slit(dice.uniform(0.6, 2), dice.choice((90, 180, 200)))


SOUND = {
    "solid": lambda k, d: k.solid(),
    "through_bore": lambda k, d: k.solid() - up(k.dee(), -1, 3),
    "hollowed": lambda k, d: k.hollow(d.uniform(1.2, 3), d.uniform(1.2, 3), d.uniform(1.2, 3)),
    "spoked": lambda k, d: k.spoked(d.choice((3, 4, 6)), d.uniform(2.5, 4), d.uniform(3, 7)),
    "wheel": lambda k, d: k.wheel(d.uniform(k.size.length, k.top - 1)),
    "half_flat": lambda k, d: k.with_flat_over(d.uniform(k.size.length, k.size.depth)),
    "square_bore": lambda k, d: k.solid(bore=bar(-k.radius, k.flat, -k.radius, k.radius)),
    "tapered": _tapered,
    "polished": _polished,
    "collet": _collet,
    "set_screw": _set_screw,
    "slit": _slit,
}


def _thin_ribs(knob, dice):
    width = dice.uniform(0.05, 0.35)
    ribs = [up(bar(-20, 20, -20, 20), z, z + width) for z in np.arange(2.5, knob.top, 2)]
    return knob.solid() - (up(circle(knob.radius), 2, 99) - sum(ribs, Manifold()))


def _fins(knob, dice):
    half = dice.uniform(0.05, 0.3)
    fins = sum((bar(knob.flat, 9, y - half, y + half) for y in (-2, 0, 2)), CrossSection())
    return knob.solid(bore=circle(knob.radius) - fins)


def _pins(knob, dice):
    """The bore is four pins in a pocket."""
    side, r = dice.uniform(1.0, 1.3), knob.radius
    pins = [bar(knob.flat, knob.flat + side, y, y + side) for y in (1.2, -1.2 - side)]
    pins += [bar(r, r + side, -side / 2, side / 2).rotate(a) for a in (90, 180, 270)]
    return knob.solid(bore=circle(r + 3) - sum(pins, CrossSection()))


def _foil_bore(knob, dice):
    moat = knob.dee().offset(4) - knob.dee().offset(dice.uniform(0.02, 0.6))
    return knob.solid() - up(moat, 2, 99)


def _loose_below_the_mouth(knob, dice):
    return knob.solid() - up(circle(knob.radius + 1.5), 2, knob.top - dice.uniform(0.2, 2))


def _oblong(knob, dice):
    back = knob.dee().translate((-dice.uniform(2, 5), 0))
    return knob.solid(bore=(knob.dee() + back).hull())


def _one_way(knob, dice):
    return knob.solid(bore=knob.dee() + (circle(knob.radius) ^ bar(0, 9, -0.5, 9)))


def _spike(knob, dice):
    """Only a spike is as tall as the stem is deep."""
    low = up(bar(-99, 99, -99, 99), -1, 2 + dice.uniform(0.3, 1.8))
    return (knob.solid() ^ low) + up(circle(2, knob.reach - 3), 0, knob.top)


def _eccentric(knob, dice):
    off = dice.uniform(0.9, 5)
    return knob.solid(circle(knob.reach + off, off).rotate(knob.spin))


def _thin_slice(knob, dice):
    high = dice.uniform(0.1, 1.5)
    slice_ = up(knob.grip, (knob.top - high) / 2, (knob.top + high) / 2)
    return knob.bored(up(circle(dice.choice((knob.reach, 9))), 0, knob.top) + slice_)


def _loose_posts(knob, dice):
    posts = around(circle(dice.uniform(1, 2), knob.reach + 2), dice.choice((8, 12, 16)))
    body = knob.wheel(1.5) + up(circle(knob.reach + 4), 0, 1.5) + up(posts, 0, knob.top)
    return knob.bored(body) - knob.slit(0.6)


def _notched(knob, dice):
    notches = around(bar(knob.radius + 3, 99, -2, 2), 8)
    slits = around(bar(-99, 0, -0.3, 0.3), dice.choice((1, 2, 8)))
    return knob.solid(knob.grip - notches) - up(slits, 2, 99)


def _nicked(knob, dice):
    nick = bar(knob.reach, 99, 0, dice.uniform(0.1, 1.5))
    return knob.solid(circle(knob.reach * 1.16) - around(nick, dice.choice((1, 2, 3))))


def _bristles(knob, dice):
    fin = bar(0, knob.reach + 4, 0, dice.uniform(0.05, 0.6))
    return knob.solid(circle(knob.reach) + around(fin, dice.choice((1, 3, 8))))


def _pimple(knob, dice):
    nub = up(bar(0, knob.reach * 1.16, -1, 1), knob.top / 2 - 1, knob.top / 2 + 1)
    return knob.bored(up(circle(knob.reach), 0, knob.top) + nub)


def _lobed_hub(knob, dice):
    """The width is in a smooth disc, and the lobes are on a hub that lies against the valve."""
    disc = up(circle(knob.reach), 0, knob.top - knob.size.length - 0.1)
    return knob.bored(disc + up(polygon(knob.radius + 2, 4), 0, knob.top))


USELESS = {
    "round_bore": lambda k, d: replace(k, room=d.uniform(0.02, 0.4)).with_flat_over(1, -9),
    "short_flat": lambda k, d: k.with_flat_over(d.uniform(0.05, 2), d.uniform(2, k.top - 2)),
    "shallow_bite": lambda k, d: k.with_bite(d.uniform(0, 0.07)),
    "sloppy_bore": lambda k, d: replace(k, room=d.uniform(1, 2)).solid(),
    "tight_bore": lambda k, d: replace(k, room=-d.uniform(0.05, 1)).solid(),
    "flat_turned_away": lambda k, d: k.solid(bore=k.dee().rotate(d.uniform(60, 300))),
    "upside_down": lambda k, d: k.solid().mirror((0, 0, 1)),
    "capped": lambda k, d: k.solid() + up(circle(8), k.top - d.uniform(0.02, 1), k.top),
    "foil_grip": lambda k, d: k.shell(d.uniform(0.01, 0.6)),
    "foil_floor": lambda k, d: k.hollow(floor=d.uniform(0.01, 0.15)),
    "flange": lambda k, d: k.wheel(d.uniform(0.2, 2)),
    "spindly_spokes": lambda k, d: k.spoked(d.choice((1, 2, 3)), d.uniform(1, 1.5), 1.2),
    "spindly_posts": lambda k, d: k.on_posts(d.uniform(0.5, 1.2)),
    "narrow": lambda k, d: replace(k, spare=-0.3 * k.size.across / 2).solid(),
    "thin_ribs": _thin_ribs,
    "fins": _fins,
    "pins": _pins,
    "foil_bore": _foil_bore,
    "loose_below_the_mouth": _loose_below_the_mouth,
    "oblong": _oblong,
    "one_way": _one_way,
    "spike": _spike,
    "eccentric": _eccentric,
    "thin_slice": _thin_slice,
    "loose_posts": _loose_posts,
    "notched": _notched,
    "nicked": _nicked,
    "bristles": _bristles,
    "pimple": _pimple,
    "lobed_hub": _lobed_hub,
}


def drawn(size, make, dice):
    """A knob of some style, clearance and place, as `make` finishes it. `dice` is a `Random`."""
    room = dice.uniform(size.slip / 2, (size.slip + size.jam) / 4)
    knob = Knob(size, dice.choice(list(GRIPS)), dice.uniform(0, 360), room, dice.uniform(0, 0.5))
    return knob, make(knob, dice).translate([dice.uniform(-50, 50) for _ in "xyz"])
