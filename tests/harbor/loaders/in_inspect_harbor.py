"""Prints what inspect-harbor makes of an export: in_inspect_harbor.py FOLDER [--grade]

Its own loader reads the folder, and its own oracle and scorer grade each solution.
"""

import asyncio
import json
import sys
from pathlib import Path

import inspect_ai
import inspect_harbor
from container import Container
from inspect_ai.util import ComposeConfig, ExecResult, SandboxEnvironment, sandboxenv


async def started(task_dir, service):
    """As `docker compose up --wait` would leave it."""
    container = Container(Path(task_dir).with_name("image"))
    done = await container.run(["sh", "-c", service.healthcheck.test[1]])
    assert done.returncode == 0, done.stderr
    return container


@sandboxenv(name="bubblewrap")
class Bubblewrap(SandboxEnvironment):
    @classmethod
    async def sample_init(cls, task_name, config, metadata):
        sandbox = cls()
        sandbox.container = await started(metadata["task_dir"], config.services["default"])
        return {"default": sandbox}

    @classmethod
    async def sample_cleanup(cls, task_name, config, environments, interrupted):
        environments["default"].as_type(cls).container.remove()

    @classmethod
    def config_deserialize(cls, config):
        return ComposeConfig(**config)

    async def exec(self, cmd, input=None, cwd=None, env=None, *others, **options):
        done = await self.container.run(cmd, cwd, env)
        return ExecResult(not done.returncode, done.returncode, done.stdout, done.stderr)

    async def write_file(self, file, contents, **options):
        self.container.write(file, contents)

    async def read_file(self, file, text=True, **options):
        return self.container.inside(file).read_text()


def seen(sample):
    service = sample.sandbox.config.services["default"]
    container = asyncio.run(started(sample.metadata["task_dir"], service))
    found = {"prompt": sample.input, "image": service.image, **container.holds()}
    container.remove()
    return found | {"network": service.network_mode}


task = inspect_harbor.harbor(path=Path(sys.argv[1]).resolve(), sandbox_env_name="bubblewrap")
samples = {sample.id: seen(sample) for sample in task.dataset}
if "--grade" in sys.argv:
    options = {"fail_on_error": False, "max_samples": 1, "display": "none"}
    (log,) = inspect_ai.eval(task, model="none", solver=inspect_harbor.oracle(), **options)
    for sample in log.samples:
        samples[sample.id]["reward"] = None if sample.error else sample.score.value
print(json.dumps(samples))
