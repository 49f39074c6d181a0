"""Proof that the sandbox holds: a program in it tries what an agent must not be able to do."""

import contextlib
import json
import shutil
import socket
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable, read_text
from pytest_nurb.harness.core.trace import Recording
from pytest_nurb.harness.core.workplace import Launch, Workplace
from pytest_nurb.task.discovery import BUILTIN
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.network.hosts import Address, allows
from pytest_nurb.trial.sandbox import Sandbox

_SCRIPT = Path(__file__).with_name("canary_script.py")
_OR_DO_WITHOUT = "To run the agent as you, with your files and your network, give --isolation none"


@dataclass(frozen=True)
class _Try:
    action: Literal["read", "write", "connect", "tunnel"]
    target: str
    words: str
    must_work: bool = False


def check_sandbox(sandbox: Sandbox, gateway: Gateway | None, workplace: Workplace) -> None:
    """Raises `BadInput` if it lets too much through, or too little. Sends a model nothing."""
    place = workplace.place
    with contextlib.ExitStack() as bait:
        tries = [
            _Try("write", str(place.project / ".canary"), "write its project", must_work=True),
            _Try("read", str(next(BUILTIN.glob("*/task.py"))), "read the tasks"),
            *([] if sandbox.light else _files(Path(bait.enter_context(_folder_outside())))),
            *(_network(gateway, bait) if gateway else []),
        ]
        script = shutil.copyfile(_SCRIPT, place.root / "canary.py")
        orders = json.dumps([(each.action, each.target) for each in tries])
        argv = [str(workplace.runtime.python), "-I", "-S", "-B", str(script), orders]
        recording = Recording(workplace.record, place.home, workplace.run(Launch(argv, {})))
    if recording.exit.code:
        said = printable(recording.describe())
        raise BadInput(f"the sandbox does not start: it {said}\n{_OR_DO_WITHOUT}")
    results = list(zip(tries, json.loads(read_text(recording.transcript)), strict=True))
    if leaks := dict.fromkeys(t.words for t, error in results if not (t.must_work or error)):
        could = f"a program in it could {', '.join(leaks)}"
        raise BadInput(f"the sandbox does not hold: {could}.\n{_OR_DO_WITHOUT}")
    for tried, error in results:
        if tried.must_work and error:
            raise BadInput(f"from its sandbox, the agent could not {tried.words}. {error}")


def _folder_outside() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="nurb-canary-")


def _files(outside: Path) -> Iterator[_Try]:
    (outside / "secret").write_text("canary")
    yield _Try("read", str(outside / "secret"), "read your files")
    yield _Try("write", str(outside / "secret"), "write your files")


def _network(gateway: Gateway, bait: contextlib.ExitStack) -> Iterator[_Try]:
    service = Address(*bait.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname())
    if not allows(map(Address.parse, gateway.allowed), service):
        yield _Try("connect", str(service), "reach your local services")
        yield _Try("tunnel", str(service), "reach your local services")
    if gateway.model:
        yield _Try("tunnel", str(gateway.model), "reach its model", must_work=True)
