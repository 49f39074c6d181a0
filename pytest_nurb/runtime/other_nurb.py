"""`--nurb`: a runtime with another nurb in it, known by its files and not by where they came from.

Its folder in the cache holds it as a wheel, with the versions of whatever it needs beyond the lock.
Those two files are enough to make the same runtime again, here or on another machine.
"""

import hashlib
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from importlib.metadata import PathDistribution
from pathlib import Path

from filelock import FileLock

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import digest, read_text, walk
from pytest_nurb.runtime.environment import LOCK, Runtime, ensure_nurb, ensure_runtime
from pytest_nurb.runtime.installs import Environment, cache_folder, uv

_LABEL = r"nurb-[\w.]+-[0-9a-f]{12}"
_PINS = "requirements.txt"
_INSTALLERS_OWN = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json", "uv_*.json")
_FORMS = "a version, nurb==VERSION, git+URL, or the path of a checkout or a wheel"


@dataclass(frozen=True)
class OtherNurb:
    label: str

    @property
    def home(self) -> Path:
        return cache_folder() / f"runtime-{self.label}"

    @property
    def source(self) -> Path:
        return self.home / "source"

    @property
    def cached(self) -> bool:
        """A label can come from a stranger's row."""
        return bool(re.fullmatch(_LABEL, self.label)) and self.source.is_dir()

    def keep(self, source: Path) -> None:
        """Take over a folder that holds the wheel and its pins."""
        self.home.mkdir(exist_ok=True)
        with FileLock(self.home / "lock"):
            if not self.cached:
                shutil.move(source, self.source)

    def runtime(self) -> Runtime:
        return ensure_nurb(self.home, self.label, self._fill)

    def _fill(self, runtime: Environment) -> None:
        """Links to the pinned runtime's files, so that an edit to nurb costs seconds, not 1 GB."""
        pinned = ensure_runtime()
        shutil.copytree(pinned.packages, runtime.packages, copy_function=_link, dirs_exist_ok=True)
        for script in pinned.bin.iterdir():
            if not (copy := runtime.bin / script.name).exists():
                copy.write_bytes(
                    script.read_bytes().replace(bytes(pinned.root), bytes(runtime.root))
                )
                copy.chmod(0o755)
        wanted: list[str | Path] = ["-r", self.source / _PINS, *self.source.glob("*.whl")]
        options = ["--no-deps", "--reinstall", "--compile-bytecode", "--link-mode=copy"]
        uv(self.home, "pip", "install", "--python", runtime.python, *options, *wanted)


def find_nurb(asked: str, here: Path) -> OtherNurb:
    """Built afresh each time, so that an edited checkout or a branch that moved is another nurb."""
    if re.fullmatch(_LABEL, asked):
        if not OtherNurb(asked).cached:
            raise BadInput(f"--nurb {asked} is not in {cache_folder()}. Give {_FORMS}")
        return OtherNurb(asked)
    requirement, python = _requirement(asked.strip(), here), ensure_runtime().python
    with tempfile.TemporaryDirectory(prefix="finding-", dir=cache_folder()) as name:
        files, source = Path(name, "files"), Path(name, "source")
        options = ["--no-deps", "--reinstall-package", "nurb", "--target", str(files)]
        try:
            uv(Path(name), "pip", "install", "--python", python, *options, "--", requirement)
            if not (info := next(files.glob("nurb-*.dist-info"), None)):
                raise BadInput(f"--nurb {asked} is a package other than nurb")
            source.mkdir()
            contents = _write_wheel(info, source)
            pins = _pins(python, source)
        except MeasurementFailed as error:
            raise BadInput(f"--nurb {asked}: {error}") from error
        version = re.sub(r"[^A-Za-z0-9.]", "_", PathDistribution(info).version)[:30]
        nurb = OtherNurb(f"nurb-{version}-{digest(contents, pins, read_text(LOCK))}")
        nurb.keep(source)
    return nurb


def _requirement(asked: str, here: Path) -> str:
    if re.fullmatch(r"(?i)nurb\s*([=<>~!@].*)?|[\w+]+://.+", asked) and not (here / asked).is_dir():
        return asked
    if asked and (path := here / Path(asked).expanduser()).exists():
        return str(path.resolve())
    if re.fullmatch(r"\d+\.\d[\w.+]*", asked):
        return f"nurb=={asked}"
    # uv would take a mistyped folder for the name of a stranger's package, and run its build.
    raise BadInput(f"--nurb {asked!r}: there is no such file or folder. Give {_FORMS}")


def _write_wheel(info: Path, folder: Path) -> str:
    """Pack what was installed beside `info`. Gives a digest that line endings do not change."""
    # Here, because Harbor's verifier imports this module and has no need of it.
    from wheel.wheelfile import WheelFile  # type: ignore[import-untyped]

    top, installed = info.parent, PathDistribution(info)
    tag = re.findall(r"(?m)^Tag: *(\S+)", installed.read_text("WHEEL") or "")[-1]
    own = [path for pattern in _INSTALLERS_OWN for path in info.glob(pattern)]
    found = walk(top, lambda path: path in (top / "bin", top / ".lock", *own))
    files = {path.relative_to(top).as_posix(): path for path in found if path.is_file()}
    if not any(name.startswith("nurb/") for name in files):
        raise MeasurementFailed("it holds no package called nurb")
    contents = []
    with WheelFile(folder / f"{info.stem}-{tag}.whl", "w") as wheel:
        for name, path in sorted(files.items()):
            wheel.write(str(path), name)
            if path != info / "WHEEL":  # which names the build tool's version
                text = path.read_bytes().replace(b"\r\n", b"\n")
                contents += [name, hashlib.sha256(text).hexdigest()]
    return digest(*contents)


def _pins(python: Path, source: Path) -> str:
    """Write down what the wheel needs besides the lock, whose versions are kept where they fit."""
    wanted, pins = source.with_name("wanted.in"), source / _PINS
    wanted.write_text(f"psutil\nnurb @ {next(source.glob('*.whl')).as_uri()}\n")
    shutil.copyfile(LOCK, pins)
    options = ["--no-header", "--no-annotate", "--no-emit-package", "nurb", "-o", str(pins)]
    uv(source, "pip", "compile", "--python", python, *options, wanted)
    locked = set(re.findall(r"(?m)^\S+==\S+", read_text(LOCK)))
    beyond = "".join(f"{pin}\n" for pin in read_text(pins).splitlines() if pin not in locked)
    pins.write_text(beyond, encoding="utf-8")
    return beyond


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
