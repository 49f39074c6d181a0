"""Runs made of the files that a real one stored in tests/stored."""

import json
import shutil

from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.shards import Shard, note_shard
from pytest_nurb.runs.store import RunFolder
from tests.support import TESTS
from tests.support.batches import lines

LABEL = "command-scripted-default"
STORED = TESTS / "stored" / "schema_1" / LABEL
(ROW,), (ERROR,) = lines(STORED / "results.jsonl"), lines(STORED / "errors.jsonl")
TRIALS = "cable_clip/seed_13"


class Made:
    """A run of cable_clip on seed 13, whose agent left no part."""

    def __init__(self, out, model="scripted"):
        self.out, self.model = out, model
        self.path = out / f"command-{model}-default"
        self.path.mkdir(parents=True, exist_ok=True)

    def append(self, name, line):
        with (self.path / name).open("a") as file:
            file.write(line if isinstance(line, str) else json.dumps(line) + "\n")

    def _copy(self, stored, name, trial, session, minute):
        own = {"trial": trial, "session_id": session, "model": self.model}
        own["started_at"] = f"2026-01-01T00:{minute:02}:00.000+00:00"
        folder = shutil.copytree(STORED / TRIALS / stored, self.path / TRIALS / name)
        for file in folder.glob("*.json"):
            file.write_text(json.dumps(json.loads(file.read_text()) | own))
        (folder / "transcript.txt").write_text(session)
        return folder, own

    def session(self, trial, session, minute=0, graded=True, **changes):
        folder, own = self._copy("trial_1", f"trial_{trial}", trial, session, minute)
        (folder / "row.json").unlink()
        if graded:
            (folder / "row.json").write_text(json.dumps(ROW | own | changes))
            self.append("results.jsonl", ROW | own | changes)
        return folder

    def error(self, trial, session, minute=0):
        name = f"trial_{trial}_error_{len(list(self.path.glob(f'*/*/trial_{trial}_*'))) + 1}"
        _, own = self._copy("trial_1_error_1", name, trial, session, minute)
        self.append("errors.jsonl", ERROR | own | {"folder": f"{TRIALS}/{name}"})

    def cut_short(self, trial, session):
        folder, _ = self._copy("trial_1_error_1", f"trial_{trial}", trial, session, 0)
        (folder / "error.txt").unlink()
        (folder / "error.json").unlink()
        return folder

    def note(self, index, count, trials):
        keys = [Key("cable_clip", 13, trial + 1) for trial in range(trials)]
        note_shard(RunFolder(self.path), Shard(index, count), keys)
        return sorted(key.trial for key in Shard(index, count).share(keys))
