"""macOS's profiles, judged on any system as its sandbox would: the last matching rule decides."""

import json
import re
import sys
from pathlib import Path

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.workplace import Launch, Place
from pytest_nurb.runtime import seatbelt
from pytest_nurb.runtime.environment import Runtime, ensure_runtime
from pytest_nurb.runtime.trial_guard import PORTS_VARIABLE
from pytest_nurb.trial.canary import check_sandbox
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.sandbox import Sandbox
from pytest_nurb.trial.sandbox.view import View
from pytest_nurb.trial.surroundings import Surroundings
from tests.support.sandboxes import WHOLE, program


def parse(profile):
    stack = [[]]
    for token in re.findall(r'"(?:\\.|[^"\\])*"|[()]|[^\s()"]+', profile):
        if token == "(":
            stack.append([])
        elif token == ")":
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(json.loads(token) if token[0] == '"' else token)
    (rules,) = stack
    return rules


def permits(launch, operation, target, extension=None):
    def matches(kind, *values):
        if kind == "require-all":
            return all(matches(*each) for each in values)
        if kind == "regex":
            return bool(re.search(values[-1], str(target)))
        if kind in ("extension", "socket-domain"):
            return values[0] in (extension, target)
        if kind == "remote":
            return values[1] in (target, re.sub(r"\d+$", "*", str(target)))
        inside = kind == "subpath" and Path(target).is_relative_to(values[0])
        return inside or (kind == "literal" and values[0] == str(target))

    verdict = None
    for action, *rest in parse(launch.wrapper[2])[1:]:
        names = [each for each in rest if isinstance(each, str)]
        filters = [each for each in rest if isinstance(each, list)]
        named = any(n == "default" or operation.startswith(n.rstrip("*")) for n in names)
        if named and (not filters or any(matches(*each) for each in filters)):
            verdict = action == "allow"
    return verdict


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.setattr(seatbelt, "available", lambda: True)
    (root := tmp_path / 'tmp/nurb-trial-1 "é" (allow default)').mkdir(parents=True)
    Place(root).furnish("")
    return Place(root)


def entered(sandbox, place, gateway):
    with sandbox.enter(Launch(["agent"], {}), place, Runtime(Path("/runtime")), gateway) as launch:
        return launch


def test_the_whole_sandbox_shows_only_what_it_lists(place, tmp_path):
    for name in ("work/tasks/clip", "work/data", "private"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "link").symlink_to("work")
    sandbox = Sandbox(View([tmp_path / "work/tasks"], [tmp_path / "link"]))
    launch = entered(sandbox, place, Gateway(["http://localhost:11434", "https://model.test"]))
    files = {
        place.project / "parts/a.py": (True, True),
        place.home / ".login": (True, True),
        place.prompt: (True, False),
        Path("/usr/bin/env"): (True, False),
        tmp_path / "work/data/a": (True, False),
        tmp_path / "work/tasks/clip/task.py": (False, False),
        tmp_path / "private/a": (False, False),
        tmp_path / "tmp/nurb-trial-2/project": (False, False),
        Path.home() / ".ssh/id": (False, False),
    }
    for path, expected in files.items():
        found = tuple(permits(launch, f"file-{how}-data", path) for how in ("read", "write"))
        assert found == expected, path
    proxy = launch.environment["HTTPS_PROXY"].rpartition(":")[2]
    for port in (proxy, 11434, *launch.environment[PORTS_VARIABLE].split()):
        assert permits(launch, "network-outbound", f"localhost:{port}")
    for address in ("localhost:5432", "model.test:443", "/private/var/run/mDNSResponder"):
        assert not permits(launch, "network-outbound", address)


def test_an_agent_can_open_a_terminal_and_a_socket_of_its_own(place):
    launch = entered(WHOLE, place, None)
    for operation in ("file-read-data", "file-write-data", "file-ioctl"):
        assert permits(launch, operation, "/dev/ttys003", "com.apple.sandbox.pty")
        assert not permits(launch, operation, "/dev/ttys000")
    assert permits(launch, "system-socket", "AF_UNIX")


def test_the_light_sandbox_hides_only_the_key(place, tmp_path):
    (tmp_path / "tasks").mkdir()
    launch = entered(Sandbox(View([tmp_path / "tasks"], []), light=True), place, None)
    assert not permits(launch, "file-read-data", tmp_path / "tasks/clip/task.py")
    assert permits(launch, "file-write-data", tmp_path / "notes")
    assert permits(launch, "network-outbound", "localhost:5432")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "darwin", reason="it has the real one")
def test_a_sandbox_exec_that_confines_nothing_is_refused(place, tmp_path, monkeypatch):
    program(tmp_path, "sandbox-exec", 'shift 2; exec "$@"')
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    could = "read the tasks, read your files, write your files, reach your local services"
    with pytest.raises(BadInput, match=could):
        check_sandbox(Surroundings(WHOLE, Gateway([])), ensure_runtime())
