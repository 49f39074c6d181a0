"""Giving a session its workshop. The answers are made outside its sandbox."""

import contextlib
import os
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import remove
from pytest_nurb.harness.core.workplace import Launch, Workplace
from pytest_nurb.task import Instance
from pytest_nurb.task.workshop import COMMAND
from pytest_nurb.trial.workshop import answering, client

_LONGEST_QUESTION = 2 * client.MOST_MB << 20
_TO_ASK_S, _TO_ANSWER_S = 60, 600
_HELP = b'{"arguments": ["help"], "files": {}}'


def with_workshop(workplace: Workplace, instance: Instance) -> Workplace:
    if not instance.task.workshop:
        return workplace

    @contextlib.contextmanager
    def enter(launch: Launch) -> Iterator[Launch]:
        tools, notes = workplace.place.root / COMMAND, workplace.record / f".{COMMAND}"
        with contextlib.ExitStack() as session:
            session.callback(remove, notes)
            answering.set_up(notes, instance)
            _answer(notes, _HELP)  # so that no session is paid for without it
            script = str(tools / "client.py")
            answering.write_command(tools, [str(workplace.runtime.python), "-I", "-S", script])
            shutil.copyfile(client.__file__, script)
            session.enter_context(_listening(tools, notes))
            path = os.pathsep.join([str(tools), launch.environment.get("PATH", os.defpath)])
            yield session.enter_context(workplace.enter(launch.with_variables({"PATH": path})))

    return replace(workplace, enter=enter)


def _answer(notes: Path, question: bytes) -> bytes:
    """In a process of its own, since an agent's file could crash or stall a geometry library."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", answering.__name__],
            cwd=notes,
            env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])},
            input=question,
            capture_output=True,
            timeout=_TO_ANSWER_S,
        )
    except subprocess.TimeoutExpired:
        raise MeasurementFailed("the workshop took too long to answer") from None
    if done.returncode:
        why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise MeasurementFailed(f"the workshop failed: {why or f'status {done.returncode}'}")
    return done.stdout


@contextlib.contextmanager
def _listening(tools: Path, notes: Path) -> Iterator[None]:
    class Door(socketserver.StreamRequestHandler):
        timeout = _TO_ASK_S

        def handle(self) -> None:
            # The agent learns only that no answer came: a traceback could show the hidden sizes.
            with contextlib.suppress(MeasurementFailed, OSError):
                question = self.rfile.readline(_LONGEST_QUESTION)
                self.wfile.write(_answer(notes, question))

    with socketserver.UnixStreamServer("", Door, bind_and_activate=False) as server:
        _bind(server.socket, tools)
        server.socket.listen(socket.SOMAXCONN)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield
        finally:
            # It waits for a question that is being answered, and the session need not.
            (closing := threading.Thread(target=server.shutdown, daemon=True)).start()
            closing.join(1)


def _bind(door: socket.socket, folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        # A socket's path holds only 108 bytes.
        short = f"/proc/self/fd/{handle}" if sys.platform == "linux" else folder
        door.bind(f"{short}/{client.DOOR}")
    finally:
        os.close(handle)
