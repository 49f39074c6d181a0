"""`pytest-nurb export dataset`"""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from pytest_nurb.export.dataset.pairs import make_pairs
from pytest_nurb.export.dataset.privacy import Privacy
from pytest_nurb.export.dataset.records import make_record
from pytest_nurb.export.dataset.samples import Sample, reference
from pytest_nurb.files import digest
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.proof import Case, cases
from pytest_nurb.proof.selection import Job, Selection
from pytest_nurb.runtime.environment import cache_folder
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.prompt import prompt
from tests.support.batches import (
    BRICK,
    CLIP,
    CUP,
    GOOD_CLIP,
    borrowing,
    cli,
    lines,
    published_row,
    store,
    unbuilt,
)
from tests.support.levels import PEG_PLATE, PEGS
from tests.support.made_up import error, run
from tests.support.repairs import in_state
from tests.support.submissions import private_home  # noqa: F401

KEY = "sk-" + "made-up-" * 4
LOAD = """
import datasets, json, sys
by_card = [datasets.load_dataset(sys.argv[1], name) for name in ("records", "preference_pairs")]
by_file = datasets.load_dataset("json", data_files=sys.argv[1] + "/records.jsonl")
print(json.dumps([list(each["train"]) for each in (*by_card, by_file)]))
"""


def export(out, *arguments):
    return cli("export", "dataset", "--out", out, *arguments)


@pytest.fixture(scope="module")
def exported(grader, tmp_path_factory):
    root = tmp_path_factory.mktemp("export")
    folder, failed = root / "run", unbuilt("it failed")

    def clip(trial, source, **changes):
        return store(
            folder, published_row("cable_clip", trial, **changes), {CLIP.part_path: source}
        )

    (clip(1, GOOD_CLIP, session_id="a") / "instruction.txt").write_text(prompt(CLIP), "utf-8")
    clip(2, "raise ValueError('see /home/ada/notes')", **failed)
    clip(3, BRICK, harness="command", model="my-script")
    clip(4, GOOD_CLIP, harness="reference", model="default")
    clip(5, "flagged", flags=[{"kind": "answer_key_on_disk", "evidence": "cat task.py"}])
    clip(6, "errored", status="error", score=None)
    clip(7, f"raise ValueError('{KEY}')", **failed)
    (clip(8, "import helper", **failed) / "project/helper.py").write_text("raise KeyError")
    (root / "private.py").write_text("private")
    (linked := clip(9, "", session_id="b") / "project" / CLIP.part_path).unlink()
    linked.symlink_to(root / "private.py")
    store(folder, published_row("leg_cup", 1), {CUP.part_path: CUP.solution()[CUP.part_path]})

    # A few real cases stand for them all, with one whose label is wrong.
    few = Selection([CUP.task], [13], ["reference", "silent_guess", "invented_api", "nurbs"])
    jobs = few.choose(few.every(grader))
    jobs.append(Job(CLIP, Case("sound", "thin_wall", CLIP.solution(), must_fail=("printability",))))
    with borrowing(grader), pytest.MonkeyPatch.context() as patch:
        patch.setattr(Selection, "every", lambda *_: jobs)
        done = export(root / "out", folder, "--seeds", 14, "--license", "CC-BY-4.0")
    assert done.exit_code == 0, done.output
    return SimpleNamespace(
        out=root / "out",
        records=lines(root / "out/records.jsonl"),
        pairs=lines(root / "out/preference_pairs.jsonl"),
        card=(root / "out/README.md").read_text(encoding="utf-8"),
    )


@pytest.mark.slow
def test_only_a_models_part_is_presented_as_one(exported):
    found = [(r["origin"], r["model"], r["fault"], r["license"]) for r in exported.records]
    assert found == [
        ("model", "some-model", "none", "CC-BY-4.0"),
        ("model", "some-model", "unlabelled", "CC-BY-4.0"),
        ("command", "", "unlabelled", "CC-BY-4.0"),
        ("reference", "", "none", "CC-BY-4.0"),
        ("reference", "", "none", "MIT"),
        ("corruption", "", "invented_api", "MIT"),
        ("corruption", "", "silent_guess", "MIT"),
        ("reference", "", "none", "MIT"),
    ]


@pytest.mark.slow
def test_a_record_has_todays_verdicts_on_its_own_text(exported):
    good, _, brick, *_ = exported.records
    assert (good["instruction"], good["source"]) == (CLIP.instruction, GOOD_CLIP)
    assert (good["saw_instruction"], brick["saw_instruction"]) == (True, False)
    assert "box_x" in [each["name"] for each in brick["verdicts"] if not each["passed"]]


@pytest.mark.slow
def test_a_pair_prefers_a_pass_by_the_same_author_and_says_why(exported):
    model, _, invented, guess = exported.pairs
    assert (model["chosen"], model["chosen_origin"]) == (GOOD_CLIP, "model")
    assert (invented["prompt"], invented["chosen_origin"]) == (CUP.instruction, "reference")
    assert invented["reason"].startswith("gate/gate: ")
    assert guess["reason"].startswith("dimension/paperwork: expected provisional = true")
    assert "provisional" in guess["chosen"]
    assert "provisional" not in guess["rejected"]


@pytest.mark.slow
def test_no_home_or_secret_is_published(exported):
    text = "".join(file.read_text(encoding="utf-8") for file in exported.out.iterdir())
    assert "see ~/notes" in text
    assert not [each for each in ("/home/ada", KEY, str(exported.out.parent)) if each in text]


@pytest.mark.slow
def test_the_card_states_origin_licence_and_what_was_left_out(exported):
    assert "\nlicense: other\n" in exported.card
    assert "no person has checked" in exported.card
    whys = ("flagged", "an error", "a secret", "other files", "no part", "not stored", "its label")
    left_out = exported.card.partition("## Left out")[2].partition("##")[0]
    assert [why for why in whys if why not in left_out] == []


@pytest.mark.slow
def test_hugging_face_datasets_loads_both_files(exported, tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    command = [sys.executable, "-c", LOAD, exported.out]
    loaded = json.loads(subprocess.check_output(command, env=os.environ | offline))
    assert loaded == [exported.records, exported.pairs, exported.records]


@pytest.mark.slow
def test_a_scan_is_given_whole_once_and_is_no_part_of_an_answer(tmp_path, monkeypatch):
    cradle = find_task("scan_cradle").instance(13)
    [(name, scan)] = cradle.given.items()
    sound = Grade.gated("").model_copy(update={"status": "pass", "score": 1.0, "error": None})
    answers = {"good": scan, "bad": scan, "resampled": "v 1 2 3"}
    for trial, (source, text) in enumerate(answers.items(), 1):
        row = published_row("scan_cradle", trial, session_id=source)
        store(tmp_path / "run", row, cradle.fixture | {cradle.part_path: source, name: text})

    def grade(_worker, _instance, project):
        return sound if project.files[cradle.part_path] == b"good" else Grade.gated("no")

    monkeypatch.setattr(Worker, "grade", grade)
    done = export(tmp_path / "out", tmp_path / "run", "--no-corruptions")
    assert done.exit_code == 0, done.output
    records = lines(tmp_path / "out/records.jsonl")
    assert [each["given"] == f"{name}:\n{scan.strip()}" for each in records] == [True] * 3
    assert [each["graded_files"] for each in records] == ["", "", f"{name}:\nv 1 2 3"]
    pair = lines(tmp_path / "out/preference_pairs.jsonl")[0]
    assert (pair["chosen"], pair["rejected"]) == ("good", "bad")
    assert f"{name}:\n{scan[:100]}" in pair["prompt"]
    assert len(pair["prompt"]) < len(cradle.instruction) + 1000


@pytest.mark.slow
def test_a_preference_pair_shows_the_starting_project_and_both_cards(grader):
    instance, records = in_state("repair_pole_rest", "doc"), []
    for case in (each for each in cases(instance) if each.name in ("reference", "untouched")):
        grade = grader.grade(instance, Project.of_texts(instance, case.files))
        records.append(make_record(Sample(instance, case.files, case), grade, "MIT", Privacy()))
    [pair] = make_pairs(records)
    assert instance.fixture["parts/pole_rest.md"].strip() in pair.prompt
    assert instance.fixture[instance.part_path].strip() in pair.prompt
    assert instance.measurements.text.strip() in pair.prompt
    assert records[0].state == "doc"
    assert records[0].source == records[1].source
    assert pair.chosen != pair.rejected


@pytest.mark.slow
def test_parts_are_graded_and_paired_at_their_own_level(grader, tmp_path, monkeypatch):
    first, second = PEGS.instance(14, 1), PEGS.instance(14, 2)
    one_hole = {n: text.replace("HOLES = 2", "HOLES = 1") for n, text in second.solution().items()}
    wrong = Case("one_hole", "missing_feature", one_hole, must_fail=("dimension.holes", "flex"))
    jobs = [Job(each, reference(each).source) for each in (first, second)] + [Job(second, wrong)]
    monkeypatch.setattr(Selection, "every", lambda *_: jobs)
    with borrowing(grader):
        done = export(tmp_path, "--task", PEG_PLATE, "--seeds", 14, "--levels", "1-2")
    assert done.exit_code == 0, done.output
    records = [(each["level"], each["status"]) for each in lines(tmp_path / "records.jsonl")]
    assert records == [(1, "pass"), (2, "pass"), (2, "fail")], done.output
    (pair,) = lines(tmp_path / "preference_pairs.jsonl")
    assert (pair["level"], pair["chosen"]) == (2, second.solution()[second.part_path])


@pytest.mark.slow
def test_a_split_leaves_out_stored_parts_of_the_other(grader, tmp_path):
    for seed in (14, 15):
        row = published_row("cable_clip", 1, seed=seed, session_id=str(seed))
        store(tmp_path / "run", row, {CLIP.part_path: BRICK})
    with borrowing(grader):
        done = export(tmp_path / "out", tmp_path / "run", "--no-corruptions", "--split", "train")
    assert [each["seed"] for each in lines(tmp_path / "out/records.jsonl")] == [14]
    assert "in the other split" in done.stdout


@pytest.mark.slow
def test_a_stopped_export_resumes(grader, tmp_path):
    for trial, source in enumerate(("kept", "import gone"), 1):
        row = published_row("cable_clip", trial, harness=None)
        store(tmp_path / "run", row, {CLIP.part_path: source})
    passed = Grade.gated("").model_dump() | {"status": "pass", "built": True, "score": 1.0}
    # The second key is of another revision, and so of no use.
    grades = {Sample(CLIP, {CLIP.part_path: "kept"}, None).inputs: passed, "bbb28b0aeccc": passed}
    journal = cache_folder() / f"export-{digest(str(tmp_path.resolve() / 'out'))}.jsonl"
    journal.write_text("\n".join(json.dumps({"inputs": k, "grade": g}) for k, g in grades.items()))
    with borrowing(grader) as borrowed:
        done = export(tmp_path / "out", tmp_path / "run", "--no-corruptions")
    assert (done.exit_code, borrowed.graded, journal.exists()) == (0, 1, False)
    [record] = lines(tmp_path / "out/records.jsonl")
    assert (record["source"], record["origin"]) == ("kept", "unknown")
    assert "trial 2: it needs other files" in done.stdout


def test_a_trial_with_only_errors_is_counted_once(tmp_path):
    folder = run(tmp_path / "run", errors=[error(), error(session_id="again")])
    said = export(tmp_path / "out", folder, "--no-corruptions").stderr
    assert "1 left out, such as run/cable_clip-seed13-trial1: its trial ended in an error" in said


def test_secrets_are_known_by_their_form_or_from_the_environment(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "plain-looking")
    privacy = Privacy()
    secrets = ["# plain-looking", 'password = "correct-horse"', "https://ada:pw@host.invalid/"]
    assert all(map(privacy.holds_secret, secrets))
    assert not privacy.holds_secret(GOOD_CLIP + "token = Cylinder(10, 2)")
    homes = r"/Users/ada/a /root/b C:\Users\ada\c tip/root"
    assert privacy.without_homes(homes) == r"~/a ~/b ~\c tip/root"
    assert privacy.without_homes("a = b /root  # /root/c", "a.py") == "a = b /root  # ~/c"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--no-corruptions"], "give the path of a stored run"),
        (["absent"], "absent does not exist"),
        (["--license", "a: b"], "takes an identifier"),
        (["--seeds", "1-9000"], "more than the limit"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, arguments, message):
    done = export(tmp_path / "out", *arguments)
    assert (done.exit_code, message in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_another_readme_is_not_written_over(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert "not from an earlier export" in export(tmp_path).stderr
    assert (tmp_path / "README.md").read_text() == "mine"


@pytest.mark.thorough
def test_every_corruption_of_a_task_becomes_a_pair(tmp_path):
    assert export(tmp_path, "--task", "cable_clip", "--seeds", 5, "--workers", 2).exit_code == 0
    records, pairs = lines(tmp_path / "records.jsonl"), lines(tmp_path / "preference_pairs.jsonl")
    faults = {each["fault"] for each in records if each["origin"] == "corruption"}
    assert len(faults) >= 8
    assert {each["fault"] for each in pairs} == faults
    assert "\nlicense: mit\n" in (tmp_path / "README.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_pair_of_several_parts_holds_answers_that_can_be_graded(grader):
    instance = find_task("gear_train").instance(21, 1)
    good = instance.solution()
    broken = good | {"parts/gear.py": good["parts/gear.py"] + "\n1 / 0\n"}
    samples = reference(instance), Sample(instance, broken, Case("x", "x", broken, ("gate",)))
    records = [
        make_record(each, grader.grade(instance, files=each.files), "MIT", Privacy())
        for each in samples
    ]
    (pair,) = make_pairs(records)
    assert grader.grade(instance, completion=pair.chosen).score == 1
    assert "ZeroDivisionError" in grader.grade(instance, completion=pair.rejected).error
