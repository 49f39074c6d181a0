"""`pytest-nurb submit`: what is copied, what is refused, and that the score survives."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_nurb.runs.shards import Shard, note_shard
from pytest_nurb.submissions import submission
from pytest_nurb.submissions.project_files import submitted_files
from pytest_nurb.submissions.validation import validate
from tests.support.batches import CLIP, CUP, GOOD_CLIP, borrowing, contents, lines
from tests.support.clis import CLIS, DONE, User, needs_clis
from tests.support.runs import writes
from tests.support.stand_in import ANSWERS, StandIn, fails, finishes
from tests.support.submissions import MadeRun, cli, noise, private_home, rewrite, write  # noqa: F401

FIRST, SECOND = "cable_clip/seed_13/trial_1", "cable_clip/seed_13/trial_2"

HALF_MERGED = json.dumps(
    {"selections": [{"index": 1, "count": 2, "indexes": [1], "trials": [["cable_clip", 14, 1]]}]}
)


def names(folder):
    return {path.relative_to(folder).as_posix() for path in contents(folder)}


@pytest.fixture
def run(tmp_path):
    made = MadeRun(tmp_path / "results/run")
    made.trial(1)
    made.trial(2)
    return made


def submit(run):
    return submission.submit(run.path, run.path.parents[1] / "submissions")


def refusal(run):
    out = run.path.parents[1] / "submissions"
    before = contents(out)
    done = cli("submit", run.path, "--out", out)
    assert (done.exit_code, contents(out)) == (2, before)
    return done.stderr


@pytest.mark.slow
def test_a_submission_holds_what_a_regrade_needs_and_earns_the_same_scores(tmp_path, grader):
    run, secret = MadeRun(tmp_path / "results/run"), f"ghp_{noise(36)}"
    header = "# For alice, in /home/alice/clips\nfrom lib.sizes import alice\nassert alice == 2\n"
    sizes = (
        "import json\nfrom pathlib import Path\nfrom . import base\n"
        "root = json.loads((Path(__file__).parent / 'data' / 'root.json').read_text())\n"
        f"alice = base.WIDTH /root\nKEY = '{secret}'\n"
    )
    needed = {CLIP.part_path: header + GOOD_CLIP, "parts/other.py": "", "lib/sizes.py": sizes}
    needed |= {"lib/__init__.py": "", "lib/base.py": "WIDTH = 4", "lib/data/root.json": "2"}
    spare = ["parts/cable_clip.md", "build/a.stl", "a.png", "unused.py", "AGENTS.md", ".env"]
    run.failure(why="killed", cause="killed")
    transcript = json.dumps({"type": "result", "result": f"in\n/home/alice/a\n{secret}"}) + "\n"
    run.trial(1, needed | dict.fromkeys(spare, "x"), grader=grader, transcript=transcript)
    run.trial(1, CUP.solution(), CUP, grader)
    before = contents(run.path)

    made = submit(run)

    assert contents(run.path) == before
    assert made.name.startswith("claude-scripted-low-")
    assert names(made / FIRST / "project") == {*needed, "measurements.toml"}
    assert names(made / f"{FIRST}_killed_1") == {"transcript.txt", "error.txt"}
    for name in ("results.jsonl", "errors.jsonl"):
        assert lines(made / name) == lines(run.path / name)
    assert lines(made / FIRST / "transcript.txt")[0]["result"] == "in\n<home>/a\n<redacted>"
    assert not [data for data in contents(made).values() if secret.encode() in data]
    assert "For alice, in <home>/clips" in (made / FIRST / "project" / CLIP.part_path).read_text()
    assert [row["score"] for row in lines(made / "results.jsonl")] == [1, 1]
    with borrowing(grader) as borrowed:
        assert (validate([made]).findings, borrowed.graded) == ([], 2)


@pytest.mark.slow
def test_a_real_run_with_a_retry_and_no_part_is_valid(tmp_path):
    script = f"pwd; echo $HOME; if [ $n = 1 ]; then {fails(529)}; else {ANSWERS}; {finishes()}; fi"
    done = StandIn(tmp_path, script).run("--retry-wait", "0")
    assert [row["prior_attempts"] for row in done.rows] == [1], done.output
    submitted = cli("submit", tmp_path / "results", "--out", tmp_path / "submissions")
    made = Path(submitted.stdout.strip())
    for folder in (FIRST, f"{FIRST}_error_1"):
        assert (made / folder / "transcript.txt").read_text().startswith("<workspace>\n<home>\n")
    checked = cli("validate", made)
    assert (checked.exit_code, checked.stdout.splitlines()[-1]) == (
        0,
        "Valid: 1 submission, 1 row regraded",
    )


@pytest.mark.thorough
@needs_clis
@pytest.mark.parametrize("name", CLIS)
def test_a_real_clis_run_is_valid_and_shows_no_path_or_key(name, tmp_path, grader):
    user, secret = User(name, tmp_path), f"ghp_{noise(36)}"
    assert user.pytest([{"status": 401}]).errors
    work = f"{writes(CLIP.solution())} && pwd && env && echo {secret}"
    assert user.pytest([{"bash": work}, DONE]).status == 0
    made = submission.submit(tmp_path / "results", tmp_path / "submissions")
    everything = b"".join(contents(made).values()).decode()
    assert not [each for each in (secret, "nurb-trial-", str(user.home)) if each in everything]
    original = next(tmp_path.glob(f"results/*/{FIRST}/transcript.txt"))
    assert len(lines(made / FIRST / "transcript.txt")) == len(lines(original))
    with borrowing(grader):
        assert validate([made]).findings == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import a, pkg.b as c", {"a.py", "pkg/b.py"}),
        ("from pkg import (\n  b,  # why\n)", {"pkg/b.py"}),
        ("import json, \\\r\n  a", {"a.py"}),
        ("def broken(:\n    from a import x", {"a.py"}),
        ("sys.path.insert(0, 'pkg')\nimport b", {"pkg/b.py"}),
        ("importlib.import_module('pkg.b')", {"pkg/b.py"}),
        ("import_stl('mesh.stl')", {"mesh.stl"}),
        ("export_stl(shape, 'mesh.stl')", set()),
        ("# import a\n'''\nimport a\n'''", set()),
        ("open('../outside.py'); open('.env'); open('results.jsonl'); import a.so", {"a.py"}),
    ],
)
def test_the_files_that_a_part_needs(tmp_path, source, expected):
    others = ["a.py", "pkg/b.py", "mesh.stl", ".env", "results.jsonl", "../outside.py"]
    write(tmp_path / "project", {CLIP.part_path: source, **dict.fromkeys(others, "")})
    assert set(submitted_files(CLIP, tmp_path / "project")) == {CLIP.part_path, *expected}


def test_a_task_can_declare_a_card(tmp_path):
    write(tmp_path, dict.fromkeys(["parts/cable_clip.md", "parts/other.md"], ""))
    task = replace(CLIP.task, graded_files=["parts/cable_clip.md"])
    assert submitted_files(task.instance(13), tmp_path) == ["parts/cable_clip.md"]
    with pytest.raises(ValueError, match="graded_files"):
        replace(task, graded_files=["../a.md"])


def test_no_link_is_followed_out_of_a_project(run, tmp_path):
    write(tmp_path, {"private/b.py": "private", "private/a.py": "private"})
    project = run.path / FIRST / "project"
    write(project, {CLIP.part_path: "import a, pkg.b, near, loop; 'up'", "src/real.py": "x = 1"})
    links = {"a.py": tmp_path / "private/a.py", "pkg": tmp_path / "private", "up": "."}
    links |= {"parts/b.py": tmp_path / "private/b.py", "near.py": "src/real.py"}
    for name, target in (links | {"loop.py": "loop.py"}).items():
        (project / name).symlink_to(target)
    kept = submit(run) / FIRST / "project"
    assert names(kept) == {CLIP.part_path, "measurements.toml", "near.py"}
    assert ((kept / "near.py").is_symlink(), (kept / "near.py").read_text()) == (False, "x = 1")


def test_submitting_twice_changes_nothing(run):
    made = submit(run)
    before = contents(made.parent)
    assert (submit(run), contents(made.parent)) == (made, before)
    assert [path.name for path in made.parent.iterdir()] == [made.name]
    write(made, {f"{FIRST}/transcript.txt": "edited by its owner"})
    assert "differs from what this run gives now" in refusal(run)


def test_a_run_that_grew_is_not_counted_twice(run):
    made = submit(run)
    run.trial(3)
    assert f"2 of this run's sessions are in {made} already" in refusal(run)


def test_a_file_as_an_editor_saves_it_and_an_older_grade_change_nothing(run):
    expected = contents(made := submit(run))
    shutil.rmtree(made)
    rewrite(run.folder.results, lambda rows: rows.insert(0, rows[0] | {"benchmark_revision": "a"}))
    saved = run.folder.results.read_bytes().replace(b"\n", b"\r\n\r\n")
    run.folder.results.write_bytes(b"\xef\xbb\xbf" + saved)
    run.folder.errors.write_text('{"torn')
    assert contents(submit(run)) == expected


def tear(run):
    run.folder.results.write_bytes(run.folder.results.read_bytes()[:-20])


def last_row(**changes):
    return lambda run: rewrite(run.folder.results, lambda rows: rows[-1].update(changes))


def earlier_row(**changes):
    return lambda run: rewrite(run.folder.results, lambda rows: rows.insert(0, rows[1] | changes))


def anonymous(run):
    """With either record left in its folder, the session would be taken from there."""
    last_row(session_id=None)(run)
    for record in ("session.json", "row.json"):
        (run.path / SECOND / record).unlink()


def ungraded(spoil):
    return lambda run: (spoil(run), (run.path / SECOND / "row.json").unlink())


@pytest.mark.parametrize(
    ("spoil", "notice"),
    [
        (tear, "results.jsonl:2: is left out: it is torn off"),
        (lambda run: run.folder.results.unlink(), f"lacks {FIRST}, which is taken from its row"),
        (last_row(score=7), "results.jsonl:2: is left out: score"),
        (earlier_row(score=1.0), f"results.jsonl:1: is left out: {SECOND} has a later row"),
        (earlier_row(session_id="a" * 32), f"{SECOND} has a later row"),
        (last_row(task="Cable_Clip", harness="Claude"), None),
        (last_row(seed="13"), None),
        (lambda run: (run.path / "cable_clip").rename(run.path / "Cable_Clip"), None),
    ],
)
def test_damage_that_the_reader_makes_good_gives_the_same_submission(run, spoil, notice):
    expected = contents(made := submit(run))
    shutil.rmtree(made)
    spoil(run)
    done = cli("submit", run.path, "--out", made.parent)
    assert contents(made) == expected, done.output
    assert notice in done.stderr if notice else "note:" not in done.stderr


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (ungraded(tear), "results.jsonl:2: is left out: it is torn off"),
        (ungraded(last_row(score=7)), f"{SECOND} was begun, and has no row"),
        (anonymous, "results.jsonl:2: does not fit the schema: session_id"),
        (lambda run: write(run.path, {f"{FIRST[:-1]}01/transcript.txt": ""}), "_01 was begun"),
        (lambda run: run.failure(3, "interrupted"), "trial_3 was begun, and has no row"),
        (lambda run: run.trial(4), "cable_clip seed 13 lacks trial 3"),
        (lambda run: run.trial(1, instance=CUP), "--task leg_cup --seeds 13 --trials 2"),
        (lambda run: write(run.path / FIRST, {"attempt.json": "{}"}), "left unfinished"),
        (lambda run: (run.path / FIRST / "transcript.txt").unlink(), "has no transcript.txt"),
        (lambda run: shutil.rmtree(run.path / FIRST / "project"), "its project is missing"),
        (lambda run: note_shard(run.folder, Shard(1, 2), [("leg_cup", 13, 1)]), "merge"),
        (lambda run: write(run.path, {"merged.json": HALF_MERGED}), "lacks 1 of the 1 trials"),
        (lambda run: write(run.path, {"submission.json": "{}"}), "is a submission already"),
        (lambda run: shutil.rmtree(run.path), "does not exist"),
        (
            lambda run: write(run.path / FIRST, {"project/parts/a.py": b"#" * (9 << 20)}),
            "larger than the limit of 8 MB",
        ),
    ],
)
def test_a_run_that_is_not_whole_is_refused(run, spoil, message):
    spoil(run)
    assert message in refusal(run)


def test_a_run_in_progress_is_refused(run):
    with run.folder.lock("cable_clip-seed13-trial3"):
        assert "is still running" in refusal(run)


def test_a_transcript_too_long_for_a_repository_keeps_both_ends(run, monkeypatch):
    monkeypatch.setattr(submission, "_LONGEST", 900_000)
    events = "".join(json.dumps({"n": n, "text": "a b " * 250}) + "\n" for n in range(2000))
    write(run.path / FIRST, {"transcript.txt": events})
    kept = lines(file := submit(run) / FIRST / "transcript.txt")
    assert (kept[0]["n"], kept[-1]["n"]) == (0, 1999)
    assert [event["type"] for event in kept if "n" not in event] == ["left_out"]
    assert file.stat().st_size < 1 << 20
