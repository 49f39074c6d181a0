"""The command line, checked before any work starts."""

import contextlib
import math
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.runs.shards import Shard
from pytest_nurb.task import Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.task.seeds import parse_seeds
from pytest_nurb.trial.run_setup import DEFAULT_TIMEOUT_S

MODULE_ID = "nurb"
MAX_TRIALS = 1_000_000


@dataclass(frozen=True)
class Settings:
    harness: Harness
    tasks: list[Task[Any]]
    seeds: list[int]
    trials: int
    node_ids: list[str]
    shard: Shard | None
    skill: str | None
    nurb: str | None
    out: Path
    timeout_s: float
    fail_under: float | None
    isolation: str
    exposed: list[Path]
    max_cost: float | None
    retries: int
    retry_wait_s: float
    plan: bool
    remote: list[bool]
    """For each of xdist's workers, whether it is on another machine. Only the controller knows."""

    @property
    def distributed(self) -> bool:
        return bool(self.remote)

    @property
    def workers(self) -> int:
        return len(self.remote) or 1

    @property
    def any_remote(self) -> bool:
        return any(self.remote)

    @property
    def all_remote(self) -> bool:
        return self.distributed and all(self.remote)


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
    trials = _count(option.nurb_trials, "--trials", default=3, least=1)
    if len(tasks) * len(seeds) * trials > MAX_TRIALS:
        raise BadInput(f"that is more than the limit of {MAX_TRIALS} trials")
    timeout = config.getoption("timeout", None)
    if timeout is not None and not 0 < timeout < math.inf:
        raise BadInput(f"--timeout caps each session, and must be above 0 seconds, not {timeout:g}")
    if config.getoption("dist", "no") == "each":
        raise BadInput("--dist each would run every trial on every worker. Use -n alone")
    isolation = option.nurb_isolation or harness.default_isolation
    if isolation not in ("auto", "bwrap", "none"):
        raise BadInput(f"unknown isolation {isolation!r}. Choose from auto, bwrap, none")
    max_cost = _number(option.nurb_max_cost, "--max-cost", "dollars, from 0 up")
    if max_cost is not None and not (harness.reports_cost or harness.free):
        raise BadInput(
            f"{harness.name} reports no cost, so --max-cost cannot be kept. Use --trials"
        )
    wait = _number(option.nurb_retry_wait, "--retry-wait", "seconds, from 0 up")
    remote = _workers(config)
    exposed = [] if remote and all(remote) else option.nurb_expose or []
    return Settings(
        harness=harness,
        tasks=tasks,
        seeds=seeds,
        trials=trials,
        node_ids=node_ids,
        shard=_shard(option.nurb_shard),
        skill=option.nurb_skill,
        nurb=option.nurb_nurb,
        out=(here / Path(option.nurb_out or "results").expanduser()).resolve(),
        timeout_s=timeout or DEFAULT_TIMEOUT_S,
        fail_under=_number(option.nurb_fail_under, "--fail-under", "a score from 0 to 1", most=1),
        isolation=isolation,
        exposed=[_exposed(here, name) for name in exposed],
        max_cost=max_cost,
        retries=_count(option.nurb_retries, "--retries", default=3, least=0),
        retry_wait_s=10.0 if wait is None else wait,
        plan=option.nurb_plan,
        remote=remote,
    )


def _workers(config: pytest.Config) -> list[bool]:
    if hasattr(config, "workerinput") or not (workers := config.getoption("tx", None)):
        return []
    if not config.getoption("numprocesses"):
        from pytest_nurb.remote.specs import is_remote, read_specs

        return list(map(is_remote, read_specs(config)))
    # xdist would drop them without a word, and every session would run here.
    if any(
        re.search(r"\b(ssh|socket|vagrant_ssh|via)=", tx) for tx in config.known_args_namespace.tx
    ):
        raise BadInput("-n would replace --tx. For workers on this machine too, add --tx 4*popen")
    return [False] * len(workers)


def _names_a_task(argument: str, node_ids: list[str], here: Path) -> bool:
    """A bare argument is a task, unless it is a trial's id or just means "everything here"."""
    return argument not in node_ids and (here / argument).resolve() not in (here, here / "tasks")


def _count(text: str | None, flag: str, default: int, least: int) -> int:
    if text is None:
        return default
    if not text.isdecimal() or int(text) < least:
        raise BadInput(f"{flag} must be a whole number from {least} up, not {text!r}")
    return int(text)


def _shard(text: str | None) -> Shard | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise BadInput(f"--shard must be I/N with I from 1 to N, such as 2/4, not {text!r}")
    return Shard(int(found[1]), int(found[2]))


def _number(text: str | None, flag: str, meaning: str, most: float = 1e9) -> float | None:
    if text is None:
        return None
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= most:
            return float(text)
    raise BadInput(f"{flag} must be {meaning}, not {text!r}")


def _exposed(here: Path, name: str) -> Path:
    if not (path := here / Path(name).expanduser()).exists():
        raise BadInput(f"--expose {name}: there is no such file or folder")
    return Path(os.path.normpath(path))
