"""Bundle holders and pole rests made with Manifold, and a plain simulation of what they hold."""

import math

import numpy as np
import shapely
from scipy import ndimage

from pytest_nurb.geometry import Part, Span, X, Y, disc, pin, prism

CELL = 0.1


def along(section, low, high):
    return prism(section, Y, Span(low, high))


def on_plate(section, screw_height, bore=4.4, seat=2.4, length=10, share=1.0):
    """A section in XZ on a drilled plate. It runs for a share of the plate's length."""
    plate = along(shapely.box(0, 0, seat, screw_height + 4.5), 0, length)
    body = plate + along(section, 0, share * length)
    return body - pin((length / 2, screw_height), bore, X, Span(-1, seat + 0.1))


def hook(channel=8.5, lip=6.0, wall=1.6, joint=None, seat=2.4, above=4.3, **plate):
    """A J-hook. `lip` is its height above the floor."""
    front = seat + channel
    section = shapely.box(0, 0, front + wall, wall + lip) - shapely.box(0, wall, front, 99)
    if joint:
        section -= shapely.box(seat, joint, seat + 0.5, 99)
    return on_plate(section, wall + 8.5 + above, seat=seat, **plate)


def clip(mouth, turn, room=8.5, wall=1.6, **plate):
    """A round tunnel in a block, with a mouth turned up from +X by so many degrees."""
    centre, side = (2.4 + room / 2, wall + room / 2), room + 2 * wall
    way = np.array([math.cos(math.radians(turn)), math.sin(math.radians(turn))])
    slot = shapely.LineString([centre, centre + 30 * way]).buffer(mouth / 2, cap_style="flat")
    section = shapely.box(0, 0, 2.4 + room + wall, side) - disc(centre, room) - slot
    return on_plate(section, side + 4.3, **plate)


def rest(gap=0.2, left=90, right=90, foot=(-13, 13), length=20):
    """A rest for seed 13's pole. Its cradle goes so many degrees up each side."""
    radius = 10 + gap
    tops = [18 - radius * math.cos(math.radians(angle)) for angle in (left, right)]
    section = shapely.box(-13, 0, 0, tops[0]) | shapely.box(0, 0, 13, tops[1])
    low, high = foot
    section &= shapely.Polygon([(low, 0), (high, 0), (high + 30, 30), (low - 30, 30)])
    return along(section - disc((0, 18), 2 * radius), 0, length)


class Picture:
    """A part seen along Y, in cells: those with material over a share of its length."""

    def __init__(self, body, share, border):
        part = Part(body)
        self.box = box = part.box
        self.xs = np.arange(box.x.low - border, box.x.high + border, CELL) + CELL / 2
        self.zs = np.arange(box.z.low - border, box.z.high + border, CELL) + CELL / 2
        x, z = np.meshgrid(self.xs, self.zs, indexing="ij")
        cuts = [part.section(Y, box.y.at((n + 0.5) / 20)) for n in range(20)]
        distinct = {cut.wkb: cut for cut in cuts}
        seen = {key: shapely.contains_xy(cut, x, z) for key, cut in distinct.items()}
        layers = np.array([seen[cut.wkb] for cut in cuts])
        self.anywhere, self.firm = layers.any(axis=0), layers.mean(axis=0) >= share
        self.behind = x < box.x.low


def lift_to_free(body, diameter):
    """How far a bundle must rise to leave the best hollow that it fits, by flooding a picture."""
    picture = Picture(body, share=0.15, border=diameter)
    fits, free = (
        ndimage.distance_transform_edt(~(solid | picture.behind)) * CELL >= 0.49 * diameter
        for solid in (picture.anywhere, picture.firm)
    )
    outside = np.zeros_like(free)
    outside[-1], outside[:, 0], outside[:, -1] = True, True, True
    # Cell by cell, the least height that a path to the outside must reach.
    spill = np.full(free.shape, np.inf)
    for top, height in list(enumerate(picture.zs))[::2]:
        labels, _ = ndimage.label(free[:, : top + 1])
        leaks = np.isin(labels, labels[outside[:, : top + 1]]) & (labels > 0)
        spill[:, : top + 1][leaks & np.isinf(spill[:, : top + 1])] = height
    lifts = (spill - picture.zs)[fits & (picture.zs < picture.box.z.high + diameter / 2)]
    return float(lifts.max(initial=0))


def tilts_to_lose(body, diameter, height):
    """The degrees by which a bench must tilt for the pole to roll off, and for the rest to tip."""
    picture = Picture(body, share=0.3, border=1)
    axis, radius = picture.box.x.middle, diameter / 2
    tops = np.where(picture.firm, picture.zs, -np.inf).max(axis=1)
    rolls = []
    for side in (-1, 1):
        # The height of the pole's centre, as it is pushed to one side.
        aside = picture.xs - (axis + side * np.arange(0, radius, CELL))[:, None]
        lying = np.where(np.abs(aside) < radius, tops, -np.inf)
        path = (lying + np.sqrt((radius**2 - aside**2).clip(0))).max(axis=1).clip(0)
        rolls.append(math.degrees(math.atan(((path[10:] - path[:-10]) / (10 * CELL)).max())))
    part = Part(body)
    corners = part.triangles.reshape(-1, 3)
    feet = shapely.MultiPoint(corners[corners[:, 2] < part.bed + 0.01, :2]).convex_hull
    near = corners[np.hypot(corners[:, 0] - axis, corners[:, 2] - part.bed - height) < radius + 1]
    load = shapely.Point(axis, (near[:, 1].min() + near[:, 1].max()) / 2 if len(near) else 1e3)
    inside = feet.boundary.distance(load) if feet.contains(load) else 0
    return min(rolls), math.degrees(math.atan(inside / height))


def random_holder(random):
    """A hook, a clip or a scribble on a drilled plate, with pieces cut away."""
    between = random.uniform
    plate = {"share": random.choice([1, 1, 1, between(0.1, 0.6)]), "bore": between(4.3, 4.8)}
    match random.randrange(3):
        case 0:
            body = hook(between(7, 11), between(0.3, 7), between(0.8, 2), **plate)
        case 1:
            body = clip(between(5, 9), between(-110, 100), between(7.5, 10), **plate)
        case _:
            line = [(1, between(1, 12))] + [(between(6, 17), between(1, 13)) for _ in range(3)]
            scribble = shapely.LineString(line).buffer(between(0.5, 1), join_style="bevel")
            under = shapely.MultiPoint([line[0], line[1], (1, 0), (line[1][0], 0)]).convex_hull
            body = on_plate((scribble | under) & shapely.box(0, 0, 30, 14), 18.5, **plate)
    return _bitten(body, random, Span(3, 14), Span(0, 10))


def random_rest(random):
    """A lopsided cradle on a lopsided foot, with pieces cut away."""
    between = random.uniform
    gap = random.choice([0.2, between(0, 1)])
    foot = -between(-1, 13), between(1.5, 13)
    body = rest(gap, between(15, 90), between(15, 90), foot, between(5, 26))
    return _bitten(body, random, Span(-13, 13), Span(0, 14))


def _bitten(body, random, across, heights):
    for _ in range(random.randrange(3)):
        x, z, y = random.uniform(*across), random.uniform(*heights), random.uniform(-10, 15)
        bite = shapely.box(x, z - random.uniform(0.3, 8), x + random.uniform(0.3, 8), z)
        body -= along(bite, y, y + random.uniform(2, 30))
    return max(body.decompose(), key=lambda piece: piece.volume())
