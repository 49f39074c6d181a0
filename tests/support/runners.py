"""Running another library's own command line on our tasks, against the scripted model server."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil

from pytest_nurb.runtime.environment import cache_folder, ensure_runtime
from tests.support import TESTS
from tests.support.batches import GOOD_CLIP, lines, task_with_a_faulty_check
from tests.support.levels import PEG_PLATE, PEGS
from tests.support.mock_proxy import PORT
from tests.support.processes import until

SERVER = f"http://127.0.0.1:{PORT}"
SEED = 14
RIGHT, WRONG = PEGS.instance(SEED, 2), PEGS.instance(SEED, 3)
FAULTY = f"faulty_clip-seed{SEED}"
FILES = RIGHT.solution() | {
    "parts/faulty_clip.py": GOOD_CLIP.replace("def cable_clip", "def faulty_clip")
}
REPLY = "Here you are.\n\n" + "".join(f"{n}\n```python\n{text}```\n" for n, text in FILES.items())
"""It is right for `RIGHT` alone, and makes the check of `FAULTY` raise."""


def task_folders(home):
    return [str(PEG_PLATE), str(task_with_a_faulty_check(home / "faulty"))]


def run_with_model(home, program, *arguments, reply=None):
    """With no other network. It must leave no process behind."""
    ensure_runtime()
    script = {"whole": True, "replies": [reply or {"text": REPLY}]}
    (home / "script.json").write_text(json.dumps(script))
    (home / "requests.jsonl").touch()
    server = [sys.executable, TESTS / "support/model_server.py", "script.json", "requests.jsonl"]
    command = [Path(sys.executable).with_name(program), *map(str, arguments)]
    done = subprocess.run(
        [shutil.which("unshare"), "--map-root-user", "--net", *server, *command],
        cwd=home,
        env={
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "PYTEST_NURB_CACHE": str(cache_folder()),
            "MOCK_API_KEY": "dummy",
            "ANTHROPIC_API_KEY": "dummy",
        },
        capture_output=True,
        text=True,
        timeout=900,
    )
    until(lambda: not _working_in(home))
    return done


def asked(home):
    """The body of each request to the model."""
    return [request["body"] for request in lines(home / "requests.jsonl")]


def _working_in(home):
    everything = psutil.process_iter(["cwd"])
    return [each for each in everything if each.info["cwd"] == str(home)]
