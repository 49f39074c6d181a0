"""Instances: stable, varied, solvable, and no use to a memorised part. `--sweep N` widens it."""

import contextlib
import dataclasses
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest
from pytest_nurb.grading.candidate import Rejected
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.seeds import parse_seeds
from tests.support.variations import HARD, TASKS, faults, public, sampled, sweep, varied

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)
other_seeds = st.integers(0, 10**9).filter(lambda seed: seed != 13)

# Not dimensions of the part.
CONSTANT = {"flex_range", "volume_share", "rows", "land", "least_flat", "lift"}


def pytest_generate_tests(metafunc):
    if "swept" in metafunc.fixturenames:
        others = sweep(metafunc.config)
        # A hard task's other seeds are left out of CI, but not of a sweep that was asked for.
        slow = pytest.mark.thorough if len(others) == 1 else ()
        cases = [
            pytest.param(task, seed, marks=slow if task in HARD and seed != 13 else ())
            for seed in (13, *others)
            for task in TASKS + HARD
        ]
        metafunc.parametrize(("task", "swept"), cases)


@pytest.mark.slow
def test_the_reference_scores_one(grade, task, swept):
    instance = find_task(task).instance(swept)
    result = grade(instance, instance.solution())
    assert result.score == 1.0, faults(result)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "seed"),
    sampled(
        [
            # Halving a face would leave a strip.
            *(pytest.param("board_case", seed) for seed in (2, 3, 4, 6, 7)),
            pytest.param("board_case", 35),  # a blister's flank ends just short of a standoff
            pytest.param("board_case", 66),  # one is all but cut off by the next side
            pytest.param("shelf_bracket", 4),  # the strut all but covers the lower foot's top
            pytest.param("shelf_bracket", 248),  # a window's tip reaches the side on the bed
            pytest.param("shelf_bracket", 703),  # one reaches the sloping side
        ],
        every=7,
    ),
)
def test_the_reference_has_no_scrap_of_a_face_where_its_features_nearly_meet(
    build_part, task, seed
):
    """The rules are run in the build, because a whole grade costs ten times as much."""
    instance = find_task(task).instance(seed)
    edit = """
from nurb.checks import run
assert not (scraps := run(body, only=["sliver", "concave_cosmetic"])), scraps
"""
    build_part(instance, varied(instance, edit))


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS + HARD)
def test_seed_13s_part_passes_on_under_two_percent_of_other_seeds(
    failed_checks, task, pytestconfig
):
    """It reads the measured sizes from each seed's own project, so those it gets right."""
    source = public(task).solution()[public(task).part_path]
    passed = []
    for seed in sweep(pytestconfig):
        instance = find_task(task).instance(seed)
        with contextlib.suppress(Rejected):
            if not failed_checks(instance, instance.solution() | {instance.part_path: source}):
                passed.append(seed)
    print(f"{task}: passed on {len(passed)} of {len(sweep(pytestconfig))} seeds")
    assert len(passed) < 0.02 * len(sweep(pytestconfig)), passed


@pytest.mark.parametrize(
    ("task", "stated"),
    [
        ("cable_clip", ["23.2 along X", "12.0 along Y", "11.0 along Z", "Ø4.2", "2.4 thick"]),
        ("bit_block", ["43.5 along X", "18.6 along Y", "15.0 along Z", "0.8 × 45°", "is 8.3"]),
        ("bundle_holder", ["M4", "Ø4.4", "Ø8.4", "3.2 tall", "1581", "2258", "3387", "100 mm²"]),
        ("pole_rest", ["18.0 above", "120°", "200 mm²", "8113", "11591", "17386"]),
        ("valve_knob", ["6.5", "10.0 below", "28.0 across", "1.12", "13511", "20267", "29275"]),
        ("leg_cup", ["26.4 along X", "22.9 along Y", "from 2.0 to 5.0", "nurb rules"]),
    ],
)
def test_seed_13_is_the_published_instance(task, stated):
    assert [words for words in stated if words not in public(task).instruction] == []


def test_leg_cup_does_not_give_its_answer_away():
    assert "provisional" not in public("leg_cup").instruction
    assert "lift" not in public("leg_cup").measurements.entries()


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
@seeded
@given(seed=other_seeds)
def test_another_seed_moves_every_dimension(task, seed):
    instance = find_task(task).instance(seed)
    sizes = dataclasses.asdict(instance.size), dataclasses.asdict(public(task).size)
    assert {name for name in sizes[0] if sizes[0][name] == sizes[1][name]} <= CONSTANT | {"columns"}
    assert not re.search(r"\.\d{4}|[{}]", instance.instruction)
    assert all(instance.sentence(check) in instance.instruction for check in instance.task.checks)


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
@seeded
@given(seed=st.just(13) | other_seeds)
def test_probes_go_both_ways_at_unround_values_within_the_stated_range(task, seed):
    instance = find_task(task).instance(seed)
    size = instance.size
    assert len(instance.probes) in (2, 3)
    for name in {name for probe in instance.probes for name in probe.values}:
        values = [probe.values[name] for probe in instance.probes if name in probe.values]
        if name == "lift":
            assert size.lowest < values[0] < size.lowest + 0.2
            assert size.highest - 0.2 < values[1] < size.highest
            continue
        moves = [value - getattr(size, name) for value in values]
        assert -size.flex_range - 1e-9 <= min(moves) < -0.3
        assert 0.3 < max(moves) <= size.flex_range + 1e-9
        assert name == "columns" or all(round(value, 1) != value for value in values)
    if task == "valve_knob":
        for values in (dataclasses.asdict(size), *(probe.values for probe in instance.probes)):
            assert values["shaft_diameter"] - values["shaft_across_flat"] >= 1 - 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS + HARD)
def test_a_task_has_over_ten_thousand_instances(task):
    assert len({find_task(task).instance(seed).size for seed in range(11_000)}) > 10_000


def test_instances_never_change():
    """Stored results depend on these. A new figure means that every seed's task has changed."""
    instances = [find_task(task).instance(seed) for task in TASKS for seed in (0, 13, 77, 10**12)]
    values = [f"{dataclasses.astuple(i.size)}{list(map(str, i.probes))}" for i in instances]
    assert digest(*values) == "951ecbc8ec18"


@pytest.mark.slow
def test_writing_instructions_loads_no_cad_kernel():
    script = (
        "import sys; from pytest_nurb.task.discovery import all_tasks;"
        "[task.instance(5).instruction for task in all_tasks()];"
        "print(sorted({'OCP', 'cadquery', 'nurb', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_seeds_are_read_as_people_write_them():
    assert parse_seeds("13, 14,20 - 22,013,0") == [13, 14, 20, 21, 22, 0]


@pytest.mark.parametrize("text", ["", "x", "13,", "-1", "5-3", "1.5", "1..4", "1_0", "1-9999999"])
def test_other_spellings_of_seeds_are_refused(text):
    with pytest.raises(BadInput, match="seed"):
        parse_seeds(text)
