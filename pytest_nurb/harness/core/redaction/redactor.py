"""Finding known secrets in bytes: plain, escaped, encoded, wrapped over lines or cut short."""

import base64
import bisect
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote, quote_plus

REDACTED = b"<redacted>"

# What escaping and line wrapping add. Secrets and text are compared without it.
_PADDING = re.compile(rb"(?:\\[nr]|[\\\r\n])+")
_OPEN_ESCAPE = re.compile(rb"\\+(?:u[0-9a-fA-F]{0,3})?\Z")
_WORD = 8
"""Text is sampled one machine word at a time, so any two words' worth of a secret is noticed."""
_SHORTEST_PART = 20
_FEWEST_DISTINCT = 8


class Span(NamedTuple):
    start: int
    end: int


class Redactor:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self.spellings: set[bytes] = set()
        self.reach = 0
        """The most bytes that one secret is taken to cover."""
        self._sought_whole: list[bytes] = []
        self._words: defaultdict[int, list[tuple[bytes, int]]] = defaultdict(list)
        self._by_first_byte: defaultdict[int, list[bytes]] = defaultdict(list)
        self.add(secrets)

    def add(self, secrets: Iterable[str]) -> None:
        self.add_spellings(each for secret in secrets for each in spellings(secret))

    def add_spellings(self, new: Iterable[bytes]) -> None:
        for spelling in set(new) - self.spellings:
            self.spellings.add(spelling)
            self.reach = max(self.reach, 2 * len(spelling) + 64)
            self._by_first_byte[spelling[0]].append(spelling)
            words = [spelling[at : at + _WORD] for at in range(len(spelling) - _WORD + 1)]
            # A run of zeros or dashes would be met at every turn.
            varied = [(at, word) for at, word in enumerate(words) if len(set(word)) > 2]
            if len(varied) < max(_WORD, len(words)):
                self._sought_whole.append(spelling)
            for at, word in varied if len(spelling) >= 2 * _WORD - 1 else ():
                self._words[memoryview(word).cast("Q")[0]].append((spelling, at))

    def find(self, data: bytes) -> list[Span]:
        """In order, and none touching another."""
        if not self.spellings or not (found := sorted(self._find(without_padding(data)))):
            return []
        starts, shifts = [0], [0]
        for padding in _PADDING.finditer(data):
            starts.append(padding.start() - shifts[-1])
            shifts.append(shifts[-1] + len(padding[0]))
        spans: list[Span] = []
        for first, after in found:
            start, last = (at + shifts[bisect.bisect(starts, at) - 1] for at in (first, after - 1))
            # Half an escape would spoil the JSON or Python string around it.
            if escape := _OPEN_ESCAPE.search(data, max(0, start - 32), start):
                start = escape.start()
            if spans and start <= spans[-1].end:
                spans[-1] = Span(spans[-1].start, max(spans[-1].end, last + 1))
            else:
                spans.append(Span(start, last + 1))
        return spans

    def text(self, text: str) -> str:
        data = text.encode(errors="surrogatepass")
        spans = self.find(data)
        return replace(data, spans).decode(errors="replace") if spans else text

    def begun(self, data: bytes) -> int:
        """How many bytes at the end could be the start of a secret."""
        tail = without_padding(data[-self.reach :])
        for at, byte in enumerate(tail):
            if byte in self._by_first_byte:
                rest = tail[at:]
                if any(each.startswith(rest) for each in self._by_first_byte[byte]):
                    lengths = range(len(rest), len(data) + 1)
                    return next(n for n in lengths if without_padding(data[-n:]).endswith(rest))
        return 0

    def _find(self, plain: bytes) -> Iterator[Span]:
        for spelling in self._sought_whole:
            at = plain.find(spelling)
            while at >= 0:
                yield Span(at, at + len(spelling))
                at = plain.find(spelling, at + len(spelling))
        words = memoryview(plain)[: len(plain) // _WORD * _WORD].cast("Q")
        if not self._words or self._words.keys().isdisjoint(words):
            return
        matched_until: dict[tuple[bytes, int], int] = {}
        for index, word in enumerate(words):
            for spelling, at in self._words.get(word, ()):
                here = index * _WORD
                if matched_until.get((spelling, here - at), 0) > here:
                    continue
                behind = _shared(plain[max(0, here - at) : here][::-1], spelling[:at][::-1])
                ahead = _shared(plain[here : here + len(spelling) - at], spelling[at:])
                matched_until[spelling, here - at] = here + ahead
                part = plain[here - behind : here + ahead]
                telling = len(part) >= _SHORTEST_PART and len(set(part)) >= _FEWEST_DISTINCT
                if telling or part == spelling:
                    yield Span(here - behind, here + ahead)


def replace(data: bytes, spans: Iterable[Span]) -> bytes:
    kept, done = [], 0
    for span in spans:
        kept.append(data[done : span.start])
        done = span.end
    return REDACTED.join([*kept, data[done:]])


def without_padding(data: bytes) -> bytes:
    """As `_PADDING.sub` would, many times faster."""
    return data.replace(b"\\n", b"\n").replace(b"\\r", b"\n").translate(None, b"\\\r\n")


def spellings(secret: str) -> set[bytes]:
    raw, escaped = secret.encode(errors="replace"), json.dumps(secret)[1:-1]
    in_urls = [quote(raw, safe=""), quote(raw), quote_plus(raw)]
    texts = [
        escaped,
        re.sub("[<>&]", lambda found: f"\\u{ord(found[0]):04x}", escaped),  # as Go writes JSON
        *in_urls,
        re.sub("%..", lambda found: found[0].lower(), in_urls[0]),
    ]
    found = {raw, *map(str.encode, texts)}
    # Within other bytes it may start at any of three places, and its ends mix with theirs.
    for shift, mixed in enumerate((0, 2, 3)):
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            found.add(encode(bytes(shift) + raw)[mixed : (shift + len(raw)) * 4 // 3])
    return {plain for each in found if len(plain := without_padding(each)) >= _WORD - 1}


def _shared(one: bytes, other: bytes) -> int:
    return len(os.path.commonprefix([one, other]))  # noqa: RUF071 - these are no paths
