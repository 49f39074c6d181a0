"""Confining an agent with bubblewrap. It sees the system and its own tools, and little else.

What is shown is listed, not what is hidden: copies of the answer key can be anywhere, such as
another checkout, a package cache or an old results folder.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from pytest_nurb.files import installed_copies
from pytest_nurb.harness.core.workplace import Launch, Place
from pytest_nurb.runs.layout import RESULTS
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.trial.answer_key import CHECKOUT
from pytest_nurb.trial.live_project import PREFIX

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/sys", "/nix", "/gnu"),
    *("/run/current-system", "/run/systemd/resolve", "/run/nscd"),
    *("/var/cache/fontconfig", "/var/lib/ca-certificates"),
)
_NEVER = (
    rf"/({PREFIX}[^/]*|pytest_nurb|trial_\d+\w*|{re.escape(RESULTS)}"
    r"|tasks/\w+/(task\.py|reference\.\w+|(cases|faults)\.toml))/"
)
_NAMESPACES = ("--unshare-user-try", "--unshare-pid", "--unshare-ipc", "--die-with-parent")
_SIGNS_OF_A_PREFIX = ("lib", "libexec", "versions", "installs", "tools", "pyvenv.cfg")


@dataclass(frozen=True)
class Sandbox:
    key: Sequence[Path]
    """Folders that are never shown."""
    exposed: Sequence[Path]

    def confine(self, launch: Launch, place: Place, runtime: Runtime) -> list[str]:
        programs = [runtime.python, *launch.programs]
        installed = [path for program in programs for path in _installation(program)]
        shown = [
            *map(Path, _SYSTEM),
            Path("/etc/resolv.conf").resolve(),
            *(path for path in installed if path.is_dir() or not self.forbids(path)),
            *(path for path in launch.readable if not self.forbids(path)),
            *self.exposed,
        ]
        links = {hop: to for program in programs for hop, to in pairwise(_hops(program))}
        links |= {path: path.readlink() for path in map(Path, _SYSTEM) if path.is_symlink()}
        mounts = _Mounts({path: ["--symlink", str(to)] for path, to in links.items()})
        for path in (path for path in shown if path.exists()):
            mounts.show(path, self._hidden(path))
        mounts.bind(place.root, place.root, "--ro-bind")
        for folder in (place.project, place.home, place.scratch):
            mounts.bind(folder, folder, "--bind")
        mounts.bind(place.scratch, Path("/tmp"), "--bind")
        return [*_bwrap(), *mounts.arguments(), "--chdir", str(place.project), "--", *launch.argv]

    def forbids(self, path: Path) -> bool:
        """Whether it lies in any copy of the answer key, in any run, or in a live trial."""
        real = path.resolve()
        return (
            any(real.is_relative_to(folder) for folder in self.key)
            or bool(re.search(_NEVER, f"{real}/"))
            or os.path.lexists(real / RESULTS)
        )

    def _hidden(self, shown: Path) -> list[Path]:
        """What to cover, should it lie within a folder that is shown."""
        private = [] if shown in self.exposed else [Path.home(), Path.cwd(), Path("/usr/src")]
        private += [Path(tempfile.gettempdir()), *([CHECKOUT] if CHECKOUT else [])]
        copies = [copy for prefix in (shown, shown / "local") for copy in installed_copies(prefix)]
        return [*self.key, *copies, *private]


def why_not_bwrap() -> str | None:
    """What stops bubblewrap from working here, and how to mend it."""
    if sys.platform != "linux":
        return "bubblewrap runs only on Linux"
    if not shutil.which("bwrap"):
        return "bwrap is not on PATH. Install bubblewrap, from your distribution or conda-forge"
    probe = [*_bwrap(), "--ro-bind", "/", "/", "--proc", "/proc", "--", "/bin/sh", "-c", ":"]
    tried = subprocess.run(
        probe, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if tried.returncode:
        return f"{tried.stderr.strip() or 'bwrap failed'}. It needs unprivileged user namespaces"
    return None


class _Mounts:
    def __init__(self, first: dict[Path, list[str]]) -> None:
        self._at = first | {Path("/dev"): ["--dev"], Path("/proc"): ["--proc"]}

    def bind(self, source: Path, target: Path, how: str) -> None:
        self._at[target] = [how, str(source)]

    def show(self, path: Path, hidden: Sequence[Path]) -> None:
        if self._at.get(path, [""])[0] != "--symlink":
            self.bind(path, path, "--ro-bind")
        real = path.resolve()
        for folder in (each.resolve() for each in hidden if each.is_dir()):
            if real in folder.parents:
                self._at.setdefault(path / folder.relative_to(real), ["--tmpfs"])

    def arguments(self) -> list[str]:
        made: dict[Path, str] = {}
        words: list[str] = []
        for target in sorted(self._at, key=lambda path: path.parts):
            how = self._at[target][0]
            above = next((made[parent] for parent in target.parents if parent in made), None)
            already_seen = above in ("--ro-bind", "--symlink")
            if above == "--symlink" and how == "--tmpfs":
                continue  # hidden where the link leads
            if how == "--bind" or above is None or already_seen == (how == "--tmpfs"):
                made[target] = how
                words += [*self._at[target], str(target)]
        sealed = [path for path, how in made.items() if how == "--tmpfs"]
        return [*words, *(word for path in (*sealed, "/") for word in ("--remount-ro", str(path)))]


def _bwrap() -> list[str]:
    # Root would keep the power to unmount what hides a folder. codex's sandbox needs the other.
    powers = ["--cap-drop", "ALL", "--cap-add", "CAP_SETFCAP"] if os.geteuid() == 0 else []
    return [os.path.abspath(shutil.which("bwrap") or "bwrap"), *_NAMESPACES, *powers]  # noqa: PTH100


def _hops(program: Path) -> list[Path]:
    """The program, each link after it, and the real file."""
    hops = [program]
    while hops[-1].is_symlink() and len(hops) < 40:
        hops.append(Path(os.path.normpath(hops[-1].parent.resolve() / hops[-1].readlink())))
    return hops


def _installation(program: Path) -> Iterator[Path]:
    """The files that a program needs: its node_modules, its prefix, or itself alone."""
    general = [path.resolve() for path in (Path("/"), Path.home(), Path.home() / ".local")]
    hops = _hops(program)
    for hop in dict.fromkeys([*hops, program.resolve()]):
        prefix = hop.parent.parent
        if "node_modules" in hop.parts:
            yield Path(*hop.parts[: hop.parts.index("node_modules") + 1])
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
