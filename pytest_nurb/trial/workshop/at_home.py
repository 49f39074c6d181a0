"""The workshop of a project that `pytest-nurb new` made. Its notes are kept outside the project."""

import sys
import uuid
from functools import partial
from pathlib import Path

from pytest_nurb.runtime.installs import cache_folder
from pytest_nurb.task import Instance
from pytest_nurb.trial.workshop import answering, client

TOOLS = "bin"


def furnish(project: Path, instance: Instance) -> Path:
    """Gives the folder of its notes."""
    notes = cache_folder() / "workshops" / uuid.uuid4().hex
    answering.set_up(notes, instance)
    answering.write_command(project / TOOLS, [sys.executable, "-P", "-m", __name__, str(notes)])
    return notes


if __name__ == "__main__":
    sys.exit(client.ask(sys.argv[2:], partial(answering.reply, Path(sys.argv[1]))))
