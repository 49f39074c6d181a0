"""Letting xdist's workers call the controller's coordinator, over a private socket."""

import contextlib
import os
import shutil
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Client, Connection, Listener
from typing import Any

from pytest_nurb.trial.coordinator import SharedState

_UNWINDING_S = 8
_INTERRUPTED = 2


class CoordinatorServer:
    def __init__(self, shared: SharedState) -> None:
        # Not in TMPDIR, which can be too long for a socket's name.
        self._folder = tempfile.mkdtemp(prefix="nurb-coordinator-", dir="/tmp")
        self.address = f"{self._folder}/socket"
        self._coordinators = shared.coordinators
        self._listener = Listener(self.address, "AF_UNIX", backlog=256)
        self._connections: list[Connection] = []
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        """The workers take this as an interrupt."""
        with contextlib.suppress(OSError):
            self._listener.close()
        shutil.rmtree(self._folder, ignore_errors=True)
        for connection in self._connections:
            with (
                contextlib.suppress(OSError),
                socket.socket(fileno=os.dup(connection.fileno())) as end,
            ):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                self._connections.append(connection := self._listener.accept())
                threading.Thread(target=self._serve, args=[connection], daemon=True).start()

    def _serve(self, connection: Connection) -> None:
        with contextlib.suppress(EOFError, OSError), connection:
            while True:
                label, method, arguments = connection.recv()
                try:
                    answer = getattr(self._coordinators[label], method)(*arguments)
                except Exception as error:  # raised again in the worker
                    answer = error
                connection.send(answer)


def connect(address: str) -> Connection:
    """A worker's line to the controller. The worker ends when it closes."""
    calls, idle = Client(address, "AF_UNIX"), Client(address, "AF_UNIX")
    accept_interrupts()

    def watch() -> None:
        idle.poll(None)  # nothing is ever sent on it, so this waits until it closes
        # xdist would let it run on, and start another session, after the controller is gone.
        interrupt()
        time.sleep(_UNWINDING_S)
        os._exit(_INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()
    return calls


class CoordinatorClient:
    """A worker's stand-in for one agent's coordinator."""

    def __init__(self, calls: Connection, label: str) -> None:
        self._calls, self._label = calls, label

    def __getattr__(self, method: str) -> Callable[..., Any]:
        def call(*arguments: object) -> Any:
            try:
                self._calls.send((self._label, method, arguments))
                answer = self._calls.recv()
            except (EOFError, OSError):
                raise KeyboardInterrupt from None
            except KeyboardInterrupt:
                self._calls.close()  # its answer would otherwise be taken for the next call's
                raise
            if isinstance(answer, Exception):
                raise answer
            return answer

        return call


def accept_interrupts() -> bool:
    """Let `interrupt` act as Ctrl-C does. Only the main thread can."""
    if is_main := threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGUSR1, signal.default_int_handler)
    return is_main


def interrupt() -> None:
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
