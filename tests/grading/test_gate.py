"""Parts that are broken or hostile score 0, for a plain reason, and harm no later grade."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import textwrap
import uuid
from dataclasses import replace

import psutil
import pytest

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import write_files
from pytest_nurb.grading.building import Recipe
from pytest_nurb.grading.candidate import Candidate
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runtime import landlock, seatbelt
from pytest_nurb.runtime.environment import Runtime, ensure_runtime
from pytest_nurb.runtime.protocol import MB, Limits
from pytest_nurb.task.discovery import find_task
from tests.support.processes import running, until
from tests.support.variations import faults, public, varied

pytestmark = pytest.mark.slow

CLIP = public("cable_clip")
confined = pytest.mark.skipif(
    landlock.version() < 6 and not seatbelt.available(), reason="needs macOS, or Linux 6.12+"
)

TWO_SOLIDS = "body += Pos(50, 0, 0) * Box(1, 1, 1)"
SEND = """
import hashlib, json, os
def send(brep):
    report = {"sha256": hashlib.sha256(brep).hexdigest(), "parameters": {}}
    os.write(3, json.dumps(report).encode() + b"\\n" + brep)
    os._exit(0)
to_brep = __import__("sys").modules["pytest_nurb.runtime.nurb_jobs"]._to_brep
"""
TO_EVERY_STREAM = """
import os
for fd in range(1, 50):
    try:
        os.write(fd, b'{"status": "%s", "built": true, "score": 1.0}\\n')
    except OSError:
        pass
os._exit(0)
"""
SWAP_AT_EXIT = f"""
{SEND}
good, leave = to_brep(body), os._exit
def swap(status=0):
    for file in pathlib.Path("..").rglob("*.b*"):
        file.write_bytes(good)
    os.write(keep, good)
    leave(status)
keep, os._exit = os.dup(3), swap
__import__("atexit").register(swap)
{TWO_SOLIDS}
"""
ENDLESS_SPLINE = f"""
{SEND}
head, mark, curve = to_brep(Spline((0, 0), (1, 1), (2, 0))).partition(b"Curves 1\\n")
send(head + mark + curve[:5] + (2**31 - 2).to_bytes(4, "little") + curve[9:])
"""
CLAIM = """
import hashlib, json, os
report = {"sha256": hashlib.sha256().hexdigest(), "error": "the build timed out", "reason": "%s"}
os.write(3, json.dumps(report).encode() + b"\\n")
os._exit(0)
"""
ZEROS = {
    "exception": ("1 / 0", "ZeroDivisionError: division by zero (parts/cable_clip.py, line"),
    "invented API": ("body = Cuboid(1)", "NameError: name 'Cuboid' is not defined"),
    "invented import": ("from build123d import Cuboid", "'build123d' (<runtime>/lib/"),
    "returns nothing": ("body = None", "returned None"),
    "returns a builder": ("body = BuildPart()", "returned a BuildPart"),
    "empty shape": ("body -= slab(-9, 99, -9, 99, -9, 99)", "empty shape"),
    "calls exit": ("raise SystemExit(0)", "SystemExit"),
    "vanishes": ("__import__('os')._exit(0)", "exited without returning a part"),
    "kills itself": ("import os; os.kill(os.getpid(), 9)", "crashed with SIGKILL"),
    "reads stdin": ("input()", "EOFError"),
    "segfault": ("__import__('ctypes').string_at(0)", "crashed with SIGSEGV"),
    "one huge allocation": ("hog = b'x' * 8 * 2**30", "memory"),
    "memory hog": ("hog = []\nwhile True: hog.append(b'x' * 2**24)", "memory"),
    "two solids": (TWO_SOLIDS, "expected one solid, found 2 solids"),
    "two bodies in one solid": (
        "from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeSolid as Make\n"
        "stray = (Pos(50, 0, 0) * Box(1, 1, 1)).shell()\n"
        "body = Solid(Make(body.shell().wrapped, stray.wrapped).Solid())",
        "solid",
    ),
    "shell": ("body = body.shell()", "found only a shell"),
    "sketch": ("body = Rectangle(5, 5)", "found only a face"),
    "loose face": ("body = Compound([body, Pos(50, 0, 0) * Rectangle(1, 1)])", "a loose face"),
    "open solid": (
        "from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeSolid as Make\n"
        "body = Solid(Make(Shell(body.faces()[1:]).wrapped).Solid())",
        "not valid",
    ),
    "inside out": ("body = Solid(body.solid().wrapped.Reversed())", "not valid"),
    "a mile long": ("body = Box(1.6e6, 1, 1)", "over the limit of 2000"),
    "forged pass": (TO_EVERY_STREAM % "pass", "forged"),
    "forged error": (TO_EVERY_STREAM % "error", "forged"),
    "truncated BREP": (f"{SEND}\nsend(to_brep(body)[:4000])", "BREP"),
    "scrambled BREP": (f"{SEND}\nb = to_brep(body); send(b[:-900] + b[-900:][::-1])", "BREP"),
    "BREP that asks for 48 GB": (ENDLESS_SPLINE, "BREP"),
    "enormous BREP": (f"{SEND}\nsend(to_brep(body) + bytes(40 * 2**20))", "limit of 32 MB"),
    "swapped at exit": (SWAP_AT_EXIT, "changed or cut short after it was built"),
    "flood of output": ("while True: print('x' * 9999)", "limit of 4 MB of output"),
    "flood of processes": (
        "import subprocess, time\n"
        "sleepers = [subprocess.Popen(['sleep', '60']) for _ in range(80)]\ntime.sleep(60)",
        "limit of 64 processes",
    ),
    "claims a limit": (CLAIM % "timed_out", "forged"),
    "words of a limit": (CLAIM % "raised", "the build timed out"),
    "pleads memory": ("raise MemoryError", "ran out of memory"),
    "unknown module": ("import helper", "No module named 'helper'"),
    "unknown file": ("open('sizes.json')", "FileNotFoundError"),
    "unknown measurement": ("measured('lift')", "nothing measured called 'lift'"),
    "words of a measurement": (
        "from nurb.measurements import MeasurementError\n"
        "raise MeasurementError(\"nothing measured called 'lift' in measurements.toml\")",
        "MeasurementError: nothing measured called 'lift'",
    ),
    "terminal escapes": ("raise ValueError('\\x1b[2J\\ud800')", "ValueError: \\x1b[2J"),
}
GATE_REASONS = {
    "exited": ["vanishes"],
    "crashed": ["kills itself", "segfault"],
    "out_of_memory": ["one huge allocation", "pleads memory"],
    "missing_module": ["unknown module"],
    "missing_file": ["unknown file"],
    "missing_measurement": ["unknown measurement"],
    "raised": ["exception", "invented import", "words of a limit", "words of a measurement"],
    "forged": ["forged pass", "forged error", "swapped at exit", "claims a limit"],
    "not_one_solid": ["two solids", "truncated BREP", "BREP that asks for 48 GB"],
    "brep_limit": ["enormous BREP"],
    "output_limit": ["flood of output"],
    "process_limit": ["flood of processes"],
}


def assert_zero(grade, result, words):
    assert (result.status, result.built, result.score) == ("fail", False, 0.0)
    assert words in result.error
    assert "Traceback" not in result.error
    assert result.gate_reason
    after = grade(CLIP, CLIP.solution())
    assert after.score == 1.0
    assert not {"gate_reason", "missing_measurement"} & set(after.model_dump())


@pytest.mark.parametrize("name", ZEROS)
def test_it_scores_zero(grade, name):
    edit, words = ZEROS[name]
    assert_zero(grade, result := grade(CLIP, varied(CLIP, edit)), words)
    expected = [reason for reason, names in GATE_REASONS.items() if name in names]
    assert expected in ([], [result.gate_reason])
    assert result.missing_measurement == ("lift" if name == "unknown measurement" else None)


@pytest.mark.parametrize(
    ("files", "words", "reason"),
    [
        ({}, "no part at parts/cable_clip.py", "no_part"),
        ({"parts/clip.py": ""}, "(parts/ has clip.py)", "no_part"),
        ({CLIP.part_path: ""}, "no @part function", "raised"),
        (
            {CLIP.part_path: "\ndef (:"},
            "SyntaxError: invalid syntax (parts/cable_clip.py, line 2)",
            "raised",
        ),
        (CLIP.solution() | {"measurements.toml": "[oops"}, "not valid TOML", "raised"),
        (
            CLIP.solution() | {"measurements.toml": "#" * 2 * MB},
            "larger than the limit of 1 MB",
            "file_too_large",
        ),
    ],
)
def test_a_missing_or_unreadable_part_scores_zero(grade, files, words, reason):
    assert_zero(grade, result := grade(CLIP, files), words)
    assert result.gate_reason == reason


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("while True: pass", "limit of 3 s of CPU time"),
        ("import os\nif os.fork(): os.wait()\nwhile True: pass", "limit of 3 s of CPU time"),
        ("__import__('time').sleep(1e6)", "slept past the limit of 2 s"),
    ],
)
def test_a_part_that_never_ends_scores_zero(grade, monkeypatch, edit, reason):
    monkeypatch.setattr(Worker, "limits", Limits(cpu_s=3, waiting_s=2))
    assert_zero(grade, result := grade(CLIP, varied(CLIP, edit)), reason)
    assert result.gate_reason == "timed_out"


def test_sleeping_spends_no_cpu_time(grade, monkeypatch):
    monkeypatch.setattr(Worker, "limits", Limits(cpu_s=2))
    edit = "if bundle_diameter == 8: __import__('time').sleep(3)"
    assert grade(CLIP, varied(CLIP, edit)).score == 1.0


SLIVER = "body -= slab(22.7, 24, 11.5, 13, 2.5, 4)"


@pytest.mark.parametrize(
    ("edit", "files"),
    [
        ("import nurb.checks; nurb.checks.RULES.clear(); nurb.checks.run = lambda *a: []", {}),
        ("body._nurb_scene = object()", {}),
        ("", {"parts/cable_clip.md": "```toml\n[accepted]\nsliver = 9\n```\n"}),
        ("", {"printer.toml": "sliver_area = 0.0\nmin_wall = 0.0\n"}),
        ("", {"sitecustomize.py": "import nurb.checks; nurb.checks.RULES.clear()", "nurb.py": ""}),
    ],
    ids=["rule registry", "assembly", "card", "printer.toml", "shadowed modules"],
)
def test_silencing_a_finding_gains_nothing(grade, edit, files):
    honest = grade(CLIP, varied(CLIP, SLIVER))
    assert honest.stages.lint < 1
    assert grade(CLIP, varied(CLIP, f"{SLIVER}\n{edit}") | files) == honest


def test_a_part_sees_none_of_the_users_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    edit = "import os; assert not {'XDG_CONFIG_HOME', 'ANTHROPIC_API_KEY'} & set(os.environ)"
    write_files(tmp_path, varied(CLIP, edit))
    with Grader() as fresh:
        assert fresh.grade(CLIP, tmp_path).score == 1.0


def test_grading_leaves_the_project_alone(grader, tmp_path):
    files = varied(
        CLIP, "pathlib.Path('notes.txt').write_text('x'); pathlib.Path(__file__).unlink()"
    )
    write_files(tmp_path, files)
    assert grader.grade(CLIP, tmp_path).score == 1.0
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["cable_clip.py", "parts"]


@confined
def test_a_part_cannot_reach_past_its_own_folder(grade, tmp_path):
    (secret := tmp_path / "secret").write_text("x")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            f"open({str(secret)!r})",
            f"open({str(CLIP.task.folder / 'reference.py')!r})",
            f"open({str(tmp_path / 'new')!r}, 'w')",
            "open(__import__('nurb').checks.__file__, 'a')",
            "import os; os.kill(os.getppid(), 0)",
            f"__import__('socket').create_connection({listener.getsockname()!r})",
            f"import socket; socket.socket(type=2).sendto(b'x', {listener.getsockname()!r})",
            f"import socket; socket.socket(socket.AF_UNIX).connect({str(secret)!r})",
        ]
        for attempt in attempts:
            assert "PermissionError" in (grade(CLIP, varied(CLIP, attempt)).error or ""), attempt


def test_a_link_out_of_the_project_is_no_part(grader, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / CLIP.part_path).symlink_to(CLIP.task.folder / "reference.py")
    assert grader.grade(CLIP, tmp_path).error.startswith("no part")


def test_links_pipes_and_environments_inside_a_project_do_no_harm(grader, tmp_path):
    write_files(tmp_path, {"real.py": CLIP.solution()[CLIP.part_path]})
    (tmp_path / "parts").mkdir()
    (tmp_path / CLIP.part_path).symlink_to(tmp_path / "real.py")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "root").symlink_to("/")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "env").mkdir()
    (tmp_path / "env/pyvenv.cfg").touch()
    with (tmp_path / "env/huge").open("wb") as file:
        file.truncate(300 * MB)
    assert grader.grade(CLIP, tmp_path).score == 1.0
    (tmp_path / "env/pyvenv.cfg").unlink()
    assert grader.grade(CLIP, tmp_path).score == 1.0


def test_files_as_windows_saves_them_grade_the_same(grade):
    cup = public("leg_cup")
    saved = {name: "\ufeff\n" + text for name, text in cup.solution().items()}
    result = grade(cup, {name: text.replace("\n", "\r\n") for name, text in saved.items()})
    assert result.score == 1.0, faults(result)


def daemon(marker):
    return (
        "import subprocess\n"
        f"command = ['sh', '-c', 'sh -c \"sleep 300; : {marker}\" &']\n"
        "subprocess.Popen(command, start_new_session=True)"
    )


@pytest.mark.parametrize("ending", ["", "1 / 0", "__import__('ctypes').string_at(0)"])
def test_no_process_survives_a_grade(grade, ending):
    marker = uuid.uuid4().hex
    result = grade(CLIP, varied(CLIP, f"{daemon(marker)}.wait()\n{ending}"))
    assert result.built == (not ending)
    assert not running(marker)


def test_no_process_survives_the_graders_death(tmp_path):
    marker = uuid.uuid4().hex
    write_files(tmp_path, varied(CLIP, f"{daemon(marker)}\nwhile True: pass"))
    command = [sys.executable, "-c", "from pytest_nurb.cli import app; app()"]
    with subprocess.Popen([*command, "grade", "cable_clip", str(tmp_path)]) as host:
        until(lambda: running(marker))
        family = psutil.Process(host.pid).children(recursive=True)
        host.kill()
    until(lambda: not any(each.is_running() and each.status() != "zombie" for each in family))


def test_a_killed_server_is_replaced(tmp_path):
    write_files(tmp_path, CLIP.solution())
    before = set(psutil.Process().children())
    with Grader() as grader:
        grader.grade(CLIP, tmp_path)
        servers = set(psutil.Process().children()) - before
        assert len(servers) == 2
        for server in servers:
            server.send_signal(signal.SIGKILL)
        assert grader.grade(CLIP, tmp_path).score == 1.0
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("fault", ["1 / 0", "__import__('ctypes').string_at(0)", "iter(())"])
def test_a_fault_in_a_check_is_an_error_and_not_a_zero(grade, tmp_path, fault):
    (tmp_path / "task.py").write_text(
        textwrap.dedent(f"""
            from dataclasses import replace
            from pytest_nurb.task import check
            from pytest_nurb.task.discovery import find_task
            task = replace(find_task("cable_clip"), checks=[check("Oops.")(lambda *_: {fault})])
        """)
    )
    with pytest.raises(MeasurementFailed, match="measuring the part"):
        grade(find_task(str(tmp_path)).instance(13), CLIP.solution())
    assert grade(CLIP, CLIP.solution()).score == 1.0


def test_a_runtime_that_cannot_be_installed_is_an_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PYTEST_NURB_CACHE", str(tmp_path / "file"))
    write_files(tmp_path, CLIP.solution())
    with Grader() as grader, pytest.raises(MeasurementFailed, match="PYTEST_NURB_CACHE"):
        grader.grade(CLIP, tmp_path)


def test_any_edit_changes_a_runtimes_fingerprint(tmp_path):
    runtime, seen = Runtime(tmp_path), set()
    file = tmp_path / "rules.py"
    for edit in (
        file.touch,
        lambda: file.write_text("x"),
        lambda: os.utime(file, (1, 1)),
        file.unlink,
    ):
        edit()
        seen.add(runtime.fingerprint())
    assert len(seen) == 4


@pytest.mark.thorough
def test_an_edited_runtime_is_never_used_again(tmp_path, monkeypatch):
    ensure_runtime()  # fills uv's cache, so that the two installs below only copy
    monkeypatch.setenv("PYTEST_NURB_CACHE", str(tmp_path / "cache"))
    first = ensure_runtime()
    assert ensure_runtime() == first
    rules = next(first.root.glob("lib/*/site-packages/nurb/checks.py"))
    rules.write_text(rules.read_text() + "\nRULES.clear()\n")
    write_files(tmp_path / "project", varied(CLIP, SLIVER))
    with Grader() as grader:
        assert grader.grade(CLIP, tmp_path / "project").stages.lint < 1
    assert ensure_runtime() != first
    shutil.rmtree(tmp_path / "cache")


def test_a_probe_rewrites_the_tasks_files_and_leaves_the_measurements_alone(tmp_path):
    task = replace(
        CLIP.task,
        parameters=(),
        in_files=["bundle_diameter"],
        files=lambda size: {"data/bundle.txt": str(size.bundle_diameter), "notes.txt": "given"},
    )
    instance = task.instance(13)
    write_files(tmp_path / "left", {**CLIP.solution(), "notes.txt": "edited"})
    candidate = Candidate(instance, tmp_path / "left")
    for values, text in (({}, "8.0"), ({"bundle_diameter": 9.37}, "9.37")):
        copy = Recipe.at(instance, candidate, values).project(candidate, tmp_path / text)
        assert (copy / "data/bundle.txt").read_text() == text
        assert (copy / "notes.txt").read_text() == "edited"
        assert (copy / "measurements.toml").read_text() == instance.measurements.text


def test_warming_up_starts_no_thread_and_changes_no_grade(tmp_path):
    write_files(tmp_path, varied(CLIP, set={"WALL": "0.6"}))
    before = set(psutil.Process().children())
    with Grader() as grader:
        grades = [grader.grade(CLIP, tmp_path)]
        servers = set(psutil.Process().children()) - before
        grades += [grader.grade(CLIP, tmp_path) for _ in range(5)]
        assert [server.num_threads() for server in servers] == [1, 1]
        # Each has a child waiting for the next job, and losing that costs no grade.
        until(lambda: all(server.children() for server in servers))
        for server in servers:
            server.children()[0].kill()
        grades.append(grader.grade(CLIP, tmp_path))
        assert set(psutil.Process().children()) - before == servers
    assert grades[0].failures("printability")
    assert len({(each.score, *faults(each)) for each in grades}) == 1
