"""Every labelled case in tasks/*/cases.toml fails exactly the checks that its label names."""

import re

import numpy as np
import pytest

from pytest_nurb.grading.project import Project
from pytest_nurb.grading.witness import MAX_TRIANGLES
from pytest_nurb.proof.case import covers, dimension
from pytest_nurb.proof.declared import CaseFile
from pytest_nurb.proof.source import Source
from pytest_nurb.task.discovery import find_task
from tests.support.variations import (
    AS_NURBS,
    HARD,
    TASKS,
    TRANSLATED,
    public,
    sampled,
    sweep,
    varied,
)

FILES = {task: CaseFile.of(public(task).task) for task in TASKS + HARD}


def names(tasks):
    """By name, so that collecting them rewrites no source."""
    for task in tasks:
        for name, table in FILES[task].tables.items():
            for side, end in enumerate([""] if table.inside is None else ["-inside", "-outside"]):
                yield pytest.param(task, name, side, id=f"{task}-{name}{end}")


def pytest_generate_tests(metafunc):
    if "swept" in metafunc.fixturenames:
        metafunc.parametrize("swept", sweep(metafunc.config))


def labelled(task, name, side, seed=13):
    return list(FILES[task].tables[name].cases(name, find_task(task).instance(seed)))[side]


def assert_as_labelled(case, failed):
    required = {label for label in case.must_fail if label.startswith("dimension.")}
    found = {dimension(name) for name in failed}
    optional = {label for label in found - required if covers(case.may_fail, label)}
    assert found - optional == required, "\n".join(map(str, failed.values()))


@pytest.mark.slow
@pytest.mark.parametrize(("task", "name", "side"), [*names(TASKS), *sampled(names(HARD), 17)])
def test_a_case_fails_just_its_labelled_checks(failed_checks, snapshots, task, name, side):
    case = labelled(task, name, side)
    failed = failed_checks(public(task), case.files)
    # The weights too, since a case has no score of its own here.
    verdict = [f"{check.name} {check.weight:g}" for check in failed.values()]
    snapshots.check_verdict(
        case.name, public(task), Project.of_texts(public(task), case.files), verdict
    )
    assert_as_labelled(case, failed)
    for check in failed.values():
        assert 4 <= len(check.witness.triangles) <= MAX_TRIANGLES
        if check.witness.kind == "near":
            corners = np.array(check.witness.vertices)[check.witness.triangles]
            assert np.linalg.det(corners).sum() / 6 > 1e-4, "too small to see"
        if not check.message.startswith("needs "):
            assert re.match(r"expected .+, found .+", check.message)
            assert check.at or "measurements.toml" in check.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "name", "side"), [*sampled(names(TASKS), 17), *sampled(names(HARD), 100)]
)
def test_storage_and_position_change_no_verdict(failed_checks, task, name, side):
    case, path = labelled(task, name, side), public(task).part_path
    moved = Source(case.files[path]).finished_with(f"{TRANSLATED}\n{AS_NURBS}").with_imports()
    assert_as_labelled(case, failed_checks(public(task), {**case.files, path: moved.text}))


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("task", "name", "side"),
    [each for each in names(HARD) if FILES[each.values[0]].tables[each.values[1]].kind],
)
def test_a_case_for_every_seed_holds_on_others(failed_checks, task, name, side, swept):
    """The core tasks' are quick enough for `selftest --seeds`."""
    case = labelled(task, name, side, swept)
    assert_as_labelled(case, failed_checks(find_task(task).instance(swept), case.files))


@pytest.mark.slow
def test_a_misread_hole_that_falls_among_keep_outs_still_builds(failed_checks):
    case = labelled("board_case", "inch_taken_as_25", 0, 19)
    assert_as_labelled(case, failed_checks(find_task("board_case").instance(19), case.files))


@pytest.mark.parametrize("task", TASKS + HARD)
def test_every_check_has_a_pair_on_each_side_of_its_tolerance(task):
    paired = {case.fails[0] for case in FILES[task].tables.values() if case.inside is not None}
    assert paired == {check.name for check in public(task).task.checks}


@pytest.mark.slow
def test_a_failure_says_what_was_expected_and_found_and_where(failed_checks):
    clip = public("cable_clip")
    failed = failed_checks(clip, varied(clip, set={"WALL": "1.9"}))
    assert str(failed["walls"]) == "walls: expected 2.40, found 1.90 at (0.95, 6.00, 5.50)"
