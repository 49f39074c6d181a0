"""The reusable workflow, and the archives in which its shards travel."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest

from pytest_nurb.runtime.environment import cache_folder, ensure_runtime
from tests.support.runs import cli, writes
from tests.support.variations import public
from tests.support.workflows import BENCHMARK, WORKFLOWS, Actions, evaluate

KEY = "a-dummy-value-that-no-rule-knows"
OURS, FORK = "owner/repository", "stranger/repository"
FROM_FORKS = (
    *("pull_request", "pull_request_target", "workflow_run", "issue_comment"),
    *("pull_request_review", "pull_request_review_comment", "merge_group", "fork"),
)


@pytest.fixture
def actions(tmp_path):
    ensure_runtime()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return Actions(tmp_path, {}, {**os.environ, "PATH": path, "PYTEST_NURB_CACHE": cache_folder()})


def unpacked(archive):
    with tarfile.open(archive) as tar:
        files = (member for member in tar if member.isfile())
        return {os.path.normpath(each.name): tar.extractfile(each).read() for each in files}


def whole_run(actions):
    files = unpacked(actions.root / "artifacts/nurb-results/results.tar.gz")
    (rows,) = (data for name, data in files.items() if name.endswith("results.jsonl"))
    return [json.loads(line) for line in rows.splitlines()]


@pytest.mark.skipif(not shutil.which("actionlint") and not os.environ.get("CI"), reason="no lint")
def test_actionlint_accepts_every_workflow_and_the_documented_call(tmp_path):
    copies = shutil.copytree(WORKFLOWS, tmp_path / ".github/workflows")
    (tmp_path / ".git").mkdir()
    page = (WORKFLOWS.parents[1] / "docs/ci.md").read_text(encoding="utf-8")
    call, gate = re.findall(r"(?s)```yaml\n(.*?)```", page)
    (copies / "gate.yml").write_text(gate)
    (copies / "call.yml").write_text(call)
    (copies / "mistaken.yml").write_text(call.replace("shards:", "shreds:"))
    lint = ["actionlint", "-format", "{{json .}}"]
    found = json.loads(subprocess.run(lint, cwd=tmp_path, capture_output=True).stdout)
    assert [Path(each["filepath"]).name for each in found] == ["mistaken.yml"], found


@pytest.mark.parametrize("job", BENCHMARK["jobs"])
def test_nothing_from_a_fork_starts_a_job(job):
    def starts(event, head=None):
        repository = head and {"full_name": head}
        details = {"pull_request": {"head": {"repo": repository}}}
        github = {"event_name": event, "repository": OURS, "event": details}
        context = {"github": github, "needs": {"plan": {"result": "success"}}}
        return evaluate(BENCHMARK["jobs"][job]["if"], context)

    # A fork that has been deleted has no repository.
    assert not any(starts(event, head) for event in FROM_FORKS for head in (FORK, None))
    assert not starts("pull_request_target", OURS)
    assert all(map(starts, ("push", "schedule", "workflow_dispatch")))
    assert starts("pull_request", OURS)


def test_no_expression_reaches_a_shell_and_two_steps_get_the_key():
    steps = [step for job in BENCHMARK["jobs"].values() for step in job["steps"]]
    assert not [step["name"] for step in steps if "${{" in step.get("run", "")]
    assert [step["id"] for step in steps if "secrets" in str(step)] == ["trials", "pack"]
    assert str(BENCHMARK["jobs"]).count("secrets") == 2


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("shards", 0), ("shards", 2.5), ("fail-under", "80"), ("name", "../a")),
        *(("baseline", "main"), ("fail-if", "better"), ("margin", "0.0")),
    ],
)
@pytest.mark.slow
def test_a_bad_input_stops_the_plan(actions, name, value):
    actions.inputs = {name: value}
    plan = actions.run("plan")
    assert (bool(plan.failed), plan.log.startswith(f"::error::{name} must")) == (True, True)


@pytest.mark.slow
def test_a_rerun_on_another_runner_pays_only_for_what_failed_and_no_key_leaves(actions, tmp_path):
    ledger = shlex.quote(str(tmp_path / "ledger"))
    script = (
        f'echo paid >> {ledger}; echo "$MY_LOGIN" | tee notes.txt; test $(wc -l < {ledger}) != 2'
    )
    actions.secret = KEY
    actions.inputs = {"harness": "command", "model": "it's $(not) run", "trials": 2}
    actions.inputs |= {"key-variable": "MY_LOGIN", "fail-under": "0.5"}
    actions.inputs["arguments"] = f"--task=cable_clip\r\n\n  --agent-command={script}\n"
    assert actions.run("plan").steps["plan"]["outputs"] == {"shards": "[1]"}
    assert actions.run("shard", 1).failed == ["Run the trials"]
    actions.attempt = 2
    shard = actions.run("shard", 1, runner="two")
    assert not shard.failed, shard.log
    assert (tmp_path / "ledger").read_text().count("paid") == 3
    merge = actions.run("merge")
    assert merge.failed == ["Merge the shards, and judge the whole run"]
    assert "The mean, 0.0000, is below --fail-under 0.5" in merge.summary
    assert "\n| " in merge.summary
    rows = whole_run(actions)
    assert [(row["model"], row["prior_attempts"]) for row in rows] == [
        ("it's $(not) run", attempts) for attempts in (0, 1)
    ]
    assert len(ET.parse(tmp_path / "artifacts/nurb-junit-1/junit.xml").findall("*/testcase")) == 8
    sent = [*tmp_path.glob("artifacts/*/*.tar.gz"), *tmp_path.glob("caches/*/*")]
    texts = [data for archive in sent for data in unpacked(archive).values()]
    assert not any(KEY.encode() in data for data in texts)
    assert b"<redacted>\n" in texts


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("baseline", "old", "new", "said", "fails"),
    [
        ("main", "Build it.", "Rest.", "worse", True),
        ("stock", None, "Build it.", "better", False),
        ("main", "Build it.", "Build it.\r\n", "nothing to compare", False),
    ],
)
def test_a_change_to_the_skill_is_gated(actions, baseline, old, new, said, fails):
    script = f"grep -qx 'Build it.' AGENTS.md || exit 0; {writes(public('cable_clip').solution())}"
    (actions.root / "agent.sh").write_text(script)
    actions.commits = {"main": {"the skill.md": old}, "": {"the skill.md": new}}
    actions.inputs = {"harness": "command", "skill": "the skill.md", "baseline": baseline}
    actions.inputs |= {"trials": 8, "shards": 2, "fail-under": "" if fails else "0.9"}
    actions.inputs["arguments"] = (
        f"--task=cable_clip\n--isolation=none\n--agent-command=sh {actions.root}/agent.sh"
    )
    for job in (actions.run("plan"), actions.run("shard", 1), actions.run("shard", 2)):
        assert not job.failed, job.log
    merge = actions.run("merge")
    assert merge.failed == ["Compare the skill with its baseline"] * fails, merge.log
    assert said in merge.summary
    assert ("reaches --fail-under 0.9" in merge.summary) != fails


@pytest.mark.slow
@pytest.mark.parametrize(("works", "restricted"), [(0, 1), (1, 1), (0, 0)])
def test_apparmor_is_changed_only_where_it_stops_bubblewrap(tmp_path, works, restricted):
    programs = {"bwrap": f"exit {1 - works}", "sysctl": f"echo {restricted}"}
    programs["sudo"] = f'echo "$@" >> {tmp_path}/log; [ $1 != tee ] || cat >> {tmp_path}/log'
    for name, script in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "log").touch()
    (step,) = (s for s in BENCHMARK["jobs"]["shard"]["steps"] if "AppArmor" in s.get("name", ""))
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.defpath}"}
    subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], env=environment, check=True)
    loaded = f"bwrap {tmp_path}/bwrap flags=(unconfined) {{ userns, }}\napparmor_parser -r"
    assert (loaded in (tmp_path / "log").read_text()) == bool(restricted and not works)


@pytest.mark.thorough
def test_a_cancelled_shard_uploads_what_it_had_finished(actions, tmp_path):
    once, twice = (shlex.quote(str(tmp_path / name)) for name in ("once", "twice"))
    script = f"if [ -e {once} ]; then touch {twice}; sleep 600; fi; touch {once}"
    actions.inputs = {"harness": "command", "trials": 3}
    actions.inputs["arguments"] = f"--task=cable_clip\n--agent-command={script}"
    with ThreadPoolExecutor() as thread:
        shard = thread.submit(actions.run, "shard", 1)
        while not ((tmp_path / "twice").exists() or shard.done()):
            time.sleep(0.1)
        actions.step.send_signal(signal.SIGINT)  # as a runner does: to the step's shell alone
    assert shard.result().failed == ["Run the trials"]
    summary = actions.run("merge").summary
    assert "shard 1/1 has no score for 2 trials" in summary
    assert [row["trial"] for row in whole_run(actions)] == [1]


@pytest.mark.thorough
def test_every_step_from_a_bare_runner_with_the_reference_agent(actions, tmp_path):
    for name in ("PYTEST_NURB_CACHE", "PYTHONPATH"):
        actions.environment.pop(name, None)
    actions.installs = True
    actions.inputs = {"harness": "reference", "trials": 1, "shards": 2, "fail-under": "0.99"}
    actions.inputs["package"] = str(WORKFLOWS.parents[1])
    assert actions.run("plan").steps["plan"]["outputs"] == {"shards": "[1,2]"}
    first = actions.run("shard", 1)
    assert (first.failed, "Installing nurb" in first.log) == ([], True), first.log
    half = actions.run("merge")
    assert (bool(half.failed), "shard 2/2 is missing, with 3" in half.summary) == (True, True)
    shutil.rmtree(tmp_path / "one/tools")
    second = actions.run("shard", 2)
    assert (second.failed, "Installing nurb" in second.log) == ([], False), second.log
    # With the artifacts and the runner's disk gone, only the cache has the first shard.
    actions.attempt = 2
    shutil.rmtree(tmp_path / "artifacts/nurb-shard-1-attempt-1")
    assert "3 of 3 sessions were finished earlier" in actions.run("shard", 1).log
    merge = actions.run("merge")
    assert (merge.failed, "reaches --fail-under 0.99" in merge.summary) == ([], True), merge.log
    assert [row["score"] for row in whole_run(actions)] == [1.0] * 6


@pytest.mark.slow
def test_an_archive_holds_no_key_and_follows_no_link(tmp_path, monkeypatch):
    monkeypatch.setenv("API_KEY", KEY)
    (login := tmp_path / "login.json").write_text("private")
    (project := tmp_path / "run/project").mkdir(parents=True)
    (project / ".git").mkdir()
    files = {"part.py": f"x = {KEY}\n", KEY: "", ".git/objects": "packed", "pyvenv.cfg": ""}
    for name, text in (files | {"junit.xml": f'<a b="{KEY}"/>'}).items():
        (project / name).write_text(text)
    (project / "link").symlink_to(login)
    out = tmp_path / "out.tar.gz"
    assert (
        "redacted in 2 of 4 files" in cli("export", "archive", project.parent, "--out", out).output
    )
    kept = unpacked(out)
    assert ET.fromstring(kept.pop("project/junit.xml")).get("b") == "<redacted>"
    assert kept == {
        "project/part.py": b"x = <redacted>\n",
        "project/<redacted>": b"",
        "project/pyvenv.cfg": b"",
    }
    with tarfile.open(out) as tar:
        assert tar.getmember("project/link").linkname == str(login)
    assert "exists" in cli("export", "archive", project.parent, "--out", login).output
    assert login.read_text() == "private"


@pytest.mark.thorough
def test_levels_and_a_split_choose_a_shard_s_trials(actions):
    actions.inputs = {"harness": "command", "trials": 1, "levels": "2-3", "split": "test"}
    actions.inputs |= {"seeds": "14-15", "arguments": "--task=composite\n--agent-command=true"}
    assert not actions.run("shard", 1).failed
    actions.run("merge")
    assert [(row["level"], row["seed"]) for row in whole_run(actions)] == [(2, 15), (3, 15)]
