"""What a task's sentences rule out. Where they leave any room, the answer is: nothing."""

import re
from collections.abc import Iterator
from typing import Any

from pytest_nurb.proof.case import dimension
from pytest_nurb.task import Task

_LEEWAY = re.compile(
    r"\b(least|most|within|up to|than|about|roughly|approx\w*|min|max|minimum|maximum|may|can"
    r"|exceed\w*|optional\w*|either way|or (more|less|so|above|below|over|under|\w+er))\b"
    # What must only fit may be given any amount of room.
    r"|\b(fits?|pass(es)?|drops?|slides?|admits?|accepts?|takes?|clears|room|enough)\b"
    r"|\b(between|from|to|under|over|above|below|around|near)\s+Ø?[{\d]|[±≤≥<>~]",
    re.IGNORECASE,
)
_SMALLER = "less|fewer|smaller|shorter|thinner|narrower|shallower|lower"
_LARGER = "more|larger|bigger|longer|taller|thicker|wider|deeper|higher"
# How a bound is said before its number, and after it.
_AT_LEAST = f"at least|a minimum of|not? ({_SMALLER}) than|≥"
_AT_MOST = f"at most|a maximum of|not? ({_LARGER}) than|≤"
_OR_MORE = f"or ({_LARGER})|at least(?=[,.;:])"
_OR_LESS = f"or ({_SMALLER})|at most(?=[,.;:])"
_BEFORE = rf"(?i)({_AT_LEAST}|{_AT_MOST})(?= Ø?[{{`\d])"
_BOUND = rf"{_BEFORE}|\b({_OR_MORE}|{_OR_LESS})\b"


def is_spec(task: Task[Any]) -> bool:
    """Only a spec task gives the whole shape. On any other, a different one may be as good.

    With several parts, the words do not tell which of them a size belongs to.
    """
    return task.kind == "spec" and not task.several


def says(task: Task[Any], words: str) -> bool:
    """Whether a spec task's checks use these words."""
    return any(re.search(words, sentence) for _, sentence in _sentences(task))


def fixing(task: Task[Any], words: str, apart_from: str = "") -> tuple[str, ...]:
    """The checks of a spec task that use these words in a sentence with no leeway."""
    firm = []
    for check, sentence in _sentences(task):
        if found := re.search(words, sentence):
            # A bound that comes later in the sentence is on another size.
            rest = sentence[: found.end()] + re.sub(_BEFORE, "", sentence[found.end() :])
            if not _LEEWAY.search(re.sub(apart_from, "", rest)):
                firm.append(dimension(check))
    return tuple(dict.fromkeys(firm))


def stating(task: Task[Any], field: str) -> tuple[str, ...]:
    """The checks that give a field of the size as an exact length or count."""
    return fixing(task, _length(field))


def bounding(task: Task[Any], field: str, from_above: bool) -> tuple[str, ...]:
    """The checks that give a field as the most that a length or count may be, or as the least."""
    before, after = (_AT_MOST, _OR_LESS) if from_above else (_AT_LEAST, _OR_MORE)
    length = _length(field)
    words = rf"(?i)({before}) (`\w+` \+ )?Ø?{length}|{length}( \w+){{0,2}},? ({after})\b"
    return fixing(task, words, apart_from=_BOUND)


def _length(field: str) -> str:
    return rf"\{{{field}(:[^}}%]*)?\}}(?!\s*(°|%|deg|mm[²³]))"


def _sentences(task: Task[Any]) -> Iterator[tuple[str, str]]:
    for check in task.checks if is_spec(task) else ():
        for sentence in re.split(r"(?<=[.:;])\s+", check.sentence):
            yield check.name, sentence
