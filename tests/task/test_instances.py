"""`pytest_nurb.instances`, and what an instance gives a model with no shell."""

import copy
import itertools
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

from pytest_nurb import BadInput, instances
from pytest_nurb.task.discovery import find_task
from tests.support.batches import cli
from tests.support.levels import PEG_PLATE


def ids(*arguments, **options):
    return [each.id for each in itertools.islice(instances(*arguments, **options), 6)]


@pytest.mark.parametrize(
    "seeds", ["4-6", "4, 5,6", range(4, 7), [4, 5, 6], np.arange(4, 7), iter((4, 5, 6))], ids=type
)
def test_seeds_may_be_spelled_in_many_ways(seeds):
    assert ids(task="leg_cup", seeds=seeds) == [f"leg_cup-seed{seed}" for seed in (4, 5, 6)]


@pytest.mark.parametrize(
    "levels", ["2-3", range(2, 4), (2, 3, 2), itertools.cycle([2, 3])], ids=type
)
def test_each_seed_gives_each_task_and_level_in_turn(levels):
    assert ids([PEG_PLATE, "leg_cup"], seeds=itertools.count(7), levels=levels) == [
        f"{name}-seed{seed}"
        for seed in (7, 8)
        for name in ("peg_plate-level2", "peg_plate-level3", "leg_cup")
    ]


def test_the_defaults_are_the_core_suite_on_seed_13_and_every_level():
    assert {(each.task.suite, each.seed) for each in instances()} == {("core", 13)}
    assert [each.level for each in instances(PEG_PLATE, seeds=0)] == [1, 2, 3]


def test_a_split_filters_seeds_however_many_there_are():
    held_out = instances("leg_cup", seeds=range(1, 10**12), split="test")
    assert [each.seed for each in itertools.islice(held_out, 2)] == [5, 10]
    assert [each.seed for each in instances("leg_cup", seeds="4-6", split="train")] == [4, 6]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"task": "cup"}, "unknown task"),
        ({"task": []}, "names no task"),
        ({"task": 3}, "name or its folder"),
        ({"suite": "easy"}, "unknown suite"),
        ({"seeds": "9-1"}, "cannot read the seed"),
        ({"seeds": range(-1, 10**12)}, "cannot read the seed"),
        ({"seeds": [1, 2.5]}, "whole number"),
        ({"seeds": True}, "whole number"),
        ({"seeds": np.array(2.5)}, "whole number"),
        ({"seeds": None}, "whole number"),
        ({"seeds": []}, "no seed"),
        ({"levels": 1}, "no chosen task has any"),
        ({"task": PEG_PLATE, "levels": itertools.count(1)}, "no level 4"),
        ({"task": PEG_PLATE, "levels": 0}, "no level 0"),
        ({"split": "dev"}, "unknown split"),
        ({"split": "test"}, "none of the seeds"),
    ],
)
def test_a_mistake_is_refused_at_the_call(call, message):
    with pytest.raises(BadInput, match=message):
        instances(**call)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:fit_unknown cannot be solved from its prompt")
def test_a_prompt_shows_the_starting_files_and_no_answer():
    for each in instances(suite="all", seeds=14):
        assert [message["content"] for message in each.messages] == [each.primer, each.prompt]
        assert each.prompt.startswith(each.instruction)
        assert len(each.prompt) < 40_000
        for name, text in each.files.items():
            assert f"`{name}`" in each.prompt
            assert (text[:100] if name.endswith(".obj") else text).rstrip() in each.prompt
        answer = {line.strip() for line in each.solution()[each.part_path].splitlines()}
        secret = answer - {line.strip() for line in each.files.get(each.part_path, "").split("\n")}
        assert not [line for line in secret if len(line) > 30 and line in str(each.messages)]


@pytest.mark.parametrize("task", ["leg_cup", "repair_leg_cup", PEG_PLATE], ids=["a", "b", "c"])
def test_an_instance_pickles(task):
    *_, instance = instances(task, seeds=3)
    for other in (pickle.loads(pickle.dumps(instance)), copy.deepcopy(instance)):
        assert (other.id, other.prompt, other.state) == (
            instance.id,
            instance.prompt,
            instance.state,
        )


@pytest.mark.slow
def test_prompts_need_no_kernel_and_no_runtime(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_NURB_CACHE", str(tmp_path))
    code = """
import psutil, sys, pytest_nurb
for suite in ("core", "generated"):
    assert all(each.messages for each in pytest_nurb.instances(suite=suite, seeds="1-5"))
print(sorted({"OCP", "cadquery", "build123d"} & {*sys.modules}), psutil.Process().children())
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[] []\n"
    assert not list(tmp_path.iterdir())


def test_inspect_gives_an_instance_as_json():
    instance = find_task(str(PEG_PLATE)).instance(5, 2)
    shown = json.loads(cli("inspect", PEG_PLATE, "--seed", 5, "--level", 2, "--json").stdout)
    for name in ("id", "seed", "level", "split", "instruction", "prompt", "files", "messages"):
        assert shown[name] == getattr(instance, name)
    assert [each["name"] for each in shown["checks"]] == ["long", "holes"]
    assert shown["probes"] == [each.values for each in instance.probes]
    assert json.loads(cli("inspect", "repair_leg_cup", "--json").stdout)["state"]
