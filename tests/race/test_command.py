"""`pytest-nurb race`, with real rounds."""

import json
import shlex
import sys

import pytest

from pytest_nurb.race.best import Best
from pytest_nurb.race.field import Field
from pytest_nurb.race.plan import describe_race
from pytest_nurb.race.record import RaceRecord, StoredRound
from pytest_nurb.race.running import Race
from pytest_nurb.runs.store import load, save
from pytest_nurb.submissions.paid_runs.rounds import Options, run_pytest
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.trial.agent_options import swept
from pytest_nurb.trial.agents import read_agents
from tests.support.levels import PEG_PLATE
from tests.support.runs import cli, run

RACE = [sys.executable, "-c", "from pytest_nurb.cli import app; app()", "race"]
ON_THE_CLIP = ["agents.toml", "--task=cable_clip", "--isolation=none", "-n1", "--json"]


def idle(folder, model, cost=1, then="true"):
    """An agent that builds nothing."""
    report = shlex.quote(json.dumps({"usage": {"total_cost_usd": cost}}))
    command = f"echo {model} >> {folder}/sessions; echo {report} > $NURB_REPORT; {then}"
    return f'[[agent]]\nharness = "command"\nmodel = "{model}"\ncommand = {json.dumps(command)}\n'


def race(folder, *arguments):
    done = run(folder, *ON_THE_CLIP, *arguments, program=RACE)
    start = done.output.find('{\n  "question"')
    return done, start >= 0 and json.JSONDecoder().raw_decode(done.output, start)[0]


def sessions(folder):
    return (folder / "sessions").read_text().split()


@pytest.mark.slow
def test_a_race_stops_at_its_budget_resumes_and_pays_for_nothing_twice(tmp_path):
    (tmp_path / "agents.toml").write_text(idle(tmp_path, "a") + idle(tmp_path, "b", 2))
    question = ["--good-enough=1", "--margin=0.5"]
    done, answer = race(tmp_path, *question, "--max-cost=6")
    assert (done.status, answer["settled"], answer["spent_usd"]) == (3, False, 6), done.output
    assert (sessions(tmp_path), answer["unfinished_usd"]) == (["a", "b"] * 2, 6)
    done, answer = race(tmp_path, *question, "--max-cost=30")
    assert "$6.00 of $30.00 is spent" in done.output
    assert (done.status, answer["pick"], answer["spent_usd"]) == (1, None, 18), done.output
    assert [(each["status"], each["mean_cost_usd"]) for each in answer["agents"]] == [
        ("too weak", 1),
        ("too weak", 2),
    ]
    assert len(sessions(tmp_path)) == len(done.rows) == 12
    seeds = [{row["seed"] for row in done.rows if row["model"] == model} for model in "ab"]
    assert (seeds[0] == seeds[1], len(seeds[0]), min(seeds[0]) >= 10**5) == (True, 6, True)


@pytest.mark.thorough
def test_the_best_is_named_with_its_reason_and_its_price(tmp_path):
    (tmp_path / "agents.toml").write_text(idle(tmp_path, "a") + '[[agent]]\nharness="reference"')
    done, answer = race(tmp_path, "--max-cost=50", "-n2")
    assert (done.status, answer["pick"]) == (0, "reference-default-default"), done.output
    paid = len(sessions(tmp_path))
    again = run(tmp_path, *ON_THE_CLIP[:-1], "--max-cost=50", program=RACE)
    assert "Answer: reference-default-default is the best, to within 0.05." in again.output
    assert "It leads command-a-default most on cable_clip, by 1.00 to 0.00." in again.output
    assert f"Price: The race has cost ${paid}.00, for {2 * paid} sessions" in again.output
    assert len(sessions(tmp_path)) == paid
    refused, _ = race(tmp_path, "--max-cost=50", "--timeout=9")
    assert (refused.status, "began with --timeout 3600" in refused.output) == (2, True)


@pytest.mark.thorough
def test_an_error_stops_the_race_and_its_trial_is_run_again(tmp_path):
    flaky = idle(tmp_path, "b", then=f"test $(wc -l < {tmp_path}/sessions) != 2")
    (tmp_path / "agents.toml").write_text(idle(tmp_path, "a") + flaky)
    options = ["--good-enough=1", "--max-cost=30"]
    done, _ = race(tmp_path, *options)
    assert done.status == 2
    assert f"round 1 is not finished. See {tmp_path}/results/command-b-default/" in done.output
    done, answer = race(tmp_path, *options)
    assert (answer["sessions"], answer["spent_usd"], len(sessions(tmp_path))) == (12, 13, 13)


@pytest.mark.thorough
def test_a_race_that_stopped_for_want_of_a_price_goes_on_with_one(tmp_path):
    agents = idle(tmp_path, "a", 100_000) + idle(tmp_path, "b", 100_000)
    (tmp_path / "agents.toml").write_text(agents.replace("total_cost_usd", "output_tokens"))
    options = ["--good-enough=1", "--margin=0.5", "--max-cost=30"]
    assert race(tmp_path, *options)[0].status == 2
    done, answer = race(tmp_path, *options, "--price=0,10")
    assert answer["spent_usd"] == len(sessions(tmp_path)) == 12, done.output


@pytest.mark.thorough
def test_a_run_with_extra_instances_of_one_task_is_reported_and_submitted(tmp_path):
    (tmp_path / "agents.toml").write_text(idle(tmp_path, "a") + idle(tmp_path, "b"))
    options = ["--task=leg_cup", "--good-enough=1"]
    race(tmp_path, *options, "--max-cost=12")
    record = load(RaceRecord, path := next(tmp_path.glob("results/race-*.json")))
    extra = {"cable_clip": 1, "leg_cup": 3}
    record.rounds.append(StoredRound(agents=record.agents, instances=extra, seeds=[1, 2, 3]))
    save(record, path)
    done, _ = race(tmp_path, "--task=leg_cup", "--max-cost=20")
    assert len(done.rows) == 20, done.output
    assert cli("report", tmp_path / "results", "--out", tmp_path / "r.md").exit_code == 0
    folder = tmp_path / "results/command-a-default"
    submitted = run(tmp_path, "submit", folder, program=RACE[:-1])
    assert submitted.status == 0, submitted.output
    rows = next(tmp_path.glob("submissions/*/results.jsonl")).read_text().splitlines()
    assert len(rows) == 8
    assert not {2, 3} & {json.loads(row)["seed"] for row in rows}


@pytest.mark.thorough
def test_a_round_in_which_an_agent_leaves_out_levels_is_run_and_submitted(tmp_path):
    (tmp_path / "agents.toml").write_text(idle(tmp_path, "a") + idle(tmp_path, "b", 2))
    options = ["agents.toml", f"--task={PEG_PLATE}", "--isolation=none", "-n1", "--margin=0.01"]
    run(tmp_path, *options, "--max-cost=18", program=RACE)
    record = load(RaceRecord, path := next(tmp_path.glob("results/race-*.json")))
    left_out = {record.agents[0]: record.tasks[1:]}
    once = {"instances": dict.fromkeys(record.tasks, 1), "seeds": [1], "leaves_out": left_out}
    record.rounds.append(StoredRound(agents=record.agents, **once))
    save(record, path)
    done = run(tmp_path, *options, "--max-cost=26", program=RACE)
    assert "command-a-default leaves out peg_plate levels 2-3" in done.output, done.output
    assert (done.status, "below 1 (" in done.output) == (3, True)
    at_level_2 = [row["model"] for row in done.rows if row["level"] == 2]
    assert sorted(at_level_2) == list("aabbb")
    folder = tmp_path / "results/command-a-default"
    submitted = run(tmp_path, "submit", folder, f"--task={PEG_PLATE}", program=RACE[:-1])
    assert submitted.status == 0, submitted.output


@pytest.mark.thorough
def test_a_plan_stores_and_runs_nothing(tmp_path):
    (tmp_path / "agents.toml").write_text(idle(tmp_path, "a") + idle(tmp_path, "b"))
    done, _ = race(tmp_path, "--max-cost=5", "--plan")
    assert (done.status, done.output.count("nurb plan: command-")) == (0, 2), done.output
    assert [path.name for path in tmp_path.iterdir()] == ["agents.toml"]
    assert ("`compare`" in done.output, "the winner needs 59" in done.output) == (False, True)


@pytest.mark.parametrize(
    ("budget", "said"),
    [
        (5, "does not cover the first round"),
        (30, "is too little"),
        (55, "it can settle a --margin of 0.06 at best"),
        (70, "to $59.50, depending on who wins."),
    ],
)
def test_a_plan_says_what_the_budget_can_settle(tmp_path, budget, said):
    listed = swept({"harness": "claude", "model": ["opus", "sonnet"], "effort": ["low"]})
    field = Field(read_agents(listed, tmp_path), select_tasks([], None), tmp_path, 3600)
    planned = Race(field, Best(2, field.task_levels, 0.05), Options(), budget, print)
    assert said in " ".join(describe_race(planned))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("", "either a file of agents, or --harness"),
        ("nowhere.toml", "cannot read nowhere.toml"),
        ("--harness reference", "needs two agents"),
        ("--harness claude --harness codex", "--harness takes one value"),
        ("--harness claude --model a --model b --levels 1-5", "no chosen task has any"),
        ("--harness reference --margin 0", "--margin must be"),
        ("--harness reference --good-enough 90", "--good-enough must be"),
        ("--harness reference --max-cost nan", "--max-cost must be"),
    ],
)
def test_bad_usage_is_refused(arguments, said):
    done = cli("race", "--max-cost=5", *arguments.split())
    assert (done.exit_code, said in done.output) == (2, True), done.output


def test_a_round_keeps_our_variables_and_drops_pytests(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PYTEST_NURB_BROWSER", "/opt/my-chrome")
    monkeypatch.setenv("PYTEST_ADDOPTS", "-x")
    python = tmp_path / "python"
    python.write_text('#!/bin/sh\necho "$PYTEST_NURB_BROWSER,$PYTEST_ADDOPTS"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    assert run_pytest(tmp_path, []) == 0
    assert capfd.readouterr().out == "/opt/my-chrome,\n"
