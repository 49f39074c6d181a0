"""Options that are given more than once. None is dropped without a word."""

import os
import shlex
from collections.abc import Iterable

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.plugin import ADDOPTS, destination, joined_words

_SWEPT = ("--model", "--effort")
_OF_ONE_AGENT = (
    *("--harness", "--agent-command", "--base-url", "--price", "--pay-with", "--skill", "--nurb"),
)
_SETTINGS = (
    *("--trials", "--out", "--fail-under", "--isolation", "--max-cost", "--retries"),
    *("--retry-wait", "--timeout"),
)
_ADVICE = dict.fromkeys(_OF_ONE_AGENT, "To run several agents, list them in --harness FILE.toml")
_ADVICE |= {"--suite": "Give --suite all, and choose with -m", "--shard": "Run each by itself"}
_ADVICE |= {"--split": "Leave it out to run both"}


def settle_repeats(config: pytest.Config) -> list[str]:
    """Refuses those that name two things to run. Gives a notice for each setting that lost."""
    for flag in _SWEPT:
        if (last := config.getoption(destination(flag))) is not None:
            setattr(config.option, destination(flag), [*_given(config, flag), last])
    for flag, advice in _ADVICE.items():
        if len(values := _given(config, flag)) > 1:
            raise BadInput(f"{flag} takes one value, and was given {len(values)}. {advice}")
    return [
        f"{flag} was given more than once, and only the last counts: "
        f"{config.getoption('timeout' if flag == '--timeout' else destination(flag))}"
        for flag in _SETTINGS
        if len(_given(config, flag)) > 1
    ]


def _given(config: pytest.Config, flag: str) -> list[str]:
    """As in pytest, the command line replaces the environment, which replaces a settings file."""
    sources: list[Iterable[str]] = [
        map(str, config.invocation_params.args),
        shlex.split(os.environ.get(ADDOPTS, "")),
        config.getini("addopts"),
    ]
    for source in sources:
        words, _ = joined_words(source, {flag})
        if values := [word.partition("=")[2] for word in words if word.startswith(f"{flag}=")]:
            return list(dict.fromkeys(values))
    return []
