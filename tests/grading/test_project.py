"""One project, however its files were given."""

import pytest

from pytest_nurb.files import walk, write_files
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.staleness import Inputs
from tests.support.variations import public

CLIP = public("cable_clip")


@pytest.fixture
def folder(tmp_path):
    write_files(root := tmp_path / "project", {"real.py": "x = 1", ".git/config": "s\n"})
    write_files(tmp_path, {"outside.txt": "private"})
    (root / "parts").mkdir()
    (root / "empty").mkdir()
    (root / CLIP.part_path).symlink_to(root / "real.py")
    (root / "out").symlink_to(tmp_path / "outside.txt")
    return root


def test_its_digest_is_the_one_that_format_1_stored(folder):
    assert Project.of_folder(folder).digest() == "5d3edaaacd87"


def test_a_copy_keeps_the_links_within_it_and_has_the_same_digest(folder, tmp_path):
    Project.of_folder(folder).write(copy := tmp_path / "copy")
    names = sorted(path.relative_to(copy).as_posix() for path in walk(copy))
    assert names == ["empty", "parts", CLIP.part_path, "real.py"]
    assert (copy / CLIP.part_path).resolve() == copy / "real.py"
    assert Project.of_folder(copy).digest() == Project.of_folder(folder).digest()


def test_texts_a_folder_named_files_and_a_part_alone_are_the_same_project(tmp_path):
    saved = {CLIP.part_path: "\ufeffx = 1\r\n", "measurements.toml": "# mine"}
    write_files(tmp_path, texts := CLIP.fixture | saved)
    whole = [
        Project.of_texts(CLIP, saved),
        Project.read(CLIP, tmp_path),
        Project.of_names(tmp_path, texts),
    ]
    alone = Project.read(CLIP, tmp_path / CLIP.part_path)
    assert len({each.digest() for each in whole}) == 1
    assert alone.digest() == Project.of_names(tmp_path, saved).digest()
    for each in (*whole, alone):
        assert each.own_texts(CLIP) == saved | {CLIP.part_path: "x = 1\n"}


@pytest.mark.parametrize("target", [".git/config", "../outside.txt"])
def test_no_link_brings_in_a_file_that_a_copy_would_leave_out(folder, target):
    (folder / "measurements.toml").symlink_to(target)
    assert Project.of_folder(folder).own_texts(CLIP) == {CLIP.part_path: "x = 1"}


def test_a_part_is_found_through_a_linked_folder(tmp_path):
    write_files(tmp_path, {"src/cable_clip.py": "x = 1", "src/measurements.toml": "# beside"})
    (tmp_path / "parts").symlink_to("src")
    assert Candidate(CLIP, tmp_path).measurements.text == "# beside"


def test_a_part_that_is_itself_past_the_limit_fails_the_gate(tmp_path, monkeypatch):
    monkeypatch.setattr("pytest_nurb.grading.project.MAX_BYTES", 4)
    write_files(tmp_path, CLIP.solution())
    with pytest.raises(Rejected, match=f"the project needs {CLIP.part_path}, and") as raised:
        Candidate(CLIP, tmp_path)
    assert raised.value.reason == "project_too_large"


def test_a_cached_grade_is_stale_after_any_change_of_files_revision_or_instance():
    one, other = (Project.of_texts(CLIP, {CLIP.part_path: text}) for text in "ab")
    keys = [
        Inputs.of(one, "1").key(CLIP),
        Inputs.of(other, "1").key(CLIP),
        Inputs.of(one, "2").key(CLIP),
        Inputs.of(one, "1").key(CLIP.task.instance(14)),
    ]
    assert len(set(keys)) == 4
