"""What a build does not use costs it nothing, and what it may import is stated."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.files import write_files
from pytest_nurb.grading.needed_files import fitting
from pytest_nurb.grading.project import Project
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task.prompt import IMPORTS, prompt
from tests.support.runs import CLIP as ONE_CLIP
from tests.support.runs import agent, cli, run, writes
from tests.support.variations import public, varied

CLIP = public("cable_clip")
HERE = "import pathlib, sys; here = pathlib.Path(__file__).parents[1]"


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


@pytest.mark.slow
def test_a_large_file_matters_only_if_the_build_needs_it(grader, tmp_path):
    sparse(tmp_path / "dump.bin", 300 * MB)
    write_files(tmp_path, varied(CLIP, "# dump.bin is named, and never opened"))
    assert grader.grade(CLIP, tmp_path).score == 1.0
    write_files(tmp_path, varied(CLIP, "open('dump.bin')"))
    failed = grader.grade(CLIP, tmp_path)
    assert failed.gate_reason == "project_too_large"
    assert "needs dump.bin" in failed.error
    write_files(tmp_path, varied(CLIP, "open('absent.bin')"))
    assert grader.grade(CLIP, tmp_path).gate_reason == "missing_file"


def test_named_files_are_kept_before_smaller_ones(tmp_path, monkeypatch):
    monkeypatch.setattr("pytest_nurb.grading.project.MAX_FILES", 12)
    monkeypatch.setattr("pytest_nurb.grading.project.MAX_BYTES", 1000)
    needed = {
        CLIP.part_path: "from shared.sizes import WALL",
        "measurements.toml": "",
        "shared/__init__.py": "",
        "shared/sizes.py": "open('zz/table.csv')",
        "zz/table.csv": "x" * 600,
    }
    junk = {f"{folder}/f{n}.log": "x" for folder in ("a", "parts", "zz") for n in range(20)}
    write_files(tmp_path / "big", needed | junk | {"old.stl": "x" * 500})
    project = Project.read(CLIP, tmp_path / "big")
    assert set(needed) <= set(project.files)
    project.write(tmp_path / "copy")
    copy = Project.of_folder(tmp_path / "copy")
    assert (copy.digest(), copy.left_out) == (project.digest(), ())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dictionaries(st.from_regex(r"\A([ab]/){0,3}[c-f]\.x\Z"), st.integers(0, 50)),
    st.sets(st.sampled_from("abcdef")),
    st.integers(0, 9),
)
def test_what_is_kept_fits_and_has_its_folders(sizes, words, most):
    kept = fitting(list(sizes), sizes, words, most, 60)
    assert len(kept) <= most
    assert sum(sizes.get(name, 0) for name in kept) <= 60
    assert {name.rpartition("/")[0] for name in kept} <= {"", *kept}
    assert kept == fitting(list(sizes)[::-1], sizes, words, most, 60)


@pytest.mark.slow
def test_an_installed_package_is_there_only_if_the_part_reaches_for_it(grader, tmp_path):
    packages = ".venv/lib/python3.13/site-packages"
    write_files(tmp_path, {".venv/pyvenv.cfg": "", f"{packages}/gears/__init__.py": ""})
    write_files(tmp_path, varied(CLIP, "import gears"))
    failed = grader.grade(CLIP, tmp_path)
    assert failed.gate_reason == "missing_module"
    assert IMPORTS in failed.error
    assert IMPORTS in prompt(CLIP)
    reaches = f"{HERE}; sys.path.append(str(here / {packages!r})); import gears, scipy, trimesh"
    write_files(tmp_path, varied(CLIP, reaches))
    assert grader.grade(CLIP, tmp_path).score == 1.0


@pytest.mark.thorough
def test_a_trial_a_regrade_and_a_batch_all_ignore_it_and_name_a_part_that_varies(tmp_path):
    varies = varied(CLIP, "body = Pos(__import__('random').random() * 99, 0, 0) * body")
    dump = "dd if=/dev/null of=dump.bin bs=1048576 seek=300"
    done = run(tmp_path, *agent(f"{writes(varies)} && {dump}"), *ONE_CLIP)
    assert [(row["score"], "unrepeatable" in row) for row in done.rows] == [(1.0, True)], (
        done.output
    )
    assert "builds differently each time" in done.output
    project = done.trial() / "project"
    assert (project / "dump.bin").exists()
    (listed := tmp_path / "list.json").write_text(
        json.dumps([{"task_id": "cable_clip", "candidate": str(project)}])
    )
    for command in (
        ["grade", "cable_clip", project],
        ["regrade", tmp_path / "results"],
        ["batch", listed, "--out", tmp_path / "scores"],
    ):
        said = cli(*command)
        assert said.exit_code == 0, said.output
        assert "builds differently each time" in said.output
    assert [row["score"] for row in done.lines("regraded.jsonl")] == [1.0]
    assert json.loads((tmp_path / "scores/summary.json").read_text())["mean_score"] == 1.0
