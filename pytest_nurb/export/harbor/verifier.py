"""An exported task's verifier. It is copied into each, and may import only what is carried too."""

import json
import os
import sys
import traceback
from pathlib import Path

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import read_text, write_whole
from pytest_nurb.grading.grade import Record
from pytest_nurb.grading.grader import Grader
from pytest_nurb.runtime import landlock
from pytest_nurb.runtime.environment import Runtime, cache_folder
from pytest_nurb.task.discovery import find_task

SETTINGS = "verifier.json"
_REPORT, _REWARD_TEXT, _REWARD_JSON = "final_report.json", "reward.txt", "reward.json"


class Settings(Record):
    schema_version: int = 1
    task: str
    seed: int
    level: int | None = None
    binary: bool
    shaped: bool
    benchmark_revision: str
    definition: str
    """The task's module, from the verifier's folder."""


def verify(tests: Path, workspace: Path, logs: Path, grader: Grader) -> int:
    """A fault of ours leaves no reward, which Harbor counts as an error and not as a 0."""
    logs.mkdir(parents=True, exist_ok=True)
    _remove_rewards(logs)
    report: dict[str, object] = {"schema_version": 1, "landlock": landlock.version()}
    try:
        settings = Settings.model_validate_json(read_text(tests / SETTINGS))
        report |= settings.model_dump(exclude={"definition"})
        task = find_task(str(tests / settings.definition))
        instance = task.instance(settings.seed, settings.level)
        if not workspace.is_dir():
            raise BadInput(f"{workspace} is not a folder. Give the one that holds parts/")
        grade = grader.grade(instance, workspace)
    except Exception as error:
        _remove_rewards(logs)  # an unconfined part could have written some
        unscored = dict.fromkeys(("reward", "built", "score", "stages"))
        _save(logs / _REPORT, report | unscored | {"status": "error", "error": str(error)})
        if not isinstance(error, BadInput | MeasurementFailed):
            traceback.print_exc()
        print(f"error: {error}", file=sys.stderr)
        return 2
    graded = grade.reward if settings.shaped else grade.score
    reward = int(grade.status == "pass") if settings.binary else graded
    _save(logs / _REPORT, report | grade.model_dump(mode="json") | {"reward": reward})
    write_whole(logs / _REWARD_TEXT, f"{reward}\n")
    # One key: with more, Harbor gives no pass@k.
    _save(logs / _REWARD_JSON, {"reward": reward})
    for check in (check for check in grade.checks if not check.passed):
        print(f"{check.stage}: {check}")
    print(f"{grade.status.upper()}: score {grade.score:.3f}, reward {reward}")
    return 0


def _remove_rewards(logs: Path) -> None:
    for name in (_REWARD_TEXT, _REWARD_JSON, _REPORT):
        (logs / name).unlink(missing_ok=True)


def _save(path: Path, fields: dict[str, object]) -> None:
    write_whole(path, json.dumps(fields, indent=2) + "\n")


def _trust_the_images_runtime() -> None:
    """Some image builders reset files' times, which would pass for an edit and start a download."""
    for record in cache_folder().glob("runtime-*/current"):
        runtime = Runtime(record.with_name(read_text(record).partition(" ")[0]))
        write_whole(record, f"{runtime.root.name} {runtime.fingerprint()}")


if __name__ == "__main__":
    if os.environ.get("PYTEST_NURB_IMAGE"):
        _trust_the_images_runtime()
    tests_folder, workspace_folder, logs_folder = map(Path, sys.argv[1:])
    with Grader() as own_grader:
        sys.exit(verify(tests_folder, workspace_folder, logs_folder, own_grader))
