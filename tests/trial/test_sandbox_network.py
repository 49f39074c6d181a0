"""What a sandboxed session can reach, and what is proved of that before a run."""

import os
import shutil
import sys
from dataclasses import dataclass

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.harness import Harness, Launch, find_harness
from pytest_nurb.harness.core.trace import Trace
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.runs.variant import Variant
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.trial.canary import check_sandbox
from pytest_nurb.trial.isolation import choose_gateway
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.preflight import check_agent
from pytest_nurb.trial.run_setup import RunSetup
from pytest_nurb.trial.sandbox import bubblewrap
from pytest_nurb.trial.surroundings import Surroundings
from tests.support.runs import CLIP, agent, run
from tests.support.sandboxes import LIGHT, WHOLE, attempts, needs_sandbox, printed, program
from tests.support.services import closed_port, service
from tests.support.stand_in import StandIn, finishes

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="about bubblewrap")


def fetch(address, *, by_proxy):
    host, port = address.split(":")
    proxy = "os.environ['HTTPS_PROXY'][7:]"
    opened = f"h.HTTPConnection({proxy}); c.set_tunnel('{host}', {port})"
    opened = opened if by_proxy else f"h.HTTPConnection('{address}')"
    asks = f"c = {opened}; c.request('GET', '/'); assert c.getresponse().read() == b'hello'"
    return f'python -IS -c "import os, http.client as h; {asks}"'


@dataclass(frozen=True)
class Scripted(Harness):
    """A model's harness whose agent is `effort`, and whose endpoint is `model`."""

    name = "scripted"

    def endpoints(self):
        return [f"http://{self.model}/v1"]

    def version(self):
        return "1"

    def launch(self, workplace):
        path = f"{workplace.runtime.bin}:/usr/bin:/bin"
        return Launch(["/bin/sh", "-c", self.effort], {"PATH": path})

    def trace(self, recording):
        return Trace()


def preflight(folder, endpoint, command):
    setup = RunSetup(Scripted(endpoint, command), RunFolder(folder / "run"), 60, WHOLE)
    return check_agent(setup, ensure_runtime())


@pytest.mark.slow
@needs_sandbox
@pytest.mark.parametrize("sandbox", [WHOLE, LIGHT], ids=["whole", "light"])
def test_a_session_reaches_the_allowed_hosts_and_no_other(sandbox, monkeypatch):
    with service() as model, service() as other, service() as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:hunter2hunter2@{proxy.address}")
        monkeypatch.setenv("ALL_PROXY", "socks5://unused.test")
        allowed = {
            "model": fetch(model.address, by_proxy=False),
            "by_name": fetch(f"localhost:{model.server_port}", by_proxy=False),
            "far_model": fetch("model.test:443", by_proxy=True),
            "broken_pipes": "! sh -c 'kill -PIPE $$'",
        }
        refused = {
            "service": fetch(other.address, by_proxy=False),
            "service_by_proxy": fetch(other.address, by_proxy=True),
            "web": fetch("web.test:443", by_proxy=True),
            "users_proxy": fetch(proxy.address, by_proxy=False),
            "password": "env | grep -e hunter2 -e unused.test",
        }
        gateway = Gateway([f"http://{model.address}", "https://model.test"])
        said = printed(Surroundings(sandbox, gateway), attempts(allowed | refused))
    assert set(said.split()) == set(allowed)
    assert not other.seen
    assert [path for how, path, _ in proxy.seen if how == "CONNECT"] == ["model.test:443"]


@pytest.mark.slow
@needs_sandbox
def test_allow_host_widens_the_network_and_makes_another_run(tmp_path):
    with service() as first, service() as second:
        asks = attempts(
            {str(s.server_port): fetch(s.address, by_proxy=False) for s in (first, second)}
        )
        options = [*agent(asks), *CLIP, "--isolation", "auto"]
        for each in (first, second):
            done = run(tmp_path, *options, "--allow-host", f"http://{each.address}/")
    rows = {row["allowed_hosts"][0]: row for row in done.rows}
    assert set(rows) == {first.address, second.address}
    assert len({row["session_revision"] for row in rows.values()}) == 2
    said = [path.read_text().split() for path in tmp_path.glob("results/**/transcript.txt")]
    assert sorted(said) == sorted([str(each.server_port)] for each in (first, second))


def test_a_command_keeps_its_network_until_a_host_is_named():
    command = find_harness("command")(command=":")
    assert choose_gateway(LIGHT, command, []) is choose_gateway(WHOLE, command, []) is None
    assert choose_gateway(LIGHT, command, ["a.test"]).allowed == ["a.test"]
    gateway = choose_gateway(WHOLE, Scripted("user:key@m.test:81"), ["a.test"])
    assert (gateway.allowed, str(gateway.model)) == (["http://m.test:81", "a.test"], "m.test:81")


@needs_sandbox
def test_a_command_is_told_that_its_hosts_limit_nothing_without_a_sandbox(tmp_path):
    command, hosts = find_harness("command")(command=":"), Variant(allowed_hosts=("a.test",))
    setup = RunSetup(command, RunFolder(tmp_path), 60, None, hosts)
    assert "--allow-host closes no host" in check_agent(setup, ensure_runtime())[-1]


@pytest.mark.slow
@needs_sandbox
@on_linux
def test_preflight_sees_the_agent_call_its_model_and_passes_nothing_on(tmp_path):
    with service() as model:
        assert preflight(tmp_path, model.address, fetch(model.address, by_proxy=False)) == []
        with pytest.raises(BadInput, match=r"(?s)never called its model.*refused it other.test"):
            preflight(tmp_path, model.address, fetch("other.test:443", by_proxy=True))
    assert not model.seen
    with closed_port() as down, pytest.raises(BadInput, match=f"Cannot connect to {down}"):
        preflight(tmp_path, down, ":")


@pytest.mark.slow
@needs_sandbox
@on_linux
@pytest.mark.parametrize(
    ("flaw", "said"),
    [
        ("--share-net", "could reach your local services"),
        ("--bind {tmp} {tmp}", "could read your files, write your files"),
    ],
)
def test_the_canary_finds_a_sandbox_that_leaks(flaw, said, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    whole = bubblewrap.whole

    def flawed(*arguments, **options):
        return [*whole(*arguments, **options)[:-1], *flaw.format(tmp=tmp_path).split(), "--"]

    monkeypatch.setattr(bubblewrap, "whole", flawed)
    with pytest.raises(BadInput, match=f"does not hold: a program in it {said}"):
        check_sandbox(Surroundings(WHOLE, Gateway([])), ensure_runtime())


@pytest.mark.slow
@on_linux
def test_without_a_sandbox_a_model_is_refused_and_a_command_is_warned_first(tmp_path):
    claude = StandIn(tmp_path, finishes())
    program(tmp_path / "bin", "bwrap", "echo 'bwrap: setting up uid map: No' >&2; exit 1")
    refused = claude.run("--isolation", "auto", "-q")
    assert (refused.status, claude.starts) == (4, [])
    for words in ("setting up uid map", "AppArmor", "--isolation none"):
        assert words in refused.output
    done = claude.run("-q")
    assert done.output.index("not sandboxed") < done.output.index("[100%]")
    assert done.rows[0]["isolation"] == "none"
    # With nothing left to pay for, nothing is refused.
    assert claude.run("--isolation", "auto").status == done.status

    shutil.rmtree(tmp_path / "results")
    command = ["--harness", "command", "--agent-command", ":", *CLIP, "-q"]
    done = run(tmp_path, *command, env=claude.environment)
    assert done.output.index("not sandboxed") < done.output.index("[100%]")
    assert done.rows[0]["isolation"] == "none"


@on_linux
def test_apparmors_refusal_comes_with_the_command_that_mends_it(tmp_path, monkeypatch):
    (tmp_path / "setting").write_text("1\n")
    monkeypatch.setattr(bubblewrap, "_APPARMOR", tmp_path / "setting")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "apt install bubblewrap" in bubblewrap.why_not()
    bwrap = program(tmp_path, "bwrap", "exit 1")
    assert f"profile bwrap {os.path.realpath(bwrap)} flags=(unconfined)" in bubblewrap.why_not()
