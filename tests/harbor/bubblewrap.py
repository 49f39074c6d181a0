"""A Harbor environment that needs no container engine. Harbor's own Python imports it."""

import shutil

from container import Container
from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities


class Bubblewrap(BaseEnvironment):
    @staticmethod
    def type():
        return "bubblewrap"

    @property
    def capabilities(self):
        """It has no network, whatever the policy."""
        return EnvironmentCapabilities(
            disable_internet=True, network_allowlist=True, dynamic_network_policy=True
        )

    def _validate_definition(self):
        pass

    async def _apply_network_policy(self, network_policy):
        pass

    async def start(self, force_build):
        shared = self.environment_dir.parents[1] / "image"
        self.container = Container(
            shared if self.task_env_config.docker_image else self.environment_dir
        )
        await self._upload_environment_dir_after_start()

    async def stop(self, delete):
        self.container.remove()

    async def upload_file(self, source_path, target_path):
        self.container.copy_in(source_path, target_path)

    async def upload_dir(self, source_dir, target_dir):
        self.container.copy_in(source_dir, target_dir)

    async def download_file(self, source_path, target_path):
        shutil.copy2(self.container.inside(source_path), target_path)

    async def download_dir(self, source_dir, target_dir):
        source = self.container.inside(source_dir)
        shutil.copytree(source, target_dir, symlinks=True, dirs_exist_ok=True)

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        folder = cwd or self.task_env_config.workdir
        done = await self.container.run(["bash", "-c", command], folder, env)
        return ExecResult(stdout=done.stdout, stderr=done.stderr, return_code=done.returncode)
