"""The sandbox on macOS, as a command line for sandbox-exec."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.harness.core.workplace import Launch, Place
from pytest_nurb.runtime import seatbelt
from pytest_nurb.runtime.seatbelt import on_paths
from pytest_nurb.trial.sandbox.view import View

# Homebrew's and MacPorts' programs, but not the data that their services keep beside them.
_TOOLS = (
    *(f"/opt/homebrew/{name}" for name in ("bin", "lib", "opt", "Cellar", "share", "Frameworks")),
    *(f"/opt/homebrew/etc/{name}" for name in ("openssl@3", "ca-certificates", "fonts")),
    *(f"/opt/local/{name}" for name in ("bin", "lib", "libexec", "share")),
    *("/Applications/Xcode.app", "/nix", "/Library/Managed Preferences"),
)
_SERVICES = (
    *("trustd", "trustd.agent", "SecurityServer", "securityd.xpc", "ocspd"),  # certificates
    *("SystemConfiguration.configd", "SystemConfiguration.DNSConfiguration", "FSEvents"),
    *("cfprefsd.daemon", "cfprefsd.agent", "PowerManagement.control", "lsd.mapdb"),
    *("distributed_notifications@Uv3", "coreservices.launchservicesd"),
)
_FOR_AGENTS = (
    '(allow user-preference-read (preference-domain "kCFPreferencesAnyApplication"))',
    "(allow iokit-get-properties pseudo-tty)",
    '(allow iokit-open (iokit-registry-entry-class "IOSurfaceRootUserClient")'
    ' (iokit-registry-entry-class "RootDomainUserClient"))',
    '(allow sysctl-write (sysctl-name "kern.tcsm_enable"))',
    "(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))",
    "(allow system-socket (socket-domain AF_UNIX))",  # where it may lead is a network rule
    '(allow file-read* file-write* file-ioctl (literal "/dev/tty") (literal "/dev/ptmx"))',
    # The other end of a terminal that it opened itself, and none of the user's.
    '(allow file-read* file-write* file-ioctl (require-all (regex #"^/dev/ttys[0-9]+$")'
    ' (extension "com.apple.sandbox.pty")))',
    # A browser's processes find each other under its own name.
    '(allow mach-register mach-lookup (global-name-prefix "org.chromium.")'
    ' (global-name-prefix "com.google.Chrome.") (global-name-prefix "com.google.chrome."))',
)


def whole(
    view: View, launch: Launch, place: Place, ports: Sequence[int | None] | None
) -> list[str]:
    """Showing only what the view does. `ports` are all that it can reach, on this machine."""
    rules = [*seatbelt.basics(), *_FOR_AGENTS, seatbelt.services(_SERVICES)]
    shown = [*map(Path, (*seatbelt.SYSTEM, *_TOOLS)), *view.shown(launch)]
    readable = {hidden: "deny" for path in shown for hidden in view.hidden_in(path)}
    readable |= {path.resolve(): "allow" for path in shown}
    for path in sorted(readable, key=lambda path: len(path.parts)):  # the innermost decides
        rules += on_paths(f"{readable[path]} file-read*", [path])
    rules.append("(allow file-read-metadata)")  # or no path through a hidden folder would resolve
    rules += on_paths("allow file-read*", [place.root])
    own = [place.project, place.home, place.scratch]
    rules += on_paths("allow file-read* file-write*", own)
    return _command([*rules, *_network(place, ports)])


def light(hidden: Sequence[Path], place: Place, ports: Sequence[int | None] | None) -> list[str]:
    """Showing everything but these."""
    rules = ["(version 1)", "(allow default)", *on_paths("deny file-read* file-write*", hidden)]
    rules += ["(allow file-read-metadata)", *on_paths("allow file-read* file-write*", [place.root])]
    return _command([*rules, *_network(place, ports)])


def variables(place: Place) -> dict[str, str]:
    """There is no private /tmp, and these programs do not look at TMPDIR."""
    names = ("MAC_CHROMIUM_TMPDIR", "CLAUDE_CODE_TMPDIR")
    return dict.fromkeys(names, str(place.scratch)) | {"TMPPREFIX": str(place.scratch / "zsh")}


def why_not() -> str | None:
    if not shutil.which("sandbox-exec"):
        return "sandbox-exec is not on PATH. It is in /usr/bin."
    probe = [*_command(["(version 1)", "(allow default)", "(deny network*)"]), "/bin/sh", "-c", ":"]
    tried = subprocess.run(
        probe, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    said = tried.stderr.strip() or "sandbox-exec failed"
    return f"{said}. It cannot start within another sandbox." if tried.returncode else None


def _network(place: Place, ports: Sequence[int | None] | None) -> list[str]:
    if ports is None:
        return ["(allow network*)"]
    own = json.dumps(str(place.root.resolve()), ensure_ascii=False)
    return [
        "(deny network*)",
        f"(allow network* (subpath {own}))",
        '(allow network-bind network-inbound (local ip "localhost:*"))',
        *(f'(allow network-outbound (remote ip "localhost:{port or "*"}"))' for port in ports),
    ]


def _command(rules: Sequence[str]) -> list[str]:
    return [shutil.which("sandbox-exec") or "/usr/bin/sandbox-exec", "-p", "\n".join(rules)]
