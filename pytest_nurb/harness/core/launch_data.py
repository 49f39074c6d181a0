"""A launch as data, with placeholders for all that differs between machines and sessions."""

import json
import signal
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pytest_nurb.files import read_text, walk
from pytest_nurb.harness.core.host import BLANK_HOST
from pytest_nurb.harness.core.workplace import Launch, Place, Workplace
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.task.prompt import skill_files


def describe_launch(prepare: Callable[[Workplace], Launch], *, sandboxed: bool) -> dict[str, Any]:
    """Prepare a session as a real one is prepared, and describe it instead of starting it."""
    with tempfile.TemporaryDirectory() as folder:
        place = Place(Path(folder).resolve())
        place.furnish("<prompt>")
        place.given_skill.write_text("<skill>")
        for name, text in skill_files("<skill>").items():
            (place.project / name).write_text(text)
        runtime = Runtime(Path("/<runtime>"), place.given_skill)
        workplace = Workplace(place, place.root / "record", "<session>", runtime, 0, sandboxed)
        launch = prepare(workplace)
        command = workplace.command(launch, BLANK_HOST)

        def plain(text: str) -> str:
            in_json = json.dumps(str(place.root))[1:-1]
            return text.replace(in_json, "<trial>").replace(str(place.root), "<trial>")

        files = {
            str(path): f"-> {path.readlink()}" if path.is_symlink() else read_text(path)
            for path in walk(place.root)
            if path.is_symlink() or path.is_file()
        }
    return {
        "argv": [plain(word) for word in command.argv],
        "cwd": plain(command.cwd),
        "stdin": plain(command.stdin),
        "variables": {name: plain(value) for name, value in sorted(command.environment.items())},
        "inherited": sorted(set(launch.inherited)),
        "withheld": sorted(set(launch.withheld)),
        "files": {plain(name): plain(text) for name, text in sorted(files.items())},
        "stop_signal": signal.Signals(command.stop_signal).name,
    }
