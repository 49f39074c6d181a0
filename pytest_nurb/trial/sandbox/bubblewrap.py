"""The sandbox on Linux, as a command line for bubblewrap."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from pytest_nurb.harness.core.workplace import Launch, Place
from pytest_nurb.trial.sandbox.view import View, hops

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/sys", "/nix", "/gnu"),
    *("/run/current-system", "/var/cache/fontconfig", "/var/lib/ca-certificates"),
)
# Each of these is a service that looks up any name, so it is a way out of a closed network.
_RESOLVERS = ("/run/systemd/resolve", "/run/nscd", "/etc/resolv.conf")
_PROCESSES = ("--unshare-pid", "--die-with-parent")
_CAP_SYS_ADMIN = 21
_WAYS_PAST_A_MOUNT = ("CAP_SYS_ADMIN", "CAP_SYS_PTRACE", "CAP_DAC_READ_SEARCH")
_APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_HELP = """Ubuntu's AppArmor forbids it until bubblewrap has a profile. To give it one:
  echo 'abi <abi/4.0>, profile bwrap {bwrap} flags=(unconfined) {{ userns, }}' \\
    | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap"""


def whole(view: View, launch: Launch, place: Place, *, own_network: bool) -> list[str]:
    """Showing only what the view does."""
    resolvers = [] if own_network else [Path(each).resolve() for each in _RESOLVERS]
    links = {hop: to for program in launch.programs for hop, to in pairwise(hops(program))}
    links |= {path: path.readlink() for path in map(Path, _SYSTEM) if path.is_symlink()}
    mounts = _Mounts({path: ["--symlink", str(to)] for path, to in links.items()})
    for path in (*map(Path, _SYSTEM), *resolvers, *view.shown(launch)):
        if path.exists():
            mounts.show(path, view.hidden_in(path))
    mounts.bind(place.root, place.root, "--ro-bind")
    for folder in (place.project, place.home, place.scratch):
        mounts.bind(folder, folder, "--bind")
    mounts.bind(place.scratch, Path("/tmp"), "--bind")
    options = [*_unprivileged(), "--unshare-ipc", *["--unshare-net"] * own_network]
    return [_program(), *_PROCESSES, *options, *mounts.arguments(), *_start_in(place)]


def light(hidden: Sequence[Path], place: Place, *, own_network: bool) -> list[str]:
    """Showing everything but these."""
    covers = [word for path in hidden for word in ("--tmpfs", str(path))]
    seals = [word for path in hidden for word in ("--remount-ro", str(path))]
    own = ["--bind", str(place.root), str(place.root)]
    mounts = ["--dev-bind", "/", "/", "--proc", "/proc", *covers, *own, *seals]
    # In a user namespace, root could no longer open other users' files.
    dropped = [word for power in _WAYS_PAST_A_MOUNT for word in ("--cap-drop", power)]
    options = [*(dropped if _can_mount() else _unprivileged()), *["--unshare-net"] * own_network]
    return [_program(), *_PROCESSES, *options, *mounts, *_start_in(place)]


def why_not() -> str | None:
    """What stops bubblewrap from working here, and how to mend it."""
    if not shutil.which("bwrap"):
        return "bwrap is not on PATH. Install it, as with `sudo apt install bubblewrap`." + (
            f"\nThen: {_apparmor_help()}" if _apparmor_restricts() else ""
        )
    options = [*_PROCESSES, *_unprivileged(), "--unshare-net", "--ro-bind", "/", "/"]
    probe = [_program(), *options, "--proc", "/proc", "--", "/bin/sh", "-c", ":"]
    tried = subprocess.run(
        probe, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if not tried.returncode:
        return None
    said = f"{tried.stderr.strip() or 'bwrap failed'}. It needs unprivileged user namespaces."
    if _apparmor_restricts():
        return f"{said}\n{_apparmor_help()}"
    return (
        f"{said}\nA container must be started with --privileged. On Ubuntu 24.04 or later, "
        "bubblewrap needs an AppArmor profile: see docs/sandbox.md."
    )


class _Mounts:
    def __init__(self, first: dict[Path, list[str]]) -> None:
        self._at = first | {Path("/dev"): ["--dev"], Path("/proc"): ["--proc"]}

    def bind(self, source: Path, target: Path, how: str) -> None:
        self._at[target] = [how, str(source)]

    def show(self, path: Path, hidden: Sequence[Path]) -> None:
        if self._at.get(path, [""])[0] != "--symlink":
            self.bind(path, path, "--ro-bind")
        for folder in hidden:
            self._at.setdefault(path / folder.relative_to(path.resolve()), ["--tmpfs"])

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


def _program() -> str:
    return os.path.abspath(shutil.which("bwrap") or "bwrap")  # noqa: PTH100


def _start_in(place: Place) -> list[str]:
    return ["--chdir", str(place.project), "--"]


def _unprivileged() -> list[str]:
    # Root would keep the power to unmount what hides a folder. A CLI's own sandbox needs the other.
    powers = ["--cap-drop", "ALL", "--cap-add", "CAP_SETFCAP"] if os.geteuid() == 0 else []
    return ["--unshare-user-try", *powers]


def _can_mount() -> bool:
    (powers,) = re.findall(rb"CapEff:\s*(\w+)", Path("/proc/self/status").read_bytes())
    return os.geteuid() == 0 and bool(int(powers, 16) >> _CAP_SYS_ADMIN & 1)


def _apparmor_restricts() -> bool:
    return os.access(_APPARMOR, os.R_OK) and _APPARMOR.read_text().strip() == "1"


def _apparmor_help() -> str:
    return _APPARMOR_HELP.format(bwrap=os.path.realpath(shutil.which("bwrap") or "/usr/bin/bwrap"))
