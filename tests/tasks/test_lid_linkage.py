"""lid_linkage: its checks on Manifold models, its plant, and whole grades."""

import itertools
import math
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_nurb import geometry as g
from pytest_nurb.files import digest
from pytest_nurb.geometry import Span
from tasks.lid_linkage.cabinet import Pipe, Rectangle
from tasks.lid_linkage.holes import nearest_holes
from tasks.lid_linkage.levels import LEVELS
from tasks.lid_linkage.mechanism import Mechanism
from tests.support.lid_linkages import (
    CHECKS,
    TASK,
    Parallelogram,
    assembly,
    bar,
    bored,
    failures,
    plant_of,
    rod,
    solids,
    xy,
)
from tests.support.variations import levels, sweep

DIGESTS = ["c20a743476ce", "1503318067a5", "913f1a583e86", "816ecb09a222", "3e4486e0c6a4"]
P = Parallelogram()
IN_THE_WAY = Rectangle(Span(-20, 5), Span(50, 70))


def design(**parts):
    return Parallelogram().but(**parts)


def posed(**changes):
    """With its last pose changed."""
    (lid,) = P.size.lids
    last = lid.poses[-1]
    last = replace(last, **{name: getattr(last, name) + by for name, by in changes.items()})
    return design().sized(lids=(replace(lid, poses=(lid.poses[0], last)),))


def with_pipe(gap, length=78.0, reach=54.5):
    """Above the left crank as it passes the vertical."""
    return design().sized(pipes=(Pipe(20, 20 + reach + 5 + gap, 10, length),))


def dished(thickness):
    return design(plate=P.parts["plate"] - rod(50 + 20j, 20, thickness, 9))


@pytest.mark.slow
def test_a_design_unlike_any_plant_passes():
    assert [name for name in CHECKS if not design().verdict(name)] == []


def fewest_hidden(plan, lids):
    """The fewest links that, taken by themselves, could not follow just any motion of the lids."""
    pivots, count = [{0, 1}], 2 * len(plan) + 2
    for link, (first, second) in zip(range(2, count, 2), plan, strict=True):
        pivots += [{first, link}, {link, link + 1}, {second, link + 1}]
    known = {0, *range(count - 2 * lids, count, 2)}
    for size in range(count):
        for group in itertools.combinations(set(range(count)) - known, size):
            if 2 * sum(pivot <= {*known, *group} for pivot in pivots) > 3 * size:
                return size
    return None


LIMITS = {
    "plate's thickness": ("plate", dished, 3, 2.85),
    "glued area": ("brackets", lambda v: design(bracket=P.bracket(across=v)), 9.8, 9.7),
    "post's height": ("brackets", lambda v: design(bracket=P.bracket(top=v)), 17.96, 17.9),
    "tight bore": ("pivots", lambda v: design(left=P.crank(bore=v)), 3.2, 3.17),
    "loose bore": ("pivots", lambda v: design(left=P.crank(bore=v)), 3.5, 3.53),
    "link's width": ("stout", lambda v: design(left=P.crank(width=v)), 8, 7.8),
    "link's thickness": ("stout", lambda v: design(left=P.crank(high=v)), 10, 9.85),
    "post's width": ("stout", lambda v: design(bracket=P.bracket(across=v)), 8, 7.8),
    "pitch": ("on_grid", lambda v: design().sized(pitch=v), 10.015, 10.04),
    "nut's height": ("slim", lambda v: design(bracket=P.bracket(low=v)), 12, 12.1),
    "pose's place": ("poses", lambda v: posed(x=-v / 2, y=v * 0.866), 1.0, 1.1),
    "pose's angle": ("poses", lambda v: posed(angle=v), 1.9, 2.1),
    "between links": ("clears", lambda v: design(bracket=P.bracket(low=v)), 10.2, 10.15),
    "head over the plate": ("clears", lambda v: design(left=P.crank(v, v + 3)), 3.2, 3.1),
    "beside a pipe": ("clears", lambda v: with_pipe(v, 12), 0.1, 0.05),
    "over a pipe": ("clears", lambda v: with_pipe(-3, v, 47), 3.95, 4.1),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("limit", LIMITS)
def test_each_limit_is_where_the_instruction_puts_it(limit):
    check, made, inside, outside = LIMITS[limit]
    assert made(inside).verdict(check)
    verdict = made(outside).verdict(check)
    assert not verdict
    assert verdict.witness
    assert verdict.margin > 0


def test_the_leverage_of_a_parallelogram_is_what_trigonometry_gives():
    """A bore that is out by e along its crank tilts the lid by e / (60 sin a)."""
    found = Mechanism(assembly(P.parts.values()), P.size)
    leverage = found.loops.leverage(found.way.states(np.zeros(1)))
    assert leverage.speed.max() == pytest.approx(1, abs=1e-3)
    along, tilt = np.exp(1j * math.radians(30)), 1 / (60 * math.sin(math.radians(30)))
    assert leverage.shift.max() == pytest.approx(abs(along / 2 + 30j * tilt), abs=0.01)


@pytest.mark.slow
def test_a_parallelogram_fails_as_it_nears_its_change_of_branch():
    near, nearer, through = (
        Parallelogram(60, end).verdict("no_dead_point") for end in (175, 179.3, 200)
    )
    assert near
    assert "times a bore's error" in nearer.message
    assert nearer.margin > through.margin
    assert through.motion


@pytest.mark.slow
def test_a_lid_that_stalls_while_the_links_move_is_at_a_dead_point():
    """The lid is on a rocker, which turns back where the crank and the coupler line up."""
    one, knee = P.left + 12 - 12j, P.right + 30 + 30j
    crank = bored(bar([P.left, one], 7, 10), P.left, one)
    rocker = bar([P.right, knee, P.post], 7, 10) + rod(P.post, 11, 7, P.top)
    parts = {"left": crank, "right": bored(bar([one, knee], 10.5, 13.5), one, knee)}
    stalls = design(**parts, bracket=bored(rocker, P.right, knee))
    found = Mechanism(assembly(stalls.parts.values()), stalls.size)
    once_round = found.way.states(np.linspace(0, found.way.states.x[-1], 400))
    assert found.loops.leverage(once_round).speed.max() > 20


@given(
    hops=st.sets(st.tuples(st.integers(-8, 8), st.integers(-8, 8)), min_size=1, max_size=7),
    turn=st.floats(0, 7),
    seed=st.integers(0, 999),
)
def test_pivots_within_the_tolerance_of_any_grid_are_on_it(hops, turn, seed):
    holes = 311 - 42j + 25.3 * np.exp(1j * turn) * (np.array([*hops]) @ (1, 1j))
    pivots = holes + g.PLAY * np.exp(1j * np.random.default_rng(seed).uniform(0, 7, len(hops)))
    assert np.abs(nearest_holes(pivots, 25.3) - pivots).max() <= 2 * g.PLAY


@pytest.mark.parametrize(
    ("hops", "on_it"),
    [
        ([0, 5, 3 + 4j], True),
        ([0, 5j, 2 + 1j, -1 + 3j], True),
        ([0, 5, (1 + 1j) * (3 - 4j) / 5], True),
        ([0, 2, 1 + 3**0.5 * 1j], False),
        ([0, 1, 0.5], False),
        ([0, 3**0.5], False),
        ([0, 0.3], False),
    ],
    ids=str,
)
def test_all_of_a_parts_pivots_must_share_one_grid(hops, on_it):
    pivots = 25 * np.array(hops, complex) * np.exp(0.4j)
    assert (np.abs(nearest_holes(pivots, 25) - pivots).max() < 0.1) == on_it


@pytest.mark.slow
def test_the_reward_rises_as_the_pivots_near_their_grid():
    far, near = (design().sized(pitch=pitch).verdict("on_grid") for pitch in (10.7, 10.1))
    assert 0 < far.margin < g.NARROW < near.margin < 1
    assert "to the nearest grid" in far.message


def test_poses_count_only_in_their_order():
    (lid,) = P.size.lids
    there_and_back = design().sized(lids=(replace(lid, poses=lid.poses[::-1]),))
    assert not (there_and_back.verdict("poses") and there_and_back.verdict("no_dead_point"))


@pytest.mark.slow
def test_the_reward_rises_as_a_pose_is_neared():
    verdicts = [posed(angle=angle).verdict("poses") for angle in (40, 10, 3)]
    assert verdicts[0].margin < verdicts[1].margin < g.NARROW < verdicts[2].margin < 1
    assert "off pose 2" in verdicts[0].message
    assert verdicts[0].motion


@pytest.mark.parametrize(
    ("parts", "count"), [({"right": None}, 2), ({"spare": P.crank(3.3, 6.4)}, 0)]
)
def test_a_link_too_few_or_too_many_is_not_one_way_to_move(parts, count):
    assert f"a count of {count}" in design(**parts).verdict("poses").message


@pytest.mark.slow
def test_a_link_can_hit_another_pivots_screw_and_can_be_bent_round_it():
    """The bracket's screws stay clear, but the left crank passes over the right one's nut."""
    straight, bent = (Parallelogram(30, 60) for _ in "ab")
    spur = bar([P.left + 20, P.right + 5 - 14j], 10.5, 13.5)
    for each, extra in ((straight, spur), (bent, spur.translate((0, 0, 2.7)))):
        step = rod(P.left + 20, 9, 7, 16.2) + bar([P.left, P.left + 20], 7, 10)
        each.but(left=bored(each.crank() + step + extra, P.left))
    assert "the screw at (80.0, 20.0)" in straight.verdict("clears").message
    assert "the screw at (80.0, 20.0)" not in bent.verdict("clears").message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sizes", "named"),
    [
        ({"room": Rectangle(Span(-99, 199), Span(-99, 75.9))}, "the room's sides"),
        ({"pipes": (Pipe(50, 80.9, 10, 78),)}, "pipe 1"),
        (
            {"lids": (replace(P.size.lids[0], box=IN_THE_WAY),)},
            "the box",
        ),
    ],
)
def test_the_lid_itself_must_clear_what_is_in_the_cabinet(sizes, named):
    verdict = design().sized(**sizes).verdict("clears")
    assert "the lid and" in verdict.message
    assert named in verdict.message


@pytest.mark.slow
def test_chamfered_bores_forks_counterbores_and_bent_links_are_sound():
    cones = g.union(
        g.taper(g.disc(xy(at), 3.35), g.disc(xy(at), 4.35), Span(9.7, 10.2))
        for at in (P.left, P.one)
    )
    chamfered = P.crank(6.6, 10.2, over=[P.left + 15 + 30j]) - cones
    sunk = bored(bar([P.right, P.other], 4, 10, 12), P.right, P.other) - rod(P.other, 7.2, 0, 7)
    sound = design(left=chamfered, right=sunk)
    assert [n for n in ("pivots", "stout", "poses", "clears") if not sound.verdict(n)] == []
    middle = (P.left + P.one) / 2
    fork = bored(bar([middle, P.one], 14, 17), P.one) + rod(middle, 9, 7, 17) + P.crank()
    forked = design(left=fork)
    assert [n for n in ("pivots", "stout", "goes_together") if not forked.verdict(n)] == []


@pytest.mark.slow
def test_a_link_may_climb_to_another_layer_but_not_by_a_thin_step():
    middle = (P.left + P.one) / 2
    halves = bar([P.left, middle], 3.5, 6.6) + bar([middle, P.one], 7, 10.1)
    ramp = g.Gauge.batch_hull([rod(middle - 5 - 2.9j, 9, 3.5, 6.6), rod(middle, 9, 7, 10.1)])
    joined = (halves + each for each in (rod(middle, 9, 4, 9), ramp, rod(middle, 5, 4, 9)))
    verdicts = [design(left=bored(each, P.left, P.one)).verdict("stout") for each in joined]
    assert list(map(bool, verdicts)) == [True, True, False]


@pytest.mark.parametrize(
    "flaw",
    [rod(P.left + 5, 6, 9, 12), rod(P.left + 9, 6, 9, 16) + bar([P.left, P.left + 9], 14, 16, 4)],
    ids=["a rib under the nut", "a roof over it"],
)
def test_a_nut_needs_a_seat_and_a_way_in(flaw):
    assert "head and nut" in design(left=P.crank() + flaw).verdict("pivots").message


@pytest.mark.slow
def test_links_that_are_printed_through_each_other_do_not_go_together():
    loop = bar([P.post - 15 - 9j, P.post - 15 + 9j], 7, 17, 4) - bar([P.one, P.other], 10, 14, 10)
    free, caught = (
        design(right=loop, bracket=P.bracket() + stop).verdict("goes_together")
        for stop in (g.Gauge(), rod(P.post - 23, 6, 11, 17))
    )
    assert free
    assert "no way in" in caught.message


@pytest.mark.slow
@pytest.mark.parametrize("level", levels(TASK))
def test_the_plant_passes_wherever_it_stands(level):
    instance = TASK.instance(2, level)
    assert failures(instance, solids(instance), g.shifted((-311.37, 42.01, -7.77))) == {}


@pytest.mark.slow
@pytest.mark.parametrize("level", levels(TASK, 1, 2))
def test_the_plant_has_what_its_level_asks_for_and_slack_on_every_limit(level, pytestconfig):
    asked = LEVELS[level - 1]
    for seed in sweep(pytestconfig):
        instance = TASK.instance(seed, level)
        size, chain = instance.size, plant_of(instance).chain
        assert instance.task.parts == (2, asked.bars)
        assert fewest_hidden(chain.plan, asked.lids) == asked.hidden
        assert size.targets.shape == (asked.poses, 2 * asked.lids)
        lids = [post.bodies[0] for post in chain.posts]
        loops = g.Loops(chain.pivots, chain.count, lids, size.ends)
        misses = np.abs(loops.ends(chain.states) - size.targets[:, None]).max(axis=2).min(axis=1)
        # Two ends that are blurred apart are made one lid again, which adds up to 12%.
        assert misses.max() < 1.12 * asked.blur.high * size.near + 0.02 < 0.9 * size.near
        leverage = loops.leverage(chain.states)
        assert leverage.speed.max() < 0.9 * size.most_speed
        assert leverage.shift.max() < 0.9 * size.most_shift


def test_a_link_that_joins_two_known_bodies_is_found_alone_and_a_longer_chain_is_not():
    assert fewest_hidden([(1, 0), (2, 0)], lids=1) == 1
    # The lid hangs on the coupler and the rocker: those two and a link make the shortest chain.
    assert fewest_hidden([(1, 0), (2, 3)], lids=1) == 3


def test_the_project_gives_the_whole_layout_and_no_pivot():
    instance = TASK.instance(2, 3)
    text, size = instance.fixture["cabinet.toml"], instance.size
    stated = tomllib.loads(text)
    assert set(stated) == {"room", "plate", "pipe", "box", "lid"}
    assert stated["pipe"] == [vars(each) for each in size.pipes]
    for entry, box, lid in zip(stated["lid"], stated["box"], size.lids, strict=True):
        assert [entry["x"], entry["y"]] == [[*lid.closed.x], [*lid.closed.y]]
        assert [box["x"], box["y"]] == [[*lid.box.x], [*lid.box.y]]
        assert entry["poses"] == [vars(pose) for pose in lid.poses]


@pytest.mark.slow
@pytest.mark.parametrize("level", levels(TASK, 1, 2))
def test_instances_never_change(level):
    """Stored results depend on these. A new figure means that seeds draw other tasks."""
    instance = TASK.instance(12, level)
    found = digest(f"{instance.size}{list(map(str, instance.probes))}")
    assert found == DIGESTS[level - 1]


def test_one_seeds_linkage_is_no_use_on_another():
    public = assembly(solids(TASK.instance(13, 1)))
    for seed in (1, 2, 3):
        assert not CHECKS["brackets"].judge(public, TASK.instance(seed, 1).size, None)


@pytest.mark.thorough
def test_a_linkage_that_ignores_its_screw_loses_flex_and_nothing_else(grade):
    instance = TASK.instance(13, 1)
    files = instance.solution()
    files[instance.part_path] = files[instance.part_path].replace(", screw=screw", "")
    stages = grade(instance, files).stages
    assert (stages.lint, stages.dims, stages.flex) == (1, 1, 0)


def test_no_one_bore_suits_both_the_stated_screw_and_a_probes():
    for seed in range(1, 9):
        instance = TASK.instance(seed, 1)
        smaller, larger = sorted(p.values["screw"] - instance.size.screw for p in instance.probes)
        assert -0.6 <= smaller < -0.33 < 0.33 < larger <= 0.6
