"""Environments are installed once, and removed when nothing uses them."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.runtime import cleanup
from pytest_nurb.runtime.installs import ensure_locked

pytestmark = pytest.mark.slow

USER = """
import sys, pathlib
from pytest_nurb.runtime import installs
lock = pathlib.Path(sys.argv[1])
if sys.argv[2] == "installing":
    installs.fill_from = lambda _, new: (print(new.root, flush=True), input())
print(installs.ensure_locked("tool", lock, "json").root, flush=True)
input()
"""


@pytest.fixture
def lock(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_NURB_CACHE", str(tmp_path / "cache"))
    (tmp_path / "empty.lock").touch()
    return tmp_path / "empty.lock"


def another_process(lock, doing):
    command = [sys.executable, "-c", USER, lock, doing]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def planted(home, days_old, name="env-a", current=True):
    (home / name / "bin").mkdir(parents=True)
    if current:
        (home / "current").write_text(f"{name} 0")
    os.utime(home / name, (then := time.time() - days_old * 86400, then))
    return home / name


def test_a_killed_install_is_removed_by_the_next(lock):
    with another_process(lock, "installing") as killed:
        left = Path(killed.stdout.readline().strip())
        killed.send_signal(signal.SIGKILL)
    assert left.is_dir()
    installed = ensure_locked("tool", lock, "json")
    assert not left.exists()
    assert ensure_locked("tool", lock, "json") == installed


def test_a_replaced_environment_stays_until_its_last_user_ends(lock):
    with another_process(lock, "using") as user:
        old = Path(user.stdout.readline().strip())
        (old / "edited").touch()
        assert ensure_locked("tool", lock, "json").root != old
        ensure_locked("tool", lock, "json")
        assert (old / "edited").exists()
        user.kill()
    with subprocess.Popen([old / "bin/python", "-c", "input()"], stdin=subprocess.PIPE) as person:
        ensure_locked("tool", lock, "json")
        assert old.exists()
        person.kill()
    ensure_locked("tool", lock, "json")
    assert not list(old.parent.glob(f"{old.name}*"))


def test_other_runtimes_go_when_they_are_forgotten(lock):
    cache, long = lock.with_name("cache"), cleanup.UNUSED_DAYS + 1
    stay = [
        planted(cache / "runtime-recent", 1),
        planted(cache / "runtime-old-but-used", long),
        planted(cache / "runtime-installing", 0, current=False),
        cache / "runtime-nurb-1/source",
        planted(cache / "not-ours", long),
    ]
    go = [
        planted(cache / "runtime-old", long).parent,
        planted(cache / "runtime-recent", 0, "env-killed", current=False),
        planted(cache / "runtime-killed", 0, current=False),
        planted(cache / "runtime-nurb-1", long),
        planted(cache, 2, "finding-x", current=False),
    ]
    stay[3].mkdir()
    cleanup.mark_in_use(stay[1])
    with FileLock(cache / "runtime-installing/lock"):
        ensure_locked("tool", lock, "json")
    assert [path for path in stay + go if path.exists()] == stay


def test_an_environment_that_does_not_load_is_not_kept(lock):
    with pytest.raises(MeasurementFailed, match="absent does not load"):
        ensure_locked("tool", lock, "absent")
    assert not list(lock.parent.glob("cache/*/env-*"))
