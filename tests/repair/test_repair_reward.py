"""A repair's reward is judged against its start."""

import re
from dataclasses import replace

import pytest

from pytest_nurb.grading.grade import Grade
from pytest_nurb.repair.card import Card
from pytest_nurb.repair.injection.script import script_faults
from pytest_nurb.repair.reading import read_card
from pytest_nurb.repair.start import Start
from pytest_nurb.task.discovery import find_task
from tests.support.repairs import in_state, with_faults
from tests.support.variations import TASKS, faults


def rises(rewards):
    return rewards == sorted(set(rewards))


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
def test_a_fault_of_the_card_is_mended_by_the_truth_and_not_by_deleting_it(task):
    instance = find_task(f"repair_{task}").instance(1)
    true = instance.design.card(instance.size)
    for fault in instance.faults.of_card:
        start, card = Start(faulty_card=str(fault.card)), fault.card
        assert start.mended((), read_card(str(true)), true) == 1, fault.name
        assert [start.mended((), each, true) for each in (card, Card())] == [0, 0], fault.name
        if card.examples != true.examples:
            without = replace(card, examples=[e for e in card.examples if e in true.examples])
            assert start.mended((), without, true) == 0, fault.name


def test_a_fault_of_the_part_is_mended_when_all_that_it_failed_holds():
    start = Start(script_fault="a", fails=("dimension.walls", "flex"))
    left = [{"dimension.walls"}, {"flex", "dimension.parameters_work"}]
    gone = [set(), {"dimension.tab", "flex"}]
    assert [start.mended(each, Card(), Card()) for each in (*left, *gone)] == [0, 0, 1, 1]
    assert Start().mended({"flex"}, Card(), Card()) is None


@pytest.mark.slow
def test_mending_one_of_two_faults_earns_more_than_none_and_less_than_both(grade):
    instance = with_faults("repair_leg_cup", "pocket_tight", "size_misstated")
    script, card = instance.faults.script, instance.faults.card
    left = [(script, card), (script, None), (None, card)]
    grades = [grade(instance, instance.faults.files(*each)) for each in left]
    assert [each.mended for each in grades] == [0, 1, 1]
    assert 0 < grades[0].reward <= 0.1
    for each in grades[1:]:
        assert 0.6 <= each.reward <= 0.95, faults(each)
    for each in grades:
        assert Grade.scored(each.checks[1:], None, each.mended).reward == each.reward


@pytest.mark.slow
def test_the_reward_rises_as_a_fault_of_the_part_shrinks(grade):
    instance = with_faults("repair_leg_cup", "thin_walls")
    source, wall = instance.solution()[instance.part_path], instance.size.wall
    thinner = (source.replace(f"= {wall},", f"= {wall - by:.2f},") for by in (0.5, 0.3, 0.1, 0))
    rewards = [grade(instance, {instance.part_path: each}).reward for each in thinner]
    assert rises(rewards), rewards
    assert (rewards[-2] <= 0.1, rewards[-1]) == (True, 1)


@pytest.mark.slow
def test_the_reward_rises_as_a_fault_of_the_card_shrinks_and_not_if_the_part_is_bent_to_it(grade):
    instance = with_faults("repair_leg_cup", card="default_misstated")
    name, path = instance.faults.card.default, instance.design.card_path
    right = instance.design.defaults(instance.size)[name]
    (wrong,) = (row.default for row in instance.faults.card.card.rows if row.name == name)
    stated = rf"(`{name}` \| float \| ){wrong}"
    cards = (
        re.sub(stated, rf"\g<1>{v}", instance.fixture[path])
        for v in (9 * wrong, wrong, right + 0.01)
    )
    rewards = [grade(instance, {path: each}).reward for each in cards]
    assert rises([*rewards, 0.1]), rewards
    source = instance.fixture[instance.part_path]
    bent = source.replace(f"{name}: float = {right}", f"{name}: float = {wrong}")
    assert bent != source
    assert grade(instance, {instance.part_path: bent}).reward <= 0.1


@pytest.mark.thorough
@pytest.mark.parametrize("task", TASKS)
def test_a_brick_with_a_true_card_earns_next_to_nothing(grade, task):
    instance = in_state(f"repair_{task}", "doc")
    files = instance.solution()
    head = files[instance.part_path].partition("-> Part:")[0]
    files[instance.part_path] = f"from nurb import Box\n{head}:\n    return Box(20, 20, 20)\n"
    result = grade(instance, files)
    assert (result.built, result.mended) == (True, 1), result.error
    assert result.reward <= 0.1, faults(result)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("task", "name"),
    [(task, each.name) for task in TASKS for each in script_faults(find_task(task).folder)],
)
def test_a_fault_of_the_part_that_is_left_in_mends_nothing_and_loses_nothing(grade, task, name):
    instance = with_faults(f"repair_{task}", name)
    result = grade(instance, {})
    assert result.reward <= 0.1, faults(result)
    if instance.design.shape and instance.faults.script.kind != "wrong_axis":
        assert "shape_kept" not in [each.name for each in result.failures("dimension")]
