"""Telling a job that kills or stops itself from one that the machine kills or stops.

No system says who sent a SIGKILL. So a job that keeps dying is run once more, and watched for
sending one. On Linux the kernel holds up any attempt. Elsewhere, Python notes what could be one.
"""

import _signal  # type: ignore[import-not-found]
import contextlib
import os
import select
import signal
import socket
import sys

from pytest_nurb.runtime import seccomp

_SENDS = ("os.kill", "os.killpg", "signal.pthread_kill", "resource.setrlimit", "resource.prlimit")
_LEAVES_PYTHON = (
    *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.system", "subprocess.Popen"),
    *("ctypes.dlopen", "ctypes.dlsym", "ctypes.call_function"),
)


def report_signals(channel: int) -> None:
    """In the job's process, just before the job."""
    to_server = socket.socket(fileno=channel)
    if (listener := seccomp.hold_signals()) is not None:
        with to_server:
            socket.send_fds(to_server, [b"l"], [listener])
        os.close(listener)
        return

    def note(event: str, _: object) -> None:
        if event in _SENDS or event in _LEAVES_PYTHON:
            with contextlib.suppress(BlockingIOError):
                to_server.send(b"s", socket.MSG_DONTWAIT)

    sys.addaudithook(note)
    # This one raises no audit event.
    signal.raise_signal = _signal.raise_signal = lambda number: os.kill(os.getpid(), number)


class SignalWatch:
    """The server's side. It sees nothing of a job that was not asked to report."""

    def __init__(self, channel: socket.socket) -> None:
        channel.setblocking(False)
        self._channel, self._noted = channel, False
        self._listeners: list[int] = []

    def holds_one(self) -> bool:
        """Whether the job is waiting to be allowed to send a signal."""
        with contextlib.suppress(BlockingIOError):
            notes, listeners, _, _ = socket.recv_fds(self._channel, 4096, 1)
            self._noted |= b"s" in notes
            self._listeners += listeners
        waiting = select.poll()
        for listener in self._listeners:
            waiting.register(listener, select.POLLIN)
        held = any(events & select.POLLIN for _, events in waiting.poll(0))
        self._noted |= held
        return held

    def seen(self) -> bool:
        return self.holds_one() or self._noted

    def close(self) -> None:
        self._channel.close()
        for listener in self._listeners:
            os.close(listener)
