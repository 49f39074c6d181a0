"""The generated task: its grammar, its checks on models of each description, and whole grades."""

import importlib
import itertools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb import geometry as g
from pytest_nurb.files import digest
from pytest_nurb.grading.grade import PASS_MARK, STAGE_WEIGHTS
from pytest_nurb.proof.runner import prove
from pytest_nurb.proof.selection import Selection
from pytest_nurb.task.discovery import find_task
from tests.support.rewards import grade_of
from tests.support.variations import faults, sweep, varied

TASK = find_task("composite")
LEVELS = list(TASK.every_level)
calipers, changes, description, gauges, grammar = (
    importlib.import_module(f"..{name}", TASK.draw.__module__)
    for name in ("calipers", "reference_changes", "description", "gauges", "grammar")
)
seeds, levels = st.integers(0, 10**12), st.sampled_from(LEVELS)

POLISHED = """
from nurb.checks import concave_edges
inside = set(concave_edges(body))
body = polish(body, [e for e in body.edges() if e.center().Z > 0.1 and e not in inside], 1.0)
"""


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def features(instance):
    return instance.size.description.features


def kinds(instance):
    return {each.kind for each in features(instance)}


def model(instance, *changed, growth=(0, 0, 0), origin=(0, 0, 0)):
    """The solid that the description gives, with some of its features replaced."""
    frame = gauges.Frame(origin, growth)
    listed = ({each.name: each for each in [*features(instance), *changed]}).values()
    added, cut = ([frame.gauge(each) for each in listed if each.cut == c] for c in (False, True))
    return g.union(added) - g.union(cut)


def touching(instance, growth):
    """The pairs of features that come within 1.8 of each other, with their overshoots."""
    frame = gauges.Frame((0, 0, 0), growth, chord=0.05)
    plate, *others = features(instance)
    buried = frame.gauge(plate, 1)
    rooms = [(f.name, frame.gauge(f, 0.9) - (g.Gauge() if f.cut else buried)) for f in others]
    pairs = itertools.combinations(rooms, 2)
    return [{one, other} for (one, a), (other, b) in pairs if not (a ^ b).is_empty()]


def failed(instance, body):
    """The checks on its shape, which is all but `prints`."""
    part = g.Part(body)
    checks = (each for each in instance.task.checks if each.probed)
    return [c.name for c in checks if not c.judge(part, instance.size, instance.measurements)]


def test_instances_never_change():
    """Stored results depend on these. A new figure needs a new version of the task."""
    every = [TASK.instance(seed, level) for level in LEVELS for seed in (0, 13, 77, 10**12)]
    texts = [f"{i.instruction}{i.solution()}{list(map(str, i.probes))}" for i in every]
    assert digest(*texts) == "221bae3948b3"


@seeded(100)
@given(seeds, levels)
def test_an_instruction_is_whole(seed, level):
    instance = TASK.instance(seed, level)
    least, most = grammar.LEVELS[level - 1].features
    assert least <= len(features(instance)) - 1 <= most
    assert not re.search(r"\.\d{3}|[{}]| -\d|\dj", instance.instruction)
    known = {*TASK.parameters}
    for each in features(instance):
        assert set(re.findall(r"`(\w+)`", each.sentence)) <= known, each.sentence
        assert each.sentence in instance.instruction
        known.add(each.name)
    # However many checks there are, failing one is no pass.
    assert 1 - STAGE_WEIGHTS["dimension"] / sum(c.weight for c in instance.task.checks) < PASS_MARK


@seeded(100)
@given(seeds, levels)
def test_only_test_parts_have_a_held_out_pair(seed, level):
    instance = TASK.instance(seed, level)
    has_one = any(set(pair) <= kinds(instance) for pair in grammar.HELD_OUT)
    assert has_one == (instance.split == "test")


@pytest.mark.slow
@pytest.mark.parametrize("split", ["train", "test"])
def test_nine_in_ten_differ_in_structure_and_every_kind_is_drawn(split):
    """At level 1, which has the fewest ways to differ."""
    every = (TASK.instance(seed, 1) for seed in itertools.count())
    drawn = list(itertools.islice((each for each in every if each.split == split), 1000))
    structures = {re.sub(r"[\d.]+", "", " ".join(f.sentence for f in features(i))) for i in drawn}
    assert len(structures) >= 900
    larger = (TASK.instance(each.seed, 2) for each in drawn[:200])
    assert {kind for each in larger for kind in kinds(each)} == {"plate", *grammar.RULES}


@seeded(40)
@given(seeds, levels)
def test_probes_move_each_parameter_both_ways_to_unround_values(seed, level):
    instance = TASK.instance(seed, level)
    for name, reach in zip(TASK.parameters, description.FLEX, strict=True):
        values = [probe.values[name] for probe in instance.probes]
        down, up = sorted(value - getattr(instance.size, name) for value in values)
        assert -reach <= down < -reach / 2 < reach / 2 < up <= reach
        assert all(round(value, 1) != value for value in values)


@pytest.mark.slow
@seeded(15)
@given(seeds, levels, st.sampled_from([-1, 1]), st.sampled_from([-1, 1]))
def test_features_keep_apart_at_the_ends_of_the_range(seed, level, longer, wider):
    instance = TASK.instance(seed, level)
    growth = 2 * longer, 2 * wider, -0.5
    stated, stretched = (touching(instance, each) for each in ((0, 0, 0), growth))
    assert stated == stretched
    cuts = {each.name for each in features(instance) if each.cut}
    assert [pair for pair in stated if pair <= cuts] == []
    bodies = model(instance), model(instance, growth=growth)
    assert [len(each.decompose()) for each in bodies] == [1, 1]
    assert bodies[0].genus() == bodies[1].genus()
    assert bodies[0].slice(0.1).area() < 20_000


@pytest.mark.slow
@seeded(8)
@given(seeds, st.sampled_from(LEVELS[:3]), st.data())
def test_a_small_fault_fails_its_own_check_alone(seed, level, data):
    instance = TASK.instance(seed, level)
    feature = data.draw(st.sampled_from(features(instance)[1:]))
    assert failed(instance, model(instance, changes.nudged(feature), origin=(-70, 31, 9))) == []
    for name, faulty in changes.faults(instance.size.description, feature).items():
        assert failed(instance, model(instance, faulty)) == [feature.name], name


def test_a_hole_as_wide_as_a_rib_is_not_measured_for_it():
    every = (TASK.instance(seed, 2) for seed in itertools.count())
    instance = next(each for each in every if "Two flat-topped ribs" in each.instruction)
    ribs = next(each for each in features(instance) if each.sentence.startswith("Two flat"))
    box = gauges.Frame((0, 0, 0), (0, 0, 0)).box(ribs.prisms[0], ribs.prisms[0].outline)
    bore = g.pin(box.middle[:2], min(box.x.size, box.y.size) - 0.1, g.Z, box.z)
    part = g.Part(g.block(box.inset(-9)) - bore)
    assert all(calipers.sizes_of(ribs, gauges.Frame((0, 0, 0), (0, 0, 0)), part))


@pytest.mark.parametrize("growth", [(0.5, 0, 0), (0, -2, 0), (0, 0, 0.3)])
def test_a_plate_of_the_wrong_size_costs_one_check(growth):
    instance = TASK.instance(3, 2)
    assert failed(instance, model(instance, growth=growth)) == ["plate"]


@pytest.mark.parametrize(("by", "holds"), [(0.02, True), (0.04, False)])
def test_a_size_is_held_to_the_tolerance_and_not_to_twice_it(by, holds):
    instance = TASK.instance(1, 1)
    boss = next(each for each in features(instance) if each.kind == "boss")
    wider = boss._replace(prisms=[changes._wider(by, each) for each in boss.prisms])
    assert failed(instance, model(instance, wider)) == ([] if holds else [boss.name])


@pytest.mark.slow
@seeded(4)
@given(seeds, st.sampled_from(LEVELS[:2]))
def test_junk_earns_at_most_a_tenth(seed, level):
    instance = TASK.instance(seed, level)
    body = model(instance)
    bare = model(instance, *(each._replace(prisms=[]) for each in features(instance)[1:]))
    brick = g.block(g.Box.from_bounds(body.bounding_box()))
    for junk in (bare, brick, model(TASK.instance(seed + 1, level))):
        assert grade_of(instance, junk).reward <= 0.1


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 5])
def test_the_reward_rises_as_a_feature_nears_its_place(seed):
    instance = TASK.instance(seed, 1)
    feature = features(instance)[-1]

    def reward(by):
        moved = feature._replace(prisms=[changes._moved(by, each) for each in feature.prisms])
        return grade_of(instance, model(instance, moved)).reward

    rewards = [reward(by) for by in (1.5, 0.7, 0.3, 0.1, 0.03)]
    assert rewards == sorted(set(rewards))
    assert rewards[0] < 0.5 < 0.6 < rewards[-2] < rewards[-1] == 1


def test_a_film_across_a_hole_is_no_narrow_miss():
    instance = TASK.instance(1, 1)
    trap = next(each for each in features(instance) if each.kind == "nut_trap")
    bore = gauges.Frame((0, 0, 0), (0, 0, 0)).gauge(trap, 0.5)
    film = bore.trim_by_plane((0, 0, 1), 1).trim_by_plane((0, 0, -1), -1.01)
    grade = grade_of(instance, model(instance) + film)
    assert [each.name for each in grade.failures("dimension")] == [trap.name]
    assert grade.reward < 0.5


def test_a_lid_on_a_hole_is_no_narrow_miss():
    """As when a boss is a little too tall, and its hole is cut from the stated height."""
    instance = TASK.instance(1, 1)
    boss, trap = features(instance)[1:3]
    taller = [p._replace(extent=(p.extent[0], p.extent[1] + 0.2)) for p in boss.prisms]
    flush = [p._replace(extent=(p.extent[0], boss.prisms[0].extent[1] + 0.01)) for p in trap.prisms]
    body = model(instance, boss._replace(prisms=taller), trap._replace(prisms=flush))
    assert grade_of(instance, body).reward < 0.5
    assert grade_of(instance, model(instance, boss._replace(prisms=taller))).reward > 0.5


@pytest.mark.parametrize(("by", "holds"), [(0.02, True), (0.04, False)])
def test_a_slots_width_is_measured_above_its_round_bottom(by, holds):
    instance = TASK.instance(65, 2)
    slot = next(each for each in features(instance) if "half-round bottom" in each.sentence)
    (prism,) = slot.prisms
    (left, right), heights, radius = prism.outline
    outline = description.Rounded((left + by, right - by), heights, radius - by)
    narrower = slot._replace(prisms=[prism._replace(outline=outline)])
    assert failed(instance, model(instance, narrower)) == ([] if holds else [slot.name])


@pytest.mark.slow
@pytest.mark.parametrize(
    "level", [1, 2, *(pytest.param(n, marks=pytest.mark.thorough) for n in LEVELS[2:])]
)
def test_references_score_one(grade, level, pytestconfig):
    for seed in (13, *sweep(pytestconfig)):
        instance = TASK.instance(seed, level)
        result = grade(instance, instance.solution())
        assert result.score == 1.0, (seed, faults(result))
        # An agent would be shown a false finding, and could not mend it.
        assert [str(each) for each in result.checks if each.dismissed] == [], seed


@pytest.mark.slow
@pytest.mark.parametrize(("size", "holds"), [(1.2, True), (1.5, False)])
@pytest.mark.parametrize("tool", ["chamfer", "fillet"])
def test_polish_is_allowed_up_to_its_limit(failed_checks, tool, size, holds):
    instance = TASK.instance(1, 1)
    # A fillet of some radius takes far less than a chamfer of it.
    size = size if holds or tool == "chamfer" else 2.5
    edit = f"body = {tool}(body.faces().sort_by(Axis.Z)[-1].outer_wire().edges(), {size})"
    assert list(failed_checks(instance, varied(instance, edit))) == ([] if holds else ["boss_1"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "level"),
    [(1, 1), *(pytest.param(n, 1 + n % 3, marks=pytest.mark.thorough) for n in range(2, 14))],
)
def test_nurbs_own_polish_meets_every_check(failed_checks, seed, level):
    instance = TASK.instance(seed, level)
    assert failed_checks(instance, varied(instance, POLISHED)) == {}


@pytest.mark.slow
def test_a_part_that_ignores_one_parameter_loses_flex(grade):
    instance = TASK.instance(13, 1)
    fixed = "    plate =", f"    width = {instance.size.width}\n    plate ="
    result = grade(instance, varied(instance, swap=fixed))
    assert (result.stages.lint, result.stages.dims, result.stages.flex) == (1, 1, 0)


@pytest.mark.thorough
@pytest.mark.parametrize("level", LEVELS[:3])
def test_the_selftest_finds_no_wrong_verdict(level):
    assert prove(Selection([TASK], [13], levels=[level])).holds
