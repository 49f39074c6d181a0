"""A machine that is short of something gives an error. A part that passes a limit gets its 0."""

import contextlib
import itertools
import resource
import signal
import sys
import threading
from pathlib import Path

import psutil
import pytest

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.measuring import Solid, measure
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runtime.protocol import MB, Limits
from tests.support.processes import until
from tests.support.variations import public, sampled, varied

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit")]

CLIP = public("cable_clip")
SIGNALS = ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP", "SIGSTOP")
WITHIN_THE_LIMIT = "room = bytes(1024 * 2**20)"
# The file tells the test that the part's own code is running.
WAITS = varied(CLIP, "open('running', 'w').close(); __import__('time').sleep(1000)")


@pytest.fixture
def worker(grader, grade):
    grade(CLIP, CLIP.solution())
    with grader.borrow() as warm:
        pass
    return warm


@contextlib.contextmanager
def short_of_memory(server, spare):
    """As under `ulimit -v`, for the server and the child that waits for its next job."""
    process = psutil.Process(server.start().process.pid)
    before = process.rlimit(resource.RLIMIT_AS)

    def limit(soft):
        until(process.children)
        for each in (process, *process.children()):
            each.rlimit(resource.RLIMIT_AS, (soft, before[1]))

    limit(process.memory_info().vms + spare)
    try:
        yield
    finally:
        limit(before[0])


@contextlib.contextmanager
def signalled(worker, number, times=1000):
    """From outside, each build that says that it is running."""
    server, done, hit = psutil.Process(worker.nurb.start().process.pid), threading.Event(), set()

    def watchdog():
        while not done.wait(0.01) and len(hit) < times:
            with contextlib.suppress(psutil.Error):
                for child in set(server.children()) - hit:
                    if (mark := Path(child.cwd(), "running")).exists():
                        mark.unlink()
                        hit.add(child)
                        child.send_signal(number)

    (thread := threading.Thread(target=watchdog)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@pytest.mark.parametrize("name", sampled(list(map(pytest.param, SIGNALS)), 2))
def test_a_build_that_is_ended_from_outside_each_time_is_an_error(worker, grade, monkeypatch, name):
    if signal.getsignal(signal.Signals[name]) == signal.SIG_IGN:
        pytest.skip("builds inherit that it is ignored, as under nohup")
    monkeypatch.setattr(Worker, "limits", Limits(stopped_s=0.2))
    with signalled(worker, signal.Signals[name]), pytest.raises(MeasurementFailed, match="outside"):
        grade(CLIP, WAITS)


def test_a_build_that_is_killed_twice_is_graded_as_if_it_was_not(worker, grade):
    edit = (
        "import os, subprocess, time; subprocess.run('true')\n"
        "if os.getcwd().endswith('0/project'): open('running', 'w').close(); time.sleep(0.5)"
    )
    with signalled(worker, signal.SIGKILL, times=2):
        assert grade(CLIP, varied(CLIP, edit)).score == 1.0


RAW = "import ctypes, os, struct; libc = ctypes.CDLL(None); "
OWN_DOING = {
    "its group": "import os; os.killpg(0, 9)",
    "SIGTERM": "import signal; signal.raise_signal(15)",
    "a shell": "import os; os.system('kill -9 $PPID')",
    "libc": f"{RAW}libc['raise'](9)",
    "a thread": "import os, threading; threading.Timer(0.01, os.kill, [os.getpid(), 9]).start()",
    "a timer": f"{RAW}t = ctypes.c_void_p(); "
    "libc.timer_create(0, struct.pack('Pii48x', 0, 9, 0), ctypes.byref(t)); "
    "libc.timer_settime(t, 0, struct.pack('4l', 0, 0, 0, 1000), None)",
    "a pipe": "import fcntl, os; r, w = os.pipe(); fcntl.fcntl(r, fcntl.F_SETOWN, os.getpid()); "
    "fcntl.fcntl(r, fcntl.F_SETSIG, 9); fcntl.fcntl(r, fcntl.F_SETFL, os.O_ASYNC); "
    "os.write(w, b'x')",
    "stops itself": "import os, signal; os.kill(os.getpid(), signal.SIGSTOP)",
}


@pytest.mark.parametrize("how", sampled([pytest.param(how) for how in OWN_DOING], 2))
def test_a_part_that_ends_itself_keeps_its_zero(grade, monkeypatch, how):
    monkeypatch.setattr(Worker, "limits", Limits(stopped_s=0.2))
    result = grade(CLIP, varied(CLIP, f"{OWN_DOING[how]}\n__import__('time').sleep(1000)"))
    assert result.gate_reason == ("timed_out" if how == "stops itself" else "crashed")


@pytest.mark.thorough
def test_a_part_that_sets_itself_a_cpu_limit_keeps_its_zero(grade):
    edit = "import resource; resource.setrlimit(resource.RLIMIT_CPU, (1, 1))\nwhile True: pass"
    assert grade(CLIP, varied(CLIP, edit)).gate_reason == "crashed"


@pytest.mark.parametrize(
    "edit",
    [
        WITHIN_THE_LIMIT,
        "import mmap; room = mmap.mmap(-1, 1024 * 2**20)",
        f"try: {WITHIN_THE_LIMIT}\nexcept Exception as error: raise ValueError from error",
        f"try: {WITHIN_THE_LIMIT}\nexcept Exception: __import__('os').abort()",
    ],
    ids=["MemoryError", "OSError", "behind another error", "crash"],
)
def test_a_build_that_the_machine_cannot_hold_is_an_error(worker, grade, edit):
    with short_of_memory(worker.nurb, 600 * MB), pytest.raises(MeasurementFailed, match="2048 MB"):
        grade(CLIP, varied(CLIP, edit))
    assert grade(CLIP, varied(CLIP, edit)).score == 1.0


def test_a_short_machine_does_not_excuse_a_parts_own_mistake(worker, grade):
    with short_of_memory(worker.nurb, 600 * MB):
        assert grade(CLIP, varied(CLIP, "1 / 0")).gate_reason == "raised"


def test_a_brep_is_called_bad_only_with_memory_to_spare(worker, build_part):
    cut_short = Solid(build_part(CLIP, CLIP.solution())[1][:4000])
    given = worker.cadquery, Limits(), CLIP, CLIP.measurements, cut_short
    with short_of_memory(worker.cadquery, 100 * MB), pytest.raises(MeasurementFailed):
        measure(*given)
    assert "BREP" in measure(*given).rejected


def test_the_reader_lets_every_fault_of_the_machine_through(monkeypatch):
    from OCP.Standard import Standard_OutOfMemory

    from pytest_nurb.geometry import brep

    sample = brep.sample_brep()
    solid = brep.read_solid(sample)
    for fault in (MemoryError, Standard_OutOfMemory, OSError):

        def importing(_, fault=fault):
            raise fault

        monkeypatch.setattr(brep.cq.Shape, "importBin", importing)
        with pytest.raises(fault):
            brep.read_solid(sample)
        with pytest.raises(fault):
            brep.same_shape(solid, sample)


def test_a_job_that_the_kernel_kills_for_memory_is_an_error(worker, grade, monkeypatch):
    monkeypatch.setattr("pytest_nurb.runtime.server.oom_kills", itertools.count().__next__)
    with signalled(worker, signal.SIGKILL), pytest.raises(MeasurementFailed, match="out of memory"):
        grade(CLIP, WAITS)
    assert grade(CLIP, varied(CLIP, "import os; os.kill(os.getpid(), 9)")).gate_reason == "crashed"


def test_a_build_that_meets_a_full_disk_is_an_error(grade, monkeypatch):
    files = varied(CLIP, "raise OSError(28, 'No space left on device')")
    assert grade(CLIP, files).gate_reason == "os_error"
    monkeypatch.setattr("pytest_nurb.grading.building.has_room", lambda _: False)
    with pytest.raises(MeasurementFailed, match="is full"):
        grade(CLIP, files)
