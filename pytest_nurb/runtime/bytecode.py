"""Keeping bytecode in our cache where Python is told to write none beside the sources.

uv compiles nothing that it installs, and many images set PYTHONDONTWRITEBYTECODE. Every start
would then compile a thousand modules, which takes longer than most grades.
"""

import contextlib
import hashlib
import marshal
import os
import sys
from importlib import machinery, util
from pathlib import Path
from types import CodeType

# By name, because a task can be installed too. Those that are left out take little time.
_LIBRARIES = (
    *("OCP", "annotated_types", "cadquery", "filelock", "jinja2", "markdown_it", "multimethod"),
    *("numpy", "packaging", "psutil", "pydantic", "pydantic_core", "pygments", "pyparsing", "rich"),
    *("runtype", "scipy", "shapely", "skfem", "tabulate", "tomlkit", "typing_extensions"),
    *("typing_inspection", "wcwidth"),
)


class _Loader(machinery.SourceFileLoader):
    folder: Path | None = None

    def get_code(self, fullname: str) -> CodeType | None:
        is_library = fullname.partition(".")[0] in _LIBRARIES
        if not (self.folder and is_library) or Path(util.cache_from_source(self.path)).exists():
            return super().get_code(fullname)
        name = f"{self.path} {sys.flags.optimize}".encode(errors="surrogateescape")
        file = self.folder / hashlib.sha256(util.MAGIC_NUMBER + name).hexdigest()[:32]
        stamp = util.source_hash(self.get_data(self.path))
        with contextlib.suppress(OSError, EOFError, ValueError, TypeError):
            if (stored := file.read_bytes()).startswith(stamp):
                found: CodeType = marshal.loads(stored[len(stamp) :])
                return found
        code = super().get_code(fullname)
        with contextlib.suppress(OSError):
            # Not its parents: a command that needs no cache leaves none behind.
            self.folder.mkdir(exist_ok=True)
            draft = file.with_suffix(f".{os.getpid()}")
            draft.write_bytes(stamp + marshal.dumps(code))
            draft.replace(file)
        return code


def keep_in(cache: Path) -> None:
    """For installed libraries alone. An agent may see the cache, and must not see a task."""
    if sys.dont_write_bytecode and not _Loader.folder:
        _Loader.folder = cache / "bytecode"
        sys.path_hooks.insert(0, _finder)
        sys.path_importer_cache.clear()


def _finder(path: str) -> machinery.FileFinder:
    if not (Path(path).is_relative_to(sys.prefix) and Path(path).is_dir()):
        raise ImportError(path)
    return machinery.FileFinder(
        path,
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_Loader, machinery.SOURCE_SUFFIXES),
        (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
    )
