"""scan_cradle's reward and explanations, on moulds of the remote's true surface."""

import dataclasses
import re

import pytest
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Part, Span, Y
from tasks.scan_cradle.size import Size
from tasks.scan_cradle.task import task
from tests.support.cradles import SQUARE, TRUE, forget_gauges, mould, slab
from tests.support.rewards import assert_rises, grade_of

pytestmark = pytest.mark.slow
thorough = pytest.mark.thorough


class Generous(Size):
    """With material enough for a mould."""

    reference_volume = 10**6


INSTANCE = dataclasses.replace(task.instance(13), size=Generous())


@pytest.fixture(autouse=True, scope="module")
def _forget_gauges():
    yield
    forget_gauges()


def lipped(reach):
    """Its walls lean in over the widest line."""
    section = TRUE.lifted(SQUARE, -reach, 5) ^ slab(z=(-5, 0))
    return mould() + (slab(x=(36, 55), y=(-3, 3), z=(-4, -3)) - section)


def relieved(**where):
    """There, only an upright wall cages the remote, and nothing is under it."""
    shaft = TRUE.lifted(SQUARE, 0.3, 5).project().extrude(50).translate((0, 0, -40.5))
    return mould() - (shaft ^ slab(**where))


def on_a_foot(**plan):
    """Its sides lean in at 45° to a smaller foot."""
    return mould() + (slab(z=(-42, -41)) + slab(z=(-95, -92), **plan)).hull()


def with_a_finger():
    return mould() + slab(x=(54, 62), y=(-2, 2), z=(-10, -8))


def on_steps():
    treads = (slab(x=(54, 55 + 1.6 * n), z=(-20 + 0.2 * n, -10)) for n in range(1, 9))
    return mould() + g.union(treads)


def collar_on(neck):
    """All that stops the remote stands on a neck, and leans out from it at 45°."""
    low = mould(top=-17)
    posts = []
    for way in (1, -1):
        corners = [(50, -18), (50, -16), (54, -12), (54, -3), (30, -3), (30, -4), (42, -16)]
        side = shapely.Polygon([(way * x, z) for x, z in corners])
        posts.append(g.prism(side, Y, Span(-20, 20)) ^ mould())
    slot = slab(z=(-17, -16.6)) - slab(y=(-neck / 2, neck / 2))
    return low + (g.union(posts) - slot)


def failures(body):
    judged = INSTANCE.judge(Part(body), INSTANCE.measurements)
    return {c.name: v for c, v in judged if not v and not v.message.startswith("needs")}


# How each is made, and values from a wide miss to a narrow one.
SWEEPS = {
    "loose": (mould, [1.6, 1.2, 1.1, 1.0, 0.95]),
    "tight": (mould, [-0.6, -0.3, -0.15, -0.05, 0.05, 0.13]),
    "shallow": (lambda top: mould(top=top), [-24, -18, -14, -12]),
    "undercut": (lipped, [1.5, 0.5, 0.25, 0.1]),
    "sunk": (lambda top: mould(top=top), [3, 0.5, -1.5, -1.8]),
    "low": (lambda floor: mould() ^ slab(z=(floor, 0)), [-33, -34.5, -35.5, -36.1]),
    "tippy": (lambda y: on_a_foot(y=(-30, y)), [-3, 4, 8, 9]),
}


@thorough
@pytest.mark.parametrize("name", SWEEPS)
def test_the_reward_rises_from_a_wide_miss_to_a_narrow_one(name):
    rewards = assert_rises(INSTANCE, *SWEEPS[name])
    assert rewards[0] <= 0.5
    assert 0.6 <= rewards[-2] < rewards[-1] <= 0.95


def test_a_cradle_that_is_a_little_loose_works():
    grade = grade_of(INSTANCE, mould(0.95))
    assert 0.6 <= grade.reward <= 0.95
    assert re.search(r"enough only within 0\.[78]", grade.failures("dimension")[0].message)


@thorough
def test_a_tight_cradle_is_told_its_true_gap_and_shown_the_remote():
    (verdict,) = failures(mould(0.05)).values()
    assert re.match(r"expected a gap of at least 0.20, found 0.0[45] at", verdict.message)
    assert verdict.witness.volume() > TRUE.underside[2].sum() * 5


@thorough
def test_a_thin_seat_is_told_its_thickness():
    shell = mould() ^ TRUE.lifted(SQUARE, 0.42 + 1.6, 5)
    assert "the wall is only 1.60 thick" in failures(shell)["fits"].message


USELESS = {
    "rocks end over end": (lambda: relieved(x=(-55, -4)), "balanced"),
    "rolls to one side": (lambda: relieved(y=(-38, -3)), "balanced"),
    "tips under a button": (lambda: on_a_foot(x=(-11.5, 10), y=(-12, 12)), "steady"),
    "steadied by a foil": (
        lambda: on_a_foot(y=(-30, 2)) + slab(z=(-95, -94.4)),
        "steady",
    ),
    "caged on a thread": (lambda: collar_on(0.05), "prints"),
    "a finger in the air": (with_a_finger, "prints"),
    "an overhang of steps": (on_steps, "prints"),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=thorough if n else ()) for n, name in enumerate(USELESS)]
)
def test_a_useless_cradle_earns_at_most_half(name):
    make, check = USELESS[name]
    grade = grade_of(INSTANCE, make())
    assert check in [c.name for c in grade.failures("dimension") if "needs" not in c.message]
    assert grade.reward <= 0.5
