"""What holds for every task of the frontier suite. `--sweep N` widens it."""

import shutil
import subprocess

import pytest

from pytest_nurb.export.harbor.verifier import verify
from pytest_nurb.task.discovery import find_task
from tests.support.harbor import export, rewards
from tests.support.variations import faults, levels, sweep

# Stored projects cover the other two in a usual run.
USUAL = {"lid_linkage": (), "gear_train": (), "packed_case": (3,), "fit_unknown": (3,)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "level"),
    [
        pytest.param(name, *level.values, marks=level.marks)
        for name, usual in USUAL.items()
        for level in levels(find_task(name), *usual)
    ],
)
def test_the_reference_scores_one(grade, name, level, pytestconfig):
    for seed in sweep(pytestconfig):
        instance = find_task(name).instance(seed, level)
        result = grade(instance, instance.solution())
        assert result.score == 1.0, (seed, faults(result))


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "level", "most"),
    [("lid_linkage", 1, 0.5), ("gear_train", 1, 1), ("packed_case", 2, 1)],
)
def test_an_exported_verifier_passes_the_solution_of_its_own_seed_alone(
    grader, tmp_path, name, level, most
):
    export(tmp_path, "--task", name, "--levels", str(level), "--seeds", "13,14")
    own, other = tasks = [tmp_path / f"{name}-level{level}-seed{seed}" for seed in (13, 14)]
    project = shutil.copytree(own / "environment/project", tmp_path / "app")
    subprocess.run([own / "solution/solve.sh", project], check=True)
    for task in tasks:
        assert verify(task / "tests", project, task / "logs", grader) == 0
    assert rewards(own / "logs")["reward"] == 1
    assert rewards(other / "logs")["reward"] < most


ONE_MORE = {
    "lid_linkage": ("levels", "bars=24, poses=12"),
    "gear_train": ("plant", "outputs=16, stages=5"),
    "packed_case": ("levels", "per_deck=33"),
    "fit_unknown": ("size", "machines=30"),
}


@pytest.mark.thorough
@pytest.mark.parametrize("name", ONE_MORE)
def test_a_larger_number_makes_a_sixth_level(grade, tmp_path, name):
    module, numbers = ONE_MORE[name]
    folder = shutil.copytree(find_task(name).folder, tmp_path / name)
    with (folder / f"{module}.py").open("a") as file:
        file.write(f"from dataclasses import replace\nLEVELS += (replace(LEVELS[-1], {numbers}),)")
    instance = find_task(str(folder)).instance(2, 6)
    result = grade(instance, instance.solution())
    assert result.score == 1.0, faults(result)
