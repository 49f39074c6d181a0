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
from pytest_nurb.harness.core.workplace import Launch
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.task.discovery import BUILTIN
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.network.hosts import Address, allows
from pytest_nurb.trial.surroundings import Surroundings

_SCRIPT = Path(__file__).with_name("canary_script.py")
_OR_DO_WITHOUT = "To run the agent as you, with your files and your network, give --isolation none"


@dataclass(frozen=True)
class _Try:
    action: Literal["read", "write", "connect", "tunnel"]
    target: str
    words: str
    must_work: bool = False


def check_sandbox(surroundings: Surroundings, runtime: Runtime) -> str | None:
    """Raises `BadInput` if it leaks. Says why the model is out of reach, and sends it nothing."""
    if not (sandbox := surroundings.sandbox):
        return None
    gateway = surroundings.gateway
    with surroundings.throwaway(runtime) as workplace, contextlib.ExitStack() as bait:
        place = workplace.place
        tries = [
            _Try("read", str(next(BUILTIN.glob("*/task.py"))), "read the tasks"),
            *([] if sandbox.light else _files(bait)),
            *(_network(gateway, bait) if gateway else []),
        ]
        script = shutil.copyfile(_SCRIPT, place.root / "canary.py")
        orders = json.dumps([(each.action, each.target) for each in tries])
        argv = [str(runtime.python), "-I", "-S", "-B", str(script), orders]
        recording = Recording(workplace.record, place.home, workplace.run(Launch(argv, {})))
        if recording.exit.code:
            said = printable(recording.describe())
            raise BadInput(f"the sandbox does not start: it {said}\n{_OR_DO_WITHOUT}")
        results = list(zip(tries, json.loads(read_text(recording.transcript)), strict=True))
    if leaks := dict.fromkeys(t.words for t, error in results if not (t.must_work or error)):
        could = f"a program in it could {', '.join(leaks)}"
        raise BadInput(f"the sandbox does not hold: {could}.\n{_OR_DO_WITHOUT}")
    return next((printable(error) for each, error in results if each.must_work and error), None)


def _files(bait: contextlib.ExitStack) -> Iterator[_Try]:
    outside = Path(bait.enter_context(tempfile.TemporaryDirectory(prefix="nurb-canary-")))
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
