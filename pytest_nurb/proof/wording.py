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


def is_spec(task: Task[Any]) -> bool:
    """Only a spec task gives the whole shape. On any other, a different one may be as good."""
    return task.kind == "spec"


def says(task: Task[Any], words: str) -> bool:
    """Whether a spec task's checks use these words."""
    return any(re.search(words, sentence) for _, sentence in _sentences(task))


def fixing(task: Task[Any], words: str) -> tuple[str, ...]:
    """The checks of a spec task that use these words in a sentence with no leeway."""
    firm = (
        dimension(check)
        for check, sentence in _sentences(task)
        if re.search(words, sentence) and not _LEEWAY.search(sentence)
    )
    return tuple(dict.fromkeys(firm))


def stating(task: Task[Any], field: str) -> tuple[str, ...]:
    """The checks that give a field of the size as an exact length or count."""
    return fixing(task, rf"\{{{field}(:[^}}%]*)?\}}(?!\s*(°|%|deg|mm[²³]))")


def _sentences(task: Task[Any]) -> Iterator[tuple[str, str]]:
    for check in task.checks if is_spec(task) else ():
        for sentence in re.split(r"(?<=[.:;])\s+", check.sentence):
            yield check.name, sentence
