"""The user's side of a launch: their variables, home, programs and system."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path


class Host:
    """An adapter asks this and never `os`, so that `launch_data` can use a blank one instead."""

    @property
    def environ(self) -> Mapping[str, str]:
        return os.environ

    @property
    def home(self) -> Path:
        return Path.home()

    @property
    def is_root(self) -> bool:
        return os.geteuid() == 0

    @property
    def is_mac(self) -> bool:
        return sys.platform == "darwin"

    @property
    def path(self) -> str:
        return self.environ.get("PATH", os.defpath)

    def which(self, program: str) -> Path | None:
        return Path(found).absolute() if (found := shutil.which(program)) else None

    def folder(self, variable: str, default: str) -> Path:
        """The one that a variable names, or else its usual place in the user's home."""
        return Path(self.environ.get(variable) or self.home / default).absolute()


class _BlankHost(Host):
    """A Linux user with every program, and with no variable, login or settings."""

    environ = {"PATH": "<path>"}  # noqa: RUF012 - never changed
    home = Path(os.devnull, "<user>")  # where no file can be
    is_root = is_mac = False

    def which(self, program: str) -> Path:
        return Path("/<bin>", program)


HOST, BLANK_HOST = Host(), _BlankHost()


def matching(
    variables: Mapping[str, str], wanted: Sequence[str], unwanted: Sequence[str] = ()
) -> dict[str, str]:
    def among(name: str, patterns: Sequence[str]) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in patterns)

    return {
        n: value for n, value in variables.items() if among(n, wanted) and not among(n, unwanted)
    }
