"""Starting a session's gateway, and leading the session to it.

The gateway is a process of its own, so that a busy or stopped pytest never stalls a model's reply.
"""

import contextlib
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from pytest_nurb.trial.network.hosts import Address
from pytest_nurb.trial.network.orders import LOG, Orders

PROXY_VARIABLES = ("*_PROXY", "*_proxy")
_DOOR, _LAUNCHER = "gateway.sock", Path(__file__).with_name("launcher.py")
_FIRST_FREE_PORT = 1024
_MOST_FORWARDED = 250  # descriptors in one message


@dataclass(frozen=True)
class Way:
    """How a session reaches its gateway."""

    port: int
    variables: dict[str, str]
    launcher: Sequence[str] = ()


@dataclass(frozen=True)
class Gateway:
    allowed: Sequence[str]
    model: Address | None = None
    """Of those, the one that serves the model, if that is known."""
    rehearsal: bool = False

    @property
    def local(self) -> list[Address]:
        return [each for each in map(Address.parse, self.allowed) if each.is_loopback]

    @contextlib.contextmanager
    def on_this_network(self, folder: Path) -> Iterator[Way]:
        """For a sandbox that filters the machine's own network, and lets `local` through."""
        listener = socket.create_server(("127.0.0.1", 0))
        port = listener.getsockname()[1]
        with self._running(folder, listener, {}):
            yield Way(port, _variables(port, skip_loopback=True))

    @contextlib.contextmanager
    def into_namespace(self, folder: Path, python: Path) -> Iterator[Way]:
        """For a sandbox with an empty network. The session starts in a folder within `folder`."""
        forwarded = self._forwarded()
        taken = {each.port for each in forwarded}
        port = next(each for each in itertools.count(18080) if each not in taken)
        opened = ",".join(map(str, [Address("127.0.0.1", port), *forwarded]))
        script = str(shutil.copyfile(_LAUNCHER, folder / _LAUNCHER.name))
        launcher = [str(python), "-I", "-S", "-B", script, f"../{_DOOR}", opened]
        # What cannot be forwarded is still reached by a client that asks the proxy.
        all_forwarded = all((each.port or 0) >= _FIRST_FREE_PORT for each in self.local)
        names = {str(inside): str(outside) for inside, outside in forwarded.items()}
        with self._running(folder, _door(folder), names):
            yield Way(port, _variables(port, skip_loopback=all_forwarded), launcher)

    def _forwarded(self) -> dict[Address, Address]:
        """Many clients never ask a proxy for this machine's services, so those keep their ports."""
        found = {
            Address(number, port): Address(each.host, port)
            for each in self.local
            for port in ([each.port] if each.port else _ports_in_use())
            for number in each.loopback_numbers
            if port >= _FIRST_FREE_PORT
        }
        return dict(itertools.islice(found.items(), _MOST_FORWARDED))

    @contextlib.contextmanager
    def _running(
        self, folder: Path, listener: socket.socket, forwarded: dict[str, str]
    ) -> Iterator[None]:
        is_handover = listener.family == socket.AF_UNIX
        orders = Orders([*self.allowed], listener.fileno(), is_handover, forwarded, self.rehearsal)
        with listener, (folder / LOG).open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__name__}_process"],
                env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=subprocess.DEVNULL,
                text=True,
                pass_fds=[listener.fileno()],
                start_new_session=True,
            )
        with process:
            try:
                print(json.dumps(asdict(orders)), file=process.stdin, flush=True)
                yield
            finally:
                process.kill()


def _door(folder: Path) -> socket.socket:
    (folder / _DOOR).unlink(missing_ok=True)
    door, handle = socket.socket(socket.AF_UNIX), os.open(folder, os.O_RDONLY)
    try:
        door.bind(f"/proc/self/fd/{handle}/{_DOOR}")  # a socket's path holds only 108 bytes
    finally:
        os.close(handle)
    door.listen()
    return door


def _ports_in_use() -> list[int]:
    listening = (each for each in psutil.net_connections("tcp") if each.status == "LISTEN")
    return sorted({each.laddr.port for each in listening if each.laddr})


def _variables(port: int, *, skip_loopback: bool) -> dict[str, str]:
    named = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), f"http://127.0.0.1:{port}")
    named["NO_PROXY"] = "localhost,127.0.0.1,::1" if skip_loopback else ""
    return (
        named | {name.lower(): value for name, value in named.items()} | {"NODE_USE_ENV_PROXY": "1"}
    )
