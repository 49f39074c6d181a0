"""Draws a packed case that works, and derives the problem from it."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pytest_nurb.geometry import Axis, Box, Span, X, Y
from pytest_nurb.task import Dice, Rolls

from . import names
from .boxes import distance, gaps
from .levels import LEVELS, Level
from .mosaic import Cell, mosaic
from .routes import shortest
from .size import Cable, Component, KeepOut, Plug, Size
from .terraces import terraces

POST = 5.4
"""How far a screw's post stands out from the walls."""
# These are in tenths, as the cells are.
_HALF_RIB, _CLEARANCE = 7, 3
_CELL_AREA = 91_000
# A larger floor would warp.
_MOST_AREA = 1_720_000
# One deck is too low for two components, and two decks are too low for three.
_HEIGHTS = {1: 220, 2: 390}
_LOWEST_TERRACE = 145
_LONGEST_RUN = 16.0
_CROSSTALK = 14, 22


@dataclass(frozen=True)
class Place:
    box: Box
    pocket: Box
    """Only its outline counts."""
    in_lid: bool


@dataclass(frozen=True)
class Port:
    plug: Plug
    axis: Axis
    sign: int


@dataclass(frozen=True)
class Plant:
    size: Size
    inside: Box
    seam: float
    ribs: float
    """How far they stand up from the floor, and down from the lid if that has pockets."""
    places: dict[str, Place]
    ports: dict[str, Port]


def plant(dice: Dice) -> Plant:
    level, rolls = LEVELS[(dice.level or 1) - 1], Rolls(dice.roll("plant"))
    area = min(_CELL_AREA * level.per_deck, _MOST_AREA) * rolls.count(92, 104) // 100
    length = math.isqrt(area * rolls.count(125, 150) // 100)
    width, height = area // length, _HEIGHTS[level.decks]
    inside = _box(Cell(0, 0, length, width), _HALF_RIB, _HALF_RIB, 0, height)
    seam, ribs = (height / 20, 7.0) if level.decks == 2 else (height / 10, 12.0)
    places = rolls.shuffled(_places(level, length, width, height, rolls))

    ports = _ports(places, inside, seam, level.ports, rolls)
    keep_outs = _keep_outs(places, level, rolls)
    called = names.given(len(places), keep_outs, ports.keys(), rolls)
    keep_outs += _crosstalk(places, level.crosstalk, Rolls(dice.roll("crosstalk")))
    above_ribs = inside.but(z=Span(ribs, inside.z.high - ribs * (level.decks - 1)))
    cables = _cables(places, called, above_ribs, level.cables, rolls)
    components = [_component(called[n], each.box, ports.get(n)) for n, each in enumerate(places)]
    size = Size(
        wall=dice.between("wall", 2.0, 2.3),
        length=round(inside.x.size + level.spare, 1),
        width=round(inside.y.size + level.spare, 1),
        height=round(inside.z.size + level.headroom, 1),
        components=tuple(sorted(components, key=lambda each: each.name)),
        cables=tuple(sorted(cables, key=lambda each: (each.one, each.other))),
        keep_outs=tuple(
            KeepOut(
                called[each.shy],
                each.why,
                tuple(sorted(called[n] for n in each.sources)),
                each.distance,
            )
            for each in sorted(keep_outs, key=lambda each: called[each.shy])
        ),
    )
    by_name = dict(zip(called, places, strict=True))
    return Plant(size, inside, seam, ribs, by_name, {called[n]: each for n, each in ports.items()})


def _box(cell: Cell, less_x: float, less_y: float, low: float, high: float) -> Box:
    """In millimetres, from the inside corner of the case."""
    x, y = Span(cell.left, cell.right).inset(less_x), Span(cell.front, cell.back).inset(less_y)
    spans = [(at - _HALF_RIB for at in x), (at - _HALF_RIB for at in y), (low, high)]
    return Box(*(Span(*(round(at / 10, 2) for at in span)) for span in spans))


def _places(level: Level, length: int, width: int, height: int, rolls: Rolls) -> Iterator[Place]:
    lower = mosaic(length, width, level.per_deck, rolls)
    upper: list[Cell] = []
    meet = [height - 1] * len(lower)
    while level.decks == 2 and not (upper and meet):
        lower, upper = mosaic(length, width, level.per_deck, rolls), lower
        meet = terraces(lower, upper, _LOWEST_TERRACE, height - _LOWEST_TERRACE, rolls)
    most_shrink = round(10 * level.shrink)
    taken: list[list[float]] = []
    for index, (cell, at) in enumerate(zip([*lower, *upper], meet, strict=True)):
        in_lid = index >= len(lower)
        # Each loses its own amounts, so that no sizes match or add up.
        while True:
            less = [_HALF_RIB + _CLEARANCE + rolls.count(0, most_shrink) / 2 for _ in (X, Y)]
            seat = rolls.count(3, 10 if upper else 70)
            heights = (at + 1, height - seat) if in_lid else (seat, at - 1)
            box = _box(cell, less[0], less[1], *heights)
            sizes = [*sorted([box.x.size, box.y.size]), box.z.size]
            unlike = (max(abs(a - b) for a, b in zip(sizes, t, strict=True)) for t in taken)
            if min([sizes[1] - sizes[0], *unlike]) > 0.25:
                break
        taken.append(sizes)
        yield Place(box, _box(cell, _HALF_RIB, _HALF_RIB, *heights), in_lid)


def _ports(
    places: Sequence[Place], inside: Box, seam: float, count: int, rolls: Rolls
) -> dict[int, Port]:
    ports: dict[int, Port] = {}
    for index, place in enumerate(places):
        box = place.box
        options = [
            Port(plug, axis, sign)
            for axis, sign, plug in itertools.product((X, Y), (1, -1), names.PLUGS)
            if place.pocket.along(axis).end(sign) == inside.along(axis).end(sign)
            and plug.width + 3.95 < box.along(axis.across[0]).size
            and plug.height / 2 + 2.49 < min(abs(seam - box.z.middle), box.z.size / 2)
        ]
        if options and len(ports) < count:
            ports[index] = rolls.pick(options)
    return ports


def _keep_outs(places: Sequence[Place], level: Level, rolls: Rolls) -> list[names.Shyness]:
    """Those of one kind keep away from the same components, chosen among the far ones."""
    found: list[names.Shyness] = []
    unused = rolls.shuffled(range(len(places)))
    for why, count in (("metal", (level.keep_outs + 1) // 2), ("heat", level.keep_outs // 2)):
        if not count:
            continue

        def nearest(some: Sequence[int], to: Sequence[int]) -> float:
            return min(distance(places[a].box, places[b].box) for a in some for b in to)

        options = []
        for shy in itertools.islice(itertools.combinations(unused, count), 12):
            far = sorted((n for n in unused if n not in shy), key=lambda n: -nearest(shy, [n]))
            sources = rolls.shuffled(far[: level.sources * 5 // 3])[: level.sources]
            options.append((nearest(shy, sources), shy, sources))
        _, shy, sources = next((each for each in options if each[0] > 15), max(options))
        for each in shy:
            least = math.floor(nearest([each], sources) * rolls.count(75, 90) / 100)
            found.append(names.Shyness(each, why, sources, float(least)))
        unused = [n for n in unused if n not in (*shy, *sources)]
    return [each for each in found if each.distance > 2]


def _crosstalk(places: Sequence[Place], each: int, rolls: Rolls) -> list[names.Shyness]:
    """Pairs that must keep apart rule out many layouts, and say little of where to look.

    The distance is drawn first, and all get about as many pairs, so neither tells of a place.
    """
    least = [float(rolls.count(*_CROSSTALK)) for _ in places]
    sources: list[list[int]] = [[] for _ in places]
    named = [0] * len(places)
    for shy in [n for _ in range(each) for n in rolls.shuffled(range(len(places)))]:
        far = [
            n
            for n in rolls.shuffled(range(len(places)))
            if n not in sources[shy]
            and shy not in sources[n]
            and distance(places[shy].box, places[n].box) >= least[shy] + 1
        ]
        for source in sorted(far, key=named.__getitem__)[:1]:
            sources[shy].append(source)
            named[source] += 1
    return [names.Shyness(n, "crosstalk", some, least[n]) for n, some in enumerate(sources) if some]


def _cables(
    places: Sequence[Place], called: Sequence[str], room: Box, count: int, rolls: Rolls
) -> Iterator[Cable]:
    """They close no loop and each has slack, since a taut net would be a map of the plant."""
    posts = [
        room.but(x=Span.around(x, 2 * POST), y=Span.around(y, 2 * POST))
        for x, y in itertools.product(room.x, room.y)
    ]
    boxes = [*(each.box for each in places), *posts]
    harness, sockets = list(range(len(places))), [3] * len(places)
    for a, b in rolls.shuffled(itertools.combinations(range(len(places)), 2)):
        one, other = places[a].box, places[b].box
        if not count or harness[a] == harness[b] or not (sockets[a] and sockets[b]):
            continue
        if sum(max(gap, 0) for gap in gaps(one, other)) > _LONGEST_RUN:
            continue
        if route := shortest(one, other, 2 * _LONGEST_RUN, room, boxes):
            run = round(route.length, 3)
            first, second = sorted((called[a], called[b]))
            yield Cable(first, second, float(math.ceil(max(run + 2, rolls.count(8, 18)))))
            harness = [harness[a] if each == harness[b] else each for each in harness]
            sockets[a], sockets[b], count = sockets[a] - 1, sockets[b] - 1, count - 1


def _component(name: str, box: Box, port: Port | None) -> Component:
    axis = port.axis if port else X if box.x.size > box.y.size else Y
    length, width, height = (round(box.along(each).size, 1) for each in (axis, *axis.across))
    return Component(name, length, width, height, port.plug if port else None)
