"""What a server does without Linux's help."""

import subprocess
import sys
import threading
import uuid

import psutil
import pytest

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.runtime import confinement, landlock, seatbelt
from pytest_nurb.runtime.protocol import Limits, Request
from pytest_nurb.runtime.server import Launch, Server
from tests.support import ROOT
from tests.support.processes import running, until

pytestmark = pytest.mark.slow

SLEEP = "import time; time.sleep(1000)"


@pytest.fixture(scope="module")
def server():
    launch = Launch([sys.executable], "tests.runtime.server_as_on_macos", {"PYTHONPATH": str(ROOT)})
    yield (started := Server("small", lambda: launch))
    started.close()


@pytest.fixture
def run(server, tmp_path):
    def job(code, folder=tmp_path, **limits):
        return server.run(Request("run", Limits(**limits), {"code": code}, str(folder)))

    return job


@pytest.mark.parametrize("code", [SLEEP, "import time\nwhile True: time.sleep(0.05)"])
def test_a_job_that_sleeps_times_out(run, code):
    assert "slept past the limit" in run(code, waiting_s=0.5).stop.how


def test_a_job_that_works_is_not_asleep(run):
    assert run("while True: pass", cpu_s=0.5, waiting_s=20).out_of_cpu


@pytest.mark.parametrize("before", ["", "cd /; sleep 2;"], ids=["at once", "from another folder"])
def test_a_detached_child_does_not_survive(run, before):
    marker = uuid.uuid4().hex
    shell = ["sh", "-c", f"{before} sh -c 'sleep 300; : {marker}' &"]
    assert run(f"import subprocess; subprocess.run({shell}, start_new_session=True)").result
    until(lambda: not running(marker), patience=30)


def test_a_job_does_not_survive_its_server(run, tmp_path):
    jobs = []

    def kill_the_server():
        until(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
        jobs.append(job := psutil.Process(int((tmp_path / "pid").read_text())))
        job.parent().kill()

    (killer := threading.Thread(target=kill_the_server)).start()
    once = "import os\nif not os.path.exists('pid'):\n with open('pid', 'w') as f: "
    assert run(f"{once}f.write(str(os.getpid()))\n {SLEEP}").result == b"done"
    killer.join()
    until(lambda: not jobs[0].is_running() or jobs[0].status() == "zombie", patience=30)


@pytest.mark.parametrize(
    "code",
    [
        "import os; os.kill(os.getpid(), 9)",
        "import signal; signal.raise_signal(9)",
        "import os; os.system('kill -9 $PPID')",
        "import ctypes; ctypes.CDLL(None)['raise'](9)",
    ],
)
def test_a_job_that_kills_itself_is_blamed(run, code):
    assert run(f"{code}; {SLEEP}").stop.how == "crashed with SIGKILL"


def test_a_job_that_is_killed_from_outside_is_not(run, tmp_path):
    watchdog = "while sleep .05; do [ -e pid ] && mv pid taken && kill -9 $(cat taken); done"
    (outside := tmp_path / "outside").mkdir()
    (folder := tmp_path / "job").mkdir()
    says = f"import os; f = open('{outside}/draft', 'w'); "
    says += f"f.write(str(os.getpid())); f.close(); os.rename(f.name, '{outside}/pid')"
    with subprocess.Popen(["sh", "-c", watchdog], cwd=outside) as killer:
        try:
            with pytest.raises(MeasurementFailed, match="outside the grader"):
                run(f"{says}; {SLEEP}", folder)
        finally:
            killer.kill()


def test_a_job_enters_the_sandbox_and_goes_on_where_it_cannot(run, tmp_path):
    assert run(f"assert CONFINED_TO == {[str(tmp_path), '/dev/null']}").result == b"done"
    (nested := tmp_path / "nested").mkdir()
    assert run("assert not CONFINED_TO", nested).result == b"done"


def test_accelerate_starts_no_threads(run):
    assert run("import os; assert os.environ['VECLIB_MAXIMUM_THREADS'] == '1'").result == b"done"


def test_the_sandbox_is_reported_only_if_it_starts(monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: 0)
    monkeypatch.setattr(seatbelt, "available", lambda: True)
    assert confinement.mechanism() == "the macOS sandbox"
    monkeypatch.setattr(sys, "executable", "false")
    assert confinement.mechanism() is None
