"""The files of one Harbor task."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import tomlkit

from pytest_nurb.errors import BadInput
from pytest_nurb.export.harbor.carried import Files, grader_files, task_files
from pytest_nurb.export.harbor.verifier import SETTINGS, Settings
from pytest_nurb.files import read_text
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runtime.environment import LOCK, Runtime, nurb_version
from pytest_nurb.task import Instance
from pytest_nurb.task.prompt import prompt, starting_files

_FIXED = Path(__file__).with_name("files")
# Above what the grader's own limits allow a build, so that those decide and it writes its 0.
_VERIFIER_S, _VERIFIER_MB = 7200.0, 6144


@dataclass(frozen=True)
class HarborTask:
    instance: Instance
    runtime: Runtime
    binary: bool
    timeout_s: float
    shaped: bool = False

    def __post_init__(self) -> None:
        task = self.instance.task
        if not task.has_reference:
            raise BadInput(f"{task.name} has no reference.py in {task.folder}")
        task_files(task)

    @property
    def name(self) -> str:
        return f"{self.instance.task.name}-seed{self.instance.seed}"

    def visible(self) -> dict[str, str]:
        """All that goes to the agent or into its image."""
        project = starting_files(self.instance, read_text(self.runtime.skill))
        return {f"environment/project/{name}": text for name, text in project.items()} | {
            "instruction.md": prompt(self.instance),
            "environment/Dockerfile": read_text(_FIXED / "agent.Dockerfile"),
            "environment/requirements.lock": read_text(LOCK),
        }

    def files(self) -> Files:
        instance = self.instance
        definition, own = task_files(instance.task)
        settings = Settings(
            task=instance.task.name,
            seed=instance.seed,
            binary=self.binary,
            shaped=self.shaped,
            benchmark_revision=benchmark_revision(instance),
            definition=definition,
        )
        texts = self.visible() | {
            "task.toml": self._configuration(),
            "solution/solve.sh": read_text(_FIXED / "solve.sh"),
            "tests/Dockerfile": read_text(_FIXED / "verifier.Dockerfile"),
            "tests/test.sh": read_text(_FIXED / "test.sh"),
            f"tests/{SETTINGS}": settings.model_dump_json(indent=2) + "\n",
        }
        texts |= {f"solution/files/{name}": text for name, text in instance.solution().items()}
        texts |= {f"tests/task/{name}": text for name, text in instance.for_verifier.items()}
        carried = {f"tests/{name}": data for name, data in (grader_files() | own).items()}
        return carried | {name: text.encode() for name, text in texts.items()}

    def _configuration(self) -> str:
        task = self.instance.task
        machine = {"build_timeout_sec": 1800.0, "cpus": 2}
        return tomlkit.dumps(
            {
                "schema_version": "1.4",
                # With `exclude`, Harbor drops the project over one absolute link, as a venv has.
                "artifacts": ["/app"],
                "task": {
                    "name": f"pytest-nurb/{self.name}",
                    "version": version("pytest-nurb"),
                    "description": f"Design the 3D-printable part {task.name} with nurb",
                    "keywords": ["cad", "nurb", task.kind, task.suite],
                },
                "metadata": {
                    "task": task.name,
                    "seed": self.instance.seed,
                    "reward": "binary" if self.binary else "shaped" if self.shaped else "graded",
                    "nurb_version": nurb_version(),
                    "benchmark_revision": benchmark_revision(self.instance),
                },
                "agent": {"timeout_sec": self.timeout_s, "user": "agent"},
                "environment": machine | {"memory_mb": 4096},
                "verifier": {
                    "timeout_sec": _VERIFIER_S,
                    "environment_mode": "separate",
                    "environment": machine
                    | {"memory_mb": _VERIFIER_MB, "network_mode": "no-network"},
                },
            }
        )
