"""The files of a dataset's folder, in either form, and the licence of what goes in them."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.output_folder import check_replaceable
from pytest_nurb.task import Task
from pytest_nurb.task.discovery import BUILTIN
from pytest_nurb.task.seeds import Split

RECORDS, PAIRS, CARD = "records.jsonl", "preference_pairs.jsonl", "README.md"
PROMPTS: dict[Split, str] = {"train": "train.jsonl", "test": "test.jsonl"}
OWN_LICENSE, UNSPECIFIED = "MIT", "unspecified"

_MARK = b"\ngenerator: pytest-nurb "


def check_folder(out: Path, names: Collection[str]) -> None:
    """Raises `BadInput` unless these files and a card may be written there."""
    card = (out / CARD).read_bytes() if (out / CARD).is_file() else b""
    check_replaceable(out, (*names, CARD), lambda _: _MARK in card, "export")
    for other in sorted({RECORDS, *PROMPTS.values()} - {*names}):
        if f"`{other}`".encode() in card and (out / other).exists():
            raise BadInput(f"{out} holds another kind of dataset, in {other}. Choose another --out")


def parse_licence(text: str | None) -> str:
    if text is not None and not re.fullmatch(r"[A-Za-z][A-Za-z0-9.+-]*", text):
        raise BadInput(f"--license takes an identifier such as CC-BY-4.0, not {text!r}")
    return text or UNSPECIFIED


def licence_of(task: Task[Any], stated: str) -> str:
    return OWN_LICENSE if task.folder.parent == BUILTIN.resolve() else stated


def licence_tag(licences: Collection[str]) -> str:
    """As a card's header gives it."""
    only = next(iter(licences)) if len(licences) == 1 else "other"
    return "unknown" if only == UNSPECIFIED else only.lower()
