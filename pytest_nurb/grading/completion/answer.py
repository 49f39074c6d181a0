"""A reply's answer: the text of its last message, without the model's thinking."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pytest_nurb.errors import BadInput

Completion = str | Mapping[str, Any] | Sequence[Any]
"""A text, a chat message or a list of messages. A message may also be a client library's object."""

_THOUGHT = "think|thinking|thought|reasoning|scratchpad"
_THINKING_TAG = re.compile(
    rf"(?P<opens><(?:{_THOUGHT})>|\[THINK\]|<\|channel\|>analysis)"
    rf"|</(?:{_THOUGHT})>|\[/THINK\]|<\|channel\|>final<\|message\|>|assistantfinal",
    re.IGNORECASE,
)
_WRAPPING = re.compile(
    r"</?(?:answer|solution|final_answer)>|^<code>|</code>$"
    r"|<\|\w{1,20}\|>|(?:</s>|<eos>|<end_of_turn>)$",
    re.MULTILINE,
)


def answer_in(completion: Completion) -> str:
    """Raises `BadInput` for what is no reply at all, and never for what a reply says."""
    text = re.sub(r"\r\n?", "\n", _text(completion)).removeprefix("\ufeff")
    return _WRAPPING.sub("\n", _without_thinking(text))


def _text(completion: object) -> str:
    if isinstance(completion, str):
        return completion
    listed = isinstance(completion, Sequence) and not isinstance(completion, bytes)
    messages: Any = completion if listed else [completion]
    if not all(isinstance(_field(each, "role"), str) for each in messages):
        raise BadInput(
            "a completion is one reply: a str, or chat messages that each have a `role` and a "
            f"`content`. It was given {repr(completion)[:80]}"
        )
    replies = [each for each in messages if _field(each, "role") == "assistant"]
    if messages and not replies:
        raise BadInput("none of the completion's messages has the role `assistant`")
    return next(filter(str.strip, map(_content, reversed(replies))), "")


def _content(message: object) -> str:
    content = _field(message, "content") or ""
    if isinstance(content, str):
        return content
    if not isinstance(content, Sequence) or isinstance(content, bytes):
        raise BadInput(f"a message's content must be a str or a list, not {repr(content)[:80]}")
    texts = (
        piece if isinstance(piece, str) else _field(piece, "text")
        for piece in content
        if _field(piece, "type") not in ("thinking", "reasoning", "reasoning_text")
    )
    return "\n".join(text for text in texts if isinstance(text, str))


def _field(record: object, name: str) -> Any:
    return record.get(name) if isinstance(record, Mapping) else getattr(record, name, None)


def _without_thinking(text: str) -> str:
    """Thinking that never ends takes the rest. A chat template may have written its first tag."""
    kept: list[str] = []
    start, thinking, closed = 0, False, False
    for tag in _THINKING_TAG.finditer(text):
        before = text[max(start, tag.start() - 200) : tag.start()].rpartition("\n")[2]
        if _quoted(before, text[tag.end() : tag.end() + 1]):
            continue
        if tag["opens"]:
            if not thinking and (not before.strip() or before.endswith(">")):
                kept.append(text[start : tag.start()])
                thinking = True
        elif thinking or not (closed or "# " in before):
            start, thinking, closed = tag.end(), False, True
    return "\n".join(kept if thinking else [*kept, text[start:]])


def _quoted(before: str, after: str) -> bool:
    """Such a tag is being spoken of. A fence on each side is no quotation."""
    return after in ("`", "'", '"') and before.endswith(after) and not before.endswith(after * 2)
