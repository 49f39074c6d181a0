"""The answers of trusted jobs, kept so that one question is worked out once."""

import hashlib
import io
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace

from pytest_nurb.runtime.protocol import MB, Outcome, Request

_MOST_BYTES = 16 * MB
_BYTES_AN_ENTRY = 600


class Answers:
    """For any number of threads. The least recently used go first, and no failure is kept."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._most_bytes, self._bytes = most_bytes, 0
        self._known: OrderedDict[bytes, Outcome] = OrderedDict()
        self._being_asked: set[bytes] = set()
        self._changed = threading.Condition()

    def to(self, request: Request, ask: Callable[[Request], Outcome]) -> Outcome:
        """If another thread is asking the same, this waits for its answer."""
        key = _key(request)
        with self._changed:
            self._changed.wait_for(lambda: key not in self._being_asked)
            if key in self._known:
                self._known.move_to_end(key)
                return self._known[key]
            self._being_asked.add(key)
        outcome = None
        try:
            outcome = ask(request)
        finally:
            with self._changed:
                if outcome and not outcome.stop:
                    self._keep(key, replace(outcome, output=""))
                self._being_asked.remove(key)
                self._changed.notify_all()
        return outcome

    def forget(self) -> None:
        with self._changed:
            self._known.clear()
            self._bytes = 0

    def _keep(self, key: bytes, outcome: Outcome) -> None:
        self._known[key] = outcome
        self._bytes += len(outcome.result) + _BYTES_AN_ENTRY
        while self._bytes > self._most_bytes:
            self._bytes -= len(self._known.popitem(last=False)[1].result) + _BYTES_AN_ENTRY


def _key(request: Request) -> bytes:
    """Of all that the job is sent. A part has no say in it but through those bytes."""
    pickler = pickle.Pickler(stream := io.BytesIO(), protocol=5)
    pickler.fast = True  # or equal requests would differ in which of their objects are shared
    pickler.dump(replace(request, helpers=0))
    return hashlib.sha256(stream.getbuffer()).digest()
