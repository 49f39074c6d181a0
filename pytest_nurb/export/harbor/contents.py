"""The files of one Harbor task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

import tomlkit

from pytest_nurb.errors import BadInput
from pytest_nurb.export.harbor import image
from pytest_nurb.export.harbor.carried import Files, fixed_file, grader_files, task_files
from pytest_nurb.export.harbor.network import CLOSED, agent_network
from pytest_nurb.export.harbor.verifier import SETTINGS, Settings
from pytest_nurb.files import read_text
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runtime.environment import LOCK, Runtime, nurb_version
from pytest_nurb.task import Instance
from pytest_nurb.task.prompt import prompt, starting_files
from pytest_nurb.task.seeds import instance_name
from pytest_nurb.trial.network.hosts import EVERY_HOST

# Above what the grader's own limits allow a build, so that those decide and it writes its 0.
_VERIFIER_S, _VERIFIER_MB = 7200.0, 6144
_MACHINE = {"build_timeout_sec": 1800.0, "cpus": 2}
# Some agents read no such file by themselves. Harbor would refuse them a task with a `skills_dir`.
_READ_THE_SKILL = (
    "nurb's instructions for agents are in `AGENTS.md`. Read it first, unless you already have it."
)


@dataclass(frozen=True, kw_only=True)
class Options:
    binary: bool = False
    shaped: bool = False
    timeout_s: float = 3600.0
    allowed_hosts: Sequence[str] = ()
    docker_image: str | None = None
    """The tag of the shared image. Without one, each task has Dockerfiles of its own."""


@dataclass(frozen=True)
class HarborTask:
    instance: Instance
    runtime: Runtime
    options: Options = Options()

    def __post_init__(self) -> None:
        task = self.instance.task
        if not task.has_reference:
            raise BadInput(f"{task.name} has no reference.py in {task.folder}")
        task_files(task)

    @property
    def name(self) -> str:
        return instance_name(self.instance.task.name, self.instance.seed, self.instance.level)

    @property
    def project_folder(self) -> str:
        # A loader uploads environment/ as the project, if it holds no Dockerfile.
        return "environment" if self.options.docker_image else "environment/project"

    def visible(self) -> dict[str, str]:
        """All that goes to the agent or into its image."""
        texts = {f"{self.project_folder}/{n}": text for n, text in self._project().items()}
        texts["instruction.md"] = f"{_READ_THE_SKILL}\n\n{prompt(self.instance)}"
        if not self.options.docker_image:
            texts["environment/Dockerfile"] = fixed_file("agent.Dockerfile").decode()
            texts["environment/requirements.lock"] = read_text(LOCK)
        return texts

    def files(self) -> Files:
        instance = self.instance
        definition, own = task_files(instance.task)
        settings = Settings(
            task=instance.task.name,
            seed=instance.seed,
            level=instance.level,
            binary=self.options.binary,
            shaped=self.options.shaped,
            benchmark_revision=benchmark_revision(instance),
            definition=definition,
        )
        texts = self.visible() | {
            "task.toml": self._configuration(),
            f"tests/{SETTINGS}": settings.model_dump_json(indent=2) + "\n",
        }
        texts |= {f"solution/files/{name}": text for name, text in instance.solution().items()}
        texts |= {f"tests/task/{name}": text for name, text in instance.for_verifier.items()}
        files = {f"tests/{name}": data for name, data in (grader_files() | own).items()}
        files["solution/solve.sh"] = fixed_file("solve.sh")
        files["tests/test.sh"] = fixed_file("test.sh")
        # Without it, a loader starts the shared image again and uploads tests/.
        if not self.options.docker_image:
            files["tests/Dockerfile"] = fixed_file("verifier.Dockerfile")
        return files | _encoded(texts)

    def _project(self) -> dict[str, str]:
        # Our own runs set Gemini to read AGENTS.md, and Harbor does not.
        gemini = {"GEMINI.md": "@./AGENTS.md\n"}
        return starting_files(self.instance, read_text(self.runtime.skill)) | gemini

    def _configuration(self) -> str:
        instance, task, options = self.instance, self.instance.task, self.options
        reward = "binary" if options.binary else "shaped" if options.shaped else "graded"
        return tomlkit.dumps(
            {
                "schema_version": "1.4",
                # With `exclude`, Harbor drops the project over one absolute link, as a venv has.
                "artifacts": ["/app"],
                "task": {
                    "name": f"pytest-nurb/{self.name}",
                    "version": _our_version(),
                    "description": f"Design the 3D-printable part {task.name} with nurb",
                    "keywords": ["cad", "nurb", task.kind, task.suite],
                },
                "metadata": {
                    "task": task.name,
                    "seed": instance.seed,
                    **({"level": instance.level} if instance.level else {}),
                    "split": instance.split,
                    "reward": reward,
                    "nurb_version": nurb_version(),
                    "benchmark_revision": benchmark_revision(instance),
                },
                "agent": {
                    "timeout_sec": options.timeout_s,
                    "user": "agent",
                    **agent_network(options.allowed_hosts),
                },
                "environment": self._environment(),
                "verifier": self._verifier(),
            }
        )

    def _environment(self) -> dict[str, object]:
        """Its network is the one that Harbor installs an agent over, before the agent starts."""
        machine = _MACHINE | {"memory_mb": 4096}
        if not self.options.docker_image:
            return {**machine}
        start = image.start_command(_encoded(self._project()))
        return {
            **machine,
            "docker_image": self.options.docker_image,
            "workdir": "/app",
            # inspect-harbor obeys no other rule on the network.
            **({} if EVERY_HOST in self.options.allowed_hosts else CLOSED),
            "healthcheck": {"command": start, "timeout_sec": 300.0},
        }

    def _verifier(self) -> dict[str, object]:
        verifier = {"timeout_sec": _VERIFIER_S, "environment_mode": "separate"}
        environment = {**_MACHINE, "memory_mb": _VERIFIER_MB, **CLOSED}
        if not self.options.docker_image:
            return {**verifier, "environment": environment}
        return {
            **verifier,
            "env": image.VERIFIER_VARIABLES,
            # The starting files are uploaded here too. In /app they would undo an agent's deletion.
            "environment": {**environment, "workdir": "/srv"},
        }


@cache
def _our_version() -> str:
    return version("pytest-nurb")


def _encoded(texts: Mapping[str, str]) -> Files:
    return {name: text.encode() for name, text in texts.items()}
