"""What a model with no shell is given: a primer on nurb, and a prompt that shows the project."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Literal

from typing_extensions import TypedDict

from pytest_nurb.files import read_text

LONGEST_SHOWN = 20_000
"""In characters. A longer file, such as a scan, is for the part to read and not the model."""

_EXCERPT = 300
_LANGUAGES = {".py": "python", ".toml": "toml", ".md": "markdown", ".json": "json"}


class Message(TypedDict):
    role: Literal["system", "user"]
    content: str


@cache
def primer(several: bool = False) -> str:
    names = ["primer.md", *(["primer_assemblies.md"] if several else [])]
    return "\n".join(read_text(Path(__file__).with_name(name)) for name in names)


def chat_prompt(instruction: str, files: Mapping[str, str], part_path: str) -> str:
    wanted = (
        "Reply with the whole of each file that you change, in a fenced block with its path on the "
        "line above. If none needs changing, say so."
        if part_path in files
        else f"Reply with the whole of `{part_path}` in a fenced block, and likewise any other "
        "file that you write, each with its path on the line above."
    )
    shown = [_shown(name, text) for name, text in files.items()]
    return "\n\n".join(
        [instruction.rstrip(), "The project starts with these files.", *shown, wanted]
    )


def fenced(name: str, text: str) -> str:
    """A file as prompts show it, and as replies are asked to."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    language = _LANGUAGES.get(PurePosixPath(name).suffix, "")
    return f"`{name}`\n{fence}{language}\n{text.rstrip()}\n{fence}"


def _shown(name: str, text: str) -> str:
    if not text.strip():
        return f"`{name}` is empty."
    if len(text) <= LONGEST_SHOWN:
        return fenced(name, text)
    head, tail = text[:_EXCERPT].rsplit("\n", 1)[0], text[-_EXCERPT:].split("\n", 1)[-1]
    return (
        f"The next file has {len(text.splitlines()):,} lines, so only its start and end are shown. "
        "The part can read all of it.\n\n" + fenced(name, f"{head}\n...\n{tail}")
    )
