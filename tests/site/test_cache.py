"""The site's cache of built parts, and its keys."""

import multiprocessing
import os
from dataclasses import replace
from pathlib import Path

import diskcache
import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.project import Project
from pytest_nurb.site import cache, meshes
from pytest_nurb.site.built_parts import BuiltPart, PartToDraw
from tests.support.batches import CLIP, GOOD_CLIP
from tests.support.made_up import row, run
from tests.support.sites import build


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_NURB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return tmp_path / "cache/site"


class Touches:
    def __init__(self, file):
        self.file = file

    def __reduce__(self):
        return Path.touch, (self.file,)


def test_a_pickle_or_a_damaged_entry_counts_as_absent(folder, tmp_path):
    with diskcache.Cache(folder) as entries:
        entries["pickled"], entries["torn"] = Touches(tmp_path / "ran"), b'{"solids": {'
        assert [cache.load(key, BuiltPart) for key in ("pickled", "torn")] == [None, None]
        assert not (tmp_path / "ran").exists()
        entries.get("pickled")
        assert (tmp_path / "ran").exists()


def test_a_damaged_database_is_named(folder):
    folder.mkdir(0o700, parents=True)
    (folder / diskcache.core.DBNAME).write_text("no database" * 100)
    with pytest.raises(BadInput, match=r"cache/site: .* safe to delete"):
        cache.load("any", BuiltPart)


def test_it_is_private_whatever_the_umask(folder):
    umask = os.umask(0)
    try:
        cache.save("any", BuiltPart())
    finally:
        os.umask(umask)
    assert folder.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("whose", ["the group's", "everyone's", "another user's", "a link"])
def test_a_folder_that_others_could_write_to_is_never_opened(whose, folder, monkeypatch):
    folder.mkdir(parents=True)
    folder.chmod({"the group's": 0o770, "everyone's": 0o707}.get(whose, 0o700))
    if whose == "another user's":
        monkeypatch.setattr(os, "geteuid", lambda: folder.stat().st_uid + 1)
    if whose == "a link":
        folder.symlink_to(folder.rename(folder.with_name("elsewhere")))
    with pytest.raises(BadInput, match="another user can write to it"):
        cache.load("any", BuiltPart)
    assert not list(folder.iterdir())


def rewrite(letter):
    for _ in range(20):
        cache.save("shared", BuiltPart(why_not_built=letter * 100_000))
        cache.save(letter, BuiltPart(why_not_built=letter))


@pytest.mark.slow
def test_several_processes_share_it():
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        pool.map(rewrite, "ab")
    a, b, shared = (cache.load(key, BuiltPart).why_not_built for key in ("a", "b", "shared"))
    assert (a, b) == ("a", "b")
    assert shared in (a * 100_000, b * 100_000)


@pytest.mark.slow
def test_a_site_with_no_geometry_needs_no_cache(folder, tmp_path):
    build(run(tmp_path / "runs/a", [row()]), "--no-geometry", out=tmp_path / "out")
    # The sanitizer's rules are compiled once a process, so an earlier test may have done it.
    assert {path.name for path in folder.parent.glob("*")} <= {"secret-rules"}


def test_a_key_follows_data_and_declared_versions(monkeypatch):
    def key(instance=CLIP, source=GOOD_CLIP, probes=()):
        return PartToDraw(instance, Project.of_texts(CLIP, {CLIP.part_path: source}), probes).key

    corrected = replace(CLIP.task, version=CLIP.task.version + 1)
    keys = [key(), key(source="other"), key(probes=None), key(probes=("a=1",))]
    keys += [key(CLIP.task.instance(14)), key(corrected.instance(13))]
    assert key() == keys[0]
    monkeypatch.setattr(meshes, "VERSION", meshes.VERSION + 1)
    assert len({*keys, key()}) == 7
