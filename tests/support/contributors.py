"""Someone who runs the wizard: a scripted `claude`, real git and gh, and only a mock to reach."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from pytest_nurb.runtime.environment import cache_folder
from tests.support import ROOT
from tests.support.runs import run
from tests.support.stand_in import ANSWERS, StandIn, finishes

NURB = [str(Path(sys.executable).with_name("pytest-nurb"))]
UNCONFINED = ["--isolation", "none"]
AGENT = ["--harness", "claude", "--model", "scripted", "--effort", "low", *UNCONFINED]
GIVES_UP = f"{ANSWERS}; {finishes(0.25)}"
# No bwrap, in which the scripted agent could not count its sessions.
_TOOLS = "sh cat date wc flock sleep dirname realpath git gh ip unshare uname sed cp"

needs_gh = pytest.mark.skipif(
    not shutil.which("gh") and not os.environ.get("CI"), reason="install gh first"
)


def git(folder, *arguments):
    who = ["-c", "user.name=Maintainer", "-c", "user.email=maintainer@example.com"]
    alone = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-C", folder, *who, *arguments]
    return subprocess.check_output(command, env=alone, text=True).strip()


class GitHub:
    """board/bench, where `ada` is logged in."""

    def __init__(self, folder, **state):
        self.folder, self.clone = folder / "github", folder / "maintainer"
        self.upstream, self.fork = self.folder / "board/bench.git", self.folder / "ada/bench-1.git"
        git(folder, "init", "-q", "--bare", "-b", "trunk", self.upstream)
        git(self.upstream, "config", "uploadpack.allowFilter", "true")
        git(folder, "init", "-q", "-b", "trunk", self.clone)
        self.commit({".gitignore": "*.txt\n", "submissions/README.md": "None yet.\n"})
        self.set(**state)

    def commit(self, files):
        for name, text in files.items():
            (self.clone / name).parent.mkdir(parents=True, exist_ok=True)
            (self.clone / name).write_text(text)
        git(self.clone, "add", ".")
        git(self.clone, "commit", "-qm", "Change")
        git(self.clone, "push", "-q", self.upstream, "trunk")

    def set(self, **state):
        (self.folder / "state.json").write_text(json.dumps({"push": True} | state))

    @property
    def pulls(self):
        log = self.folder / "pulls.jsonl"
        return list(map(json.loads, log.read_text().splitlines())) if log.exists() else []


class Contributor:
    def __init__(self, folder, script=GIVES_UP, github=None):
        self.folder, self.github = folder, github
        self.home, self.here = folder / "home", folder / "here"
        for each in (self.home, self.here):
            each.mkdir(parents=True)
        self.agent = StandIn(folder, script)
        for found in filter(None, map(shutil.which, _TOOLS.split())):
            (folder / "bin" / Path(found).name).symlink_to(found)
        self.environment = {
            "PATH": str(folder / "bin"),
            "HOME": str(self.home),
            "TERM": "xterm",
            "LANG": "C.UTF-8",
            "PROMPT_TOOLKIT_NO_CPR": "1",
            "GH_TOKEN": "dummy-token",
            "PYTHONPATH": str(ROOT),
            "PYTEST_NURB_CACHE": str(cache_folder()),
        }
        self.out = self.home / ".local/share/pytest-nurb/contributions"

    @property
    def sessions(self):
        return len(self.agent.starts)

    def run(self, *arguments, program=(*NURB, "contribute")):
        return run(self.here, *arguments, program=self.offline(program), env=self.environment)

    def follow(self, output):
        """Run the command that the output ends with."""
        return self.run(program=shlex.split(output.strip().splitlines()[-1]))

    def at_terminal(self, *command):
        program, *arguments = map(str, self.offline(command))
        options = {"encoding": "utf-8", "timeout": 600, "dimensions": (50, 250)}
        return pexpect.spawn(program, arguments, cwd=self.here, env=self.environment, **options)

    def offline(self, command):
        server = [sys.executable, ROOT / "tests/support/github_server.py"]
        served = [*server, self.github.folder] if self.github else []
        return [shutil.which("unshare"), "--map-root-user", "--net", *served, *command]
