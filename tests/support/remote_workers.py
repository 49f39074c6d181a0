"""Other machines: execnet's socket server on loopback, each blind to every folder but its own."""

import contextlib
import platform
import re
import shutil
import subprocess
import sys

import psutil

from pytest_nurb.remote.worker import outbox
from tests.support.processes import until
from tests.support.stand_in import StandIn

# So that a row can only have had its platform from the worker.
AS_32_BIT = ["linux32"] if platform.machine() == "x86_64" and shutil.which("linux32") else []


class Worker:
    """`script` is its `claude`, whose version is the worker's name."""

    def __init__(self, top, name, script):
        self.top, self.folder, self.port, self.process = top, top / name, 0, None
        for each in ("outbox", "tmp"):
            (self.folder / each).mkdir(parents=True)
        self.claude = StandIn(self.folder, script, version=name)
        self.environment = self.claude.environment | {"TMPDIR": str(self.folder / "tmp")}

    def start(self):
        outbox().path.mkdir(parents=True, exist_ok=True)
        mounts = ["--dev-bind", "/", "/", "--tmpfs", self.top, "--bind", self.folder, self.folder]
        mounts += ["--bind", self.folder / "outbox", outbox().path, "--chdir", self.folder]
        server = ["-u", "-m", "execnet.script.socketserver", f"127.0.0.1:{self.port}"]
        with (log := self.folder / "log").open("w") as out:
            self.process = psutil.Popen(
                ["bwrap", *mounts, "--die-with-parent", *AS_32_BIT, sys.executable, *server],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=out,
            )
        until(lambda: re.search(r"Accept loop.*\d\)", log.read_text()))
        self.port = int(re.findall(r"(\d+)\)", log.read_text())[0])
        return self

    def kill(self):
        with contextlib.suppress(psutil.NoSuchProcess):
            for server in self.process.children():
                server.kill()
            self.process.wait()

    @property
    def tx(self):
        return f"--tx=socket=127.0.0.1:{self.port}"

    @property
    def held(self):
        return list((self.folder / "outbox").iterdir())
