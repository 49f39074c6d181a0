import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pytest_nurb.cli import app
from tests.support.made_up import error, row, rows, run
from tests.support.variations import TASKS


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def compare(*arguments):
    return CliRunner().invoke(app, ["compare", *arguments])


def suite(name, scores, seeds=(13,), errors=None, **changes):
    lines = [line for task in TASKS for line in rows(scores, task, seeds, **changes)]
    run(Path(name), lines, errors=errors)


def test_only_seeds_narrow_an_interval():
    found = []
    for scores, seeds in (([1], [1, 2]), ([1] * 15, [1, 2]), ([1], range(30))):
        run(Path("run"), rows(scores, seeds=seeds))
        done = CliRunner().invoke(app, ["report", "run", "--format", "json"])
        found.append(json.loads(done.stdout)["overall"][0]["score_low"])
    assert found == pytest.approx([0.025 ** (1 / n) for n in (2, 2, 30)], abs=1e-5)


def test_a_regression_on_a_default_run_fails_the_gate():
    suite("old", [1, 1, 1])
    suite("new", [0.5, 0.7, 0.3], skill="abc123")
    done = compare("old", "new", "--fail-if", "worse")
    assert done.exit_code == 1
    for said in ("B is worse than A, by 0.500.", "skill abc123", "holds for that seed alone"):
        assert said in done.stdout
    assert compare("old", "new").exit_code == 0
    done = compare("new", "old", "--fail-if", "unsettled", "--json")
    assert (done.exit_code, json.loads(done.stdout)["verdict"]) == (0, "better")


def test_the_difference_is_paired_on_what_both_ran():
    hardness = {seed: 0.1 + seed % 7 / 10 for seed in range(40)}
    run(Path("a"), [*(row(s, seed=seed) for seed, s in hardness.items()), row(0, "leg_cup")])
    run(Path("b"), [*(row(s + 0.15, seed=seed) for seed, s in hardness.items()), row(0, seed=99)])
    found = json.loads(compare("a", "b", "--json").stdout)
    assert (found["difference"], found["instances"], found["verdict"]) == (0.15, 40, "better")
    assert sum("are left out: 1" in note for note in found["notes"]) == 2


@pytest.mark.parametrize(("on_one_task", "verdict"), [(1, "same"), (0.5, "worse")])
def test_the_trials_that_it_asks_for_settle_it_and_fewer_do_not(on_one_task, verdict):
    def on(seeds, *flags):
        suite("a", [1], range(seeds))
        scores = dict.fromkeys(TASKS, 1) | {"leg_cup": on_one_task}
        run(Path("b"), [row(scores[t], t, seed, model="b") for t in TASKS for seed in range(seeds)])
        return compare("a", "b", *flags)

    first = json.loads(on(1, "--json").stdout)
    assert (first["verdict"], first["more_trials"]) == ("unsettled", 6 * first["more_seeds"])
    assert f"{first['more_trials']} more trials for each" in on(1).stdout
    assert [on(1, "--fail-if", gate).exit_code for gate in ("worse", "unsettled")] == [0, 1]
    assert json.loads(on(first["more_seeds"], "--json").stdout)["verdict"] == "unsettled"
    assert json.loads(on(first["more_seeds"] + 1, "--json").stdout)["verdict"] == verdict


def test_what_one_seed_has_settled_needs_no_more_trials():
    run(Path("a"), rows([1] * 30))
    run(Path("b"), rows([0.5] * 30))
    found = json.loads(compare("a", "b", "--json").stdout)
    assert (found["verdict"], found["more_trials"]) == ("worse", 0)


def test_more_trials_are_priced_by_the_shared_tasks():
    run(Path("a"), [row(usage={"total_cost_usd": 1}), row(1, "x", usage={"total_cost_usd": 99})])
    run(Path("b"), [row(0.5, usage={"total_cost_usd": 2})])
    trials = json.loads(compare("a", "b", "--json").stdout)["more_trials"]
    assert f"about ${3 * trials}.00 in all" in compare("a", "b").stdout


def test_another_grader_and_another_model_are_noted():
    run(Path("a"), [row()])
    later = {"benchmark_version": "0.1.0", "benchmark_revision": "later"}
    run(Path("b"), [row(harness="codex", fallback_model="small", **later)])
    said = compare("a", "b").stdout
    assert "different benchmark revisions" in said
    assert "B has trials of more than one model" in said


def test_a_row_can_be_named_though_its_label_is_part_of_anothers():
    run(Path("all"), [row(), row(skill="abc"), row(trial=2, harness_version="2.15")])
    found = json.loads(compare("some-model 2.1", "skill", "--in", "all", "--json").stdout)
    assert found["b"] == f"{found['a']} · skill abc"


def test_a_gate_does_not_pass_on_trials_that_were_never_scored():
    suite("a", [1, 1, 1])
    suite("b", [1, 1], errors=[error(trial=3)])
    done = compare("a", "b", "--fail-if", "worse")
    assert (done.exit_code, "B is incomplete" in done.stdout) == (2, True)


def test_rows_can_be_named_and_a_doubtful_choice_is_refused():
    suite("all/1", [1], model="large")
    suite("all/2", [0], model="large-mini", benchmark_revision="other")
    suite("all/3", [0.9], seeds=[14], model="small")
    done = compare("Large", "mini", "--in", "all")
    assert "A: large (low)" in done.stdout
    assert "different benchmark revisions" in done.stdout
    for arguments, said in [
        (("large", "small"), "large does not exist. To name a row"),
        (("all", "all/1"), "all has several rows"),
        (("lar", "small", "--in", "all"), "'lar' names 2 rows"),
        (("x", "small", "--in", "all"), "'x' names no rows"),
        (("all/1", "all/3"), "share no task and seed"),
        (("all/1", "all/2", "--margin", "nan"), "--margin must be"),
    ]:
        done = compare(*arguments)
        assert (done.exit_code, said in done.stderr) == (2, True), done.output


def test_a_row_can_be_named_as_a_sweep_names_its_run():
    suite("all/claude-large-low", [1], model="large")
    suite("all/claude-small-low", [0], model="small")
    found = json.loads(compare("claude-large-low", "small-low", "--in", "all", "--json").stdout)
    assert (found["score_a"], found["score_b"]) == (1, 0)
