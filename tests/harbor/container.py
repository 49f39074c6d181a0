"""A container that needs no engine: a folder under bubblewrap, with the host's programs.

Of a Dockerfile's last stage it follows COPY and WORKDIR. The verifier is lent the Python and the
runtime that RUN would have installed. The user `agent` is root, the only user that it can have.
"""

import asyncio
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

# Where a task's own verifier image has that Python, and where the shared image has it.
_PYTHONS = ("/usr/local/bin/python3", "/opt/pytest-nurb/libraries/bin/python")
_PYTHON = """#!/bin/sh
unset PYTEST_NURB_IMAGE
PYTEST_NURB_CACHE={LENT_CACHE} exec {LENT_PYTHON} "$@"
"""


class Container:
    def __init__(self, context):
        """`context` is the folder that holds the Dockerfile."""
        self.root, self.workdir = Path(tempfile.mkdtemp(prefix="harbor-root-")), "/"
        for folder in ("tmp", "srv", "logs/agent", "logs/verifier", "logs/artifacts"):
            self.inside(folder).mkdir(parents=True)
        self.write("/etc/passwd", b"root:x:0:0::/tmp:/bin/sh\nagent:x:0:0::/tmp:/bin/sh\n")
        self.write("/etc/group", b"root:x:0:\nagent:x:0:\n")
        for python in _PYTHONS if context.name != "environment" else ():
            self.write(python, _PYTHON.format_map(os.environ).encode())
            self.inside(python).chmod(0o755)
        for line in (context / "Dockerfile").read_text().rpartition("\nFROM ")[2].splitlines():
            match line.split():
                case ["WORKDIR", folder]:
                    self.workdir = folder
                    self.inside(folder).mkdir(exist_ok=True)
                case ["COPY", *names, target] if not names[0].startswith("--from"):
                    for source in (context / name for name in names):
                        self.copy_in(source, target + source.name * target.endswith("/"))

    def inside(self, path):
        return self.root / str(path).lstrip("/")

    def write(self, path, data):
        self.inside(path).parent.mkdir(parents=True, exist_ok=True)
        self.inside(path).write_bytes(data)

    def copy_in(self, source, target):
        if Path(source).is_dir():
            shutil.copytree(source, self.inside(target), symlinks=True, dirs_exist_ok=True)
        else:
            self.inside(target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source, self.inside(target))

    def holds(self):
        """The texts in /app, and the names of what else was put in."""
        app = self.inside("/app")
        files = [path for path in self.root.rglob("*") if path.is_file()]
        ours = [f"/{p.relative_to(self.root)}" for p in files if app not in p.parents]
        return {
            "project": {str(p.relative_to(app)): p.read_text() for p in files if app in p.parents},
            "others": sorted(p for p in ours if p not in _PYTHONS and not p.startswith("/etc/")),
        }

    def remove(self):
        shutil.rmtree(self.root, ignore_errors=True)

    async def run(self, command, cwd=None, env=None):
        lent = ["/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share", "/bin", "/lib", "/lib64"]
        lent += ["/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache"]
        lent += os.environ["LENT_FOLDERS"].split(os.pathsep)
        cache = os.environ["LENT_CACHE"]
        return await asyncio.to_thread(
            subprocess.run,
            [
                *(shutil.which("bwrap"), "--unshare-net", "--die-with-parent"),
                *("--bind", self.root, "/", "--proc", "/proc", "--dev", "/dev"),
                *(each for folder in lent for each in ("--ro-bind-try", folder, folder)),
                *("--bind", cache, cache, "--chdir", cwd or self.workdir, *command),
            ],
            env={"PATH": f"/usr/local/bin:{os.defpath}"} | (env or {}),
            capture_output=True,
            text=True,
        )
