"""Several agents in one run."""

import os
import re
from collections import Counter
from xml.etree import ElementTree as ET

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.trial.agent_options import read_agents_file
from pytest_nurb.trial.agents import read_agents
from tests.support.runs import CLIP, run
from tests.support.stand_in import StandIn, fails, finishes

slow, thorough = pytest.mark.slow, pytest.mark.thorough
LISTED = """
[[agent]]
harness = "claude"
model = ["opus", "sonnet"]
effort = ["low", "high"]

[[agent]]
harness = "command"
model = "mine"
command = "true"
skill = "skill.md"
"""


def labels(folder, text, **defaults):
    (folder / "skill.md").write_text("Mine.")
    (folder / "agents.toml").write_bytes(text.encode())
    agents = read_agents(read_agents_file(folder / "agents.toml", defaults), folder / "elsewhere")
    return [re.sub(r"-skill-\w+", "-skill", agent.label) for agent in agents]


@pytest.mark.parametrize(
    "text",
    [
        LISTED,
        "\ufeff" + LISTED.replace("\n", "\r\n"),
        LISTED.replace("[[agent]]", "[[Agents]]").replace("command =", "Agent_Command ="),
        LISTED.replace('"claude"', '" Claude"'),
        LISTED + LISTED,
    ],
    ids=["clean", "windows", "respelled", "capital", "twice"],
)
def test_a_file_lists_each_model_at_each_effort(tmp_path, text):
    assert labels(tmp_path, text, effort=["max"]) == [
        *("claude-opus-low", "claude-opus-high", "claude-sonnet-low", "claude-sonnet-high"),
        "command-mine-max-skill",
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "lists no agent"),
        ("[[agent]]\nharness = claude", "not valid TOML.*line 2"),
        ('harness = "claude"', "'harness' is out of place"),
        ('[[agent]]\nmodel = "opus"', "agent 1: it needs a harness"),
        (f'{LISTED}efort = "low"', "agent 2: unknown key 'efort'. Did you mean effort"),
        (LISTED.replace('"low"', '"lo"'), "claude opus lo: "),
        (f"{LISTED}effort = 3", "effort must be text"),
        (f"{LISTED}effort = []", "effort must be text"),
        (f'{LISTED}agent-command = "x"', "agent-command is given twice"),
        (LISTED + LISTED.replace('"true"', '"false"'), "would share the folder command-mine"),
        (f"{LISTED}effort = {list(map(str, range(99)))}", "limit of 100 agents"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, said):
    with pytest.raises(BadInput, match=said):
        labels(tmp_path, text)


@slow
def test_a_sweep_shares_a_budget_stays_paired_and_resumes(tmp_path):
    claude = StandIn(tmp_path, finishes(1))
    sweep = ["--model", "other", "--trials", "2", "--fail-under", "0", "--junitxml", "j.xml"]
    stopped = claude.run(*sweep, "--max-cost", "3")
    assert stopped.status == 2, stopped.output
    ran = [(row["model"], row["trial"]) for row in stopped.rows]
    assert ran == [("other", 1), ("scripted", 1), ("scripted", 2)]
    assert "On the 1 trial that each of these has" in stopped.output
    assert "--trials was given more than once, and only the last counts: 2" in stopped.output
    done = claude.run(*sweep, "-n", "1")
    assert (done.status, len(done.rows), len(claude.starts)) == (0, 4, 4), done.output
    assert "Spent on all agents, failed attempts included: $4.00" in done.output
    names = {case.get("name") for case in ET.parse(tmp_path / "j.xml").iter("testcase")}
    assert len(names) == 16
    assert "test_trial[cable_clip-seed13-trial2-claude-other-default]::gate" in names


@slow
def test_the_command_line_replaces_the_models_of_a_settings_file(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --model a --model b --harness codex")
    efforts = ["--effort", "low", "--effort=high"]
    done = run(tmp_path, "--harness", "claude", "--model", "c", *efforts, *CLIP, "--co", "-q")
    assert done.ids == [
        f"nurb::test_trial[cable_clip-seed13-trial1-claude-c-{each}]" for each in ("low", "high")
    ]


@pytest.mark.parametrize(
    "flag",
    [
        pytest.param("--harness", marks=slow),
        *(pytest.param(f, marks=thorough) for f in ("--skill", "--price", "--suite", "--shard")),
    ],
)
def test_an_option_that_names_one_thing_refuses_two(tmp_path, flag):
    done = run(tmp_path, "--harness", "claude", flag, "claude", f"{flag}=codex")
    assert (done.status, f"{flag} takes one value, and was given 2" in done.output) == (4, True)


@thorough
def test_a_file_plans_and_runs_on_local_and_remote_workers(tmp_path):
    claude = StandIn(tmp_path, finishes(1))
    (tmp_path / "list").mkdir()
    labels(tmp_path / "list", LISTED.replace('["low", "high"]', '"low"'))
    options = ["--harness", "list/agents.toml", "--isolation", "none", *CLIP, "--fail-under", "0"]
    planned = run(tmp_path, *options, "--plan", env=claude.environment)
    assert planned.output.count("nurb plan: c") == 3, planned.output
    workers = ["--tx=popen", f"--tx=popen//chdir={tmp_path / 'elsewhere'}"]
    done = run(tmp_path, *options, *workers, "--trials", "2", env=claude.environment)
    assert done.status == 0, done.output
    assert Counter(row["model"] for row in done.rows) == {"opus": 2, "sonnet": 2, "mine": 2}
    assert [bool(row.get("skill")) for row in done.rows] == [False] * 4 + [True] * 2


@thorough
def test_a_remote_worker_says_who_pays_before_it_spends(tmp_path):
    claude = StandIn(tmp_path, finishes(1))
    key = "env:ANTHROPIC_API_KEY=a-dummy-key-of-the-worker"
    done = claude.run(f"--tx=popen//chdir={tmp_path / 'elsewhere'}//{key}", "-q", "--tb=no")
    said = re.search(r"worker \S+elsewhere: Sessions are charged to .*ANTHROPIC_API", done.output)
    assert said, done.output
    assert said.end() < done.output.index("[100%]")


@thorough
def test_a_sweeps_shards_are_those_of_each_agent_alone(tmp_path):
    claude = StandIn(tmp_path, finishes(1))
    done = claude.run("--model", "other", "--trials", "2", "--shard", "2/2")
    assert [row["trial"] for row in done.rows] == [2, 2], done.output
    assert [len(note["trials"]) for note in done.lines("shard.json")] == [2, 2]
    assert "1 of 1 sessions were finished" in claude.run("--trials=2", "--shard=2/2").output


@thorough
def test_one_agents_failure_stops_all_and_is_named(tmp_path):
    broke = fails(402).replace("scripted", "Credit balance is too low")
    claude = StandIn(tmp_path, f'case "$*" in *other*) {broke};; *) {finishes(1)};; esac')
    done = claude.run("--model", "other", "--trials", "3")
    assert len(claude.starts) == 2
    assert "with 4 not started: claude-other-default: " in done.output


@thorough
def test_no_agent_is_paid_for_until_all_are_ready(tmp_path):
    claude = StandIn(tmp_path, finishes(1))
    (tmp_path / "a.toml").write_text('agent = [{harness = "claude"}, {harness = "grok"}]')
    environment = claude.environment | {"PATH": f"{tmp_path}/bin{os.pathsep}{os.defpath}"}
    done = run(tmp_path, "--harness", "a.toml", "--isolation", "none", *CLIP, env=environment)
    assert (done.status, claude.starts) == (4, [])
    assert "ERROR: grok-default-default: " in done.output
