"""The `pytest-nurb` command."""

import json

import pytest

from pytest_nurb.task.discovery import find_task
from pytest_nurb.trial.workspace import prompt, write_files
from tests.support.runs import cli
from tests.support.variations import EVERY_TASK


def test_list_names_every_task():
    assert [line.split()[0] for line in cli("list").stdout.splitlines()[2:]] == EVERY_TASK


def test_inspect_shows_the_instruction_the_weights_and_the_probes():
    instance = find_task("pole_rest").instance(5)
    shown = cli("inspect", "pole_rest", "--seed", 5).stdout
    assert instance.instruction in shown
    assert ["drop_in", "2", "support", "yes"] in [line.split() for line in shown.splitlines()]
    assert all(str(probe) in shown for probe in instance.probes)


def test_a_new_project_fails_until_it_has_its_part(tmp_path):
    instance, project = find_task("cable_clip").instance(5), tmp_path / "a project"
    assert cli("new", "cable_clip", project, "--seed", 5).stdout == prompt(instance) + "\n"
    assert (project / "AGENTS.md").read_text().startswith("# nurb")
    assert (project / "printer.toml").read_text() == 'profile = "bambu_p1s"\n'
    assert list((project / "parts").iterdir()) == []

    empty = cli("grade", "cable_clip", project, "--seed", 5)
    assert empty.exit_code == 1
    assert "no part at parts/cable_clip.py" in empty.stdout

    write_files(project, instance.solution())
    solved = cli("grade", "cable_clip", project, "--seed", 5, "--json")
    grade = json.loads(solved.stdout)
    assert (solved.exit_code, grade["status"], grade["built"], grade["score"]) == (
        0,
        "pass",
        True,
        1,
    )
    assert grade["stages"] == {"lint": 1, "dims": 1, "flex": 1}
    assert {check["stage"] for check in grade["checks"]} == {
        "gate",
        "printability",
        "dimension",
        "flex",
    }


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "measurements.toml").write_text("mine")
    assert cli("new", "leg_cup", tmp_path).exit_code == 2
    assert (tmp_path / "measurements.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("inspect Leg_Cup", ", ".join(EVERY_TASK)),
        ("inspect leg_cup --seed thirteen", "cannot read the seed 'thirteen'"),
        ("inspect leg_cup --seed 1-3", "give one seed"),
        ("grade leg_cup /no/such/project", "is not a folder"),
    ],
)
def test_bad_usage_exits_with_two(arguments, said):
    refused = cli(*arguments.split())
    assert refused.exit_code == 2
    assert said in refused.stderr


def test_an_error_is_one_json_object_with_no_score():
    refused = cli("grade", "clip", ".", "--json")
    answer = json.loads(refused.stdout)
    assert (refused.exit_code, answer["status"], answer["score"]) == (2, "error", None)


@pytest.mark.parametrize(
    ("source", "said"), [("", "must define `task = Task(...)`"), ("def (", "SyntaxError")]
)
def test_a_broken_task_is_named_with_its_cause(tmp_path, source, said):
    (tmp_path / "task.py").write_text(source)
    refused = cli("inspect", tmp_path)
    assert refused.exit_code == 2
    assert said in refused.stderr


def test_doctor_grades_a_part_and_only_warns_of_a_missing_agent(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    examined = cli("doctor")
    assert examined.exit_code == 0
    assert "scored it 1.0" in examined.stdout
    assert "claude is not on PATH" in examined.stdout


def test_doctor_fails_when_there_can_be_no_runtime(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PYTEST_NURB_CACHE", "/dev/null/cache")
    examined = cli("doctor")
    assert examined.exit_code == 1
    assert "FAIL  runtime" in examined.stdout


def test_a_task_that_breaks_on_one_seed_is_an_error_and_not_a_fail(tmp_path):
    (tmp_path / "task.py").write_text(
        "from dataclasses import replace\n"
        "from pytest_nurb.task.discovery import find_task\n"
        "task = replace(find_task('cable_clip'), adjust=lambda *_: 1 / 0)\n"
    )
    refused = cli("grade", tmp_path, tmp_path, "--seed", 14, "--json")
    assert (refused.exit_code, json.loads(refused.stdout)["status"]) == (2, "error")
    assert "has no seed 14: ZeroDivisionError" in refused.stderr
