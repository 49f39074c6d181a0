"""Installed away from the checkout, and extended with the task that the docs teach."""

import os
import re
import shutil
import site
import subprocess
import sys

import pytest
from uv import find_uv_bin

from pytest_nurb.harness import find_harness
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runtime.environment import LOCK
from tests.support import ROOT
from tests.support.runs import CLIP, run
from tests.support.variations import EVERY_TASK, public

SOURCES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "pytest_nurb", "tasks")


def call(*command, cwd=None):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


@pytest.fixture
def source(tmp_path):
    (copy := tmp_path / "source").mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    return copy


def install(folder, requirement):
    """A new environment that borrows this one's dependencies, which are slow to install."""
    call(sys.executable, "-m", "venv", "--without-pip", folder / "env")
    python = folder / "env/bin/python"
    call(find_uv_bin(), "pip", "install", "--no-deps", "--python", python, requirement)
    packages = next(folder.glob("env/lib/*/site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    (folder / "env/bin/uv").symlink_to(find_uv_bin())
    return [python, "-m", "pytest"]


def assert_runs_in_an_empty_folder(tmp_path, program):
    shutil.rmtree(tmp_path / "source")
    (empty := tmp_path / "empty").mkdir()
    where = run(empty, "import pytest_nurb as p; print(p.__file__)", program=[program[0], "-c"])
    assert where.output.startswith(str(tmp_path / "env"))
    listed = run(empty, "list", program=[tmp_path / "env/bin/pytest-nurb"])
    assert all(task in listed.output for task in EVERY_TASK)
    done = run(empty, "--harness", "reference", *CLIP, "-v", program=program)
    assert done.status == 0, done.output
    assert done.ids[0].startswith("nurb::test_trial[cable_clip-seed13-trial1]")
    assert done.rows[0]["status"] == "pass"
    here = benchmark_revision(public("cable_clip"), find_harness("reference"))
    assert done.rows[0]["benchmark_revision"] == here


@pytest.mark.slow
def test_a_wheel_built_from_a_crlf_checkout_runs_with_the_same_revision(tmp_path, source):
    for file in [*source.rglob("*.py"), *source.rglob("*.lock")]:
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    # None of these can change this task's score.
    for other in ("tasks/leg_cup/task.py", "pytest_nurb/harness/claude.py", "README.md"):
        with (source / other).open("a") as file:
            file.write("# edited\n")
    call(find_uv_bin(), "build", "--out-dir", tmp_path / "dist", source)
    program = install(tmp_path, next(tmp_path.glob("dist/*.whl")))
    assert_runs_in_an_empty_folder(tmp_path, program)


@pytest.mark.thorough
def test_a_git_url_installs_and_runs(tmp_path, source):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Import"]):
        call(*git, *step, cwd=source)
    assert_runs_in_an_empty_folder(tmp_path, install(tmp_path, f"git+{source.as_uri()}"))


def test_the_lock_pins_every_package_by_hash_and_names_no_host():
    lock = LOCK.read_text()
    assert "://" not in lock
    assert all("==" in each and "--hash" in each for each in re.split(r"\n(?=\w)", lock))


@pytest.fixture
def spacer(tmp_path):
    page = (ROOT / "docs/writing-a-task.md").read_text(encoding="utf-8")
    (folder := tmp_path / "spacer").mkdir()
    task, reference, *_ = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (folder / "task.py").write_text(task, encoding="utf-8")
    (folder / "reference.py").write_text(reference, encoding="utf-8")
    return folder


@pytest.mark.slow
def test_the_task_in_the_docs_runs_from_its_path(tmp_path, spacer):
    done = run(tmp_path, "--harness", "reference", "--task", "spacer", "--seeds=13,4", "--trials=1")
    assert [(row["task"], row["score"]) for row in done.rows] == [("spacer", 1.0)] * 2, done.output


@pytest.mark.thorough
def test_an_entry_point_adds_a_task_outside_the_core_suite(tmp_path, spacer):
    (packages := tmp_path / "packages").mkdir()
    spacer.rename(packages / "my_tasks")
    (metadata := packages / "my_tasks-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: my-tasks\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[pytest_nurb.tasks]\nspacer = my_tasks.task:task\n")
    env = os.environ | {"PYTHONPATH": str(packages)}
    options = ["--harness", "reference", "--trials=1"]
    assert len(run(tmp_path, *options, "--co", "-q", env=env).ids) == 6
    assert len(run(tmp_path, *options, "--co", "-q", "--suite=all", env=env).ids) == 17
    done = run(tmp_path, *options, "--task", "spacer", env=env)
    assert [row["score"] for row in done.rows] == [1.0], done.output
