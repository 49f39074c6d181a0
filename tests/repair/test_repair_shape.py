"""What a repair must keep of a part's shape, and what a mend may change."""

import pytest
from manifold3d import Manifold

from pytest_nurb import geometry as g
from pytest_nurb.geometry import NARROW, Part, Span
from pytest_nurb.proof.outcome import Outcome
from pytest_nurb.repair.injection.declared import declared_repairs
from pytest_nurb.task.discovery import find_task
from tests.support.repairs import in_state, with_faults
from tests.support.variations import TASKS, faults, sampled

FREE = ["repair_bundle_holder", "repair_pole_rest", "repair_valve_knob"]
DECLARED = [
    pytest.param(f"repair_{task}", each, id=f"{task}-{each.name}")
    for task in TASKS
    for each in declared_repairs(find_task(task).folder)
]


def designed(task, seed=1):
    """The sound solid, and what judges another against it."""
    instance = find_task(task).instance(seed)
    shape, size = instance.design.shape, instance.design.at(instance.size, {})
    return shape.solid(size), lambda body, fault=None: shape.kept_by(Part(body), size, fault)


def cut_down(solid, by):
    return solid.trim_by_plane((0, 0, -1), by - Part(solid).top)


@pytest.mark.parametrize("task", FREE)
def test_a_shape_is_kept_wherever_it_stands_and_within_the_tolerance(task):
    solid, judge = designed(task)
    assert judge(solid.translate((-412.3, 77.7, 9.1)))
    assert judge(cut_down(solid, 0.04).translate((3, 4, 5)))


@pytest.mark.parametrize("task", FREE)
def test_a_film_a_pinhole_and_a_lump_are_each_shown_where_they_are(task):
    solid, judge = designed(task)
    box = Part(solid).box
    film = g.block(box.but(y=Span.around(box.y.middle, 0.005), z=box.z.inset(0.1)))
    pinhole = g.pin(box.middle[:2], 0.4, g.Z, box.z.inset(-1))
    lump = Manifold.cube((2, 2, 2), True).translate((*box.middle[:2], box.z.low))
    for body in (solid + film, solid - pinhole, solid + lump):
        verdict = judge(body.translate((50, 0, 0)))
        assert not verdict
        assert abs(verdict.at[1] - box.y.middle) < 1.1
        assert verdict.at[0] > box.x.low + 50


@pytest.mark.slow
@pytest.mark.parametrize("task", FREE)
def test_the_margin_rises_as_less_is_cut_off(task):
    solid, judge = designed(task)
    margins = [judge(cut_down(solid, by)).margin for by in (4, 2.5, 1.5, 0.8, 0)]
    assert margins == sorted(margins)
    assert margins[2] < NARROW < margins[-1]


@pytest.mark.parametrize("task", FREE)
def test_each_leeway_is_for_a_fault_of_the_task(task):
    instance = find_task(task).instance(1)
    named = instance.design.shape.leeway(instance.design.at(instance.size, {}))
    assert named.keys() <= {each.name for each in instance.faults.of_script}


@pytest.mark.slow
@pytest.mark.parametrize(("task", "declared"), sampled(DECLARED, every=9))
def test_a_declared_repair_gets_its_verdict(grade, task, declared):
    instance = with_faults(task, declared.mends) if declared.mends else in_state(task, "clean")
    case = declared.case(instance)
    outcome = Outcome(instance, case, result := grade(instance, case.files))
    assert result.built, result.error
    assert (outcome.false_passes, outcome.false_fails) == ([], []), faults(result)
    assert result.reward <= 0.5 if declared.fails else result.reward == 1
