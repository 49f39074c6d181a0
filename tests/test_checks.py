"""Every labelled case in tasks/*/cases.toml fails exactly the checks that its label names."""

import re

import pytest

from tests.variations import AS_NURBS, TASKS, TRANSLATED, cases, labelled, public, varied

CASES = [
    pytest.param(task, changes, fails, id=f"{task}-{name}")
    for task in TASKS
    for name, changes, fails in labelled(task)
]


@pytest.mark.parametrize(("task", "changes", "fails"), CASES)
def test_a_case_fails_just_its_labelled_checks(failed_checks, task, changes, fails):
    failed = failed_checks(public(task), varied(public(task), **changes))
    assert sorted(failed) == sorted(fails), "\n".join(map(str, failed.values()))
    for check in failed.values():
        if not check.message.startswith("needs "):
            assert re.match(r"expected .+, found .+", check.message)
            assert check.at or "measurements.toml" in check.message


@pytest.mark.parametrize(("task", "changes", "fails"), CASES)
def test_storage_and_position_change_no_verdict(failed_checks, task, changes, fails):
    changes = changes | {"edit": f"{changes.get('edit', '')}\n{TRANSLATED}\n{AS_NURBS}"}
    failed = failed_checks(public(task), varied(public(task), **changes))
    assert sorted(failed) == sorted(fails), "\n".join(map(str, failed.values()))


@pytest.mark.parametrize("task", TASKS)
def test_every_check_has_a_pair_on_each_side_of_its_tolerance(task):
    paired = {case["fails"][0] for case in cases(task).values() if "inside" in case}
    assert paired == {check.name for check in public(task).task.checks}


def test_a_failure_says_what_was_expected_and_found_and_where(failed_checks):
    clip = public("cable_clip")
    failed = failed_checks(clip, varied(clip, set={"WALL": "1.9"}))
    assert str(failed["walls"]) == "walls: expected 2.40, found 1.90 at (0.95, 6.00, 5.50)"
