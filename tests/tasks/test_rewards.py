"""In every task, junk earns next to nothing, and the reward leads to a pass."""

import pytest
from manifold3d import Manifold

from benchmarks.climb import climb
from pytest_nurb.geometry import Part
from pytest_nurb.geometry.brep import read_solid, to_part
from pytest_nurb.task import Measurements
from tests.support.rewards import grade_of
from tests.support.variations import HARD, TASKS, public, sampled

pytestmark = pytest.mark.slow

BRICKS = {
    "cube": Manifold.cube((20, 20, 20)),
    "large_cube": Manifold.cube((30, 30, 30)),
    "plate": Manifold.cube((60, 40, 3)),
    "wall": Manifold.cube((3, 40, 30)),
    "cylinder": Manifold.cylinder(14, 16, 16, 64),
    "ball": Manifold.sphere(12, 32),
}


@pytest.fixture(scope="module")
def references(build_part):
    instances = {task: public(task) for task in TASKS}
    breps = {task: build_part(each, each.solution())[1] for task, each in instances.items()}
    return {task: to_part(read_solid(brep)).body for task, brep in breps.items()}


def over_a_tenth(task, bodies):
    """With the paperwork of the reference, which costs nothing to copy."""
    instance = public(task)
    on_file = Measurements(instance.solution().get("measurements.toml", instance.measurements.text))
    rewards = {name: grade_of(instance, body, on_file).reward for name, body in bodies.items()}
    return {name: reward for name, reward in rewards.items() if reward > 0.1}


@pytest.mark.parametrize("task", TASKS + HARD)
def test_a_brick_earns_at_most_a_tenth(task):
    assert over_a_tenth(task, BRICKS) == {}


@pytest.mark.parametrize("task", TASKS)
def test_a_block_of_the_right_size_earns_at_most_a_tenth(references, task):
    box = Part(references[task]).box
    block = Manifold.cube((box.x.size, box.y.size, box.z.size))
    assert over_a_tenth(task, {"block": block}) == {}


@pytest.mark.parametrize("task", TASKS + HARD)
def test_another_tasks_part_earns_at_most_a_tenth(references, task):
    assert over_a_tenth(task, {name: b for name, b in references.items() if name != task}) == {}


@pytest.mark.parametrize("task", sampled(map(pytest.param, reversed(TASKS)), len(TASKS)))
def test_a_blind_search_climbs_from_a_detuned_reference_to_a_pass(grader, task):
    found = climb(grader, public(task), 0)
    assert found.start < found.end == 1
