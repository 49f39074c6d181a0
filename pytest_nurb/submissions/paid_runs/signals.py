"""Stopping for a signal without cutting short the pytest that is putting its sessions away."""

import contextlib
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Any


@contextlib.contextmanager
def on_stop(handler: Callable[[int, Any], object] = signal.default_int_handler) -> Iterator[None]:
    """Handles each signal that asks for a stop, but not one that is ignored, as under nohup."""
    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    heeded = [number for number in stops if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def wait_for(child: subprocess.Popen[bytes]) -> None:
    """Passes a stop on to it, and raises `KeyboardInterrupt` only once it has ended."""
    stops: list[int] = []

    def pass_on(number: int, _: object) -> None:
        # Ctrl-C has reached it already, and a second one would cut its tidying short.
        if stops or number != signal.SIGINT or not sys.stdout.isatty():
            child.terminate()
        stops.append(number)

    with on_stop(pass_on):
        child.wait()
    if stops:
        raise KeyboardInterrupt
