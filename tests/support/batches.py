"""What the tests of batch grading share: parts, stored runs, and one warm grader for them all."""

import contextlib
import gzip
import json
import threading

import pytest
from typer.testing import CliRunner

from pytest_nurb.cli import app
from pytest_nurb.files import write_files
from pytest_nurb.runs.layout import instance_folder
from pytest_nurb.task.discovery import find_task

CLIP, CUP = find_task("cable_clip").instance(13), find_task("leg_cup").instance(13)
GOOD_CLIP = CLIP.solution()[CLIP.part_path]
BRICK = "from nurb import *\n\n@part\ndef cable_clip():\n    return Box(20, 10, 10)\n"
BROKEN = "raise ValueError('=SUM(A1), \"quoted\", Ø')\n"


def cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


class Borrowed:
    """Stands where a grader would make a worker, and hands its work to the session's real one."""

    def __init__(self, grader):
        self.grader, self.lock, self.graded = grader, threading.Lock(), 0

    def __getattr__(self, name):
        def call(*arguments, **options):
            with self.lock, self.grader.borrow() as worker:
                self.graded += name in ("grade", "grade_to_draw")
                return getattr(worker, name)(*arguments, **options)

        return call

    def close(self):
        pass


@contextlib.contextmanager
def borrowing(grader):
    """Every Grader made within uses the session's warm kernels. `.graded` counts their grades."""
    borrowed = Borrowed(grader)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pytest_nurb.grading.grader.Worker", lambda _: borrowed)
        yield borrowed


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def published_row(task, trial, **changes):
    """A passing row with only the fields that nurb's users publish."""
    row = {"task": task, "seed": 13, "trial": trial, "harness": "claude", "model": "some-model"}
    row |= {"harness_version": "2.1", "effort": "low", "nurb_version": "0.20.0"}
    row |= {"benchmark_version": "0.0.9", "benchmark_revision": "0123456789ab", "error": None}
    row |= {"built": True, "score": 1.0, "stages": {"lint": 1.0, "dims": 1.0, "flex": 1.0}}
    return row | {"harness_s": 60.0, "timeout_s": 900, "usage": {"num_turns": 4}} | changes


def unbuilt(error):
    return {
        "built": False,
        "score": 0.0,
        "stages": {"lint": 0, "dims": 0, "flex": 0},
        "error": error,
    }


def store(run, row, files, project="project"):
    """Add a trial: in our layout if the row has a session's id, or else in the published one."""
    folder = run / row["task"]
    if "session_id" in row:
        folder = run / instance_folder(row["task"], row["seed"], row.get("level"))
    folder /= f"trial_{row['trial']}"
    run.mkdir(parents=True, exist_ok=True)
    if files is not None:
        (folder / project / "parts").mkdir(parents=True, exist_ok=True)
        write_files(folder / project, files)
        (folder / "transcript.txt.gz").write_bytes(gzip.compress(b"{}\n"))
    with (run / "results.jsonl").open("a", encoding="utf-8") as file:
        file.write(json.dumps(row) + "\n")
    return folder


def task_with_a_faulty_check(folder):
    """cable_clip under another name, with a check that raises on every part."""
    source = (CLIP.task.folder / "task.py").read_text(encoding="utf-8")
    faulty = '@check("It holds.")\ndef faulty(part, size):\n    raise RuntimeError("a bug")\n\n\n'
    source = source.replace("task = Task(", f"{faulty}task = Task(")
    source = source.replace("checks=[", "checks=[faulty, ").replace('"cable_clip"', '"faulty_clip"')
    folder.mkdir()
    (folder / "task.py").write_text(source, encoding="utf-8")
    return folder
