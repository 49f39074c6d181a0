"""valve_knob tells a knob that turns a valve from one that only looks as if it would."""

import random
from dataclasses import replace

import numpy as np
import pytest

from pytest_nurb.geometry import Part
from pytest_nurb.grading.project import Project
from pytest_nurb.task.discovery import find_task
from tests.support import TESTS
from tests.support.knobs import (
    GRIPS,
    SOUND,
    USELESS,
    Knob,
    around,
    bar,
    circle,
    drawn,
    polygon,
    up,
)
from tests.support.rewards import assert_rises, reward_of
from tests.support.variations import sampled

pytestmark = pytest.mark.slow

TASK = find_task("valve_knob")
PUBLIC = TASK.instance(13)
KNOB = Knob(PUBLIC.size)


def failures(body, instance=PUBLIC, probe=None):
    judged = instance.judge(Part(body), instance.measurements, probe)
    return {c.name: v for c, v in judged if not v and not v.message.startswith("needs ")}


def searched(kinds, every):
    """One draw of some kinds on seed 13, and with `--thorough` all of them on other seeds too."""
    others = [pytest.param(k, n, marks=pytest.mark.thorough) for k in kinds for n in (1, 2)]
    return [*sampled((pytest.param(kind, 0) for kind in kinds), every), *others]


def draw(kinds, kind, number):
    dice = random.Random(f"{kind} {number}")
    instance = TASK.instance(dice.randrange(1000)) if number else PUBLIC
    return instance, drawn(instance.size, kinds[kind], dice)[1]


@pytest.mark.parametrize(("kind", "number"), searched(USELESS, 3))
def test_no_useless_knob_earns_over_half(kind, number):
    assert reward_of(*draw(USELESS, kind, number)) <= 0.5


@pytest.mark.parametrize(("kind", "number"), searched(SOUND, 3))
def test_a_sound_knob_misses_nothing_but_preferences(kind, number):
    instance, body = draw(SOUND, kind, number)
    assert set(failures(body, instance)) <= {"bed", "material_1"}


@pytest.mark.parametrize("style", sampled(map(pytest.param, GRIPS), 3))
def test_every_style_of_grip_passes_at_just_the_stated_width(style):
    assert not failures(replace(KNOB, style=style, spare=0, spin=17).solid())


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(16))
def test_every_even_clearance_that_the_words_allow_drives_the_stem(seed):
    instance = TASK.instance(seed)
    for probe in (None, *instance.probes):
        size = replace(instance.size, **probe.values) if probe else instance.size
        for room in (size.slip / 2, size.jam / 2):
            failed = failures(Knob(size, room=room).solid(), instance, probe)
            assert not {"stem_fits", "jam", "torque"} & set(failed), (probe, room, failed)


def test_no_seed_allows_so_much_play_that_the_stem_slips_round():
    for size in (TASK.instance(seed).size for seed in range(500)):
        assert size.slip + 0.3 < size.jam <= size.shaft_diameter - size.shaft_across_flat - 0.299


def test_a_slit_into_the_bore_bridges_no_other_gap():
    notched = KNOB.solid(bar(-16, 16, -16, 16) - around(bar(8, 30, -2.5, 2.5), 8))
    for slits in (KNOB.slit(0.6), up(around(bar(0, 9, -0.3, 0.3), 8), 2, 99)):
        assert "found 8.0" in failures(notched - slits)["grip_width"].message


def test_a_clamp_that_is_slit_from_top_to_bottom_passes():
    assert not failures(KNOB.solid() - up(KNOB.dee(), -1, 3) - KNOB.slit(2, 90, low=-1))


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (KNOB.solid().mirror((0, 0, 1)), "found one that opens downward"),
        (KNOB.solid().rotate((0, 90, 0)), "found one that runs along X"),
        (KNOB.solid().rotate((90, 0, 0)), "found one that runs along Y"),
        (KNOB.solid().rotate((0, 0, 90)), "flat to face +X, found it turned by 90°"),
        (KNOB.solid() + up(circle(8), 11.9, 12), "found one that is covered"),
        (KNOB.solid() + up(circle(8), 1, 5), "found that the bore takes 7.00 of it"),
        (up(KNOB.grip, 0, 12), "a bore that opens upward, found none"),
        (replace(KNOB, room=0.1).solid(), "grown by 0.30, found room for 0.20"),
        (KNOB.with_bite(0.03), "to cut at least 0.30 into the wall, found 0.03"),
        (KNOB.with_flat_over(0.25), "over at least 4.00, found it over 0.25"),
        (replace(KNOB, room=0.6).solid(), "of play along X, found 1.20"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "",
)
def test_a_fault_of_the_bore_is_named_and_shown_by_the_stem(body, said):
    (verdict,) = (each for each in failures(body).values() if said in each.message)
    across = np.ptp(np.reshape(verdict.witness.bounding_box(), (2, 3)), axis=0)
    assert across == pytest.approx((7.2, 8.2, 12), abs=0.8)


def clipped(ratio):
    return KNOB.solid(KNOB.grip ^ circle(KNOB.reach * ratio))


def moated(wall):
    return KNOB.solid() - up(circle(8) - KNOB.dee().offset(wall), 2, 99)


def test_a_flat_of_foil_is_told_of_its_wall_and_not_that_the_stem_turns_freely():
    assert "walls at least 1.0 thick" in failures(moated(0.2))["torque"].message


def deep(depth):
    return KNOB.solid() + up(circle(8), 0, KNOB.top - depth)


def rounder(sides):
    return KNOB.solid(polygon(KNOB.reach, sides))


# From useless, through a narrow miss, to a pass.
SWEEPS = {
    "bite": (KNOB.with_bite, (0, 0.03, 0.1, 0.2, 0.3)),
    "engagement": (KNOB.with_flat_over, (0.25, 1, 2, 3, 3.7, 4)),
    "tight": (lambda room: replace(KNOB, room=room).solid(), (-1, -0.3, 0, 0.05, 0.1, 0.15)),
    "loose": (lambda room: replace(KNOB, room=room).solid(), (2, 1.2, 0.8, 0.65, 0.6, 0.5)),
    "depth": (deep, (0.5, 2, 5, 8, 9, 9.7, 10)),
    "bore_wall": (moated, (0.05, 0.3, 0.5, 0.7, 0.9, 1)),
    "width": (lambda spare: replace(KNOB, spare=spare).solid(), (-7, -4, -2, -1, -0.2, 0)),
    "lobes": (clipped, (1, 1.03, 1.06, 1.1, 1.12)),
    "sides": (rounder, (40, 16, 10, 8, 7, 6)),
    "grip_height": (KNOB.wheel, (0.5, 1.5, 2.5, 3.3, 3.8, 4)),
    "grip_wall": (KNOB.shell, (0.05, 0.3, 0.5, 0.9, 1)),
    "spokes": (lambda high: KNOB.spoked(2, 3, high), (0.5, 1, 1.2, 1.55, 1.7)),
}


@pytest.mark.parametrize("name", sampled(map(pytest.param, SWEEPS), 6))
def test_the_reward_rises_as_a_fault_shrinks(name):
    rewards = assert_rises(PUBLIC, *SWEEPS[name])
    assert rewards[0] <= 0.5
    assert 0.6 <= rewards[-2] <= 0.95
    assert rewards[-1] == 1


@pytest.mark.parametrize("room", [0.05, 0.1, 0.25])
def test_a_round_bore_is_useless_however_tight(room):
    knob = replace(KNOB, room=room)
    assert reward_of(PUBLIC, knob.solid(bore=circle(knob.radius))) < 0.25


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("press_fit", 0.6, 0.95),
        ("deep_notches_and_slit", 0, 0.5),
        ("deep_notches_square", 0, 0.5),
        ("flat_0_25_deep", 0, 0.5),
        ("foil_grip", 0, 0.5),
        ("shallow_bite", 0, 0.5),
        ("smooth_eccentric", 0, 0.5),
    ],
)
def test_a_stored_knob_earns_its_reward(grader, name, least, most):
    project = Project.of_folder(TESTS / "parts/valve_knob" / name)
    assert least <= grader.grade(PUBLIC, project).reward <= most
