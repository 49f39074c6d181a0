"""Answering one question. All that a workshop knows is in its folder, so no process need last."""

import shlex
import sys
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, ValidationError

from pytest_nurb.files import write_whole
from pytest_nurb.task import Instance
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.workshop import COMMAND, Question, Refusal

_STATE = "workshop.json"


class _Json(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class State(_Json):
    task: str
    seed: int
    level: int | None
    notebook: dict[str, bytes] = {}


class _Asked(_Json):
    arguments: list[str]
    files: dict[str, bytes]


class Reply(_Json):
    text: str
    files: dict[str, bytes] = {}
    refused: bool = False


def set_up(folder: Path, instance: Instance) -> None:
    """With its whole budget."""
    folder.mkdir(parents=True)
    state = State(task=instance.task.locator, seed=instance.seed, level=instance.level)
    write_whole(folder / _STATE, state.model_dump_json())


def write_command(folder: Path, argv: list[str]) -> None:
    folder.mkdir(exist_ok=True)
    (folder / COMMAND).write_text(f'#!/bin/sh\nexec {shlex.join(argv)} "$@"\n', encoding="utf-8")
    (folder / COMMAND).chmod(0o755)


def reply(folder: Path, question: bytes) -> bytes:
    try:
        said = _answered(folder, question)
    except Refusal as error:
        said = Reply(text=str(error), refused=True)
    return said.model_dump_json().encode()


def _answered(folder: Path, question: bytes) -> Reply:
    """What it costs is on disk before the answer is given, and questions take turns."""
    try:
        asked = _Asked.model_validate_json(question)
    except ValidationError:
        raise Refusal("that question cannot be read") from None
    if not (folder / _STATE).is_file():
        raise Refusal(f"its notes in {folder} are gone. Start again with `pytest-nurb new`")
    with FileLock(folder / ".lock"):
        state = State.model_validate_json((folder / _STATE).read_bytes())
        instance = find_task(state.task).instance(state.seed, state.level)
        assert instance.task.workshop
        posed = Question(asked.arguments, asked.files)
        answer = instance.task.workshop(instance.size, posed, state.notebook)
        write_whole(folder / _STATE, state.model_dump_json())
    return Reply(text=answer.text, files=dict(answer.files))


if __name__ == "__main__":
    sys.stdout.buffer.write(reply(Path.cwd(), sys.stdin.buffer.read()))
