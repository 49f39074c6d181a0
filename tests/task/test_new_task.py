"""`pytest-nurb new-task`, as a new user would try it."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pytest_nurb.cli import app
from pytest_nurb.files import write_files
from pytest_nurb.task.discovery import find_task
from tests.support import ROOT


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new_task(*arguments):
    return CliRunner().invoke(app, ["new-task", *arguments], catch_exceptions=False)


def follow(printed, start):
    (line,) = (each for each in printed.splitlines() if each.strip().startswith(start))
    program, *arguments = shlex.split(line)
    command = [Path(sys.executable).with_name(program), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Warning" not in done.stdout + done.stderr
    return done.stdout


def test_the_docs_show_what_it_writes():
    assert new_task("spacer").exit_code == 0
    written = {file.name: file.read_text(encoding="utf-8") for file in Path("spacer").iterdir()}
    assert set(written) == {"task.py", "reference.py", "cases.toml"}
    page = (ROOT / "docs/writing-a-task.md").read_text(encoding="utf-8")
    shown = re.findall(r"(?s)```python\n(.*?)```", page)
    assert shown[:2] == [written["task.py"], written["reference.py"]]


@pytest.mark.slow
def test_the_printed_commands_run_and_the_reference_passes():
    printed = new_task("wall_hook", "my tasks/hook").stdout
    assert "parts/wall_hook.py" in follow(printed, "pytest-nurb inspect")
    follow(printed, "pytest ")
    (rows,) = Path("results").glob("*/results.jsonl")
    assert [json.loads(line)["score"] for line in rows.read_text().splitlines()] == [1.0] * 5


@pytest.mark.thorough
def test_it_passes_the_selftest():
    printed = new_task("wall_hook").stdout
    assert follow(printed, "pytest-nurb selftest").endswith("6 of 6 checks tripped\n")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        *(
            (name, "cannot name a task")
            for name in ("Hook", "a-b", "3d", "", "../a", "class", "a\n")
        ),
        *((name, "already a task called") for name in ("cable_clip", "repair_leg_cup")),
    ],
)
def test_a_bad_name_is_refused(name, said):
    done = new_task(name)
    assert (done.exit_code, list(Path().iterdir())) == (2, [])
    assert said in done.stderr


@pytest.mark.parametrize("existing", ["hook", "hook/task.py"])
def test_nothing_is_overwritten(existing):
    (file := Path(existing)).parent.mkdir(exist_ok=True)
    file.write_text("mine")
    done = new_task("hook")
    assert (done.exit_code, file.read_text()) == (2, "mine")
    assert "hook already exists" in done.stderr


def test_an_empty_folder_will_do():
    assert new_task("hook", ".").exit_code == 0
    assert Path("task.py").is_file()


@pytest.mark.slow
def test_the_docs_tasks_with_levels_pass_with_their_references(grade):
    page = (ROOT / "docs/writing-a-task.md").read_text(encoding="utf-8")
    spacer, reference, levels, strip = re.findall(r"(?s)```python\n(.*?)```", page)
    write_files(Path("spacer"), {"task.py": spacer + levels, "reference.py": reference})
    write_files(Path("strip"), {"task.py": strip})
    for name in ("spacer", "strip"):
        instance = find_task(str(Path(name).resolve())).instance(4, 3)
        assert grade(instance, instance.solution()).score == 1
    assert [each.name for each in instance.task.checks] == ["long", "hole_1", "hole_2", "hole_3"]
