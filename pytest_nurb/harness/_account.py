"""What a session's record says happened, and reading it whatever bytes it holds."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pytest_nurb.files import walk
from pytest_nurb.harness._failures import Cause, Failure
from pytest_nurb.harness._supervisor import STDERR, TRANSCRIPT, Exit
from pytest_nurb.processes import signal_name

Event = dict[str, Any]

_LONGEST_EVENT = 32 * 1024 * 1024
_TOKEN_NAMES = {
    "input_tokens": ("inputTokens",),
    "output_tokens": ("outputTokens",),
    "cache_read_input_tokens": ("cacheReadInputTokens", "cacheReadTokens"),
    "cache_creation_input_tokens": ("cacheCreationInputTokens", "cacheWriteTokens"),
}


@dataclass
class Account:
    ending: Literal["finished", "ran_out"] | Failure | None = None
    """What the final event said, if there was one."""
    hint: Cause | None = None
    """What an earlier event said about a failure that the final one may report."""
    answered: bool = False
    retry_delay_s: float | None = None
    """While a failed request awaits its retry, the longest that may take. Later is thinking."""
    retrying_s: float = 0.0
    calls: list[str] = field(default_factory=list)
    """The input of every tool call, in order."""
    running: dict[str, str] = field(default_factory=dict)
    model: str | None = None
    fallback_model: str | None = None
    usage: dict[str, float] = field(default_factory=dict)

    def answer(self) -> None:
        """The model spoke, so whatever seemed final was not."""
        self.ending, self.hint, self.answered, self.retry_delay_s = None, None, True, None

    def call(self, key: object, arguments: object) -> None:
        self.answer()
        self.running[str(key)] = "\n".join(strings(arguments))
        self.calls.append(self.running[str(key)])

    def returned(self, key: object) -> None:
        self.running.pop(str(key), None)

    def spend(self, **figures: object) -> None:
        """Add to the usage. What is not a number stays unknown."""
        for name, value in figures.items():
            if isinstance(value, int | float) and 0 <= value < 1e15:
                self.usage[name] = round(self.usage.get(name, 0) + value, 10)

    def spend_named(self, usage: Mapping[str, object]) -> None:
        """Add tokens that are counted as a row counts them, under any of their usual names."""
        for ours, theirs in _TOKEN_NAMES.items():
            self.spend(**{ours: next((usage[n] for n in (ours, *theirs) if n in usage), None)})


@dataclass(frozen=True)
class Remains:
    record: Path
    home: Path
    exit: Exit

    @property
    def transcript(self) -> Path:
        return self.record / TRANSCRIPT

    def complaints(self, since: int = 0, until: int | None = None) -> str:
        """The end of stderr, or of a stretch of it."""
        if not (path := self.record / STDERR).exists():
            return ""
        until = path.stat().st_size if until is None else until
        with path.open("rb") as file:
            start = file.seek(max(since, until - 50_000))
            return file.read(max(0, until - start)).decode(errors="replace").strip()

    def describe(self) -> str:
        """How the program ended, with the last thing that it complained of."""
        code, last = self.exit.code, self.complaints()[-500:].splitlines()[-1:]
        ended = f"was killed by {signal_name(-code)}" if code < 0 else f"exited with status {code}"
        return ": ".join([ended, *last])

    def files(self, folder: str, pattern: str) -> list[Path]:
        """The CLI's own files in its home, oldest name first. Links are left out."""
        top = self.home / folder
        if not top.is_dir() or top.resolve() != self.home.resolve() / folder:
            return []
        found = (path for path in walk(top) if path.match(pattern) and not path.is_symlink())
        return sorted(path for path in found if path.is_file())


def events(path: Path) -> Iterator[tuple[int, Event]]:
    """Each line that is a JSON object, with the offset of its end."""
    if not path.exists():
        return
    with path.open("rb") as file:
        while line := file.readline(_LONGEST_EVENT):
            # A stray write with no newline must not take the next event with it.
            for start in dict.fromkeys((line.find(b"{"), line.find(b'{"type"'))):
                if start >= 0 and (event := _parse(line[start:])):
                    yield file.tell(), event
                    break


def strings(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        match pending.pop():
            case str(text):
                yield text
            case Mapping() as mapping:
                pending += reversed(list(mapping.values()))
            case list(items):
                pending += reversed(items)


def _parse(line: bytes) -> Event | None:
    try:
        event: Event = json.loads(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None
    return event
