"""The real claude CLI, given only a scripted model server, a dummy key and its own HOME."""

import json
import os
import sys
from pathlib import Path

import pytest

from pytest_nurb.runtime.environment import cache_folder, ensure_runtime
from pytest_nurb.trial.workspace import PREAMBLE
from tests.runs import CLIP, PYTEST, run, writes
from tests.variations import public

AGENTS = Path(__file__).with_name("agents") / "node_modules/.bin"
WRITE_THE_PART = writes(public("cable_clip").solution())

pytestmark = pytest.mark.skipif(
    not (AGENTS / "claude").exists() and not os.environ.get("CI"),
    reason="run tests/agents/install first",
)


@pytest.fixture
def claude(tmp_path):
    ensure_runtime()
    (home := tmp_path / "home/.claude").mkdir(parents=True)
    (home / "CLAUDE.md").write_text("THE-USERS-OWN-MEMORY")

    def session(script, *arguments, key="dummy"):
        (tmp_path / "script.json").write_text(json.dumps(script))
        environment = {
            "PATH": f"{AGENTS}:/usr/sbin:/usr/bin:/sbin:/bin",
            "HOME": str(home.parent),
            "PYTEST_NURB_CACHE": str(cache_folder()),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
        } | ({"ANTHROPIC_API_KEY": key} if key else {})
        server = [sys.executable, "-P", Path(__file__).with_name("model_server.py")]
        program = ["unshare", "--map-root-user", "--net", *server, "script.json", "requests.jsonl"]
        options = ["--harness", "claude", "--model", "opus", "--seeds", "13", *CLIP, *arguments]
        return run(tmp_path, *options, program=[*program, *PYTEST], env=environment)

    return session


def test_a_part_that_claude_writes_is_graded(claude, tmp_path):
    done = claude({"bash": f"{WRITE_THE_PART} && nurb check"}, "--effort", "high")
    assert done.status == 0, done.output
    (row,) = done.rows
    assert (row["harness"], row["model"], row["effort"]) == ("claude", "opus", "high")
    assert (row["score"], row["censored"]) == (1.0, False)
    assert row["harness_version"] == "2.1.358 (Claude Code)"
    usage = row["usage"]
    assert (usage["input_tokens"], usage["output_tokens"], usage["num_turns"]) == (200, 40, 2)
    assert usage["cache_read_input_tokens"] == 14
    assert usage["total_cost_usd"] > 0
    assert done.trial().parents[2].name == "claude-opus-high"
    assert "cable_clip: clean" in (done.trial() / "transcript.txt").read_text()

    first = json.loads((tmp_path / "requests.jsonl").read_text().splitlines()[0])
    assert row["resolved_model"].startswith(first["model"])
    assert first["output_config"]["effort"] == "high"
    sent = json.dumps(first)
    assert sent.count("You are the CAD operator") == 1
    assert PREAMBLE in sent
    assert "THE-USERS-OWN-MEMORY" not in sent


@pytest.mark.parametrize(("script", "key"), [({"status": 429}, "dummy"), ({"status": 401}, None)])
def test_a_failed_session_is_an_error_and_never_a_zero(claude, script, key):
    done = claude(script, key=key)
    assert (done.status, done.rows) == (1, [])
    assert done.errors[0]["error"].startswith("claude failed: ")


def test_a_capped_session_is_graded_on_what_it_left(claude):
    done = claude({"bash": f"{WRITE_THE_PART} && tail -f /dev/null"}, "--timeout", "15")
    assert [(row["score"], row["censored"]) for row in done.rows] == [(1.0, True)], done.output


def test_a_session_that_only_waited_is_an_error(claude):
    done = claude({"silent": True}, "--timeout", "5")
    assert done.rows == []
    assert "still waiting for the model" in done.errors[0]["error"]
