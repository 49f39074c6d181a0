"""What the tests of submissions share: a private home, made-up secrets, and runs on disk."""

import json
import os
import random
import re
import string
import uuid
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from pytest_nurb.cli import app
from pytest_nurb.grading.grade import Grade
from pytest_nurb.runs.layout import name_aside
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runs.rows import ErrorRow, Row
from pytest_nurb.runs.store import RunFolder, save
from pytest_nurb.runtime.environment import cache_folder
from pytest_nurb.task.prompt import prompt
from pytest_nurb.trial.live_project import attempts_aside
from tests.support.batches import CLIP, lines

FINISHED = json.dumps({"type": "result", "is_error": False}) + "\n"
OUTAGE = json.dumps({"type": "result", "is_error": True, "api_error_status": 529}) + "\n"


@pytest.fixture(scope="module", autouse=True)
def private_home(tmp_path_factory):
    """So that no test reads the keys or logins of whoever runs it."""
    home = tmp_path_factory.mktemp("users") / "alice"
    home.mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_NURB_CACHE", str(cache_folder()))
        for name in list(os.environ):
            if re.search(r"(?i)key|token|secret|passw|_pat$|headers|_home$|_config_dir$", name):
                patch.delenv(name)
        patch.setenv("HOME", str(home))
        yield home


def noise(length, alphabet=string.ascii_letters + string.digits):
    """The body of a made-up secret. Each length gives its own, and always the same."""
    return "".join(random.Random(length).choices(alphabet, k=length))


def cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def rewrite(path, change):
    """`change` is given the list of a .jsonl file's lines, and alters it."""
    change(rows := lines(path))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


class MadeRun:
    """A run as the plugin stores it, with no agent. Its model is called `scripted`."""

    def __init__(self, path, harness="claude"):
        self.path, self.folder, self.harness = path, RunFolder(path), harness

    def trial(self, number=1, files=None, instance=CLIP, grader=None, transcript=FINISHED):
        path = self.folder.trial(instance.task.name, instance.seed, number)
        write(path, {"instruction.txt": prompt(instance), "transcript.txt": transcript})
        write(path / "project", {**instance.fixture, **(files or {})})
        no_part = Grade.gated(f"no part at {instance.part_path}", "no_part")
        grade = grader.grade(instance, path / "project") if grader else no_part
        row = Row(
            **self._attempt(instance, number),
            **grade.model_dump(),
            session_revision="0" * 12,
            nurb_version="0.26.0",
            timeout_s=3600,
            platform="linux-x86_64",
            harness_s=1,
            ending="finished",
            benchmark_version=version("pytest-nurb"),
            benchmark_revision=benchmark_revision(instance, self.harness),
            prior_attempts=attempts_aside(path),
        )
        self.folder.append(Row(**row.model_dump()))  # with every field, as a run writes it
        save(row, path / "session.json")
        save(row, path / "row.json")
        return path

    def failure(self, number=1, why="error", cause="outage", transcript=OUTAGE):
        kept = name_aside(self.folder.trial("cable_clip", 13, number), why)
        write(kept, {"transcript.txt": transcript, "error.txt": cause, "project/a.py": ""})
        folder = kept.relative_to(self.path).as_posix()
        fields = self._attempt(CLIP, number)
        self.folder.append(
            ErrorRow(**fields, during="session", cause=cause, error=cause, folder=folder)
        )
        return kept

    def _attempt(self, instance, number):
        fields = {"schema_version": 1, "task": instance.task.name, "seed": instance.seed}
        fields |= {"trial": number, "harness": self.harness, "harness_version": "1.0"}
        fields |= {"model": "scripted", "effort": "low", "session_id": uuid.uuid4().hex}
        return fields | {"started_at": "2026-01-01T00:00:00.000+00:00"}
