"""A shell script on PATH as `claude`, for what a run does around its sessions.

The real CLIs are tested elsewhere. This one starts at once, and fails on cue.
"""

import json
import os
import shlex

from tests.support.runs import CLIP, PYTEST, run

NOT_SANDBOXED = ["--harness", "claude", "--model", "scripted", "--isolation", "none", *CLIP]


def says(*events):
    return "; ".join(f"printf '%s\\n' {shlex.quote(json.dumps(event))}" for event in events)


ANSWERS = says({"type": "assistant", "message": {"content": []}})


def finishes(cost=None):
    return says({"type": "result", "is_error": False, "total_cost_usd": cost})


def fails(status, cost=None):
    result = {"type": "result", "is_error": True, "api_error_status": status, "result": "scripted"}
    return says(result | {"total_cost_usd": cost})


class StandIn:
    """`script` runs in the project, with the number of the session in $n."""

    def __init__(self, folder, script, version="1.0"):
        self.folder = folder
        (folder / "bin").mkdir(exist_ok=True)
        (folder / "version").write_text(version)
        (folder / "bin/claude").write_text(
            "#!/bin/sh\n"
            f'case "$1" in --version) exec cat {folder}/version;; auth) exit;; esac\n'
            f"log={folder}/sessions\n"
            "n=$(flock $log sh -c 'date +%s.%N >> $0; wc -l < $0' $log)\n"
            f"{script}\n"
        )
        (folder / "bin/claude").chmod(0o755)
        path = f"{folder}/bin:{os.environ['PATH']}"
        self.environment = os.environ | {"PATH": path, "CLAUDE_CONFIG_DIR": str(folder)}
        self.command = [*PYTEST, *NOT_SANDBOXED]

    def run(self, *arguments):
        return run(self.folder, *arguments, program=self.command, env=self.environment)

    @property
    def starts(self):
        log = self.folder / "sessions"
        return list(map(float, log.read_text().split())) if log.exists() else []
