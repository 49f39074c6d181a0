"""The locked environment that holds nurb. It cannot share one with cadquery."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

import platformdirs
from filelock import FileLock
from rich.console import Console
from uv import find_uv_bin

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import digest, read_text, write_whole

PYTHON = "3.13"
LOCK = Path(__file__).with_name("requirements.lock")
_GUARD = Path(__file__).with_name("trial_guard.py")


def nurb_version() -> str:
    return str(re.findall(r"(?m)^nurb==(\S+)", read_text(LOCK))[0])


def cache_folder() -> Path:
    chosen = os.environ.get("PYTEST_NURB_CACHE")
    return Path(chosen).resolve() if chosen else platformdirs.user_cache_path("pytest-nurb")


@dataclass(frozen=True)
class Runtime:
    root: Path
    given_skill: Path | None = None

    @property
    def bin(self) -> Path:
        return self.root / "bin"

    @property
    def python(self) -> Path:
        return self.bin / "python"

    @property
    def packages(self) -> Path:
        return self.root / f"lib/python{PYTHON}/site-packages"

    @property
    def skill(self) -> Path:
        """The instructions for agents: those that nurb ships, unless others are given."""
        return self.given_skill or self.packages / "nurb/agents.md"

    @property
    def nurb_version(self) -> str:
        return next(iter(distributions(name="nurb", path=[str(self.packages)]))).version

    def fingerprint(self) -> str:
        """Changes when any file is added, removed or edited."""
        stamps = []
        for folder, subfolders, names in os.walk(self.root):
            subfolders.sort()
            for name in sorted(names):
                status = os.lstat(f"{folder}/{name}")
                stamps.append(f"{folder}/{name}:{status.st_size}:{int(status.st_mtime)}")
        return digest(*stamps)


def ensure_runtime() -> Runtime:
    """The pinned one."""
    home = cache_folder() / f"runtime-{digest(read_text(LOCK))}"
    return ensure_installed(home, f"nurb {nurb_version()}", _fill_from_lock)


def ensure_installed(home: Path, what: str, fill: Callable[[Runtime], None]) -> Runtime:
    """A runtime exactly as it was installed. It is installed afresh if anything edited it."""
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "lock"):
            record = home / "current"
            if record.exists():
                name, _, fingerprint = read_text(record).partition(" ")
                runtime = Runtime(home / name)
                if runtime.python.exists() and runtime.fingerprint() == fingerprint:
                    if _add_guard(runtime):
                        write_whole(record, f"{name} {runtime.fingerprint()}")
                    return runtime
            # A new folder, because a running agent may still be using the old one.
            runtime = _install(Path(tempfile.mkdtemp(prefix="env-", dir=home)), what, fill)
            _add_guard(runtime)
            write_whole(record, f"{runtime.root.name} {runtime.fingerprint()}")
            return runtime
    except OSError as error:
        raise MeasurementFailed(
            f"cannot keep the nurb runtime in {home}: {error}. "
            "Set PYTEST_NURB_CACHE to a folder with 1 GB free"
        ) from error


def _fill_from_lock(runtime: Runtime) -> None:
    # Copies, not hard links: an edit to the runtime must not reach uv's cache.
    sync = ["pip", "sync", "--require-hashes", "--compile-bytecode", "--link-mode=copy"]
    uv(runtime.root.parent, *sync, LOCK, "--python", runtime.python)


def _install(root: Path, what: str, fill: Callable[[Runtime], None]) -> Runtime:
    console = Console(stderr=True)
    console.print(f"Installing {what} into {root} (once)", markup=False, soft_wrap=True)
    try:
        with console.status(f"Finding Python {PYTHON}") as status:
            uv(root.parent, "venv", "--no-project", "--python", PYTHON, root)
            status.update("Downloading and compiling nurb and its CAD kernel")
            fill(Runtime(root))
            status.update("Checking that nurb loads")
            _import_nurb(Runtime(root))
    except BaseException:
        shutil.rmtree(root, ignore_errors=True)
        raise
    return Runtime(root)


def _add_guard(runtime: Runtime) -> bool:
    """Says whether it had to."""
    module, source = runtime.packages / "_trial_guard.py", read_text(_GUARD)
    # Compiled in place, because a cached copy would count as an edit to the runtime.
    hook = f"import sys; exec(open({str(module)!r}).read(), g := {{}}); g['install']()\n"
    if module.exists() and read_text(module) == source:
        return False
    write_whole(module, source)
    write_whole(module.with_suffix(".pth"), hook)
    return True


def _import_nurb(runtime: Runtime) -> None:
    command = [str(runtime.python), "-I", "-B", "-c", "import nurb"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = done.stderr.strip().rpartition("\n")[2]
        raise MeasurementFailed(f"nurb does not load: {said}{library_hint(said)}")


def library_hint(error: str) -> str:
    """Slim images lack two libraries that both CAD kernels link against."""
    missing = "libGL" in error or "libX11" in error
    return "\nInstall the kernel's libraries: apt-get install libgl1 libx11-6" if missing else ""


def uv(folder: Path, *arguments: str | Path) -> None:
    done = subprocess.run(
        [find_uv_bin(), *arguments],
        # pyenv hides an installed Python from uv unless it is the selected one.
        env={**os.environ, "PYENV_VERSION": PYTHON},
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise MeasurementFailed(
            f"could not install the nurb runtime, which needs Python {PYTHON} and a package "
            f"index. uv said:\n{done.stderr.strip()[-2000:]}"
        )
