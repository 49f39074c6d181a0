"""What happened in a session, told alike for every agent, and the files that it is read from."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pytest_nurb.files import walk
from pytest_nurb.harness.core.failures import Cause, Ending, Failure, diagnose, is_refusal
from pytest_nurb.harness.core.prices import Tokens
from pytest_nurb.harness.core.supervisor import STDERR, TRANSCRIPT, Exit
from pytest_nurb.processes import signal_name

Event = dict[str, Any]
TextKind = Literal["message", "thinking", "notice", "printed"]

_LONGEST_EVENT = 32 * 1024 * 1024
_OUTPUT_START = 4096  # what is kept of an output where there are no steps
_MOST_SPENT = 1e15  # a row holds no more
_HEADLINES = ("command", "cmd", "file_path", "filePath", "path", "pattern", "query", "url")
_TOKEN_NAMES = {
    "input_tokens": ("inputTokens",),
    "output_tokens": ("outputTokens",),
    "cache_read_input_tokens": ("cacheReadInputTokens", "cacheReadTokens"),
    "cache_creation_input_tokens": ("cacheCreationInputTokens", "cacheWriteTokens"),
}


@dataclass(slots=True)
class Text:
    kind: TextKind
    pieces: list[str]

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip("\n")


@dataclass(slots=True)
class ToolCall:
    tool: str
    arguments: object
    output: str | None = None
    """None if it never returned."""
    failed: bool = False
    kind: Literal["tool"] = "tool"

    @property
    def text(self) -> str:
        """Its arguments. The one that says most comes first, and with no label."""
        if not isinstance(arguments := self.arguments, dict):
            return _text(arguments)
        first = next((name for name in _HEADLINES if name in arguments), None)
        lines = [_text(arguments[first])] if first else []
        for name, value in arguments.items():
            if name not in (first, "description"):
                text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                lines.append(f"{name}:\n{text}" if "\n" in text else f"{name}: {text}")
        return "\n".join(lines).strip("\n")


@dataclass
class Trace:
    steps: list[Text | ToolCall] = field(default_factory=list)
    keeps_steps: bool = True
    """A reader turns it off partway through a huge transcript. All else is kept to the end."""
    ending: Ending | None = None
    """What the final event said, if there was one."""
    ended_s: float | None = None
    """When that came."""
    may_resume: bool = False
    """Whether work in the background may yet give the model another turn after it."""
    hint: Cause | None = None
    """What an earlier event said about a failure that the final one may report."""
    answered: bool = False
    answers: int = 0
    retry_delay_s: float | None = None
    """While a failed request awaits its retry, the longest that may take. Later is thinking."""
    retrying_s: float = 0.0
    calls: list[str] = field(default_factory=list)
    """The text in the arguments of every tool call, those of subagents included."""
    exchanges: list[ToolCall] = field(default_factory=list)
    """The same calls, each with that text as its arguments, and what it returned."""
    running: dict[str, str] = field(default_factory=dict)
    """Of those, by their ids, the ones that the agent is waiting for."""
    model: str | None = None
    fallback_model: str | None = None
    usage: dict[str, float] = field(default_factory=dict)
    requests: list[Tokens] = field(default_factory=list)
    """The tokens of every request, where each is known. A long prompt has a higher price."""
    cost_basis: str | None = None
    """`reported` by the agent, an `estimate` at the list price, or at the user's own `price`."""
    warnings: list[str] = field(default_factory=list)
    """What the user should mend, though the session is graded."""
    _open: dict[str, ToolCall] = field(default_factory=dict)
    _unanswered: dict[str, ToolCall] = field(default_factory=dict)

    def answer(self) -> None:
        """The model spoke, so whatever seemed final was not."""
        self.ending, self.hint, self.answered, self.retry_delay_s = None, None, True, None
        self.answers += 1

    def end(self, ending: Ending) -> None:
        """Once the model has ended its work, a failure counts only if it cost another turn."""
        if isinstance(ending, Failure) and isinstance(self.ending, str):
            ending = ending if self.may_resume and ending.cause != "unknown" else self.ending
        self.ending = ending

    def end_with_error(self, message: str, status: object = None) -> None:
        self.answered |= is_refusal(message)
        self.end(diagnose(message, status))

    def add(self, kind: TextKind, content: object, *, continues: bool = False) -> None:
        """Add a step, or with `continues` one more piece of a streamed one."""
        if not self.keeps_steps:
            return
        text = content if isinstance(content, str) else _text(content)
        if continues and self.steps and (last := self.steps[-1]).kind == kind:
            last.pieces.append(text)
        elif text.strip():
            self.steps.append(Text(kind, [text]))

    def add_call(self, key: object, tool: object, arguments: object) -> None:
        """Add the step alone. Until the call returns, `call` adds no other for it."""
        if self.keeps_steps and str(key) not in self._open:
            self._open[str(key)] = ToolCall(_text(tool), arguments)
            self.steps.append(self._open[str(key)])

    def call(self, key: object, tool: object, arguments: object) -> None:
        self.answer()
        self.add_call(key, tool, arguments)
        self.running[str(key)] = "\n".join(strings(arguments))
        self.calls.append(self.running[str(key)])
        self._unanswered[str(key)] = ToolCall(_text(tool), self.calls[-1])
        self.exchanges.append(self._unanswered[str(key)])

    def returned(self, key: object, output: object = None, failed: object = False) -> None:
        self.running.pop(str(key), None)
        text = _text(output)
        # Taken out, because a CLI may give a later call the same id.
        if (step := self._open.pop(str(key), None)) and self.keeps_steps:
            step.output, step.failed = text, bool(failed)
        if exchange := self._unanswered.pop(str(key), None):
            exchange.output = text if self.keeps_steps else text[:_OUTPUT_START]
            exchange.failed = bool(failed)

    def spend(self, **figures: object) -> None:
        """Add to the usage. What is not a number stays unknown."""
        for name, value in figures.items():
            spent = self.usage.get(name, 0)
            if isinstance(value, int | float) and 0 <= value < _MOST_SPENT - spent:
                self.usage[name] = round(spent + value, 10)

    def spend_named(self, usage: Mapping[str, object]) -> None:
        """Add tokens that are counted as a row counts them, under any of their usual names."""
        for ours, theirs in _TOKEN_NAMES.items():
            self.spend(**{ours: next((usage[n] for n in (ours, *theirs) if n in usage), None)})


@dataclass(frozen=True)
class Recording:
    record: Path
    home: Path
    exit: Exit

    @property
    def transcript(self) -> Path:
        return self.record / TRANSCRIPT

    def stderr(self, since: int = 0, until: int | None = None) -> str:
        """The end of stderr, or of a stretch of it."""
        if not (path := self.record / STDERR).exists():
            return ""
        until = path.stat().st_size if until is None else until
        with path.open("rb") as file:
            start = file.seek(max(since, until - 50_000))
            return file.read(max(0, until - start)).decode(errors="replace").strip()

    def complaints(self) -> str:
        """The last of stderr, without a log's routine lines."""
        lines = (line for line in self.stderr().splitlines() if " level=INFO " not in line)
        return "\n".join(lines)[-500:]

    def describe(self) -> str:
        """How the program ended, with the last thing that it wrote to stderr."""
        code, last = self.exit.code, self.complaints().splitlines()[-1:]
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
                if start >= 0 and (event := parse_event(line[start:].decode(errors="replace"))):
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


def member(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def parse_event(line: str) -> Event | None:
    try:
        return json.loads(line) if line.startswith("{") else None
    except (ValueError, RecursionError):
        return None


def _text(content: object) -> str:
    blocks = content if isinstance(content, list) else [content]
    return "\n".join(map(_block_text, blocks)).strip("\n")


def _block_text(block: object) -> str:
    match block:
        case {"type": "image"} | {"content": {"type": "image"}}:
            return "[an image]"
        case {"text": str(text)} | {"content": {"text": str(text)}} | {"message": str(text)}:
            return text
    return "\n".join(strings(block))
