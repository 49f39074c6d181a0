"""The command line, checked before any work starts."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.harness.core.redaction.session import redact
from pytest_nurb.plugin.repeated import settle_repeats
from pytest_nurb.runs.shards import Shard
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.task.seeds import parse_levels, parse_seeds, parse_split
from pytest_nurb.task.selection import seeds_in, task_levels
from pytest_nurb.trial.agent_options import AgentOptions, is_agents_file, read_agents_file, swept
from pytest_nurb.trial.agents import MODULE_ID, Agent, read_agents
from pytest_nurb.trial.isolation import chosen_isolation
from pytest_nurb.trial.run_setup import DEFAULT_TIMEOUT_S

AGENTS = "nurb_agents"
DEFAULT_SEEDS = (PUBLIC_SEED, 14, 15)
MAX_TRIALS = 1_000_000
_MOST = 1e9


class Settings:
    def __init__(self, config: pytest.Config) -> None:
        option, here = config.option, config.invocation_params.dir
        self.notices = [] if hasattr(config, "workerinput") else settle_repeats(config)
        self.agents = _agents(config)

        arguments: list[str] = config.getoption("file_or_dir") or []
        self.node_ids = [each for each in arguments if each.startswith(f"{MODULE_ID}::")]
        named = [each for each in arguments if _names_a_task(each, self.node_ids, here)]
        self.tasks = select_tasks([*(option.nurb_task or []), *named], option.nurb_suite)
        seeds, self.trials = _repeats(option.nurb_seeds, option.nurb_trials)
        self.seeds = list(seeds_in(parse_split(option.nurb_split), seeds))
        self.levels = parse_levels(",".join(option.nurb_levels) if option.nurb_levels else None)
        of_one_seed = task_levels(self.tasks, self.levels)
        if len(self.agents) * len(of_one_seed) * len(self.seeds) * self.trials > MAX_TRIALS:
            raise BadInput(f"that is more than the limit of {MAX_TRIALS} trials")
        self.shard = _shard(option.nurb_shard)
        self.out = (here / Path(option.nurb_out or "results").expanduser()).resolve()
        self.fail_under = _number(option.nurb_fail_under, "--fail-under", "a score from 0 to 1", 1)

        self.timeout_s = _timeout(config.getoption("timeout", None))
        self.retries = _count(option.nurb_retries, "--retries", default=3, least=0)
        wait = _number(option.nurb_retry_wait, "--retry-wait", "seconds, from 0 up")
        self.retry_wait_s = 10.0 if wait is None else wait
        self.max_cost = _number(option.nurb_max_cost, "--max-cost", "dollars, from 0 up")
        for agent in self.agents if self.max_cost is not None else ():
            agent.harness.check_budget()

        remote = _workers(config)
        self.distributed, self.workers = bool(remote), len(remote) or 1
        self.any_remote, self.all_remote = any(remote), self.distributed and all(remote)
        self.isolation = {
            agent.label: chosen_isolation(option.nurb_isolation, type(agent.harness))
            for agent in self.agents
        }
        exposed = [] if self.all_remote else option.nurb_expose or []
        self.exposed = [_exposed(here, name) for name in exposed]


@contextlib.contextmanager
def as_usage_error() -> Iterator[None]:
    try:
        yield
    except (BadInput, MeasurementFailed, OSError) as error:
        raise pytest.UsageError(redact(str(error))) from None


def _agents(config: pytest.Config) -> list[Agent]:
    if hasattr(config, "workerinput"):
        return list(map(Agent.model_validate_json, config.workerinput[AGENTS]))
    here, name = config.invocation_params.dir, config.option.nurb_harness
    options = {key: getattr(config.option, f"nurb_{key}") for key in AgentOptions.model_fields}
    given = {key: value for key, value in options.items() if value is not None}
    if is_agents_file(name):
        return read_agents(read_agents_file(here / Path(name).expanduser(), given), here)
    return read_agents(swept(given), here)


def _workers(config: pytest.Config) -> list[bool]:
    """For each of xdist's workers, whether it is on another machine. Only the controller knows."""
    if config.getoption("dist", "no") == "each":
        raise BadInput("--dist each would run every trial on every worker. Use -n alone")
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


def _repeats(seeds: list[str] | None, trials: str | None) -> tuple[list[int], int]:
    """For the same sessions, three seeds give a far narrower interval than three trials of one."""
    if seeds is None and trials is None:
        return list(DEFAULT_SEEDS), 1
    chosen = parse_seeds(",".join(seeds or [str(PUBLIC_SEED)]))
    return chosen, _count(trials, "--trials", default=3, least=1)


def _timeout(seconds: float | None) -> float:
    if seconds is None or 0 < seconds <= _MOST:
        return seconds or DEFAULT_TIMEOUT_S
    raise BadInput(f"--timeout must be above 0 seconds, and at most {_MOST:g}, not {seconds:g}")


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


def _number(text: str | None, flag: str, meaning: str, most: float = _MOST) -> float | None:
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
