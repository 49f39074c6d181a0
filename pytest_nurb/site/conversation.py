"""Any agent's event stream as one kind of conversation. The events themselves say whose it is."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pytest_nurb.harness._account import Event, strings
from pytest_nurb.runtime.protocol import MB

MAX_BYTES = 32 * MB
MAX_LINES = 200_000
FIRST_TURNS, LAST_TURNS = 200, 100
_HEADLINES = ("command", "cmd", "file_path", "filePath", "path", "pattern", "query", "url")

Kind = Literal["said", "thought", "tool", "printed", "notice"]


@dataclass
class Turn:
    kind: Kind
    pieces: list[str]
    """Its words, or a tool's input."""
    tool: str = ""
    output: str | None = None
    failed: bool = False

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip("\n")


@dataclass
class Conversation:
    turns: list[Turn] = field(default_factory=list)
    _calls: dict[str, Turn] = field(default_factory=dict)

    def add(self, kind: Kind, text: str, *, continues: bool = False) -> None:
        if continues and self.turns and self.turns[-1].kind == kind:
            self.turns[-1].pieces.append(text)
        elif text.strip():
            self.turns.append(Turn(kind, [text]))

    def call(self, key: object, tool: object, arguments: object) -> None:
        if str(key) not in self._calls:
            self._calls[str(key)] = Turn("tool", [_arguments(arguments)], str(tool))
            self.turns.append(self._calls[str(key)])

    def returned(self, key: object, output: object, failed: object) -> None:
        # Taken out, because a CLI may give a later call the same id.
        if turn := self._calls.pop(str(key), None):
            turn.output, turn.failed = _words(output), bool(failed)


def read_conversation(path: Path) -> list[Turn]:
    talk, unknown = Conversation(), Conversation()
    try:
        for line in _lines(path):
            if event := _event(line):
                _note(event, talk)
                unknown.add("printed", line, continues=True)
            else:
                talk.add("printed", line, continues=True)
    except _TooLong:
        talk.add("notice", "The transcript is too long to show to its end.")
    except (OSError, EOFError, zlib.error):
        talk.add("notice", "The rest of the transcript is damaged, and cannot be read.")
    turns = talk.turns or unknown.turns
    if (hidden := len(turns) - FIRST_TURNS - LAST_TURNS) > 1:
        turns[FIRST_TURNS:-LAST_TURNS] = [Turn("notice", [f"{hidden:,} steps are left out here."])]
    return turns


class _TooLong(Exception):
    pass


def _lines(path: Path) -> Iterator[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
        left = MAX_BYTES
        for _ in range(MAX_LINES):
            if not (line := file.readline(left)):
                break
            left -= len(line)
            yield line
        if file.read(1):
            raise _TooLong


def _event(line: str) -> Event | None:
    try:
        event = json.loads(line) if line.startswith("{") else None
    except (ValueError, RecursionError):
        return None
    return event if event and "type" in event else None


def _note(event: Event, talk: Conversation) -> None:
    for reader in (_claude, _codex, _gemini, _opencode, _grok, _cursor, _trouble):
        reader(event, talk)


def _claude(event: Event, talk: Conversation) -> None:
    match event:
        case {"type": "assistant" | "user" as speaker, "message": {"content": list(blocks)}}:
            for block in blocks:
                match block:
                    case {"type": "text", "text": str(text)} if speaker == "assistant":
                        talk.add("notice" if event.get("error") else "said", text)
                    case {"type": "thinking", "thinking": str(text)}:
                        talk.add("thought", text)
                    case {"type": "tool_use", "id": key, "name": tool, "input": arguments}:
                        talk.call(key, tool, arguments)
                    case {"type": "tool_result", "tool_use_id": key}:
                        talk.returned(key, block.get("content"), block.get("is_error"))
        case {"type": "system", "fallback_model": str(model)}:
            talk.add("notice", f"The CLI switched to {model}.")
        # A summary repeats the last message, unless it is all that was recorded.
        case {"type": "result", "result": str(text)} if not talk.turns:
            talk.add("said", text)


def _codex(event: Event, talk: Conversation) -> None:
    ended = event["type"] == "item.completed"
    item: Event = event["item"] if isinstance(event.get("item"), dict) else {}
    match item:
        case {"type": "agent_message" | "reasoning" as kind, "text": str(text)} if ended:
            talk.add("thought" if kind == "reasoning" else "said", text)
        case {"type": "error", "message": str(message)}:
            talk.add("notice", message)
        case {"type": str(kind), "id": key} if kind not in ("agent_message", "reasoning"):
            asked = ("command", "changes", "query", "tool", "arguments", "prompt", "items")
            tool = "shell" if kind == "command_execution" else kind
            talk.call(key, tool, {name: item[name] for name in asked if name in item})
            if ended:
                output = item.get("aggregated_output") or item.get("result") or item.get("error")
                talk.returned(key, output, item.get("status") == "failed")


def _gemini(event: Event, talk: Conversation) -> None:
    match event:
        case {"type": "message", "role": "assistant", "content": str(text)}:
            talk.add("said", text, continues=bool(event.get("delta")))
        case {"type": "tool_use", "tool_id": key, "tool_name": tool, "parameters": arguments}:
            talk.call(key, tool, arguments)
        case {"type": "tool_result", "tool_id": key}:
            output = event.get("output") or event.get("error")
            talk.returned(key, output, event.get("status") == "error")


def _opencode(event: Event, talk: Conversation) -> None:
    match event.get("part"):
        case {"type": "text" | "reasoning" as kind, "text": str(text)}:
            talk.add("said" if kind == "text" else "thought", text)
        case {"type": "tool", "callID": key, "tool": tool, "state": dict(state)}:
            talk.call(key, tool, state.get("input"))
            failed = state.get("status") == "error" or _field(state.get("metadata"), "exit")
            talk.returned(key, state.get("output") or state.get("error"), failed)


def _grok(event: Event, talk: Conversation) -> None:
    match event:
        case {"type": "text" | "thought" as kind, "data": str(text)}:
            talk.add("said" if kind == "text" else "thought", text, continues=True)
        case {"type": "tool_call", "toolCallId": key, "rawInput": arguments}:
            talk.call(key, event.get("toolName") or event.get("title"), arguments)
        case {"type": "tool_call_update", "toolCallId": key, "status": "completed" | "failed"}:
            failed = event["status"] == "failed" or _field(event.get("rawOutput"), "exit_code")
            talk.returned(key, event.get("content"), failed)


def _cursor(event: Event, talk: Conversation) -> None:
    match event:
        case {"type": "tool_call", "call_id": key, "tool_call": dict(calls)} if calls:
            tool, call = next(iter(calls.items()))
            talk.call(key, tool, _field(call, "args") or call)
            if event.get("subtype") == "completed":
                talk.returned(key, _field(call, "result"), False)


def _trouble(event: Event, talk: Conversation) -> None:
    if event["type"] in ("error", "turn.failed", "result"):
        talk.add("notice", _words(event.get("message") or event.get("error")))
    elif event["type"] == "left_out":
        talk.add("notice", "The middle of the transcript was too long to submit.")


def _field(value: object, name: str) -> object:
    return value.get(name) if isinstance(value, dict) else None


def _arguments(arguments: object) -> str:
    """What says most about the call comes first, and with no label."""
    if not isinstance(arguments, dict):
        return _words(arguments)
    first = next((name for name in _HEADLINES if name in arguments), None)
    lines = [_words(arguments[first])] if first else []
    for name, value in arguments.items():
        if name not in (first, "description"):
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            lines.append(f"{name}:\n{text}" if "\n" in text else f"{name}: {text}")
    return "\n".join(lines)


def _words(value: object) -> str:
    blocks = value if isinstance(value, list) else [value]
    return "\n".join(map(_block, blocks)).strip("\n")


def _block(block: object) -> str:
    match block:
        case {"type": "image"} | {"content": {"type": "image"}}:
            return "[an image]"
        case {"text": str(text)} | {"content": {"text": str(text)}} | {"message": str(text)}:
            return text
    return "\n".join(strings(block))
