"""Prints what verifiers makes of an export: in_verifiers.py FOLDER [--grade]

Its own loader reads the folder, and its own steps start each task, and grade its solution.
"""

import asyncio
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import verifiers.v1 as vf
from container import Container
from verifiers.v1.tasksets.harbor.taskset import HarborTask, verifier_box_data


class Runtime:
    def __init__(self, task):
        self.container = Container(Path(task.data.task_dir).with_name("image"))
        self.config = vf.DockerConfig(workdir=task.data.workdir)

    async def run(self, argv, env):
        done = await self.container.run(argv, self.config.workdir, env)
        return vf.ProgramResult(exit_code=done.returncode, stdout=done.stdout, stderr=done.stderr)

    async def write(self, path, data):
        self.container.write(path, data)

    async def read(self, path, max_bytes=None):
        return self.container.inside(path).read_bytes()


async def reward(task, agents):
    agents.container.copy_in(Path(task.data.task_dir, "solution"), "/solution")
    await agents.run(["/solution/solve.sh"], {})
    trace = SimpleNamespace(state=SimpleNamespace(artifacts={}), record_metrics=lambda _: None)
    await task.finalize(trace, agents)
    verifier = HarborTask(verifier_box_data(task.data))
    await verifier.setup(runtime := Runtime(verifier))
    await vf.restore(runtime, trace.state.artifacts)
    await verifier.stage_verifier(trace, runtime)
    try:
        return (await verifier.run_verifier(runtime, trace))["reward"]
    except vf.TaskError:
        return None
    finally:
        runtime.container.remove()


async def seen(task):
    await task.setup(runtime := Runtime(task))
    data = task.data
    found = {"prompt": data.prompt, "image": data.image, **runtime.container.holds()}
    found |= {"hosts": data.network_allow, "verifier_hosts": data.verifier.network_allow}
    if "--grade" in sys.argv:
        found["reward"] = await reward(task, runtime)
    runtime.container.remove()
    return found


# As docs/harbor.md says to.
(link := Path.home() / ".cache/harbor/pytest-nurb").parent.mkdir(parents=True, exist_ok=True)
link.symlink_to(Path(sys.argv[1]).resolve())
config = vf.taskset_config_type("harbor")(id="harbor", dataset="pytest-nurb")
print(json.dumps({task.data.name: asyncio.run(seen(task)) for task in vf.load_taskset(config)}))
