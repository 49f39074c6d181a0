"""A task with levels, from pytest to every command that reads its run."""

import gc
import json
import shutil
import weakref
from dataclasses import replace
from xml.etree import ElementTree as ET

import pytest

from pytest_nurb.files import write_files
from pytest_nurb.grading.staleness import Inputs
from pytest_nurb.runs.finding import run_folders
from pytest_nurb.runs.reader import read_run
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.submissions.gaps import gaps
from pytest_nurb.task.discovery import find_task
from tests.support.batches import borrowing, lines
from tests.support.levels import PEG_PLATE, PEGS
from tests.support.runs import agent, cli, run, writes

TASK = ["--task", PEG_PLATE]
TWO_HOLES = PEGS.instance(13, 2).solution()
OPTIONS = [*agent(writes(TWO_HOLES)), *TASK, "--levels", "2", "--level", "3", "--trials", "1"]


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    """An agent that makes level 2's part, at levels 2 and 3."""
    return run(tmp_path_factory.mktemp("levels"), *OPTIONS, "--junitxml=junit.xml")


@pytest.fixture
def stored(done, tmp_path, grader):
    (folder,) = (done.folder / "results").iterdir()
    with borrowing(grader):
        yield shutil.copytree(folder, tmp_path / "results" / folder.name)


@pytest.mark.slow
def test_each_level_has_its_own_id_folder_row_and_grade(done):
    assert [(row["level"], row["status"]) for row in done.rows] == [(2, "pass"), (3, "fail")]
    assert len({row["session_revision"] for row in done.rows}) == 2
    assert "level_3/seed_13/trial_1/project --seed 13 --level 3" in done.output
    cases = {case.get("name") for case in ET.parse(done.folder / "junit.xml").iter("testcase")}
    assert "test_trial[peg_plate-level3-seed13-trial1]::dimension" in cases


@pytest.mark.slow
def test_another_run_pays_only_for_the_levels_that_it_lacks(done):
    planned = run(done.folder, *OPTIONS, "--levels", "1", "--plan", "-v").output
    steps = [line.split() for line in planned.splitlines() if line.endswith("-trial1")]
    assert steps == [
        [step, f"peg_plate-level{level}-seed13-trial1"]
        for step, level in (("done", 2), ("done", 3), ("run", 1))
    ]


@pytest.mark.slow
def test_a_split_and_a_marker_choose_among_generated_and_plain_tasks(tmp_path):
    tasks = ["--task", "composite", "--task", "leg_cup", "-m", "flex"]
    options = [*tasks, "--levels", "1-2", "--split", "test", "--collect-only", "-q"]
    names = "composite-level1", "composite-level2", "leg_cup"
    listed = run(tmp_path, "--harness", "reference", *options)
    assert listed.ids == [f"nurb::test_trial[{name}-seed15-trial1]" for name in names]


@pytest.mark.slow
def test_a_run_is_merged_submitted_validated_and_regraded_by_level(stored, tmp_path):
    assert run_folders([tmp_path]) == [stored]
    assert cli("merge", stored, "--out", tmp_path / "merged").exit_code == 0
    merged = tmp_path / "merged" / stored.name
    assert cli("submit", merged, "--out", tmp_path / "submissions", *TASK).exit_code == 0
    checked = cli("validate", tmp_path / "submissions", "--any-harness", *TASK)
    assert "Valid: 1 submission, 2 rows" in checked.output
    assert "peg_plate level 1, pole_rest" in checked.output
    assert "2 regraded, 0 changed" in cli("regrade", merged, *TASK).output
    assert [row["level"] for row in lines(merged / "regraded.jsonl")] == [2, 3]


@pytest.mark.slow
def test_a_row_that_lost_its_level_is_graded_at_none(stored):
    row = lines(stored / "results.jsonl")[0]
    del row["level"]
    shutil.rmtree(stored / "peg_plate")
    (stored / "results.jsonl").write_text(json.dumps(row))
    assert "has levels 1 to 3, and no level is given" in cli("regrade", stored, *TASK).output


@pytest.mark.slow
def test_a_seed_that_only_one_level_has_is_a_gap(stored):
    with (stored / "results.jsonl").open("a") as file:
        print(json.dumps(lines(stored / "results.jsonl")[0] | {"seed": 4}), file=file)
    said = [str(each) for each in gaps(read_run(stored)) if "lacks" in str(each)]
    assert len(said) == 1
    assert "--task peg_plate --levels 3 --seeds 4 --trials 1" in said[0]


@pytest.mark.slow
def test_grade_goes_by_the_level_that_a_project_was_made_for(stored, tmp_path):
    def graded(project, *options):
        result = cli("grade", PEG_PLATE, project, "--json", *options)
        return [json.loads(result.stdout)[name] for name in ("level", "seed")], result.stderr

    assert graded(stored / "peg_plate/level_3/seed_13/trial_1/project") == ([3, 13], "")
    made = cli("new", PEG_PLATE, new := tmp_path / "new", "--level", 3, "--seed", 4)
    assert "It has 3 holes" in made.stdout
    assert graded(new) == ([3, 4], "")
    asked, warning = graded(new, "--level", 2)
    assert asked == [2, 4]
    assert "made for level 3 seed 4" in warning
    (new / ".pytest-nurb.json").write_text("{}")
    assert "is damaged" in cli("grade", PEG_PLATE, new).stderr
    (new / ".pytest-nurb.json").unlink()
    assert graded(new) == ([1, 13], "")


def batch(folder, *entries):
    write_files(folder / "part", TWO_HOLES)
    listed = [{"task_id": str(PEG_PLATE), "candidate": "part"} | each for each in entries]
    (folder / "manifest.json").write_text(json.dumps(listed))
    return cli("batch", folder / "manifest.json", "--out", folder / "out")


@pytest.mark.slow
def test_a_batch_grades_one_candidate_at_each_level(tmp_path, grader):
    with borrowing(grader):
        batch(tmp_path, {"level": 2}, {"level": "3.0"}, {"task_id": "leg_cup", "level": "easy"})
    scores = [json.loads(f.read_text()) for f in sorted(tmp_path.glob("out/jobs/*/SCORE.json"))]
    assert [(each.get("level"), each["status"], each["extra"]) for each in scores] == [
        *((None, "fail", {"level": "easy"}), (2, "pass", {}), (3, "fail", {}))
    ]
    levels = json.loads((tmp_path / "out/summary.json").read_text())["tasks"][str(PEG_PLATE)]
    assert {n: each["pass_rate"] for n, each in levels["levels"].items()} == {"2": 1, "3": 0}


@pytest.mark.parametrize(
    "entry", [{}, {"Level": 2}, *({"level": each} for each in (None, "", 0, 4, 1.5, "1-2", True))]
)
def test_a_batch_refuses_an_entry_with_no_usable_level(tmp_path, entry):
    refused = batch(tmp_path, entry)
    assert refused.exit_code == 2
    assert "level" in refused.stderr.partition("entry 1: ")[2]


def test_no_cache_takes_one_level_for_another_or_keeps_a_generated_task():
    assert len({Inputs("files", "revision").key(PEGS.instance(1, n)) for n in (1, 2, 3)}) == 3
    instance = replace(find_task("composite"), version=None).instance(1, 1)
    benchmark_revision(instance)
    task = weakref.ref(instance.task)
    del instance
    gc.collect()
    assert task() is None
