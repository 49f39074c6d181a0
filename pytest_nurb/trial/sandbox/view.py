"""Which files a sandboxed agent sees: the system, its own tools, and little else.

What is shown is listed, not what is hidden: copies of the answer key can be anywhere, such as
another checkout, a package cache or an old results folder.
"""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.files import installed_copies
from pytest_nurb.harness.core.workplace import Launch
from pytest_nurb.runs.layout import RESULTS
from pytest_nurb.trial.answer_key import CHECKOUT, TASK_CODE
from pytest_nurb.trial.live_project import PREFIX
from pytest_nurb.trial.sandbox.key_copies import key_copies

EXPOSE_HINT = "If it needs a file that the sandbox hides, give --expose PATH"
_NEVER = (
    rf"/({PREFIX}[^/]*|pytest_nurb|trial_\d+\w*|{re.escape(RESULTS)}|{TASK_CODE}"
    r"|tasks/\w+/(task\.py|reference\.\w+|(cases|faults)\.toml))/"
)
_SIGNS_OF_A_PREFIX = ("lib", "libexec", "versions", "installs", "tools", "pyvenv.cfg")


@dataclass(frozen=True)
class View:
    key: Sequence[Path]
    """Folders that are never shown."""
    exposed: Sequence[Path]

    def shown(self, launch: Launch) -> list[Path]:
        """Besides the system, and the session's own folders."""
        installed = [path for program in launch.programs for path in _installation(program)]
        return [
            *(path for path in installed if path.is_dir() or not self.forbids(path)),
            *(path for path in launch.readable if not self.forbids(path)),
            *self.exposed,
        ]

    def forbids(self, path: Path) -> bool:
        """Whether it lies in any copy of the answer key, in any run, or in a live trial."""
        real = path.resolve()
        return (
            any(real.is_relative_to(folder) for folder in self.key)
            or bool(re.search(_NEVER, f"{real}/"))
            or os.path.lexists(real / RESULTS)
        )

    def cannot_expose(self, path: Path) -> bool:
        return self.forbids(path) or any(map(path.resolve().is_relative_to, key_copies(self.key)))

    def hidden_in(self, shown: Path) -> list[Path]:
        """The real paths of the folders to cover within one that is shown."""
        usual = [Path.home(), Path.cwd(), Path("/usr/src")]
        private = key_copies(self.key) if shown in self.exposed else usual
        private += [Path(tempfile.gettempdir()), *([CHECKOUT] if CHECKOUT else [])]
        copies = [copy for prefix in (shown, shown / "local") for copy in installed_copies(prefix)]
        folders = (each.resolve() for each in (*self.key, *copies, *private) if each.is_dir())
        real = shown.resolve()
        return [folder for folder in folders if real in folder.parents]


def hops(program: Path) -> list[Path]:
    """The program, each link after it, and the real file."""
    found = [program]
    while found[-1].is_symlink() and len(found) < 40:
        found.append(Path(os.path.normpath(found[-1].parent.resolve() / found[-1].readlink())))
    return found


def _installation(program: Path) -> Iterator[Path]:
    """The files that a program needs: its node_modules, its prefix, or itself alone."""
    general = [path.resolve() for path in (Path("/"), Path.home(), Path.home() / ".local")]
    for hop in dict.fromkeys([*hops(program), program.resolve()]):
        prefix = hop.parent.parent
        if "node_modules" in hop.parts:
            yield Path(*hop.parts[: hop.parts.index("node_modules") + 1])
        elif hop.parent.name == "MacOS" and prefix.name == "Contents":
            yield prefix.parent
        elif prefix.name == "versions":
            yield hop.parent
        elif (
            hop.parent.name in ("bin", "shims")
            and prefix.resolve() not in general
            and any((prefix / sign).exists() for sign in _SIGNS_OF_A_PREFIX)
        ):
            yield prefix
            if (prefix / "pyvenv.cfg").exists() and not hop.name.startswith("python"):
                yield from _installation(prefix / "bin/python")
        elif not hop.is_symlink():
            yield hop
