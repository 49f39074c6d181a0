"""Writes the planted train as a nurb project."""

import math

from .plant import ADDENDUM, BETWEEN, DECK, FACE, Plant, Planted
from .size import Size

_GEAR = '''import math

from nurb import Edge, Face, Pos, Wire, extrude, part

MODULE = {module}
ADDENDUM = {addendum}
DEDENDUM = 1.25
BACKLASH = 0.37
PRESSURE_ANGLE = 20.0
FACE = {face}
DECK = {deck}
BORE_PLAY = 0.2


def polar(radius, angle):
    return radius * complex(math.cos(angle), math.sin(angle))


def ring(teeth, bore):
    """Involute teeth with round roots, one of them along +X. One arc is near enough to a flank."""
    pitch = MODULE * teeth / 2
    base = pitch * math.cos(math.radians(PRESSURE_ANGLE))

    def unrolled(radius):
        angle = math.acos(base / radius)
        return math.tan(angle) - angle

    def flank(radius):
        half = (math.pi * MODULE - BACKLASH) / 4 / pitch
        return polar(radius, half + unrolled(pitch) - unrolled(radius))

    low, tip = max(base, pitch - 0.75 * MODULE), pitch + ADDENDUM * MODULE
    down = [flank(low + (tip - low) * share) for share in (1, 0.45, 0)]
    up = [point.conjugate() for point in reversed(down)]
    step = polar(1, math.tau / teeth)
    root = polar(pitch - DEDENDUM * MODULE, math.pi / teeth)
    arcs = [up, [up[-1], tip, down[0]], down, [down[-1], root, up[0] * step]]
    turned = [[point * step**n for point in arc] for n in range(teeth) for arc in arcs]
    edges = [Edge.make_three_point_arc(*((p.real, p.imag) for p in arc)) for arc in turned]
    return Face(Wire(edges), [Wire.make_circle(bore / 2)])


@part
def gear(large={large}, small={small}, shaft={shaft}):
    """With `small` at 0 it has one ring."""
    bore = shaft + BORE_PLAY
    body = extrude(ring(large, bore), FACE, dir=(0, 0, 1))
    if small:
        body += Pos(0, 0, FACE) * extrude(ring(small, bore), DECK, dir=(0, 0, 1))
    return body
'''

_TRAIN = """from nurb import Pos, Rot, assembly, use

# The teeth of its two rings, where its bed face goes, its turn about Z, and whether it is flipped.
GEARS = [
{rows}
]


@assembly
def gear_train(shaft={shaft}):
    return [
        Pos(*at) * Rot(0, 0, turn) * Rot(flip, 0, 0) * use("gear", large=a, small=b, shaft=shaft)
        for a, b, at, turn, flip in GEARS
    ]
"""


def rows(train: Plant) -> list[tuple[int, int, tuple[float, float, float], float, int]]:
    """As the assembly lists them."""
    found = []
    for gear in train.gears:
        large, small = (*gear.kind, 0)[:2]
        flipped = gear.decks[-1] < gear.decks[0]
        z = round(BETWEEN + gear.decks[0] * DECK + FACE * flipped, 2)
        turn = round(math.degrees(_turn(gear)) % 360, 3)
        found.append((large, small, (*gear.at, z), turn, 180 * flipped))
    return found


def _turn(gear: Planted) -> float:
    """So that its gaps meet the teeth of its driver."""
    if not (driver := gear.driver):
        return 0.0
    way = math.atan2(gear.at[1] - driver.at[1], gear.at[0] - driver.at[0])
    theirs, mine = driver.teeth_in(gear.driven_at), gear.teeth_in(gear.driven_at)
    return way + math.pi + (math.pi + (way - _turn(driver)) * theirs) / mine


def assembly(train: Plant, size: Size) -> str:
    return _TRAIN.format(rows="\n".join(f"    {row}," for row in rows(train)), shaft=size.shaft)


def parts(train: Plant, size: Size) -> dict[str, str]:
    large, small, *_ = rows(train)[0]
    numbers = {"module": train.module, "addendum": ADDENDUM, "face": FACE, "deck": round(DECK, 2)}
    return {"gear": _GEAR.format(large=large, small=small, shaft=size.shaft, **numbers)}
