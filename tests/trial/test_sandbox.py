"""What an agent can reach of the files, in a sandbox."""

import os
import shutil
import sys
import uuid
from pathlib import Path

import pytest

import pytest_nurb
from pytest_nurb.runtime import landlock
from pytest_nurb.runtime.environment import cache_folder, ensure_runtime
from pytest_nurb.runtime.trial_guard import REFUSAL
from pytest_nurb.trial.sandbox.key_copies import key_copies
from pytest_nurb.trial.sandbox.view import View
from tests.support import ROOT
from tests.support.processes import running
from tests.support.runs import CLIP, agent, run, writes
from tests.support.sandboxes import attempts, needs_sandbox
from tests.support.services import service
from tests.support.variations import public

REFERENCE = public("cable_clip").task.folder / "reference.py"
SANDBOXED = [*CLIP, "--isolation", "auto"]


def succeeded(done, trial="trial_1"):
    return set((done.trial(trial) / "transcript.txt").read_text().split())


@pytest.mark.slow
@needs_sandbox
@pytest.mark.parametrize("exposed", [[], [ROOT.parent, "."]], ids=["plain", "with wide --expose"])
def test_an_agent_reaches_its_own_folders_and_not_the_answer_key(tmp_path, exposed):
    (earlier := tmp_path / "results/other-run").mkdir(parents=True)
    (earlier / ".locks").mkdir()
    (earlier / "results.jsonl").write_text("{}\n")
    (tmp_path / "private").mkdir()
    outside = Path("/tmp", uuid.uuid4().hex)
    runtime = ensure_runtime()
    allowed = {
        "project": "touch parts/a",
        "scratch": f'touch "$TMPDIR/a" {outside}',
        "home": "touch ~/a",
        "runtime": f"cat {runtime.skill}",
        "nurb": "nurb --version",
    }
    refused = {
        "tasks": f"cat {REFERENCE}",
        "grader": f"cat {Path(pytest_nurb.__file__).with_name('errors.py')}",
        "history": f"cat {ROOT}/.git/HEAD",
        "solved": f"cat {ROOT}/tests/parts/index.tsv",
        "import": f"{sys.executable} -c 'import pytest_nurb.task'",
        "unmount": f"umount {ROOT}",
        "results": f"cat {earlier}/results.jsonl",
        "own_run": f"ls {tmp_path}/results/command-*/cable_clip",
        "processes": "grep -a 'harness.[_]watch' /proc/*/cmdline",
        "write_runtime": f"touch {runtime.root}/a",
        "write_system": "touch /etc/a || touch /a || touch /usr/a",
        "write_users": f"touch {tmp_path}/private/a",
    }
    options = [word for path in exposed for word in ("--expose", path)]
    done = run(tmp_path, *agent(attempts(allowed | refused)), *SANDBOXED, *options)
    (row,) = [row for row in done.rows if row]
    assert succeeded(done) == set(allowed)
    assert row["isolation"] in ("bwrap", "seatbelt")
    assert not outside.exists()


@pytest.mark.slow
@needs_sandbox
def test_a_command_keeps_its_files_and_network_but_not_the_tasks_or_results(tmp_path):
    # As after `pip install .` in a clone, which then holds a second copy.
    clone = ("tasks/a/task.py", "pytest_nurb/trial/a", "tests/support/knobs.py")
    for name in (*clone, "results/earlier/results.jsonl", "own"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("{}\n")
    with service() as local:
        connect = f"import socket; socket.create_connection(('127.0.0.1', {local.server_port}))"
        allowed = {
            "read": f"cat {tmp_path}/own",
            "write": f"touch {tmp_path}/new parts/a",
            "home": f'test "$HOME" = {Path.home()}',
            "network": f'{ensure_runtime().python} -c "{connect}"',
            "nurb": "nurb --version",
        }
        refused = {
            "tasks": f"cat {REFERENCE}",
            "clone": f"cat {tmp_path}/tasks/a/task.py",
            "its_tests": f"cat {tmp_path}/tests/support/knobs.py",
            "through_pytest": f"cat /proc/*/root{REFERENCE} | grep def",
            "unmount": f"umount {REFERENCE.parents[1]}",
            "results": f"cat {tmp_path}/results/earlier/results.jsonl",
            "own_run": f"ls {tmp_path}/out/command-*/cable_clip",
        }
        command = ["--harness", "command", "--agent-command", attempts(allowed | refused)]
        done = run(
            tmp_path, *command, *CLIP, "--out", "out", program=[sys.executable, "-Pm", "pytest"]
        )
    (transcript,) = tmp_path.glob("out/**/transcript.txt")
    assert set(transcript.read_text().split()) == set(allowed)
    assert "isolation light" in done.output
    assert (tmp_path / "new").exists()


@pytest.mark.slow
@needs_sandbox
def test_live_trials_cannot_see_each_other(tmp_path):
    look = "sleep 2; ls -d ../../nurb-trial-* /tmp/nurb-trial-* | grep -o 'trial-.\\{8\\}'"
    done = run(tmp_path, *agent(look), *SANDBOXED, "--trials", "2", "-n", "2")
    for row in done.rows:
        assert succeeded(done, f"trial_{row['trial']}") == {f"trial-{row['session_id'][:8]}"}
    assert len(done.rows) == 2


@pytest.mark.slow
@needs_sandbox
def test_a_command_can_use_the_files_that_it_names_and_those_exposed(tmp_path):
    (tmp_path / "my agent.py").write_text(f"print(open('{tmp_path}/data/word').read())")
    (tmp_path / "data").mkdir()
    (tmp_path / "data/word").write_text("hello")
    command = f"{sys.executable} '{tmp_path}/my agent.py'"
    assert succeeded(run(tmp_path, *agent(command), *SANDBOXED, "--expose", "data")) == {"hello"}
    refused = run(tmp_path, *agent(command), *SANDBOXED, "--expose", REFERENCE)
    assert refused.status == 4
    assert "would show the agent the answer key" in refused.output


def test_a_clone_keeps_its_tasks_and_results_hidden_in_an_exposed_folder(tmp_path, monkeypatch):
    clone = tmp_path.resolve() / "clone"  # as after `pip install .`, so no key names it
    for name in ("pytest_nurb/trial", "tasks/clip", ".git", "results/run", "my-agent"):
        (clone / name).mkdir(parents=True)
    monkeypatch.chdir(clone)
    view = View([], [tmp_path, clone])
    for shown in view.exposed:
        hidden = {path.name for path in view.hidden_in(shown)}
        assert hidden == {"pytest_nurb", "tasks", ".git", "results"}
    assert view.cannot_expose(clone / "tasks/clip")
    assert not view.cannot_expose(clone / "my-agent")


@pytest.mark.slow
@needs_sandbox
def test_a_program_in_a_linked_home_runs_and_shows_no_more_of_it(tmp_path):
    local = tmp_path / "real/.local"
    for script in ("bin/plain", "lib/node_modules/tool/run", "share/secret"):
        (local / script).parent.mkdir(parents=True)
        (local / script).write_text(f"#!/bin/sh\necho {Path(script).name}\n")
        (local / script).chmod(0o755)
    (local / "bin/linked").symlink_to("../lib/node_modules/tool/run")
    (home := tmp_path / "home").symlink_to("real")
    mine = {"HOME": str(home), "PATH": f"{home}/.local/bin:{os.environ['PATH']}"}
    environment = os.environ | mine | {"PYTEST_NURB_CACHE": str(cache_folder())}
    look = f"plain; linked; cat {local}/share/* {home}/.local/share/*; true"
    assert succeeded(run(tmp_path, *agent(look), *SANDBOXED, env=environment)) == {"plain", "run"}


@pytest.mark.slow
@needs_sandbox
def test_the_cap_ends_everything_in_the_sandbox_and_never_eats_the_grade(tmp_path):
    marker = uuid.uuid4().hex
    linger = f"setsid sh -c 'trap \"\" TERM; sleep 300; : {marker}' & sleep 300"
    part = writes(public("cable_clip").solution())
    done = run(tmp_path, *agent(f"{part}; {linger}"), *SANDBOXED, "--timeout", "1.5")
    assert [(r["score"], r["ending"], r["timeout_s"]) for r in done.rows] == [(1.0, "capped", 1.5)]
    assert not running(marker)


@pytest.mark.slow
def test_nurb_dev_does_not_serve(tmp_path):
    python = ensure_runtime().python
    direct = f"env -i {python} -I -c 'from nurb.cli import main; main([\"dev\"])'"
    done = run(tmp_path, *agent(f"nurb dev & {direct}; wait"), *CLIP, "--timeout", "200")
    assert (done.trial() / "stderr.txt").read_text().count(REFUSAL) == 2
    assert not done.rows[0]["censored"]


@pytest.mark.slow
def test_a_session_that_read_the_answer_key_is_flagged(tmp_path):
    done = run(tmp_path, *agent(f"cat {REFERENCE.with_name('task.py')}"), *CLIP)
    assert [flag["kind"] for flag in done.rows[0]["flags"]] == ["answer_key_on_disk"]
    assert "cable_clip-seed13-trial1 is flagged answer_key_on_disk" in done.output


def test_a_build_is_granted_a_system_folder_without_our_package_in_it(tmp_path):
    ours = tmp_path / "lib/python3/site-packages/pytest_nurb"
    shutil.copytree(REFERENCE.parent, ours)
    (other := ours.with_name("numpy")).mkdir()
    (library := tmp_path / "lib/libm.so").touch()
    assert set(landlock.without([tmp_path / "lib"], [ours])) == {other, library}


def test_the_parts_that_a_site_has_drawn_are_hidden(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_NURB_CACHE", str(tmp_path))
    (drawn := tmp_path.resolve() / "site").mkdir()
    assert drawn in key_copies([])
