"""Python environments that are installed on first use, in the cache, and removed when unused.

Each has a home, `runtime-*`, whose file `current` names the folder in it that is to be used.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import platformdirs
from filelock import FileLock
from rich.console import Console
from uv import find_uv_bin

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import digest, read_text, write_whole
from pytest_nurb.runtime import cleanup, ulimits

PYTHON = "3.13"


def cache_folder() -> Path:
    chosen = os.environ.get("PYTEST_NURB_CACHE")
    return Path(chosen).resolve() if chosen else platformdirs.user_cache_path("pytest-nurb")


@dataclass(frozen=True)
class Environment:
    root: Path

    @property
    def bin(self) -> Path:
        return self.root / "bin"

    @property
    def python(self) -> Path:
        return self.bin / "python"

    @property
    def packages(self) -> Path:
        return self.root / f"lib/python{PYTHON}/site-packages"

    def fingerprint(self) -> str:
        """Changes when any file is added, removed or edited."""
        stamps = []
        for folder, subfolders, names, handle in os.fwalk(self.root):
            subfolders.sort()
            for name in sorted(names):
                status = os.lstat(name, dir_fd=handle)
                stamps.append(f"{folder}/{name}:{status.st_size}:{int(status.st_mtime)}")
        return digest(*stamps)


def ensure_locked(name: str, lock: Path, module: str) -> Environment:
    """The environment that a lock with hashes describes, in which `module` is known to load.

    Run its Python with `-B`: a file that is added to it counts as an edit.
    """
    home = cache_folder() / f"runtime-{name}-{digest(read_text(lock))}"
    return ensure_installed(home, name, module, partial(fill_from, lock))


def ensure_installed(
    home: Path,
    what: str,
    module: str,
    fill: Callable[[Environment], None],
    amend: Callable[[Environment], bool] = lambda _: False,
) -> Environment:
    """An environment exactly as it was installed. It is installed afresh if anything edited it.

    It stays on disk for as long as this process lives. `amend` brings files of our own in it up to
    date, and says whether it had to.
    """
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "lock"):
            found = _intact(home)
            # First, because the next install may need the room.
            cleanup.remove_unused(home, keep=found.root if found else None)
            # A new folder, because a running agent may still be using the old one.
            environment = found or _install(home, what, module, fill)
            cleanup.mark_in_use(environment.root)
            if amend(environment) or not found:
                record = f"{environment.root.name} {environment.fingerprint()}"
                write_whole(home / "current", record)
            return environment
    except OSError as error:
        raise MeasurementFailed(
            f"cannot keep {what} in {home}: {error}. "
            "Set PYTEST_NURB_CACHE to a folder with 1 GB free"
        ) from error


def fill_from(lock: Path, environment: Environment) -> None:
    # Copies, not hard links: an edit to the environment must not reach uv's cache.
    sync = ["pip", "sync", "--require-hashes", "--compile-bytecode", "--link-mode=copy"]
    uv(environment.root.parent, *sync, lock, "--python", environment.python)


def _intact(home: Path) -> Environment | None:
    if not (record := home / "current").exists():
        return None
    name, _, fingerprint = read_text(record).partition(" ")
    found = Environment(home / name)
    return found if found.python.exists() and found.fingerprint() == fingerprint else None


def _install(
    home: Path, what: str, module: str, fill: Callable[[Environment], None]
) -> Environment:
    home.mkdir(exist_ok=True)  # it may have been cleaned up while its lock was waited for
    new = Environment(Path(tempfile.mkdtemp(prefix="env-", dir=home)))
    console = Console(stderr=True)
    console.print(f"Installing {what} into {new.root} (once)", markup=False, soft_wrap=True)
    try:
        with console.status(f"Finding Python {PYTHON}") as status:
            uv(home, "venv", "--no-project", "--python", PYTHON, new.root)
            status.update("Downloading and compiling")
            fill(new)
            status.update("Checking that it loads")
            _load(new, module)
    except BaseException:
        shutil.rmtree(new.root, ignore_errors=True)
        raise
    return new


def _load(environment: Environment, module: str) -> None:
    command = [str(environment.python), "-I", "-B", "-c", f"import {module}"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = done.stderr.strip().rpartition("\n")[2]
        raise MeasurementFailed(
            f"{module} does not load: {said}{library_hint(said) or ulimits.hint()}"
        )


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
            f"could not install the runtime, which needs Python {PYTHON} and a package "
            f"index. uv said:\n{done.stderr.strip()[-2000:]}{ulimits.hint()}"
        )
