"""The entry point. Every pytest run loads it, so without `--harness` it imports nothing."""

import argparse
import contextlib
import os
import shlex
from collections.abc import Generator, Iterable, Iterator, Set
from dataclasses import replace
from pathlib import Path

import pytest

_OPTIONS: dict[tuple[str, ...], tuple[str, str]] = {
    ("--model",): ("MODEL", "as the agent's CLI names it; repeat it to run several"),
    ("--effort",): ("EFFORT", "the reasoning effort; repeat it to run each model at several"),
    ("--seeds", "--seed"): (
        "SEEDS",
        "such as 13,14,20-24; may be repeated (default: 13-15, or 13 with --trials)",
    ),
    ("--levels", "--level"): (
        "LEVELS",
        "such as 3 or 1-5, for the tasks that have levels; may be repeated (default: all)",
    ),
    ("--split",): ("train|test", "run only the seeds of one split; multiples of 5 are test seeds"),
    ("--trials",): ("N", "sessions for each instance (default: 1, or 3 with --seeds)"),
    ("--task",): ("NAME|PATH", "run this task; may be repeated"),
    ("--suite",): ("SUITE", "core (the default), hard, repair, generated, frontier or all"),
    ("--shard",): ("I/N", "run only share I of N of the selected trials, counting from 1"),
    ("--out",): ("DIR", "where results go (default: results)"),
    ("--fail-under",): ("SCORE", "succeed if there are no errors and the mean reaches SCORE"),
    ("--agent-command",): ("CMD", "the shell command that --harness command runs"),
    ("--base-url",): ("URL", "the OpenAI-compatible server that --harness api uses"),
    ("--price",): ("IN,OUT[,READ,WRITE]", "dollars for a million tokens, and for cached ones"),
    ("--pay-with",): ("key|subscription", "which one pays, where you have both"),
    ("--skill",): ("FILE", "give the agent this skill in place of nurb's own"),
    ("--nurb",): ("REQUIREMENT", "give the agent this nurb: a version, git+URL or a path"),
    ("--isolation",): ("auto|bwrap|light|none", "the sandbox (default: auto; command: light)"),
    ("--expose",): ("PATH", "let a sandboxed agent read this too; may be repeated"),
    ("--allow-host",): ("HOST[:PORT]", "let a sandboxed agent reach this too; may be repeated"),
    ("--max-cost",): ("USD", "start no session once these trials have cost this much"),
    ("--retries",): ("N", "further attempts after a rate limit or an outage (default: 3)"),
    ("--retry-wait",): ("S", "seconds before the first of those, then 4 times more (default: 10)"),
    ("--plan",): ("", "say what would run, and its likely time and cost, and run nothing"),
    ("--round-of-a-race",): ("", argparse.SUPPRESS),
}
# pytest may take the value of any of these for a test's path. That of --task is one.
_VALUED = {flag for flags, (value, _) in _OPTIONS.items() for flag in flags if value} - {"--task"}
_VALUED |= {"--harness"}
_REPEATABLE = ("--seeds", "--levels", "--task", "--expose", "--allow-host")
ADDOPTS = "PYTEST_ADDOPTS"
_MISREAD = pytest.StashKey[bool]()
_MARKERS = {
    "gate": "the part builds into exactly one valid solid",
    "printability": "nurb's printability rules find nothing",
    "dimension": "the part meets every check of its task",
    "flex": "the part still meets them when it is rebuilt at other sizes",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("nurb", "benchmarking coding agents with nurb").addoption(
        "--harness",
        metavar="NAME|FILE.toml",
        dest="nurb_harness",
        help="run the benchmark with this agent (claude, codex, gemini, agy, opencode, grok, "
        "cursor, api, command or reference), or with those that a file lists, in place of tests. "
        "--timeout caps each session (default: 3600 s)",
    )


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None]:
    """Add the other options only when needed: many projects have their own --seed or --model."""
    wanted = early_config.known_args_namespace.nurb_harness is not None
    for flags in _OPTIONS if wanted else ():
        _add_option(parser, flags)
    if wanted and _join_values(early_config):
        early_config.stash[_MISREAD] = True  # so it only starts again, and needs no settings
        args[:] = [f"--harness={early_config.known_args_namespace.nurb_harness}"]
        vars(early_config.known_args_namespace).update(noconftest=True, capture="no")
    yield
    for flags in _OPTIONS if not wanted and {"-h", "--help"} & set(args) else ():
        with contextlib.suppress(Exception):  # a clash with the project's own must not break --help
            _add_option(parser, flags)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    if not config.stash.get(_MISREAD, False):
        return None
    return pytest.main(list(config.invocation_params.args), config.invocation_params.plugins)


def pytest_configure(config: pytest.Config) -> None:
    for name, meaning in _MARKERS.items():
        config.addinivalue_line("markers", f"{name}: nurb stage: {meaning}")
    if config.getoption("nurb_harness") is not None and not config.getoption("help"):
        from pytest_nurb.plugin.install import install

        install(config)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """A plain `pytest` must never import a test file that an agent left in a stored project."""
    stored = collection_path.name == "project" and collection_path.parent.name.startswith("trial_")
    return (stored and collection_path.with_name("instruction.txt").exists()) or None


def _join_values(config: pytest.Config) -> bool:
    """Respell `--out PATH` as `--out=PATH`, and say whether pytest has misread any PATH.

    Before it loads a plugin, pytest takes a PATH that exists for a test's. It then follows the
    settings found there, and not the user's own, which may hold a budget. xdist's workers get
    the new spelling, so they cannot misread a folder that the run has made since.
    """
    given, values = joined_words(map(str, config.invocation_params.args))
    extra, more = joined_words(shlex.split(os.environ.get(ADDOPTS, "")))
    config.invocation_params = replace(config.invocation_params, args=tuple(given))
    if more:
        os.environ[ADDOPTS] = shlex.join(extra)
    return any(map(os.path.lexists, [*values, *more]))


def joined_words(words: Iterable[str], flags: Set[str] = _VALUED) -> tuple[list[str], list[str]]:
    """The words with each option joined to its value, and those values."""
    joined: list[str] = []
    values = []
    for word in _expanded(words):
        if joined and joined[-1] in flags and not word.startswith("-"):
            joined[-1] += f"={word}"
            values.append(word)
        else:
            joined.append(word)
    return joined, values


def _expanded(words: Iterable[str]) -> Iterator[str]:
    """With the lines of each `@FILE` in its place, as pytest reads them."""
    for word in words:
        yield from _expanded(Path(word[1:]).read_text().splitlines()) if word[:1] == "@" else [word]


def destination(flag: str) -> str:
    return f"nurb_{flag[2:].replace('-', '_')}"


def _add_option(parser: pytest.Parser, flags: tuple[str, ...]) -> None:
    metavar, meaning = _OPTIONS[flags]
    action = "append" if flags[0] in _REPEATABLE else "store"
    kind = {"metavar": metavar, "action": action} if metavar else {"action": "store_true"}
    parser.getgroup("nurb").addoption(*flags, dest=destination(flags[0]), help=meaning, **kind)
