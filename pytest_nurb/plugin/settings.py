"""The command line, checked before any work starts."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.harness import find_harness
from pytest_nurb.harness._base import Harness
from pytest_nurb.task import Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.task.seeds import parse_seeds

MODULE_ID = "nurb"
MAX_TRIALS = 1_000_000


@dataclass(frozen=True)
class Settings:
    harness: Harness
    tasks: list[Task[Any]]
    seeds: list[int]
    trials: int
    node_ids: list[str]
    out: Path
    timeout_s: float
    fail_under: float | None


def read_settings(config: pytest.Config) -> Settings:
    option, here = config.option, config.invocation_params.dir
    harness = find_harness(option.nurb_harness)(
        option.nurb_model, option.nurb_effort, option.nurb_agent_command
    )
    arguments: list[str] = config.getoption("file_or_dir") or []
    node_ids = [each for each in arguments if each.startswith(f"{MODULE_ID}::")]
    named = [*(option.nurb_task or []), *(e for e in arguments if _names_a_task(e, node_ids, here))]
    tasks = select_tasks(named, option.nurb_suite)
    seeds = parse_seeds(",".join(option.nurb_seeds or [str(PUBLIC_SEED)]))
    trials = "3" if option.nurb_trials is None else option.nurb_trials
    if not trials.isdecimal() or int(trials) < 1:
        raise BadInput(f"--trials must be a whole number from 1 up, not {trials!r}")
    if len(tasks) * len(seeds) * int(trials) > MAX_TRIALS:
        raise BadInput(f"that is more than the limit of {MAX_TRIALS} trials")
    timeout = config.getoption("timeout", None)
    if timeout is not None and not 0 < timeout < math.inf:
        raise BadInput(f"--timeout caps each session, and must be above 0 seconds, not {timeout:g}")
    if config.getoption("dist", "no") == "each":
        raise BadInput("--dist each would run every trial on every worker. Use -n alone")
    out = (here / Path(option.nurb_out or "results").expanduser()).resolve()
    bar = _score(option.nurb_fail_under)
    return Settings(harness, tasks, seeds, int(trials), node_ids, out, timeout or 3600.0, bar)


def _names_a_task(argument: str, node_ids: list[str], here: Path) -> bool:
    """A bare argument is a task, unless it is a trial's id or just means "everything here"."""
    return argument not in node_ids and (here / argument).resolve() not in (here, here / "tasks")


def _score(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise BadInput(f"--fail-under must be a score from 0 to 1, not {text!r}")
