"""The `pytest-nurb` command."""

import json
import os
import sys

import pytest
from typer.main import get_command

from pytest_nurb.cli import app
from pytest_nurb.files import write_files
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.prompt import prompt
from tests.support.runs import cli, run
from tests.support.variations import EVERY_TASK

HEAVY = {"OCP", "cadquery", "pytest", "numpy", "scipy", "jinja2", "kingfisher_sdk", "questionary"}


def in_a_new_process(folder, *arguments, first="pass", env=None):
    program = [sys.executable, "-c", f"{first}; from pytest_nurb.cli import app; app()"]
    return run(folder, *arguments, program=program, env=env)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "needs"),
    [
        ("", set()),
        ("export", set()),
        ("grade", {"numpy"}),
        ("report", {"numpy", "scipy"}),
        ("export archive", {"numpy", "kingfisher_sdk"}),
    ],
)
def test_a_command_loads_only_what_it_needs(tmp_path, command, needs):
    at_exit = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    done = in_a_new_process(tmp_path, *command.split(), "--help", first=at_exit)
    loaded = set(done.output.splitlines()[-1].split())
    assert (done.status, "typer" in loaded) == (0, True), done.output
    assert loaded & HEAVY <= needs


@pytest.mark.slow
def test_every_listed_command_loads_and_has_its_help():
    commands = get_command(app).commands
    exports = commands.pop("export").commands
    for words, listed in (commands | {f"export {n}": each for n, each in exports.items()}).items():
        shown = cli(*words.split(), "--help")
        assert shown.exit_code == 0, words
        assert listed.help.splitlines()[0] in " ".join(shown.stdout.split())


def test_an_error_holds_nothing_that_a_terminal_would_act_on():
    refused = cli("grade", "leg_cup", "/no/\x1b]0;title\x07")
    assert refused.stderr.startswith("error: /no/\\x1b]0;title\\x07 is not a folder")


def test_a_bug_shows_its_traceback_and_is_no_failed_part(monkeypatch):
    monkeypatch.setattr("pytest_nurb.cli.list.all_tasks", lambda: 1 / 0)
    crashed = cli("list")
    assert (crashed.exit_code, "ZeroDivisionError" in crashed.stderr) == (2, True)


def test_list_names_every_task():
    assert [line.split()[0] for line in cli("list").stdout.splitlines()[2:]] == EVERY_TASK


def test_inspect_shows_the_instruction_the_weights_and_the_probes():
    instance = find_task("pole_rest").instance(5)
    shown = cli("inspect", "pole_rest", "--seed", 5).stdout
    assert instance.instruction in shown
    assert ["drop_in", "2", "support", "yes"] in [line.split() for line in shown.splitlines()]
    assert all(str(probe) in shown for probe in instance.probes)


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_doctor_names_a_harness_that_does_not_load_and_goes_on(tmp_path):
    package = {"METADATA": "Name: acme\nVersion: 1\n"}
    package["entry_points.txt"] = "[pytest_nurb.harnesses]\nacme = no_such_module:Acme\n"
    write_files(tmp_path / "acme-1.dist-info", package)
    # With no runtime to be had, it builds no part.
    bare = {"PATH": str(tmp_path), "PYTEST_NURB_CACHE": "/dev/null/cache"}
    said = in_a_new_process(tmp_path, "doctor", env=os.environ | bare).output
    assert "warn  acme         harness 'acme' of acme (no_such_module:Acme) cannot be" in said
    assert "No module named 'no_such_module'" in said
    assert "claude is not on PATH" in said


def test_a_task_that_breaks_on_one_seed_is_an_error_and_not_a_fail(tmp_path):
    (tmp_path / "task.py").write_text(
        "from dataclasses import replace\n"
        "from pytest_nurb.task.discovery import find_task\n"
        "task = replace(find_task('cable_clip'), adjust=lambda *_: 1 / 0)\n"
    )
    refused = cli("grade", tmp_path, tmp_path, "--seed", 14, "--json")
    assert (refused.exit_code, json.loads(refused.stdout)["status"]) == (2, "error")
    assert "has no seed 14: ZeroDivisionError" in refused.stderr
