"""The supervisor, with psutil's documented behaviour on macOS imitated."""

import signal
import subprocess
import sys

import psutil
import pytest

from pytest_nurb.harness.core.supervisor import supervise
from tests.support import TESTS
from tests.support.processes import until
from tests.support.sessions import shell_session

pytestmark = pytest.mark.slow

DETACH = """
import os, sys, time
how = sys.argv[1]
if os.fork():
    time.sleep(2 if how == "seen" else 0)
    os._exit(0)
os.setsid()
if os.fork() and how != "seen":
    os._exit(0)
if how != "keeps_files":
    os.closerange(0, 256)
with open(f"{how}.{os.getpid()}.pid", "w"):
    os.chdir("." if how == "stays" else "/")
os.execv("/bin/sleep", ["sleep", "300"])
"""


@pytest.fixture(params=["hidden", "raises"], autouse=True)
def macos(request, tmp_path, monkeypatch):
    (tmp_path / "detach.py").write_text(DETACH)
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nexec {sys.executable} -P {TESTS}/support/as_macos.py "$@"\n')
    python.chmod(0o755)
    monkeypatch.setenv("PSUTIL_FAULT", request.param)
    monkeypatch.setattr(sys, "executable", str(python))


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_finished_session_is_kept_and_its_detached_children_end(tmp_path):
    ways = ("seen", "stays", "keeps_files")
    script = "; ".join(f"python3 -S ../detach.py {how}" for how in ways)
    wait = "until [ $(ls *.pid | wc -l) -ge 4 ]; do sleep 0.1; done; echo done"
    command = shell_session(tmp_path, f"{script}; {wait}")
    with subprocess.Popen(["sleep", "300"], cwd=tmp_path / "project") as users_own:
        try:
            ended = supervise(command)
            assert users_own.poll() is None
        finally:
            users_own.kill()
    assert (ended.code, ended.stopped) == (0, None)
    assert (tmp_path / "record/transcript.txt").read_text() == "done\n"
    detached = [int(file.name.split(".")[1]) for file in tmp_path.glob("project/*.pid")]
    until(lambda: all(map(is_gone, detached)), patience=20)


def test_a_cli_is_still_asked_to_stop_at_the_cap(tmp_path):
    script = "trap 'echo spent; exit 0' INT; echo begun; while :; do sleep 0.1; done"
    ended = supervise(shell_session(tmp_path, script, timeout_s=1, stop_signal=signal.SIGINT))
    assert (ended.code, ended.stopped) == (0, "cap")
    assert (tmp_path / "record/transcript.txt").read_text() == "begun\nspent\n"
