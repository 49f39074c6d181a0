"""What a server does for speed: a kept child, helpers, a lean start and remembered answers."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from pytest_nurb.runtime import machine
from pytest_nurb.runtime.answers import Answers
from pytest_nurb.runtime.protocol import Limits, Outcome, Request, Stop
from pytest_nurb.runtime.server import Launch, Server
from tests.support import ROOT
from tests.support.processes import until

PID = "os.getpid()"
LAUNCH = Launch(
    [sys.executable], "tests.runtime.small_server", {"PYTHONPATH": str(ROOT)}, ["fractions"]
)


@pytest.fixture
def server():
    yield (started := Server("small", lambda: LAUNCH))
    started.close()


def ask(server, code, limits=None, **how):
    return server.run(Request("run", limits or Limits(), {"code": code}, **how))


def test_only_trusted_jobs_that_say_so_share_a_child(server, tmp_path):
    kept = ask(server, PID, keep=True).result
    others = [ask(server, PID), ask(server, PID, confine_to=str(tmp_path)), ask(server, PID)]
    assert len({kept, *(each.result for each in others)}) == 4
    assert ask(server, PID, keep=True).result == kept
    server.close()
    assert not psutil.pid_exists(int(kept))


@pytest.mark.parametrize(
    "spoils",
    ["forkserver.retire()", "1 / 0", "os._exit(0)", "vars(os).update(held=b'x' * 210 * 2**20)"],
)
def test_a_kept_child_is_replaced_when_it_is_unfit(server, spoils):
    first = ask(server, PID, keep=True).result
    assert bool(ask(server, spoils, keep=True).stop) == (spoils in ("1 / 0", "os._exit(0)"))
    assert ask(server, PID, keep=True).result not in (first, b"")


def test_a_job_is_not_blamed_for_what_came_before_it(server):
    ask(server, "vars(os).update(sep=None)", keep=True)
    assert ask(server, "os.sep + 'x'", keep=True).result == b"/x"


@pytest.mark.slow
def test_a_kept_childs_earlier_time_does_not_count(server):
    spin = "any(__import__('time').process_time() > {} for _ in iter(int, 1))"
    ask(server, spin.format(0.8), keep=True)
    assert not ask(server, spin.format(1.0), Limits(cpu_s=0.6), keep=True).stop


@pytest.mark.parametrize(
    "use",
    [
        "Fraction(1, 2)",
        "isinstance(1, Fraction) or '1/2'",
        "Fraction.from_float(0.5)",
        "__import__('fractions').Fraction(1, 2)",
        "os.wait() and '1/2' if os.fork() else Fraction(1, 2)",
    ],
)
def test_a_job_that_touches_a_library_is_given_up_once(server, tmp_path, use):
    assert ask(server, "'fractions' in sys.modules").result == b"False"
    assert ask(server, use, confine_to=str(tmp_path)).needs_all
    again = ask(server, use, confine_to=str(tmp_path))
    assert (again.needs_all, again.result) == (False, b"1/2")


def test_a_trusted_job_gets_its_library_unasked(server):
    assert ask(server, "Fraction(1, 2)", keep=True).result == b"1/2"


def test_helpers_share_the_items_and_what_they_fail_is_done_again(server, tmp_path):
    def each(*codes):
        arguments = {"codes": codes}
        return server.run(Request("each", Limits(), arguments, keep=True, helpers=1)).result.split()

    own, mark = ask(server, PID, keep=True).result, str(tmp_path / "mark")
    waits = f"any(os.path.exists({mark!r}) for _ in iter(int, 1))"
    _, other, last = each(waits, f"os.mkdir({mark!r}) or {PID}", "7")
    assert (other != own, last) == (True, b"7")
    os.rmdir(mark)  # noqa: PTH106
    assert each(waits, f"{PID} == {int(own)} or os.mkdir({mark!r}) or os.abort()") == [b"True"] * 2
    until(lambda: not psutil.Process(int(own)).children())


def test_a_job_that_dies_beside_its_helper_leaves_no_file(tmp_path):
    launch = replace(LAUNCH, environment={**LAUNCH.environment, "TMPDIR": str(tmp_path)})
    with closing(Server("small", lambda: launch)) as server:
        request = Request("each", Limits(), {"codes": ["os._exit(1)", "7"]}, keep=True, helpers=1)
        assert server.run(request).exit_code == 1
    assert not list(tmp_path.iterdir())


def answered(request, stop=None):
    return Outcome(True, stop, 0, False, bytes(1000), "")


QUESTION = Request("job", Limits(), {"brep": b"one", "seed": 1}, remember_as="")


@pytest.mark.parametrize(
    ("change", "is_asked"),
    [
        ({"helpers": 2}, False),
        ({"job": "other"}, True),
        ({"limits": Limits(cpu_s=1)}, True),
        ({"arguments": {"brep": b"two", "seed": 1}}, True),
        ({"arguments": {"brep": b"one", "seed": 2}}, True),
        ({"remember_as": "edited"}, True),
    ],
)
def test_an_answer_is_given_again_only_to_the_same_question(change, is_asked):
    answers, asked = Answers(), []
    for request in (QUESTION, replace(QUESTION, **change)):
        answers.to(request, lambda each: asked.append(each) or answered(each))
    assert len(asked) == 1 + is_asked


def test_failures_and_the_least_used_answers_are_not_kept():
    answers, asked = Answers(most_bytes=4000), []

    def asking(request):
        asked.append(request.job)
        return answered(request, Stop("crashed", "") if request.job == "x" else None)

    for job in "xxabacab":
        answers.to(replace(QUESTION, job=job), asking)
    assert "".join(asked) == "xxabcb"


def test_questions_in_flight_at_once_are_answered_once_unless_that_fails():
    answers, asked, all_here = Answers(), [], threading.Barrier(6)

    def asking(request):
        asked.append(request)
        threading.Event().wait(0.05)
        if len(asked) == 1:
            raise OSError
        return answered(request)

    def thread():
        all_here.wait()
        return answers.to(QUESTION, asking)

    with ThreadPoolExecutor(6) as pool:
        futures = [pool.submit(thread) for _ in range(6)]
    assert (len(asked), sum(bool(each.exception()) for each in futures)) == (2, 1)


@pytest.mark.parametrize(
    ("own", "files", "cores", "memory"),
    [
        ("0::/", {"cpu.max": "250000 100000", "memory.max": "4096"}, 3, 4096),
        ("0::/a/b", {"a/cpu.max": "50000 100000", "a/b/cpu.max": "max 100000"}, 1, None),
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, 16, None),
        (
            "4:cpu,cpuacct:/docker/x\n3:memory:/docker/x",
            {
                "cpu/cpu.cfs_quota_us": "200000",
                "cpu/cpu.cfs_period_us": "100000",
                "memory/memory.limit_in_bytes": "8192",
            },
            2,
            8192,
        ),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16, None),
    ],
)
def test_a_containers_limits_are_kept_to(tmp_path, monkeypatch, own, files, cores, memory):
    for name, text in {"own": own, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_allowed_cores", lambda: set(range(16)))
    assert machine.usable_cores() == cores
    assert machine.usable_memory() == memory if memory else machine.usable_memory() > 10**6


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has affinity")
def test_a_process_that_is_pinned_to_a_busy_core_finds_no_other():
    code = """
import os, threading
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from pytest_nurb.runtime import machine
threading.Thread(target=lambda: any(not 1 for _ in iter(int, 1)), daemon=True).start()
looks = iter([False] * 3 + [True])
print(machine.usable_cores(), machine.wait_for_idle_core(looks.__next__))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1 False\n"


def test_a_confined_job_can_see_whether_a_core_is_idle(server, tmp_path):
    assert float(ask(server, "machine._idle_percent()", confine_to=str(tmp_path)).result) >= 0


@pytest.mark.slow
def test_a_helper_that_takes_too_much_memory_is_ended(server, tmp_path):
    own, mark = int(ask(server, PID, keep=True).result), str(tmp_path / "mark")
    waits = f"any(os.path.exists({mark!r}) for _ in iter(int, 1))"
    hoards = f"os.mkdir({mark!r}) or (bytes([1]) * 650 * 2**20, os.read(os.pipe()[0], 1))"
    arguments = {"codes": [waits, f"{PID} == {own} or {hoards}"]}
    request = Request("each", Limits(waiting_s=20), arguments, keep=True, helpers=1)
    assert server.run(request).result == b"True True"
