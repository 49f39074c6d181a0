"""`pytest-nurb merge`."""

import codecs
import itertools
import json
import os
import random
import shutil
from pathlib import Path

import pytest

from pytest_nurb.harness import find_harness
from pytest_nurb.report.reading import read_results
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.submissions.submission import submit
from tests.support.batches import CLIP, contents, lines, published_row, store
from tests.support.made_runs import LABEL, TRIALS, Made
from tests.support.runs import agent, cli, run
from tests.support.stored import given_todays_words


@pytest.fixture
def a(tmp_path):
    return Made(tmp_path / "shards/a")


@pytest.fixture
def b(tmp_path):
    return Made(tmp_path / "shards/b")


@pytest.fixture
def merged(tmp_path):
    return tmp_path / "results" / LABEL


@pytest.fixture
def merge(tmp_path):
    """Each use also shows that the inputs are unchanged, and that merging again changes nothing."""

    def run_it(*arguments):
        given = [each.out if isinstance(each, Made) else each for each in arguments]
        before = contents(tmp_path / "shards")
        done = cli("merge", *given, "--out", tmp_path / "results")
        once = contents(tmp_path / "results")
        assert cli("merge", *given, "--out", tmp_path / "results").exit_code == done.exit_code
        assert contents(tmp_path / "results") == once
        assert contents(tmp_path / "shards") == before
        assert "Traceback" not in done.output
        return done

    return run_it


def whose(run):
    return {f.parent.name: f.read_text() for f in run.glob(f"{TRIALS}/*/transcript.txt")}


def sessions(path):
    return [line["session_id"] for line in lines(path)] if path.exists() else []


def test_rows_errors_and_attempts_are_joined_whole(a, b, merge, merged):
    a.session(2, "two", later={"unknown": [1, "\u2028"]})
    a.error(1, "failed on a", minute=2)
    b.error(1, "failed on b", minute=1)
    b.session(1, "one", minute=3)
    store(b.path, foreign := published_row("leg_cup", 1), {"parts/leg_cup.py": "pass"})
    (b.path / "notes.txt").write_text("mine")
    assert merge(a, b, a, a.path / "results.jsonl").exit_code == 0
    one, two = lines(b.path / "results.jsonl")[0], lines(a.path / "results.jsonl")[0]
    assert lines(merged / "results.jsonl") == [foreign, one, two]
    assert whose(merged) == {
        "trial_1": "one",
        "trial_1_error_1": "failed on a",
        "trial_1_error_2": "failed on b",
        "trial_2": "two",
    }
    assert [(e["session_id"], e["folder"]) for e in lines(merged / "errors.jsonl")] == [
        ("failed on b", f"{TRIALS}/trial_1_error_2"),
        ("failed on a", f"{TRIALS}/trial_1_error_1"),
    ]
    assert (merged / "leg_cup/trial_1/project/parts/leg_cup.py").read_text() == "pass"
    assert (merged / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("scores", [(0.2, 1.0), (1.0, 0.2)])
@pytest.mark.parametrize("order", ["together", "first, then second", "second, then first"])
def test_of_two_paid_sessions_the_first_to_start_counts(a, b, merge, merged, scores, order):
    a.session(1, "first", minute=1, score=scores[0])
    b.session(1, "second", minute=2, score=scores[1])
    steps = {"together": [(b, a)], "first, then second": [(a,), (b,)]}.get(order, [(b,), (a,)])
    for step in steps:
        done = merge(*step)
    assert "cable_clip-seed13-trial1 ran twice" in done.output
    assert whose(merged) == {"trial_1": "first", "trial_1_duplicate_1": "second"}
    assert lines(merged / "results.jsonl") == lines(a.path / "results.jsonl")
    assert lines(merged / "duplicates.jsonl") == lines(b.path / "results.jsonl")


def test_a_later_state_of_a_session_replaces_an_earlier_one(a, b, merge, merged):
    a.session(1, "same", graded=False)
    done = merge(a)
    assert done.exit_code == 3
    assert "1 session finished, with no grade: cable_clip-seed13-trial1" in done.output
    assert (merged / TRIALS / "trial_1/session.json").exists()
    b.session(1, "same")
    assert merge(b).exit_code == merge(a).exit_code == 0
    assert whose(merged) == {"trial_1": "same"}
    assert sessions(merged / "results.jsonl") == ["same"]


@pytest.mark.parametrize("backwards", [False, True])
def test_of_two_grades_of_one_session_todays_is_kept(a, b, merge, merged, backwards):
    a.session(1, "same", score=1.0, benchmark_revision="outdated")
    b.session(1, "same", score=0.5, benchmark_revision=benchmark_revision(CLIP, "command"))
    for shard in (b, a) if backwards else (a, b):
        merge(shard)
    row = json.loads((merged / TRIALS / "trial_1/row.json").read_text())
    assert [row] == lines(merged / "results.jsonl") == lines(b.path / "results.jsonl")


def test_an_attempt_that_was_cut_short_gives_way_and_is_recorded(a, b, merge, merged, tmp_path):
    (live := tmp_path / "nurb-trial-x/project").mkdir(parents=True)
    (a.cut_short(1, "cut") / "live_project.txt").write_text(str(live))
    assert "still on its shard's machine" in merge(a).output
    b.session(1, "whole", minute=5)
    assert merge(b).exit_code == 0
    assert whose(merged) == {"trial_1": "whole", "trial_1_interrupted_1": "cut"}
    (error,) = lines(merged / "errors.jsonl")
    assert (error["cause"], error["folder"]) == ("interrupted", f"{TRIALS}/trial_1_interrupted_1")
    assert live.is_dir()
    assert not list(merged.rglob("live_project.txt"))


def test_an_attempt_that_its_shard_saves_later_is_no_error(a, b, merge, merged):
    cut = a.cut_short(1, "first")
    b.session(1, "second", minute=1)
    merge(a, b)
    assert sessions(merged / "errors.jsonl") == ["first"]
    shutil.rmtree(cut)
    a.session(1, "first")
    merge(a)
    assert whose(merged) == {"trial_1": "first", "trial_1_duplicate_1": "second"}
    assert sessions(merged / "errors.jsonl") == []


def test_a_session_without_its_project_gives_way_to_one_that_can_be_graded(a, b, merge, merged):
    shutil.rmtree(a.session(1, "first", graded=False) / "project")
    b.session(1, "second", minute=1)
    assert merge(a, b).exit_code == 0
    assert whose(merged) == {"trial_1": "second", "trial_1_interrupted_1": "first"}
    assert sessions(merged / "errors.jsonl") == ["first"]


def test_a_torn_line_is_kept_and_its_row_restored(a, merge, merged):
    a.session(1, "one")
    a.session(2, "two")
    whole, text = lines(results := a.path / "results.jsonl"), results.read_bytes()
    results.write_bytes(text[:-40])
    assert "line 2: it is torn off" in merge(a).output
    assert lines(merged / "results.jsonl") == whole
    assert (merged / "unreadable.txt").read_bytes() == text[:-40].splitlines()[1] + b"\n"


def test_files_saved_on_windows_are_the_same_shard(a, b, merge, merged):
    a.error(1, "failed")
    a.session(1, "one")
    a.append("results.jsonl", published_row("leg_cup", 1))
    a.note(1, 1, trials=1)
    shutil.copytree(a.path, b.path, dirs_exist_ok=True)
    for file in b.path.rglob("*.json*"):
        file.write_bytes(codecs.BOM_UTF8 + file.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert merge(b, a).exit_code == 0
    assert lines(merged / "results.jsonl") == lines(a.path / "results.jsonl")[::-1]
    assert sessions(merged / "errors.jsonl") == ["failed"]
    assert not (merged / "unreadable.txt").exists()


def test_another_tools_rows_for_one_trial_stay_with_their_folders(a, b, merge, merged):
    rows = [published_row("leg_cup", 1, harness_s=seconds) for seconds in (1, 2)]
    for shard, row in zip((a, b), rows, strict=True):
        store(shard.path, row, {"parts/leg_cup.py": str(row["harness_s"])})
    merge(a, b)
    assert [*lines(merged / "results.jsonl"), *lines(merged / "duplicates.jsonl")] == rows
    parts = sorted(merged.glob("leg_cup/*/project/parts/*"))
    assert [part.read_text() for part in parts] == ["1", "2"]


def test_missing_shards_and_trials_are_named_until_they_come(a, b, merge, merged, tmp_path):
    first, second = a.note(1, 3, trials=6)
    a.session(first, "scored", score=1.0)
    a.error(second, "failed")
    for trial in b.note(3, 3, trials=6):
        b.session(trial, f"b{trial}")
    done = merge(a, b, "--fail-under", 0)
    assert done.exit_code == 3
    assert f"shard 1/3 has no score for 1 trial: cable_clip-seed13-trial{second}" in done.output
    assert "shard 2/3 is missing, with 2 trials: cable_clip-seed13-trial2, " in done.output
    assert "3/3" not in done.output
    a.session(second, "again")
    assert merge(a).exit_code == 3
    c = Made(tmp_path / "shards/c")
    for trial in c.note(2, 3, trials=6):
        c.session(trial, f"c{trial}")
    assert merge(c).exit_code == 0
    assert [row["trial"] for row in lines(merged / "results.jsonl")] == [1, 2, 3, 4, 5, 6]
    assert not (merged / "shard.json").exists()


def test_a_shard_that_got_no_trial_is_no_run_of_its_own(a, b, merge, merged):
    a.session(*a.note(1, 2, trials=1), "only")
    assert b.note(2, 2, trials=1) == []
    assert "shard 1/2 is missing" in merge(b).output
    b.path.rename(b.out / "download")
    assert merge(a, b).exit_code == 0
    assert list(merged.parent.iterdir()) == [merged]


@pytest.mark.parametrize(("bar", "status"), [(0.7, 0), (0.71, 1), (1.5, 2), ("nan", 2)])
def test_the_bar_is_for_the_mean_of_all_trials(a, b, merge, bar, status):
    a.session(1, "poor", score=0.1)
    b.session(2, "good", score=1.0)
    b.session(3, "good too", score=1.0)
    assert merge(a, b, "--fail-under", bar).exit_code == status


def test_each_agent_has_its_own_run_whatever_its_folder_is_called(a, b, merge, merged):
    a.session(1, "ours", score=1.0)
    (other := Made(a.out, model="other")).session(1, "theirs", score=0.0)
    b.session(2, "renamed", score=1.0)
    b.path.rename(b.out / "download (1)")
    assert merge(a.out.parent, "--fail-under", 0.5).exit_code == 1
    assert whose(merged) == {"trial_1": "ours", "trial_2": "renamed"}
    assert whose(merged.with_name(other.path.name)) == {"trial_1": "theirs"}


def test_a_run_with_another_skill_or_nurb_stays_apart(a, b, merge, merged):
    a.session(1, "pinned")
    variant = {"skill": "0123456789ab", "nurb_requirement": "nurb-0.27.0-0123456789ab"}
    file = b.session(1, "varied", **variant) / "session.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | variant))
    merge(a, b)
    assert whose(merged) == {"trial_1": "pinned"}
    other = merged.with_name(f"{LABEL}-skill-0123456789ab-nurb-0.27.0-0123456789ab")
    assert whose(other) == {"trial_1": "varied"}


def test_links_are_never_followed(a, merge, merged, tmp_path):
    (private := tmp_path / "private").mkdir()
    (private / "key").write_text("secret")
    project = a.session(1, "one") / "project"
    (project / "out").symlink_to(private)
    os.mkfifo(project / "pipe")
    (project / "results.jsonl").write_text("{}")
    assert merge(a).exit_code == 0
    assert (merged / TRIALS / "trial_1/project/out").readlink() == private
    (a.path / "leg_cup").symlink_to(private)
    done = merge(a)
    assert (done.exit_code, "leg_cup is a link" in done.output) == (2, True)
    assert not (merged / "leg_cup").exists()


def test_what_cannot_be_merged_is_refused_before_any_write(a, b, merged, tmp_path):
    def refusal(*arguments, out=merged.parent):
        before = contents(tmp_path)
        done = cli("merge", *arguments, "--out", out)
        assert (done.exit_code, contents(tmp_path)) == (2, before)
        return done.output

    a.session(1, "one")
    assert "does not exist" in refusal(a.out, tmp_path / "typo")
    assert "holds no run" in refusal(a.out, b.out)
    assert "would change the input" in refusal(a.out, out=a.out)
    assert "must be a folder that holds runs" in refusal(a.out, out=a.path)
    with RunFolder(a.path).lock("cable_clip-seed13-trial2"):
        assert "still running cable_clip-seed13-trial2" in refusal(a.out)
    (b.path / "shard.json").write_text('{"index": 1')
    assert "shard.json is damaged" in refusal(a.out, b.out)
    (b.path / "submission.json").write_text("{}")
    assert "is a submission" in refusal(a.out, b.out)
    merged.mkdir(parents=True)
    (merged / "thesis.txt").write_text("mine")
    assert "is not a run" in refusal(a.out)


def visible(folder):
    named = {path.relative_to(folder): data for path, data in contents(folder).items()}
    return {name: data for name, data in named.items() if not name.parts[0].startswith(".")}


@pytest.mark.slow
def test_a_merge_interrupted_at_any_rename_is_finished_by_the_next(a, b, tmp_path, monkeypatch):
    a.error(1, "failed")
    a.session(1, "late", minute=9)
    a.session(2, "same", graded=False)
    a.cut_short(3, "cut")
    b.error(1, "failed too")
    for trial, session in enumerate(("early", "same", "whole"), 1):
        b.session(trial, session)
    b.note(1, 1, trials=3)
    cli("merge", a.out, "--out", tmp_path / "start")
    whole = shutil.copytree(tmp_path / "start", tmp_path / "whole")
    assert cli("merge", b.out, "--out", whole).exit_code == 0

    def interrupting(real):
        def rename(*paths):
            if next(renames) == stop:
                raise KeyboardInterrupt
            return real(*paths)

        return rename

    for stop in itertools.count():
        out, renames = shutil.copytree(tmp_path / "start", tmp_path / str(stop)), itertools.count()
        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", interrupting(Path.rename))
            patch.setattr(Path, "replace", interrupting(Path.replace))
            if cli("merge", b.out, "--out", out).exit_code == 0:
                break
        assert cli("merge", b.out, "--out", out).exit_code == 0
        assert visible(out / LABEL) == visible(whole / LABEL), stop
    assert stop >= 10


@pytest.mark.parametrize("seed", range(6))
def test_any_shards_in_any_grouping_keep_every_attempt_once(tmp_path, seed):
    dice, made, finished, failed = random.Random(seed), [], {}, []
    minutes = iter(dice.sample(range(60), 60))
    for name in "abc":
        made.append(shard := Made(tmp_path / name))
        shard.note(1, 1, trials=3)
        for trial in (1, 2, 3):
            for number in range(dice.choice((0, 0, 1, 2))):
                failed.append(f"{name}{trial} error {number}")
                shard.error(trial, failed[-1], next(minutes))
            if dice.random() < 0.6:
                finished[f"{name}{trial}"] = trial, (minute := next(minutes))
                shard.session(trial, f"{name}{trial}", minute, score=dice.random())
    paths = [shard.out for shard in made]
    cli("merge", *dice.sample(paths, 2), "--out", tmp_path / "part")
    for path in dice.sample([*paths, tmp_path / "part"], 4):
        cli("merge", path, "--out", tmp_path / "all")
    folder, by_start = tmp_path / "all" / LABEL, sorted(finished, key=finished.get)
    firsts = [next(group) for _, group in itertools.groupby(by_start, lambda s: finished[s][0])]
    assert sorted(whose(folder).values()) == sorted([*finished, *failed])
    assert sessions(folder / "results.jsonl") == firsts
    assert sorted(firsts + sessions(folder / "duplicates.jsonl")) == sorted(finished)
    assert sorted(sessions(folder / "errors.jsonl")) == sorted(failed)
    for error in lines(folder / "errors.jsonl") if failed else ():
        assert (folder / error["folder"] / "transcript.txt").read_text() == error["session_id"]


@pytest.mark.slow
def test_a_merged_run_resumes_reports_and_submits(a, b, merge, merged, tmp_path):
    a.session(1, "graded")
    a.session(2, "first", graded=False)
    b.session(2, "second", minute=1)
    b.cut_short(3, "cut")
    command = 'test -z "$FAIL" && echo "no part today"'
    for each in (a, b):
        given_todays_words(each.path, find_harness("command")("scripted", None, command))
    assert merge(a, b).exit_code == 3
    same = [*agent(command), "--model", "scripted"]
    done = run(tmp_path, *same, "--task", "cable_clip", "--seeds", "13")
    assert "2 of 3 sessions were finished earlier" in done.output
    assert [row["session_id"] for row in done.rows][:2] == ["graded", "first"]
    assert merge(a, b).exit_code == 0
    assert (lines(merged / "results.jsonl"), len(done.errors)) == (done.rows, 1)
    assert lines(merged / "errors.jsonl") == done.errors
    assert len(whose(merged)) == 5
    reported = read_results([merged])
    assert (len(reported.trials), len(reported.errors), reported.problems) == (3, 1, [])
    submitted = submit(merged, tmp_path / "submissions")
    assert (whose(submitted), lines(submitted / "results.jsonl")) == (whose(merged), done.rows)
