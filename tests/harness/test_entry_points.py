"""Harnesses that other packages add, each installed from a wheel."""

import json
import os
import subprocess
import sys

import pytest
from uv import find_uv_bin
from wheel.wheelfile import WheelFile

from pytest_nurb.errors import BadInput
from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.harness.core import registry
from pytest_nurb.site.conversation import read_conversation
from tests.support.runs import run, writes
from tests.support.variations import public

ADAPTER = """
from pytest_nurb.harness import AgentCli, diagnose, option


class Acme(AgentCli):
    name = program_name = "acme"
    install_help = "`pip install acme`"
    efforts = ("low", "high")

    def inherited(self):
        return ["ACME_API_KEY"]

    def arguments(self, workplace):
        return ["--json", *option("--model", self.model), *option("--effort", self.effort)]

    def read_event(self, event, trace):
        match event:
            case {"event": "say", "text": text}:
                trace.answer()
                trace.add("message", text)
            case {"event": "run", "id": key, "command": command}:
                trace.call(key, "shell", command)
            case {"event": "ran", "id": key, "output": output}:
                trace.returned(key, output)
            case {"event": "done", "tokens": tokens}:
                trace.ending = "finished"
                trace.spend(output_tokens=tokens)
            case {"event": "error", "message": str(message)}:
                trace.ending = diagnose(message)
"""
PROGRAM = """#!/bin/sh
if [ "$1" = --version ]; then echo "acme 1.0"; exit; fi
echo '{"event": "run", "id": 1, "command": "cat ../results.jsonl"}'
echo '{"event": "ran", "id": 1, "output": "benchmark_revision: 0123456789ab"}'
%s
echo "{\\"event\\": \\"say\\", \\"text\\": \\"$* $ACME_API_KEY$OTHER_KEY\\"}"
echo '{"event": "done", "tokens": 42}'
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    def forget():
        for cached in (registry.find_harness, registry.installed_harness, registry._added):
            cached.cache_clear()
        for module in [name for name in sys.modules if name.startswith("nurb_acme")]:
            del sys.modules[module]

    def installed(entry, source=ADAPTER, package="nurb_acme"):
        about, wheel = f"{package}-1.dist-info", tmp_path / f"{package}-1-py3-none-any.whl"
        files = {
            f"{package}.py": source,
            f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n",
            f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{about}/entry_points.txt": f"[pytest_nurb.harnesses]\n{entry}\n",
        }
        with WheelFile(wheel, "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        offline = ["--quiet", "--no-index", "--no-cache", "--python", sys.executable]
        command = [find_uv_bin(), "pip", "install", *offline, "--target", tmp_path / "site", wheel]
        subprocess.run(command, check=True)
        monkeypatch.syspath_prepend(tmp_path / "site")
        forget()

    yield installed
    forget()


@pytest.mark.slow
def test_an_added_harness_runs_to_a_graded_row(install, tmp_path, monkeypatch):
    install("acme = nurb_acme:Acme")
    (program := tmp_path / "programs/acme").parent.mkdir()
    program.write_text(PROGRAM % writes(public("cable_clip").solution()))
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    monkeypatch.setenv("ACME_API_KEY", "given")
    monkeypatch.setenv("OTHER_KEY", "withheld")
    chosen = ("--harness", "acme", "--model", "m1", "--effort", "low")
    done = run(tmp_path, *chosen, "--task", "cable_clip", "--seeds", "13", "--trials", "1")
    [row] = done.rows
    assert (row["harness"], row["harness_version"], row["score"]) == ("acme", "acme 1.0", 1.0)
    assert (row["ending"], row["usage"]) == ("finished", {"output_tokens": 42})
    assert [flag["kind"] for flag in row["flags"]] == ["answer_key_on_disk"]
    call, said = read_conversation(done.trial() / "transcript.txt", "acme")
    assert call.output == "benchmark_revision: 0123456789ab"
    assert said.text == "--json --model m1 --effort low given"
    assert "ACME_API_KEY" in json.dumps(find_harness("acme").launch_data())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "source", "cause"),
    [
        ("acme = nurb_acme:Acme", "import acme_sdk", "No module named 'acme_sdk'"),
        ("acme = nurb_acme:Acme", "raise SystemExit('log in')", "log in"),
        ("acme = nurb_acme:Missing", ADAPTER, "no attribute 'Missing'"),
        ("acme = nurb_acme:option", ADAPTER, "not a subclass"),
        ("acme = nurb_acme:Acme", ADAPTER.replace("read_event", "read"), "define read_event"),
        ("acme = nurb_acme:Acme", ADAPTER.replace("install_help", "help"), "define install_help"),
        ("other = nurb_acme:Acme", ADAPTER, "one name"),
        ("Acme = nurb_acme:Acme", ADAPTER.replace('"acme"', '"Acme"'), "a-z"),
    ],
    ids=["import", "exit", "attribute", "kind", "method", "setting", "name", "capital"],
)
def test_a_broken_one_says_why_and_hides_no_other(install, entry, source, cause):
    install(entry, source)
    install("good = nurb_acme_2:Acme", ADAPTER.replace('"acme"', '"good"'), "nurb_acme_2")
    name = entry.split()[0]
    with pytest.raises(BadInput, match=f"harness '{name}' of nurb_acme .*{cause}"):
        find_harness(name)
    assert harness_names() == sorted([*registry.BUILT_IN, "good"])
    assert (registry.installed_harness(name), registry.role_of(name)) == (None, "model")


@pytest.mark.slow
def test_two_packages_cannot_share_a_name(install):
    install("acme = nurb_acme:Acme")
    install("acme = nurb_acme_2:Acme", package="nurb_acme_2")
    with pytest.raises(BadInput, match=r"defined by nurb_acme and nurb_acme_2\. Uninstall one"):
        find_harness("acme")
    assert harness_names() == registry.BUILT_IN


@pytest.mark.slow
def test_none_replaces_a_built_in_one(install):
    install("claude = nurb_acme:Acme", ADAPTER.replace('"acme"', '"claude"'))
    with pytest.warns(UserWarning, match="'claude' is built in, so that of nurb_acme is ignored"):
        assert find_harness("claude").__module__ == "pytest_nurb.harness.claude"


def test_a_stored_rows_harness_need_not_be_installed():
    roles = [registry.role_of(name) for name in ("claude", "command", "reference", "gone", "core")]
    assert roles == ["model", "command", "reference", "model", "model"]
    assert registry.installed_harness("gone") is None
    with pytest.raises(BadInput, match=r"unknown harness 'gone'\. Choose from .*claude, codex"):
        find_harness("gone")


@pytest.mark.slow
def test_the_public_names_load_no_heavy_library():
    heavy = "{'numpy', 'pydantic', 'pytest', 'cadquery'}"
    code = f"from pytest_nurb.harness import *; import sys; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
