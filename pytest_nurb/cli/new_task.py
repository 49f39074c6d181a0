"""Start a task of your own, from a small one that works."""

import keyword
import re
import shlex
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from pytest_nurb.cli.options import argument, require_empty
from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.task.definition import NAME
from pytest_nurb.task.discovery import task_names

_TEMPLATES = Path(__file__).with_name("task_template")


def main(
    name: Annotated[str, argument("NAME", "Such as wall_hook.")],
    folder: Annotated[
        Path | None, argument("DIR", "A new or empty folder. By default, NAME.")
    ] = None,
) -> None:
    folder = folder or Path(name)
    if not re.fullmatch(NAME, name) or keyword.iskeyword(name):
        raise BadInput(
            f"{name!r} cannot name a task, because it names the part's function too. Use "
            "lower-case letters, digits and underscores, a letter first, and no Python keyword"
        )
    if name in task_names():
        raise BadInput(f"there is already a task called {name}. Choose another name")
    require_empty(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for template in _TEMPLATES.iterdir():
        text = Template(read_text(template)).substitute(name=name)
        (folder / template.stem).write_text(text, encoding="utf-8")
    # With `./`, it cannot be taken for an option or for another task's name.
    path = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    typer.echo(
        f"Created task.py, reference.py and cases.toml in {folder}. They ask for a spacer.\n"
        "Make them your own, and then:\n\n"
        f"  pytest-nurb inspect {path} --seed 4\n"
        f"  pytest --harness reference --task {path} --seeds 1-5 --trials 1\n"
        f"  pytest-nurb selftest --task {path}"
    )
