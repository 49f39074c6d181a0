"""Stored sessions resume and pool only while each seed's project stays byte for byte."""

import re
import shutil
from dataclasses import replace

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest
from pytest_nurb.proof.derived import Reference
from pytest_nurb.task.discovery import find_task
from tests.support.variations import TASKS

# Of the instances of seeds 1 to 24, and of every fault that seed 13 could have been given.
SNAPSHOT = {
    "bit_block": ("64c56da4ffd0", "7644cba5ca4d"),
    "bundle_holder": ("f63582994a63", "0b24b1592d62"),
    "cable_clip": ("3be329856693", "52786c61181e"),
    "leg_cup": ("e939e23fd1d9", "e0998ea78119"),
    "pole_rest": ("36b75fec66a2", "ddceb9eb1e8e"),
    "valve_knob": ("925fc951fbbc", "5f4e56eecf53"),
}


def texts(task, seeds):
    for each in map(task.instance, seeds):
        yield from (each.instruction, each.state, str(each.fixture), str(each.solution()))


@pytest.fixture
def copied(tmp_path):
    task = find_task("repair_cable_clip")
    return replace(task, folder=shutil.copytree(task.folder, tmp_path / "cable_clip"))


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.slow
def test_instances_never_change(name):
    task = find_task(f"repair_{name}")
    faults = task.instance(13).faults
    projects = [faults.files(each, None) for each in faults.of_script]
    projects += [faults.files(None, each) for each in faults.of_card]
    found = digest(*texts(task, range(1, 25))), digest(*sorted(map(str, projects)))
    assert found == SNAPSHOT[name]


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: f'{text}\n[a]\nkind = "b"\nshift = {{ BASE = 1 }}\nfails = ["floor"]\n',
        lambda text: text.replace("[thin_walls]", "[a_wall_is_thin]"),
        lambda text: "",
    ],
    ids=["added", "renamed", "removed"],
)
def test_a_declared_selftest_case_changes_no_instance(copied, edit):
    before, cases = list(texts(copied, range(1, 13))), copied.folder / "cases.toml"
    edited = edit(cases.read_text())
    assert edited != cases.read_text()
    cases.write_text(edited)
    assert list(texts(copied, range(1, 13))) == before


def test_a_derived_selftest_case_changes_no_instance(copied, monkeypatch):
    before = list(texts(copied, range(1, 13)))
    monkeypatch.setattr(Reference, "dimension_off", Reference.hidden_void)
    assert list(texts(copied, range(1, 13))) == before


def test_the_order_of_the_faults_changes_no_instance(copied):
    before, faults = list(texts(copied, range(1, 13))), copied.folder / "faults.toml"
    head, *tables = re.split(r"\n(?=\[)", faults.read_text())
    faults.write_text("\n".join([head, *reversed(tables)]), "utf-8-sig", newline="\r\n")
    assert list(texts(copied, range(1, 13))) == before


@pytest.mark.parametrize(
    ("text", "said"),
    [("[a", "Expected ']'"), ('common = ["a"]', "'a' is not among"), ("[a]\nof = 1", "kind")],
)
def test_a_bad_faults_file_is_named_with_the_cause(copied, text, said):
    (copied.folder / "faults.toml").write_text(text)
    with pytest.raises(BadInput, match=rf"(?s)faults\.toml.*{said}"):
        str(copied.instance(1).faults)


@pytest.mark.parametrize("name", TASKS)
def test_a_repair_task_declares_its_version_and_its_base(name):
    task = find_task(f"repair_{name}")
    assert task.version
    assert (task.base.name, task.base.version) == (name, find_task(name).version)
