"""The loop's locked environment, and the view of it from which one session starts."""

import re
import shutil
from functools import cache
from pathlib import Path

from pytest_nurb.files import read_text
from pytest_nurb.runtime.installs import Environment, ensure_locked

LOCK = Path(__file__).with_name("requirements.lock")
MODULE = "agent_loop"
PROGRAM = "mini-agent"


def locked_version() -> str:
    pins = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", read_text(LOCK)))
    return ", ".join(f"{name} {pins[name]}" for name in ("mini-swe-agent", "litellm"))


@cache
def installed() -> Environment:
    return ensure_locked("mini-swe-agent", LOCK, "openai")


def make_view(root: Path) -> None:
    """A virtual environment that adds the loop's source, which a sandbox would hide.

    Its Python has another name, or a model's `pkill python` would end the session.
    """
    real, view = installed(), Environment(root)
    if not view.bin.exists():
        source = Path(__file__).with_name(MODULE)
        shutil.copytree(source, view.packages / MODULE, ignore=shutil.ignore_patterns("__pyc*"))
        (view.packages / "locked.pth").write_text(f"{real.packages}\n", encoding="utf-8")
        shutil.copyfile(real.root / "pyvenv.cfg", root / "pyvenv.cfg")
        view.bin.mkdir()
        (view.bin / PROGRAM).symlink_to(real.python)
