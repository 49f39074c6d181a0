"""One seed's solution, before the exported verifiers of that seed and of another."""

import shutil
import subprocess

from pytest_nurb.export.harbor.verifier import verify
from tests.support.harbor import export, rewards


def verified_on_two_seeds(name, level, grader, folder):
    """Gives the reward from its own verifier, and from the other."""
    export(folder, "--task", name, "--levels", str(level), "--seeds", "13,14")
    tasks = [folder / f"{name}-level{level}-seed{seed}" for seed in (13, 14)]
    project = shutil.copytree(tasks[0] / "environment/project", folder / "app")
    subprocess.run([tasks[0] / "solution/solve.sh", project], check=True)
    for task in tasks:
        assert verify(task / "tests", project, task / "logs", grader) == 0
    return [rewards(task / "logs")["reward"] for task in tasks]
