"""A Harbor environment that needs no container engine. Harbor's own Python imports it.

Each container is a folder under bubblewrap, with the host's programs. Of a Dockerfile it follows
COPY and WORKDIR. The verifier is lent the Python and the runtime that RUN would have installed.
"""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path

from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities


class Bubblewrap(BaseEnvironment):
    @staticmethod
    def type():
        return "bubblewrap"

    @property
    def capabilities(self):
        return EnvironmentCapabilities(disable_internet=True)

    def _validate_definition(self):
        assert (self.environment_dir / "Dockerfile").is_file()

    def _inside(self, path):
        return self.root / str(path).lstrip("/")

    async def start(self, force_build):
        self.root, self.workdir = Path(tempfile.mkdtemp(prefix="harbor-root-")), "/"
        for folder in ("tmp", "logs/agent", "logs/verifier", "logs/artifacts"):
            self._inside(folder).mkdir(parents=True)
        for line in (self.environment_dir / "Dockerfile").read_text().splitlines():
            match line.split():
                case ["WORKDIR", folder]:
                    self.workdir = folder
                case ["COPY", *names, target]:
                    for source in (self.environment_dir / name for name in names):
                        copy = self.upload_dir if source.is_dir() else self.upload_file
                        await copy(source, target + source.name * target.endswith("/"))

    async def stop(self, delete):
        shutil.rmtree(self.root, ignore_errors=True)

    async def upload_file(self, source_path, target_path):
        self._inside(target_path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source_path, self._inside(target_path))

    async def upload_dir(self, source_dir, target_dir):
        shutil.copytree(source_dir, self._inside(target_dir), symlinks=True, dirs_exist_ok=True)

    async def download_file(self, source_path, target_path):
        shutil.copy2(self._inside(source_path), target_path)

    async def download_dir(self, source_dir, target_dir):
        shutil.copytree(self._inside(source_dir), target_dir, symlinks=True, dirs_exist_ok=True)

    def _lent(self):
        folders, variables = ["/usr", "/bin", "/lib", "/lib64", "/etc"], {"PATH": os.defpath}
        options = []
        if self.environment_dir.name == "tests":
            folders += os.environ["LENT_FOLDERS"].split(os.pathsep)
            cache = os.environ["LENT_CACHE"]
            variables |= {"PYTHON": os.environ["LENT_PYTHON"], "PYTEST_NURB_CACHE": cache}
            options = ["--bind", cache, cache]
        return [*(a for f in folders for a in ("--ro-bind-try", f, f)), *options], variables

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        options, variables = self._lent()
        process = await asyncio.create_subprocess_exec(
            *(shutil.which("bwrap"), "--unshare-net", "--die-with-parent"),
            *("--bind", self.root, "/", "--proc", "/proc", "--dev", "/dev", *options),
            *("--chdir", cwd or self.workdir, "bash", "-c", command),
            env=variables | (env or {}),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        said, complained = (each.decode() for each in await process.communicate())
        return ExecResult(stdout=said, stderr=complained, return_code=process.returncode)
