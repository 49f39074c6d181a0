"""The agent CLIs on this machine, and the models and efforts that each offers."""

import contextlib
import json
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import printable
from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.harness._cli import AgentCli
from pytest_nurb.submissions.launch import check_ready

# These two have no command that lists models.
_NAMED = {
    "claude": ("opus", "sonnet", "fable", "haiku"),
    "gemini": ("gemini-3.1-pro-preview", "gemini-3.8-flash", "gemini-3.5-flash-lite"),
}
_EFFORTS = ("minimal", "low", "medium", "high", "xhigh", "max")
_PATIENCE_S = 120


@dataclass(frozen=True)
class Found:
    name: str
    version: str = ""
    problem: str | None = None


class Menu:
    """What a CLI offers. Any other model may be typed, and the run's own checks judge it."""

    def __init__(self, name: str) -> None:
        self._kind = find_harness(name)
        self._listed: dict[str, list[str] | None] = dict.fromkeys(_NAMED.get(name, ()))
        # Another version of the CLI may list them in another way.
        with contextlib.suppress(OSError, subprocess.SubprocessError, ValueError, LookupError):
            self._listed |= _LISTS[name]() if name in _LISTS else {}

    @property
    def models(self) -> list[str]:
        return list(self._listed)

    def efforts(self, model: str) -> list[str]:
        if (listed := self._listed.get(model)) is not None:
            return listed
        if not issubclass(self._kind, AgentCli):
            return []
        known = _EFFORTS if self._kind.efforts is None else self._kind.efforts
        return [effort for effort in known if self._takes(model, effort)]

    def _takes(self, model: str, effort: str) -> bool:
        with contextlib.suppress(BadInput):
            return bool(self._kind(model, effort))
        return False


def find_agents() -> list[Found]:
    """Those that are installed. Raises `BadInput` unless one of them is ready."""
    kinds = [kind for name in harness_names() if issubclass(kind := find_harness(name), AgentCli)]
    if not (installed := [kind for kind in kinds if shutil.which(kind.program_name)]):
        ways = (f"  {kind.name}: {kind.install_help}" for kind in kinds)
        raise BadInput("\n".join(["no agent CLI is on PATH. Install one, and log in:", *ways]))
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(_examine, installed))
    if all(each.problem for each in found):
        problems = (f"  {each.problem}" for each in found)
        raise BadInput("\n".join(["no agent CLI is ready:", *problems]))
    return found


def _examine(kind: type[AgentCli]) -> Found:
    try:
        if kind.name != "opencode":
            return Found(kind.name, check_ready(kind()))
        # Its logins belong to providers, and it lists only the models that it has one for.
        return Found(kind.name, kind.version())
    except (BadInput, MeasurementFailed) as error:
        return Found(kind.name, problem=str(error))


def _output(*command: str) -> str:
    # Into a file, since opencode exits before a pipe has taken all of a long list.
    with tempfile.TemporaryDirectory() as empty, Path(empty, "list").open("w+b") as file:
        subprocess.run(
            command,
            cwd=empty,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=subprocess.DEVNULL,
            timeout=_PATIENCE_S,
            check=True,
            start_new_session=True,
        )
        file.seek(0)
        return file.read().decode(errors="replace")


def _codex() -> dict[str, list[str] | None]:
    models = json.loads(_output("codex", "debug", "models", "--bundled"))["models"]
    return {
        each["slug"]: [level["effort"] for level in each["supported_reasoning_levels"]]
        for each in sorted(models, key=lambda each: each["priority"])
        if each["visibility"] == "list"
    }


def _opencode() -> dict[str, list[str] | None]:
    listed = _output("opencode", "models", "--verbose", "--pure")
    models = re.findall(r"(?ms)^(\S+)\n(\{\n.*?^\})", listed)
    return {printable(name): list(json.loads(about).get("variants", {})) for name, about in models}


def _grok() -> dict[str, list[str] | None]:
    return dict.fromkeys(re.findall(r"(?m)^ +[*-] ([\w./:-]+)", _output("grok", "models")))


_LISTS = {"codex": _codex, "opencode": _opencode, "grok": _grok}
