"""The locked environment that holds nurb. It cannot share one with cadquery."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import distributions
from pathlib import Path

from pytest_nurb.files import digest, read_text, write_whole
from pytest_nurb.runtime.installs import Environment, cache_folder, ensure_installed, fill_from

__all__ = ["LOCK", "Runtime", "cache_folder", "ensure_nurb", "ensure_runtime", "nurb_version"]

LOCK = Path(__file__).with_name("requirements.lock")
_GUARD = Path(__file__).with_name("trial_guard.py")


def nurb_version() -> str:
    return str(re.findall(r"(?m)^nurb==(\S+)", read_text(LOCK))[0])


@dataclass(frozen=True)
class Runtime(Environment):
    given_skill: Path | None = None

    @property
    def skill(self) -> Path:
        """The instructions for agents: those that nurb ships, unless others are given."""
        return self.given_skill or self.packages / "nurb/agents.md"

    @property
    def nurb_version(self) -> str:
        return next(iter(distributions(name="nurb", path=[str(self.packages)]))).version


def ensure_runtime() -> Runtime:
    """The pinned one."""
    home = cache_folder() / f"runtime-{digest(read_text(LOCK))}"
    return ensure_nurb(home, f"nurb {nurb_version()}", partial(fill_from, LOCK))


def ensure_nurb(home: Path, what: str, fill: Callable[[Environment], None]) -> Runtime:
    return Runtime(ensure_installed(home, what, "nurb", fill, _add_guard).root)


def _add_guard(runtime: Environment) -> bool:
    """Says whether it had to."""
    module, source = runtime.packages / "_trial_guard.py", read_text(_GUARD)
    # Compiled in place, because a cached copy would count as an edit to the runtime.
    hook = f"import sys; exec(open({str(module)!r}).read(), g := {{}}); g['install']()\n"
    if module.exists() and read_text(module) == source:
        return False
    write_whole(module, source)
    write_whole(module.with_suffix(".pth"), hook)
    return True
