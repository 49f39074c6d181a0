"""Which witnesses lie at a corruption, however the corrupted part is placed."""

import pytest
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Box, Part, Span
from pytest_nurb.grading.witness import witness_of
from pytest_nurb.proof.difference import REACH, Difference


def slab(*ends):
    return g.block(Box(*(Span(*ends[start : start + 2]) for start in (0, 2, 4))))


def cup(floor=3.0, bore=20.0, sides=200):
    pocket = Manifold.cylinder(20, bore / 2, quality=sides).translate((15, 15, floor))
    return slab(0, 30, 0, 30, 0, floor + 12) - pocket


FILM = slab(1, 29, 1, 29, 9, 9.005)
VOID = slab(1, 1.3, 1, 1.3, 7, 7.3)
CASES = {
    "a thin floor, by itself": (cup(floor=0.6), slab(9, 21, 9, 21, 0, 0.6), True),
    "a thin floor, by the air on top": (cup(floor=0.6), slab(0, 30, 0, 30, 12.6, 15), False),
    "a film, by itself": (cup() + FILM, FILM - cup(), True),
    "a film, by what it stops": (cup() + FILM, slab(12, 18, 12, 18, 9.1, 30), True),
    "a film, by the floor": (cup() + FILM, slab(9, 21, 9, 21, 0, 3), False),
    "a void, by a point near it": (cup() - VOID, (2, 2, 6), True),
    "a void, by another corner": (cup() - VOID, (28, 28, 7), False),
    "a void, by a wall with other facets": (cup(sides=230) - VOID, (22, 22, 7), False),
    "a wide bore, by its middle": (cup(bore=20.2), (15, 15, 9), True),
    "a wide bore, by the air above": (cup(bore=20.2), (15, 15, 25), False),
    "no change": (cup(), (15, 15, 25), True),
}


def test_thin_walls_are_not_shown_by_the_air_past_the_end():
    def clip(wall):
        body = slab(0, 8 + 2 * wall, 0, 12, 0, 11) + slab(1, 18 + 2 * wall, 0, 12, 0, 3)
        hole = g.pin((13 + 2 * wall, 6), 4, g.Z, Span(-1, 9))
        return Part(body - slab(wall, 8 + wall, -1, 13, 3, 12) - hole)

    difference = Difference(clip(2.4), thin := clip(1.9))
    shown = slab(0, 1.9, 0, 12, 0, 11), slab(21.8, 22.8, 0, 12, 0, 11)
    witnesses = (witness_of(g.fault("", "", None).showing(each), thin) for each in shown)
    assert [difference.distance_to(each, None) <= REACH for each in witnesses] == [True, False]


@pytest.mark.parametrize("move", [(0, 0, 0), (-71.3, 9.1, 48.25)])
@pytest.mark.parametrize("name", CASES)
def test_a_witness_is_held_against_the_change(name, move):
    body, shown, there = CASES[name]
    part = Part(body.translate(move))
    if isinstance(shown, Manifold):
        verdict = g.fault("", "", None).showing(shown.translate(move))
    else:
        verdict = g.fault("", "", tuple(a + b for a, b in zip(shown, move, strict=True)))
    distance = Difference(Part(cup()), part).distance_to(witness_of(verdict, part), verdict.at)
    assert (distance <= REACH) == there, distance
