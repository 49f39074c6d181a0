"""Every option that takes a path, in both spellings, under `-n`."""

import shutil

import pytest

from pytest_nurb.plugin import joined_words
from pytest_nurb.task.discovery import BUILTIN
from tests.support.runs import run
from tests.support.stand_in import StandIn, fails, finishes

slow, thorough = pytest.mark.slow, pytest.mark.thorough
SPELLINGS = {"apart": lambda flag, path: [flag, path], "joined": lambda *both: ["=".join(both)]}


@pytest.fixture(params=SPELLINGS)
def spell(request):
    return SPELLINGS[request.param]


@pytest.fixture
def mine(tmp_path):
    """The user's folder, whose settings hold a budget. Those of the folder beside it hold none."""
    for folder, options in (("mine", "--trials 2"), ("other", "--trials 5")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "pytest.ini").write_text(f"[pytest]\naddopts = {options}\n")
    (tmp_path / "other/conftest.py").write_text("raise ImportError('the wrong conftest.py')\n")
    (tmp_path / "other/skill.md").write_text("Mine.")
    (tmp_path / "other/agent.sh").write_text("#!/bin/sh\n")
    (tmp_path / "other/agent.sh").chmod(0o755)
    return tmp_path / "mine"


def ran_twice(done, out):
    assert "node down" not in done.output
    (results,) = out.glob("*/results.jsonl")
    assert len(results.read_text().splitlines()) == 2, done.output


def claude_under_n(folder, *options, script=None, env=None):
    claude = StandIn(folder, script or finishes())
    command = [word for word in claude.command if word not in ("--trials", "1")]
    return claude, run(
        folder, "-n", 2, *options, program=command, env=claude.environment | (env or {})
    )


def test_only_the_value_of_one_of_our_options_is_joined():
    words = ["--out", "a b", "-k", "--out", "--task", "t", "--seed", "3", "--plan", "x", "--nurb"]
    assert joined_words(words) == (
        ["--out=a b", "-k", "--out", "--task", "t", "--seed=3", "--plan", "x", "--nurb"],
        ["a b", "3"],
    )


@slow
def test_a_usage_limit_stops_a_run_into_a_folder_that_is_new(mine):
    limit = fails(402).replace("scripted", "Credit balance is too low")
    claude, done = claude_under_n(mine, "--out", "new", "--seeds", "1-10", script=limit)
    assert "node down" not in done.output
    assert "Stopped early" in done.output
    assert 1 <= len(claude.starts) <= 2


@slow
@pytest.mark.parametrize(
    "out",
    [pytest.param("new", marks=thorough), "../other/new", pytest.param("../other", marks=thorough)],
)
def test_out(mine, spell, out):
    claude, done = claude_under_n(mine, *spell("--out", out))
    ran_twice(done, mine / out)
    assert len(claude.starts) == 2


@thorough
@pytest.mark.parametrize("out", ["../other/new", "../other"])
def test_out_in_the_environment(mine, spell, out):
    _, done = claude_under_n(mine, env={"PYTEST_ADDOPTS": " ".join(spell("--out", out))})
    ran_twice(done, mine / out)


@slow
def test_out_in_a_file_of_arguments(mine, spell):
    (mine / "arguments").write_text("\n".join(spell("--out", "../other")))
    done = run(mine, "--harness", "reference", "--task", "cable_clip", "@arguments", "--plan")
    assert "2 sessions would run" in done.output


@slow
def test_help_is_shown_beside_a_harness(mine):
    done = run(mine, "--harness", "reference", "--out", "../other", "--help")
    assert (done.status, "--agent-command" in done.output) == (0, True)


@slow
def test_skill_and_expose_and_junitxml(mine, spell):
    paths = {"--skill": "../other/skill.md", "--expose": "../other", "--junitxml": "new/j.xml"}
    _, done = claude_under_n(mine, *(word for pair in paths.items() for word in spell(*pair)))
    ran_twice(done, mine / "results")
    assert (done.trial() / "project/AGENTS.md").read_text() == "Mine.\n"
    assert (mine / "new/j.xml").exists()


@thorough
def test_agent_command(mine, spell):
    command = spell("--agent-command", str(mine.parent / "other/agent.sh"))
    done = run(mine, "--harness", "command", "--task", "cable_clip", "-n", 2, *command)
    ran_twice(done, mine / "results")


@thorough
def test_task(mine, spell):
    shutil.copytree(BUILTIN / "cable_clip", mine / "clip")
    done = run(mine, "--harness", "reference", "-n", 2, *spell("--task", "clip"))
    ran_twice(done, mine / "results")


@thorough
def test_nurb(mine, spell):
    """A whole run with another nurb is in test_variants.py, in both spellings too."""
    done = run(mine, "--harness", "reference", "-n", 2, *spell("--nurb", "../other"))
    assert (done.status, "ERROR: --nurb ../other: " in done.output) == (4, True), done.output
