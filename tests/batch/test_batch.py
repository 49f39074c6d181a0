"""`pytest-nurb batch`"""

import csv
import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from filelock import FileLock

from pytest_nurb.batch import manifest as manifests
from pytest_nurb.files import write_files
from pytest_nurb.runs import revisions as identity
from pytest_nurb.task import discovery
from tests.support.batches import (
    BRICK,
    BROKEN,
    CLIP,
    CUP,
    GOOD_CLIP,
    borrowing,
    cli,
    contents,
    task_with_a_faulty_check,
)

AWKWARD = '=1+1,"two"\nlines Ø'


def batch(folder, *options):
    return cli("batch", folder / "candidates.json", "--out", folder / "out", *options)


def manifest(folder, *entries):
    entries = [{"task_id": "cable_clip"} | each for each in entries]
    (folder / "candidates.json").write_text(json.dumps(entries))


def table(folder):
    with (folder / "out/scores.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def finished(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch")
    write_files(folder / "good", {"clip.py": GOOD_CLIP})
    (folder / "good/parts").mkdir()
    (folder / "good" / CLIP.part_path).symlink_to(folder / "good/clip.py")
    (folder / "brick.py").write_text(BRICK)
    (folder / "@broken.py").write_text(BROKEN, encoding="utf-8")
    task_with_a_faulty_check(folder / "faulty")
    manifest(
        folder,
        {"candidate": "good", "model": "mine"},
        {"candidate": str(folder / "brick.py"), "run": 2, "seed": 14},
        {"candidate": "@broken.py", "run": AWKWARD},
        {"candidate": "brick.py", "task_id": "faulty"},
    )
    with borrowing(grader):
        return SimpleNamespace(folder=folder, done=batch(folder, "--workers", 2))


@pytest.fixture
def again(finished, grader, tmp_path):
    """A copy of the finished batch, less its error, to run a second time."""
    folder = shutil.copytree(finished.folder, tmp_path / "moved")
    (folder / "good" / CLIP.part_path).unlink()
    (folder / "good" / CLIP.part_path).symlink_to("../clip.py")
    manifest(folder, *reversed(json.loads((folder / "candidates.json").read_text())[:3]))
    with borrowing(grader) as borrowed:
        yield folder, borrowed


@pytest.mark.slow
def test_each_candidate_passes_fails_or_is_an_error(finished):
    good, brick, broken, error = table(finished.folder)
    assert (good["status"], good["score"], good["seed"], good["run"]) == ("pass", "1.0", "13", "1")
    assert (brick["status"], brick["built"], brick["seed"]) == ("fail", "True", "14")
    assert "box_x" in brick["failed_checks"].split("; ")
    assert (broken["status"], broken["score"]) == ("fail", "0.0")
    assert (error["status"], error["score"]) == ("error", "")
    assert finished.done.exit_code == 2
    assert "[4/4]" in finished.done.stderr


@pytest.mark.slow
def test_an_error_is_in_no_mean(finished):
    summary = json.loads((finished.folder / "out/summary.json").read_text())
    assert summary["counts"] == {"pass": 1, "fail": 2, "error": 1}
    brick = float(table(finished.folder)[1]["score"])
    assert summary["mean_score"] == pytest.approx((1 + brick) / 3, abs=1e-4)
    assert (summary["pending"], summary["tasks"]["faulty"]["mean_score"]) == (0, None)


@pytest.mark.slow
def test_each_job_keeps_its_candidate_its_score_and_its_log(finished):
    good, brick, _, error = (
        finished.folder / "out/jobs" / r["job"] for r in table(finished.folder)
    )
    part = good / "candidate" / CLIP.part_path
    assert (part.resolve(), part.read_text()) == (good / "candidate/clip.py", GOOD_CLIP)
    assert json.loads((good / "SCORE.json").read_text())["extra"] == {"model": "mine"}
    assert "box_x: expected" in (brick / "grade.log").read_text()
    assert "RuntimeError: a bug" in (error / "grade.log").read_text()


@pytest.mark.slow
def test_text_stays_text_in_the_csv(finished):
    broken = table(finished.folder)[2]
    assert (broken["run"], broken["candidate"]) == (f"'{AWKWARD}", "'@broken.py")
    assert '=SUM(A1), "quoted", Ø' in broken["error"]


@pytest.mark.slow
def test_it_resumes_and_grades_only_what_changed(again):
    folder, borrowed = again
    assert (batch(folder).exit_code, borrowed.graded) == (0, 0)
    (folder / "good/clip.py").write_text("raise KeyError('edited')")
    (folder / "out/jobs" / table(folder)[0]["job"] / "SCORE.json").write_text('{"status": "pa')
    assert (batch(folder).exit_code, borrowed.graded) == (0, 2)
    assert "edited" in table(folder)[2]["error"]


@pytest.mark.slow
def test_an_error_is_tried_again_and_a_new_grader_regrades_all(finished, monkeypatch):
    before = contents(finished.folder)
    assert "1 to grade, 3 graded earlier" in batch(finished.folder, "--dry-run").stdout
    monkeypatch.setattr(identity, "grader_version", lambda: "corrected")
    assert "4 to grade" in batch(finished.folder, "--dry-run").stdout
    assert contents(finished.folder) == before


@pytest.mark.slow
def test_a_part_given_alone_brings_its_measurements(grader, tmp_path):
    write_files(tmp_path, CUP.solution() | {CUP.part_path: "import nurb\nnurb.measured('absent')"})
    manifest(tmp_path, {"task_id": "leg_cup", "candidate": CUP.part_path})
    with borrowing(grader):
        batch(tmp_path)
    assert "have: leg_depth, leg_width, lift" in table(tmp_path)[0]["error"]


@pytest.mark.slow
def test_a_candidate_that_holds_the_output_is_copied_without_it(grader, tmp_path):
    manifest(tmp_path, {"candidate": "."})
    with borrowing(grader) as borrowed:
        assert [batch(tmp_path).exit_code, batch(tmp_path).exit_code, borrowed.graded] == [0, 0, 1]
    assert [path.name for path in tmp_path.glob("out/jobs/*/candidate/*")] == ["candidates.json"]


def test_every_bad_entry_is_named_before_anything_is_written(tmp_path):
    (tmp_path / "part.py").write_text(BRICK)
    (tmp_path / "part.step").touch()
    with (tmp_path / "huge.py").open("wb") as file:
        file.truncate(300 << 20)
    bad = {
        "does not exist": {"candidate": "absent"},
        "unknown task 'clip'": {"task_id": "clip"},
        "candidate: Field required": {"candidate": None},
        "seed: it must be one whole number": {"seed": True},
        "run: it must be": {"run": [1]},
        "Did you mean 'seed'": {"Seed": 14},
        "neither a project folder": {"candidate": "part.step"},
        "limit of 256 MB": {"candidate": "huge.py"},
        "a NaN": {"cost": float("nan")},
        "repeats entry 1": {"run": 1},
    }
    manifest(tmp_path, *({"candidate": "part.py"} | each for each in [{}, *bad.values()]))
    done = batch(tmp_path)
    said = done.stderr.splitlines()[1:]
    for number, (message, line) in enumerate(zip(bad, said, strict=True), 2):
        assert line.startswith(f"  entry {number}: ")
        assert message in line
    assert (done.exit_code, (tmp_path / "out").exists()) == (2, False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "not valid JSON"),
        (b"[]", "one or more entries"),
        (b'{"task_id": "cable_clip"}', "must hold a list"),
        (b'["part.py"]', "entry 1: it must be an object"),
        (b'[{"seed": 1, "seed": 2}]', "seed is given twice"),
        ("[]".encode("utf-16"), "Save it as UTF-8"),
        (b"[1, 2, 3]", "limit of 2 entries"),
    ],
)
def test_a_bad_manifest_is_refused(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(manifests, "MAX_ENTRIES", 2)
    (tmp_path / "candidates.json").write_bytes(text)
    done = batch(tmp_path)
    assert (done.exit_code, message in done.stderr) == (2, True), done.stderr


def test_a_manifest_from_windows_is_read(tmp_path):
    text = '\r\n[{"task_id": "cable_clip",\r\n"candidate": ".", "seed": "14", "run": 1.0}]\r\n'
    (tmp_path / "candidates.json").write_bytes(text.encode("utf-8-sig"))
    assert "cable_clip-seed14-run1-" in batch(tmp_path, "--dry-run").stdout
    assert not (tmp_path / "out").exists()


def test_a_task_that_does_not_load_stops_no_batch_of_another(tmp_path, monkeypatch):
    loaders = discovery._named() | {"broken": lambda: discovery._load("absent", "broken", None)}
    monkeypatch.setattr(discovery, "_named", lambda: loaders)
    manifest(tmp_path, {"candidate": "."})
    assert batch(tmp_path, "--dry-run").exit_code == 0
    manifest(tmp_path, {"candidate": ".", "task_id": "broken"})
    assert "cannot load task broken" in batch(tmp_path, "--dry-run").stderr


def test_it_writes_over_no_other_table_and_beside_no_other_batch(tmp_path):
    manifest(tmp_path, {"candidate": "."})
    with FileLock(tmp_path / "out/.batch.lock"):
        assert "another batch" in batch(tmp_path).stderr
    (tmp_path / "out/scores.csv").write_text("mine")
    assert "is not from an earlier batch" in batch(tmp_path).stderr
    assert (tmp_path / "out/scores.csv").read_text() == "mine"


@pytest.mark.thorough
def test_a_killed_batch_keeps_what_it_finished(tmp_path):
    (tmp_path / "clip.py").write_text(GOOD_CLIP)
    manifest(tmp_path, *({"candidate": "clip.py", "run": run} for run in range(8)))
    program = [sys.executable, "-c", "from pytest_nurb.cli import app; app()"]
    command = [*program, "batch", "candidates.json", "--out", "out", "--workers", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("[2/8]"))
        process.kill()
    kept = {path: path.read_bytes() for path in tmp_path.glob("out/jobs/*/SCORE.json")}
    subprocess.run(command, cwd=tmp_path, check=True)
    assert len(kept) >= 2
    assert all(path.read_bytes() == score for path, score in kept.items())
    assert [row["status"] for row in table(tmp_path)] == ["pass"] * 8


@pytest.mark.slow
def test_replies_are_graded_and_may_repeat(grader, tmp_path):
    good = {"completion": f"Here it is:\n```python\n{GOOD_CLIP}```", "candidate_id": 7}
    others = [[{"role": "assistant", "content": "No. \ud800"}], None]
    (tmp_path / "broken.py").write_text(BROKEN)
    beside = good | {"candidate": "broken.py"}
    manifest(tmp_path, good, good, *({"completion": each} for each in others), beside)
    with borrowing(grader):
        assert batch(tmp_path).exit_code == 0
        assert "0 to grade" in batch(tmp_path).stdout
    rows = table(tmp_path)
    assert [float(each["reward"]) for each in rows] == [1, 1, 0, 0, 0]
    assert [each["run"] for each in rows] == ["1", "2", "1", "1", "1"]
    job = tmp_path / "out/jobs" / rows[0]["job"]
    assert (job / "candidate" / CLIP.part_path).read_text() == GOOD_CLIP
    assert json.loads((job / "SCORE.json").read_text())["extra"] == {"candidate_id": 7}
