"""Redacting a program's output as it comes, so that no secret is written even for a moment."""

import bisect
import itertools
import re

from pytest_nurb.harness.core.redaction.redactor import (
    REDACTED,
    Redactor,
    Span,
    replace,
)

_LONGEST_LINE = 1024 * 1024
_WRAPPED = re.compile(rb"[\w+/=-]{32}\r?\n")
# The events in which a CLI passes on the model's words a few letters at a time.
_STREAMED = re.compile(rb'delta"|"type": ?"(?:text|thought)", ?"data"')
_PIECE = re.compile(
    rb'"(?:data|content|text|delta|thinking|partial_json)": ?"((?:[^"\\\n]++|\\.)*+)"'
)


class RedactedOutput:
    """Holds back a line until it is whole, and longer if a secret may go on in the next."""

    def __init__(self, redactor: Redactor) -> None:
        self._redactor, self._held = redactor, b""

    def feed(self, chunk: bytes) -> bytes:
        """Gives what can now be written."""
        data, reach = self._held + chunk, self._redactor.reach
        cut = data.rfind(b"\n") + 1
        if not reach or len(data) - cut > _LONGEST_LINE:
            cut = len(data) - reach
        elif _WRAPPED.search(data, max(0, cut - 34), cut) and self._redactor.begun(data[:cut]):
            cut = max(0, cut - reach)
        elif (piece := self._first_of_a_secret(data[:cut])) is not None:
            cut = data.rfind(b"\n", 0, piece) + 1
        return self._release(data, cut)

    def finish(self) -> bytes:
        return self._release(self._held, len(self._held))

    def _release(self, data: bytes, cut: int) -> bytes:
        spans = self._redactor.find(data) if cut else []
        # One that began long ago is a secret printed over and over.
        for span in (span for span in spans if span.start < cut < span.end):
            cut = span.start if cut - span.start <= self._redactor.reach else span.end
        self._held = data[cut:]
        # First, or a long piece would go alone and leave the short ones beside it.
        if (ready := self._across_pieces(data[:cut])) != data[:cut]:
            return replace(ready, self._redactor.find(ready))
        return replace(ready, (span for span in spans if span.end <= cut))

    def _first_of_a_secret(self, data: bytes) -> int | None:
        """Where the last lines begin a secret in pieces, if they do."""
        pieces = _pieces(data)
        if not pieces or data.count(b"\n", pieces[-1].end) > 1:
            return None
        joined = b"".join(data[start:end] for start, end in pieces)
        if not (begun := self._redactor.begun(joined)):
            return None
        offsets = _offsets(pieces)
        first = bisect.bisect(offsets, len(joined) - begun) - 1
        # The same piece may hold the end of another.
        for span in reversed(self._redactor.find(joined)):
            if span.start < offsets[first] < span.end:
                first = bisect.bisect(offsets, span.start) - 1
        return pieces[first].start

    def _across_pieces(self, data: bytes) -> bytes:
        """The first piece of a secret says that it is gone, and the others are emptied."""
        if not self._redactor.reach or len(pieces := _pieces(data)) < 2:
            return data
        offsets, kept, done = _offsets(pieces), [], 0
        for span in self._redactor.find(b"".join(data[start:end] for start, end in pieces)):
            first = bisect.bisect(offsets, span.start) - 1
            for index in range(first, bisect.bisect_left(offsets, span.end)):
                start, end = pieces[index]
                kept.append(data[done : start + max(0, span.start - offsets[index])])
                kept.append(REDACTED if index == first else b"")
                done = min(end, start + span.end - offsets[index])
        return b"".join([*kept, data[done:]])


def _offsets(pieces: list[Span]) -> list[int]:
    """Where each starts once they are joined, and where the last ends."""
    return [0, *itertools.accumulate(end - start for start, end in pieces)]


def _pieces(data: bytes) -> list[Span]:
    found, done = [], 0
    while streamed := _STREAMED.search(data, done):
        start, end = data.rfind(b"\n", 0, streamed.start()) + 1, data.find(b"\n", streamed.end())
        done = len(data) if end < 0 else end
        if piece := _PIECE.search(data, start, done):
            found.append(Span(*piece.span(1)))
    return found
