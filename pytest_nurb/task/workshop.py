"""What passes between an agent and a task's `workshop` command."""

from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pytest_nurb.errors import BadInput

COMMAND = "workshop"


class Refusal(BadInput):
    """The agent is told why, and the notebook stays as it was."""


@dataclass(frozen=True)
class Question:
    arguments: Sequence[str]
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The contents of each file that an argument names."""


@dataclass(frozen=True)
class Answer:
    text: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    """To save in the agent's current folder, by name."""


Notebook = MutableMapping[str, bytes]
"""All that a workshop remembers. The agent cannot reach it."""

Workshop = Callable[[Any, Question, Notebook], Answer]
"""Answers for a size, or raises `Refusal`."""


def needs_it(task: str) -> str:
    return (
        f"{task} cannot be solved from its prompt: its sizes must be found out with the command "
        f"`{COMMAND}`, which only `pytest --harness` and `pytest-nurb new` provide"
    )
