"""`pytest-nurb export dataset --prompts-only`"""

import pytest
import yaml

from pytest_nurb import instances
from pytest_nurb.export.dataset.prompts import PromptRow
from tests.support.batches import cli, contents, lines
from tests.support.levels import PEG_PLATE


def export(out, *arguments):
    return cli("export", "dataset", "--prompts-only", "--out", out, *arguments)


def header(out):
    return yaml.safe_load((out / "README.md").read_text(encoding="utf-8").split("---\n")[1])


def test_each_split_has_its_instances_prompts(tmp_path):
    tasks = ["--task", PEG_PLATE, "--task", "leg_cup"]
    done = export(tmp_path, *tasks, "--seeds", "4-6", "--levels", "2-3")
    assert "train.jsonl (6), test.jsonl (3)" in done.stdout
    for split in ("train", "test"):
        expected = instances([PEG_PLATE, "leg_cup"], seeds="4-6", levels="2-3", split=split)
        assert [
            (row["task"], row["seed"], row["level"], row["prompt"])
            for row in lines(tmp_path / f"{split}.jsonl")
        ] == [(each.task.name, each.seed, each.level or 0, each.messages) for each in expected]
    assert header(tmp_path)["license"] == "other"
    assert str(PEG_PLATE).encode() not in b"".join(contents(tmp_path).values())


def test_a_second_export_leaves_nothing_of_the_first(tmp_path):
    export(tmp_path, "--seeds", "4-5")
    assert export(tmp_path, "--seeds", "4-5", "--split", "test").exit_code == 0
    assert [path.name for path in tmp_path.glob("*.jsonl")] == ["test.jsonl"]
    assert header(tmp_path)["configs"][0]["data_files"] == [{"split": "test", "path": "test.jsonl"}]
    assert header(tmp_path)["license"] == "mit"


def test_an_export_that_fails_keeps_the_earlier_one(tmp_path, monkeypatch):
    export(tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(PromptRow, "of", lambda _: 1 / 0)
    assert export(tmp_path, "--seeds", 5).exit_code == 2
    assert contents(tmp_path) == before


def test_it_replaces_no_file_of_the_users_and_is_not_mixed_with_graded_parts(tmp_path):
    (tmp_path / "train.jsonl").write_text("mine")
    assert "not from an earlier export" in export(tmp_path).stderr
    export(tmp_path / "out")
    assert "another kind" in cli("export", "dataset", "--out", tmp_path / "out").stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("results", "takes no stored run"),
        ("--levels 2", "no chosen task has any"),
        ("--split test", "none of the seeds"),
        ("--split validation", "unknown split"),
    ],
)
def test_a_bad_choice_writes_nothing(tmp_path, arguments, said):
    refused = export(tmp_path / "out", *arguments.split())
    assert (refused.exit_code, said in refused.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
