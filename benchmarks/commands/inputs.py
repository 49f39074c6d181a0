"""Runs and manifests of any size, copied from one real trial. No model produced them."""

import json
import subprocess
import sys
import uuid
from collections.abc import Iterable
from pathlib import Path

from pytest_nurb.files import write_files
from pytest_nurb.harness import find_harness
from pytest_nurb.runs import layout
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.lines import as_line
from pytest_nurb.runs.revisions import session_revision
from pytest_nurb.runs.rows import Row, Session
from pytest_nurb.runs.shards import Shard, note_shard
from pytest_nurb.runs.store import RunFolder, load
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.prompt import prompt

TASK = find_task("cable_clip")
PASSES = ["--harness=reference"]
# With no part there is nothing to build, so a command's own work is all that is left.
WRITES_NOTHING = ["--harness=command", "--agent-command=true", "--isolation=none"]
_TRANSCRIPT = (Path(__file__).parents[2] / "tests/transcripts/claude.jsonl").read_text()
_TRANSCRIPT_BYTES = 20_000


def copied_run(out: Path, agent: list[str], keys: Iterable[Key], shard: Shard | None) -> None:
    """A finished run of these trials, or of a shard's share of them."""
    row, name = _real_trial(out.parent / agent[0].partition("=")[2], agent)
    harness = find_harness(row.harness)(None, None, "true" if agent == WRITES_NOTHING else None)
    run, keys = RunFolder(out / name), list(keys)
    run.path.mkdir(parents=True)
    if shard:
        note_shard(run, shard, keys)
    with run.results.open("w") as results:
        for key in sorted(shard.share(keys)) if shard else keys:
            instance = TASK.instance(key.seed)
            own = {"seed": key.seed, "trial": key.trial, "session_id": uuid.uuid4().hex}
            copy = row.model_copy(
                update=own | {"session_revision": session_revision(instance, harness)}
            )
            project = instance.fixture | (instance.solution() if row.built else {})
            files = {f"{layout.PROJECT}/{path}": text for path, text in project.items()} | {
                layout.INSTRUCTION: prompt(instance),
                layout.TRANSCRIPT: _TRANSCRIPT * (_TRANSCRIPT_BYTES // len(_TRANSCRIPT) + 1),
                layout.SESSION: copy.model_dump_json(include=set(Session.model_fields)),
                layout.ROW: copy.model_dump_json(),
            }
            write_files(run.path / key.folder, files)
            print(as_line(copy), file=results)


def published_run(out: Path, size: int) -> None:
    """In the layout that nurb's users publish, by an agent that left no part."""
    row = {"task": TASK.name, "seed": 13, "harness": "claude", "model": "made-up", "score": 0}
    rows = (json.dumps(row | {"trial": n + 1, "harness_s": n}) + "\n" for n in range(size))
    transcripts = {f"{TASK.name}/trial_{n + 1}/{layout.TRANSCRIPT}": f"{n}" for n in range(size)}
    write_files(out, {layout.RESULTS: "".join(rows), **transcripts})


def manifest(out: Path, size: int) -> None:
    """Of projects with no part, each on a seed of its own."""
    entries = [{"task_id": TASK.name, "seed": n, "candidate": f"{n}"} for n in range(size)]
    for seed in range(size):
        write_files(out / str(seed), TASK.instance(seed).fixture)
    write_files(out, {"manifest.json": json.dumps(entries)})


def _real_trial(out: Path, agent: list[str]) -> tuple[Row, str]:
    if not out.exists():
        options = [*agent, f"--task={TASK.name}", "--trials=1", f"--out={out}"]
        command = [sys.executable, "-m", "pytest", *options]
        subprocess.run(command, cwd=out.parent, stdout=subprocess.DEVNULL, check=False)
    (run,) = out.iterdir()
    return load(Row, run / Key(TASK.name, 13, 1).folder / layout.ROW), run.name
