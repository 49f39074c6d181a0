"""Revisions follow declared versions and data. tests/tasks holds the snapshots of verdicts."""

import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.runs import revisions
from pytest_nurb.runs.revisions import benchmark_revision, session_revision
from pytest_nurb.task.discovery import all_tasks, find_task
from tests.support import ROOT
from tests.support.snapshots import SNAPSHOTS, Snapshots

CLIP = find_task("cable_clip").instance(13)
BOTH = """
from pytest_nurb.harness import find_harness
from pytest_nurb.runs.revisions import benchmark_revision, session_revision
from pytest_nurb.task.discovery import find_task
for task in ("cable_clip", "repair_cable_clip"):
    instance = find_task(task).instance(3)
    print(session_revision(instance, find_harness("claude")()))
    print(benchmark_revision(instance, "claude"))
"""


@pytest.mark.parametrize("name", harness_names())
def test_a_launch_changes_only_with_its_adapters_version(snapshots, name):
    harness = find_harness(name)
    snapshots.check("launches", name, harness.adapter_version, harness.launch_data())


def test_the_revisions_that_the_wizard_reads_are_todays(pytestconfig):
    # No revision depends on the seed, or on more of an instance than its task.
    today = {
        name: {
            task.name: benchmark_revision(replace(CLIP, task=task), name) for task in all_tasks()
        }
        for name in harness_names()
    }
    file = SNAPSHOTS / "benchmark_revisions.json"
    if pytestconfig.getoption("update_snapshots"):
        file.write_text(json.dumps(today, indent=1) + "\n")
    assert json.loads(file.read_text()) == today, "Run with --update-snapshots"


def test_a_snapshot_never_records_a_change_that_has_no_new_version(tmp_path):
    checking, updating = (Snapshots(update, tmp_path, tmp_path) for update in (False, True))
    with pytest.raises(pytest.fail.Exception, match="--update-snapshots"):
        checking.check("scores", "clip", 1, 0.5)
    updating.check("scores", "clip", 1, 0.5)
    checking.check("scores", "clip", 1, 0.5)
    with pytest.raises(pytest.fail.Exception, match=r"its version \(1\) did not"):
        updating.check("scores", "clip", 1, 0.6)
    updating.check("scores", "clip", 2, 0.6)
    checking.check("scores", "clip", 2, 0.6)


@pytest.fixture
def copy(tmp_path):
    """A copy of the source, and what gives its two revisions for a task and for its repair."""
    for name in ("pytest_nurb", "tasks"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))

    def revisions_of_copy():
        command = [sys.executable, "-B", "-c", BOTH]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    return revisions_of_copy


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new, 1))


@pytest.mark.slow
def test_comments_a_selftest_case_and_a_release_change_no_revision(copy, tmp_path):
    before = copy()
    for file in [*tmp_path.rglob("*.py"), *tmp_path.rglob("requirements.lock")]:
        if file.name != "reference.py":  # a repair starts from that text
            file.write_text(f"{file.read_text()}# a comment\n")
    with (tmp_path / "tasks/cable_clip/cases.toml").open("a") as cases:
        cases.write('\n[aaa_new]\nkind = "thin_wall"\nshift = { WALL = -0.3 }\nfails = ["walls"]\n')
    (release := tmp_path / "pytest_nurb-99.0.dist-info").mkdir()
    (release / "METADATA").write_text("Metadata-Version: 2.1\nName: pytest-nurb\nVersion: 99.0\n")
    assert copy() == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "moves"),
    [
        ("pytest_nurb/harness/claude.py", '"--verbose"', '"--verbose", "--max-turns", "1"', "s.s."),
        ("pytest_nurb/task/prompt.py", "unattended", "urgent", "s.s."),
        ("pytest_nurb/task/prompt.py", "@AGENTS.md", "", "s.s."),
        ("pytest_nurb/runtime/requirements.lock", "\nnurb==0.", "\nnurb==9.", "sbsb"),
        ("pytest_nurb/grading/__init__.py", "VERSION = ", "VERSION = 100 + ", ".b.b"),
        ("tasks/cable_clip/task.py", "version=", "version=100 + ", ".b.b"),
        ("tasks/cable_clip/repair.py", "version=", "version=100 + ", "...b"),
    ],
)
def test_what_moves_which_revision(copy, tmp_path, file, old, new, moves):
    """`moves` has `s` for a session's revision and `b` for the benchmark's."""
    claude = find_harness("claude")()
    instances = (find_task(name).instance(3) for name in ("cable_clip", "repair_cable_clip"))
    before = [
        revision
        for each in instances
        for revision in (session_revision(each, claude), benchmark_revision(each, "claude"))
    ]
    edit(tmp_path / file, old, new)
    pairs = zip("sbsb", before, copy(), strict=True)
    assert "".join("." if was == now else which for which, was, now in pairs) == moves


@pytest.mark.parametrize(("manifold", "same"), [("4.0.99", True), ("4.1.0", False)])
def test_a_measuring_library_counts_but_for_its_patch_releases(monkeypatch, manifold, same):
    before, installed = benchmark_revision(CLIP), revisions.libraries()
    monkeypatch.setattr(revisions, "libraries", lambda: installed | {"manifold": manifold})
    monkeypatch.setattr(revisions, "grader_version", revisions.grader_version.__wrapped__)
    assert (benchmark_revision(CLIP) == before) == same


def test_a_users_task_is_known_by_its_version_or_else_by_its_code(tmp_path):
    def revision(version, code):
        # A folder's code is loaded once in a process, and so is digested once.
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        (folder / "task.py").write_text(code)
        task = replace(CLIP.task, folder=folder, version=version)
        return benchmark_revision(replace(CLIP, task=task))

    assert revision(1, "# one") == revision(1, "# two") != revision(2, "# two")
    assert revision(None, "# one") == revision(None, "# one") != revision(None, "# two")
    assert revision(1, "") != benchmark_revision(CLIP)
