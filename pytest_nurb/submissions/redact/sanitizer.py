"""Taking private paths and secrets out of a file, and nothing else."""

import bisect
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pytest_nurb.submissions.project_files import LITERAL
from pytest_nurb.submissions.redact.credentials import (
    DISTINCTIVE,
    REDACTED,
    Leak,
    find_secrets,
    own_secrets,
)
from pytest_nurb.submissions.redact.private_paths import HOME, WORKSPACE, find_paths, homes_shown

# Taking one thing out can bring the next into a rule's reach.
_PASSES = 4
_OPERAND = re.compile(rb"[\w)\].][\s\\]*[ \t]\Z")
_DIVISORS = re.compile(rb"(?:/[\w.]+)+")


@dataclass(frozen=True)
class Sanitizer:
    """With no arguments it knows nothing of this machine, and so judges alike on every one."""

    folders: Mapping[str, bytes] = field(default_factory=dict)
    secrets: Collection[str] = ()
    keeps_paths: bool = False

    @classmethod
    def for_run(cls, run: Path, files: Iterable[bytes]) -> "Sanitizer":
        homes = [Path.home(), Path.home().resolve()]
        homes += [Path(home) for data in files for home in homes_shown(data)]
        outside = [p for p in (Path.cwd(), run.parent) if not any(map(p.is_relative_to, homes))]
        folders = dict.fromkeys(outside, WORKSPACE) | dict.fromkeys(homes, HOME)
        # One word after a slash, such as /tmp, says nothing about anyone.
        deep = {str(folder): name for folder, name in folders.items() if len(folder.parts) > 2}
        return cls(deep, own_secrets())

    def leaks(self, name: str, data: bytes) -> list[Leak]:
        """In order, and none within another."""
        paths = [] if self.keeps_paths else find_paths(data, self.folders)
        found = [*paths, *find_secrets(data, self.secrets)]
        if name.endswith(".py"):
            found = list(outside_code(found, data, self.secrets))
        merged: list[Leak] = []
        for leak in sorted(found, key=lambda leak: (leak.start, -leak.end)):
            if merged and leak.start < merged[-1].end:
                merged[-1] = replace(merged[-1], end=max(leak.end, merged[-1].end))
            else:
                merged.append(leak)
        return merged

    def clean(self, name: str, data: bytes) -> bytes:
        for _ in range(_PASSES):
            if not (leaks := self.leaks(name, data)):
                break
            data = replaced(data, leaks)
        return data


def replaced(data: bytes, leaks: Iterable[Leak]) -> bytes:
    """Where two overlap, the first stands for both."""
    pieces, done = [], 0
    for leak in sorted(leaks, key=lambda leak: (leak.start, -leak.end)):
        if leak.start >= done:
            pieces += [data[done : leak.start], leak.replacement]
        done = max(done, leak.end)
    return b"".join([*pieces, data[done:]])


def outside_code(leaks: Iterable[Leak], source: bytes, own: Collection[str] = ()) -> Iterator[Leak]:
    """Outside strings and comments, `width /root` is a division and a long word is a name.

    But a .py file can hold anything, such as the output of `env`.
    """
    spans = [literal.span() for literal in LITERAL.finditer(source)]
    for leak in leaks:
        index = bisect.bisect_left(spans, (leak.start, 0)) - 1
        quoted = index >= 0 and leak.end <= spans[index][1]
        if quoted or _is_no_code(leak, source, own):
            yield leak


def _is_no_code(leak: Leak, source: bytes, own: Collection[str]) -> bool:
    text = source[leak.start : leak.end]
    if leak.replacement == REDACTED:
        return len(text) >= DISTINCTIVE and any(find_secrets(text, own))
    divided = _OPERAND.search(source, max(0, leak.start - 200), leak.start)
    return not (divided and _DIVISORS.fullmatch(text))
