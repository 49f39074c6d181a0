"""Choosing instances by task, seed, level and split."""

import itertools
import random
from dataclasses import replace

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.runs.layout import Key, parse_folder
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.seeds import parse_level, parse_levels, parse_split
from pytest_nurb.task.selection import select_instances, task_levels
from tests.support.levels import PEGS

CUP, TALL = find_task("leg_cup"), replace(PEGS, name="tall", levels=5)


def test_levels_are_spelled_like_seeds():
    assert parse_levels(" 4, 1-3,2") == [4, 1, 2, 3]
    assert (parse_levels(None), parse_level("3"), parse_split(" Test")) == (None, 3, "test")


@pytest.mark.parametrize("text", ["", "0", "0-2", "3-1", "-1", "1.5", "all", "100", "1-9999999999"])
def test_a_bad_level_is_refused(text):
    with pytest.raises(BadInput, match="level"):
        parse_levels(text)


def test_a_task_with_no_levels_comes_once_and_endless_seeds_are_filtered_lazily():
    chosen = select_instances([PEGS, CUP], itertools.count(1), [3, 2], "test")
    assert list(map(str, itertools.islice(chosen, 4))) == [
        *("peg_plate-level3-seed5", "peg_plate-level2-seed5", "leg_cup-seed5"),
        "peg_plate-level3-seed10",
    ]


def test_each_task_gets_the_levels_that_it_has():
    assert [level for _, level in task_levels([PEGS, CUP], None)] == [1, 2, 3, None]
    assert task_levels([PEGS, TALL], [3, 5]) == [(PEGS, 3), (TALL, 3), (TALL, 5)]


@pytest.mark.parametrize(
    ("tasks", "levels", "split", "said"),
    [
        ([CUP], [1], None, "no chosen task has any"),
        ([PEGS, TALL], [1, 6], None, "tall has levels 1 to 5, so no level 6"),
        ([PEGS, TALL], [4, 5], None, "peg_plate has levels 1 to 3, so no level 4"),
        ([PEGS], [], None, "no level was chosen"),
        ([PEGS], None, "test", "none of the seeds is in the test split"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused_before_the_first_instance(
    tasks, levels, split, said
):
    with pytest.raises(BadInput, match=said):
        select_instances(tasks, [13, 14], levels, split)


def test_every_key_has_a_name_and_a_folder_of_its_own_and_any_two_sort():
    dice = random.Random(0)
    choices = ["a", "level_1"], range(12), range(1, 12), [None, 1, 2, 11]
    keys = list({Key(*map(dice.choice, choices)) for _ in range(500)})
    assert len(set(map(str, keys))) == len(keys)
    assert [parse_folder(key.folder) for key in keys] == [(key, None) for key in keys]
    assert sorted(keys) == sorted(keys, key=lambda k: (k.task, k.level or 0, k.seed, k.trial))
