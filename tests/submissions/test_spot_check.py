"""Spot-checks: the test of a match, the evidence, and the tier that follows."""

import json
import shutil
from collections import Counter

import numpy as np
import pytest
from typer.testing import CliRunner

from benchmarks.spot_check import Model, check, claim_of
from pytest_nurb.cli import app
from pytest_nurb.errors import BadInput
from pytest_nurb.report.reading import read_results
from pytest_nurb.report.tiers import content_digest, evidence_folder, tier_of
from pytest_nurb.submissions.spot_check.evidence import Evidence
from pytest_nurb.submissions.spot_check.match import MARGIN, Claim, judge, rounds_to_a_verdict
from pytest_nurb.submissions.spot_check.submitted import Submitted
from pytest_nurb.submissions.submission import submit
from tests.support.batches import CLIP, contents, lines, published_row, store
from tests.support.contributors import AGENT, GIVES_UP, NURB, UNCONFINED, Contributor
from tests.support.runs import writes
from tests.support.stand_in import fails

SPOT_CHECK = [*NURB, "spot-check", *UNCONFINED]


def perfect(seeds, trials=1):
    return claim_of(np.ones((seeds, 6, trials)))


def verdicts(shown, true, repeats=40):
    rng, model = np.random.default_rng(0), Model.with_mean(true)
    source = Model.with_mean(shown)
    return Counter(check(claim_of(source.scores(rng, 10)), model, rng)[0] for _ in range(repeats))


@pytest.mark.slow
def test_honest_rows_are_validated():
    found = verdicts(0.86, 0.86)
    assert found["validated"] >= 34
    assert found["disputed"] <= 1


@pytest.mark.slow
@pytest.mark.parametrize(("shown", "true"), [(0.95, 0.65), (0.6, 0.9)])
def test_planted_rows_are_disputed(shown, true):
    found = verdicts(shown, true)
    assert found["validated"] == 0
    assert found["disputed"] >= 36


@pytest.mark.slow
def test_looking_after_every_round_does_not_validate_a_claim_beyond_the_margin():
    rng, model = np.random.default_rng(1), Model.with_mean(1 - MARGIN)
    found = Counter(check(perfect(1), model, rng)[0] for _ in range(60))
    assert found["validated"] <= 5


def test_equal_scores_on_few_trials_are_inconclusive_and_the_advice_is_exact():
    more = rounds_to_a_verdict(perfect(3), [1.0] * 6)
    assert judge(perfect(3), [1.0] * 6 * more).verdict == "inconclusive"
    assert judge(perfect(3), [1.0] * 6 * (more + 1)).verdict == "validated"
    assert rounds_to_a_verdict(perfect(3), []) == more + 1


def test_a_claim_that_may_be_luck_is_never_settled():
    assert rounds_to_a_verdict(perfect(1), [1, 1, 1, 1, 0.8, 0]) is None


@pytest.mark.parametrize("claimed", [0, 1])
def test_a_small_claim_that_is_far_off_is_disputed_all_the_same(claimed):
    assert judge(Claim.of({"task": {13: [claimed]}}), [0, 1] * 30).verdict == "disputed"


def test_trials_on_one_seed_count_once():
    fresh = [1, 1, 1, 1, 0.5, 0] * 5
    assert judge(perfect(1, 10), fresh) == judge(perfect(1), fresh)
    assert judge(perfect(1, 10), fresh).verdict == "inconclusive"
    assert judge(perfect(10), fresh).verdict == "disputed"


def test_the_claim_is_the_mean_of_the_tasks_means():
    assert Claim.of({"a": {13: [1, 1, 1], 14: [0]}, "b": {13: [0.25]}}).mean == 0.5


def spot_check(submission, *flags):
    return CliRunner().invoke(app, ["spot-check", str(submission), *UNCONFINED, *flags])


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """A model that never writes a part. Its first fresh session hits a usage limit."""
    folder = tmp_path_factory.mktemp("checked")
    user = Contributor(folder, f"echo $PWD; if [ $n = 2 ]; then {fails(402)}; else {GIVES_UP}; fi")
    user.agent.run()
    user.submission = submit(folder / "results", folder / "submissions")
    user.stopped = user.run(user.submission, "--trials", 1, "--yes", "-n", 1, program=SPOT_CHECK)
    user.pending = record(user.submission)["pending_seed"]
    user.resumed = user.follow(user.stopped.output)
    return user


@pytest.fixture
def submission(checked, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PATH", checked.agent.environment["PATH"])
    shutil.copytree(checked.submission.parent, tmp_path / "submissions")
    return tmp_path / "submissions" / checked.submission.name


def record(submission):
    return json.loads((evidence_folder(submission) / "spot-check.json").read_text())


def add_rounds(submission, count, **changes):
    """As if they had been run, with these fields in their rows."""
    folder, stored = evidence_folder(submission), record(submission)
    [row] = lines(folder / f"round_{stored['seeds'][0]}/fresh-results.jsonl")
    for seed in range(len(stored["seeds"]), len(stored["seeds"]) + count):
        (folder / f"round_{seed}").mkdir()
        fresh = json.dumps(row | changes | {"seed": seed})
        (folder / f"round_{seed}/fresh-results.jsonl").write_text(fresh)
        stored["seeds"].append(seed)
    (folder / "spot-check.json").write_text(json.dumps(stored))


@pytest.mark.slow
def test_a_round_that_stops_is_finished_on_the_same_fresh_seed(checked):
    assert checked.stopped.status == 2, checked.stopped.output
    assert "$0.25" in checked.stopped.output.partition("Round 1")[0]
    assert (checked.resumed.status, checked.sessions) == (3, 3), checked.resumed.output
    assert record(checked.submission)["seeds"] == [checked.pending] != [13]
    assert "more rounds" in checked.resumed.output
    assert tier_of(checked.submission) == "self-reported"


@pytest.mark.slow
def test_the_evidence_is_sanitized_and_is_never_ranked(checked):
    kept = contents(evidence_folder(checked.submission))
    transcripts = [data for path, data in kept.items() if path.name == "transcript.txt"]
    assert [data.startswith(b"<workspace>") for data in transcripts] == [True, True]
    results = read_results([checked.submission.parent])
    assert (len(results.trials), results.errors) == (1, [])


@pytest.mark.slow
def test_a_match_validates_until_the_submission_is_edited(submission):
    add_rounds(submission, 30)
    assert spot_check(submission).exit_code == 0
    assert [trial.tier for trial in read_results([submission.parent]).trials] == ["validated"]
    for file, data in contents(submission).items():
        file.write_bytes(data + b" ")
        assert tier_of(submission) == "self-reported", file
        file.write_bytes(data.replace(b"\n", b"\r\n"))
        assert tier_of(submission) == "validated", file


@pytest.mark.slow
def test_a_dispute_outlasts_an_edit_and_a_lucky_round(submission, monkeypatch):
    monkeypatch.setattr(Submitted, "claim", Claim.of({"clip": {seed: [0] for seed in range(12)}}))
    add_rounds(submission, 12, score=1)
    assert (spot_check(submission).exit_code, tier_of(submission)) == (1, "disputed")
    (submission / "results.jsonl").write_bytes((submission / "results.jsonl").read_bytes() + b"\n")
    assert tier_of(submission) == "disputed"
    add_rounds(submission, 1, score=0)
    assert spot_check(submission).exit_code == 1


@pytest.mark.slow
@pytest.mark.parametrize("text", ["", "[]", '{"verdict": "Disputed", "content": ""}'])
def test_a_damaged_record_is_named_and_gives_no_tier(submission, text):
    (evidence_folder(submission) / "spot-check.json").write_text(text)
    with pytest.raises(BadInput, match=r"spot-check\.json is damaged"):
        tier_of(submission)


@pytest.mark.slow
def test_a_round_cannot_be_left_out(submission):
    (evidence_folder(submission) / "spot-check.json").unlink()
    assert "Every round must count" in spot_check(submission, "--yes").output


@pytest.mark.slow
def test_an_alias_that_has_moved_on_proves_nothing(submission):
    [row] = lines(submission / "results.jsonl")
    (submission / "results.jsonl").write_text(json.dumps(row | {"resolved_model": "old"}))
    add_rounds(submission, 30, resolved_model="new")
    judged = spot_check(submission)
    assert judged.exit_code == 3
    assert "scripted was old, and is now new" in judged.output


@pytest.mark.slow
def test_a_models_name_cannot_add_a_line_to_the_plan(submission):
    shutil.rmtree(evidence_folder(submission))
    [row] = lines(submission / "results.jsonl")
    (submission / "results.jsonl").write_text(json.dumps(row | {"model": "a\n  Expect  no cost"}))
    assert r"claude a\n  Expect  no cost" in spot_check(submission, "--plan").output


@pytest.mark.slow
def test_a_made_up_model_name_does_not_ward_off_a_dispute(submission, monkeypatch):
    monkeypatch.setattr(Submitted, "claim", Claim.of({"clip": {13: [1]}}))
    [row] = lines(submission / "results.jsonl")
    (submission / "results.jsonl").write_text(json.dumps(row | {"resolved_model": "made-up"}))
    add_rounds(submission, 1, resolved_model="real")
    assert "more round" in spot_check(submission, "--trials", "0").output
    add_rounds(submission, 12, resolved_model="real")
    assert (spot_check(submission).exit_code, tier_of(submission)) == (1, "disputed")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "flags", "said"),
    [
        ({}, [], "Give --yes"),
        ({}, ["--plan"], "Nothing was run"),
        ({"benchmark_version": "0.0.1"}, ["--plan"], "Nothing was run"),
        ({"score": 1.0}, ["--yes", "--trials", "1"], "only a valid submission"),
        ({"timeout_s": 5.0}, ["--plan"], "limit of 5 s a session, and not the usual 3600 s"),
        ({"score": 7.0}, ["--yes"], "results.jsonl:1: is left out: score"),
        ({"session_revision": "0" * 12}, ["--yes"], "another instruction"),
        ({}, ["--yes", "--allow-host", "pypi.org"], "leave --allow-host out"),
    ],
)
def test_nothing_is_spent_unasked_or_in_vain(checked, submission, changes, flags, said):
    [row] = lines(submission / "results.jsonl")
    (submission / "results.jsonl").write_text(json.dumps(row | changes))
    before = contents(submission.parent)
    assert said in spot_check(submission, *flags).output
    assert (checked.sessions, contents(submission.parent)) == (3, before)


@pytest.mark.slow
def test_a_submission_cannot_open_the_maintainer_s_network_by_itself(submission):
    shutil.rmtree(evidence_folder(submission))
    [row] = lines(submission / "results.jsonl")
    (submission / "results.jsonl").write_text(json.dumps(row | {"allowed_hosts": ["pypi.org"]}))
    assert "give --allow-host=pypi.org" in spot_check(submission, "--yes").output


@pytest.mark.slow
def test_a_flagged_trial_is_a_failure_in_the_claim_and_in_the_rerun(submission):
    flagged = {"score": 1.0, "flags": [{"kind": "answer_key_on_disk", "evidence": "cat"}]}
    [row] = lines(submission / "results.jsonl")
    (submission / "results.jsonl").write_text(json.dumps(row | flagged))
    add_rounds(submission, 2, **flagged)
    evidence = Evidence(Submitted(submission))
    assert (evidence.submitted.claim.mean, len(evidence.rows), evidence.mean) == (0, 3, 0)


@pytest.mark.thorough
def test_rows_that_the_agent_cannot_repeat_are_disputed_and_it_stops_there(tmp_path):
    """Real parts that pass `validate`, from an agent that does nothing when it is checked."""
    seeds = range(20, 32)
    answers = (writes(CLIP.task.instance(seed).solution()) for seed in seeds)
    copying = "".join(f"{n}) {answer};;\n" for n, answer in enumerate(answers, 1))
    user = Contributor(tmp_path, f"case $n in {copying} esac; {GIVES_UP}")
    assert user.agent.run("--seeds", "20-31").status == 0
    planted = submit(tmp_path / "results", tmp_path / "submissions")
    done = user.run(planted, "--trials", 20, "--yes", program=SPOT_CHECK)
    assert (done.status, tier_of(planted)) == (1, "disputed"), done.output
    assert user.sessions - len(seeds) == len(set(record(planted)["seeds"])) < 6


def test_regrading_a_submission_leaves_its_content_as_it_was(tmp_path):
    store(tmp_path, published_row("no_such_task", 1), None)
    before = content_digest(tmp_path)
    assert CliRunner().invoke(app, ["regrade", str(tmp_path)]).exit_code == 0
    assert (tmp_path / "not_regraded.jsonl").exists()
    assert content_digest(tmp_path) == before


@pytest.mark.thorough
def test_a_round_has_one_session_at_each_level_that_was_submitted(tmp_path):
    user = Contributor(tmp_path)
    options = ["--suite", "generated", "--levels", "1,3", "--trials", 1, "--pr", "no", "-n", 1]
    made = user.run(*AGENT, *options)
    assert (made.status, user.sessions) == (0, 2), made.output
    (submitted,) = user.out.glob("*/submissions/*")
    checked = user.run(submitted, "--trials", 1, "--yes", "-n", 1, program=SPOT_CHECK)
    fresh = Evidence(Submitted(submitted)).rows
    assert [(row.task, row.level) for row in fresh] == [("composite", 1), ("composite", 3)], checked
