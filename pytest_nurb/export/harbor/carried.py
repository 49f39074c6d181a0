"""What a verifier carries, since no index has it: the grader, the task, and what they need."""

import ast
import contextlib
import hashlib
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest, read_text, write_files
from pytest_nurb.runtime.environment import LOCK
from pytest_nurb.task import Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task
from pytest_nurb.trial.answer_key import PACKAGE

Files = dict[str, bytes]

_OURS = ("errors", "files", "processes", "geometry", "task", "runtime", "grading", "repair")
_FAULTS = PACKAGE / "repair/injection"
_LIBRARIES = (
    *("cadquery", "filelock", "manifold3d", "numpy", "platformdirs", "psutil"),
    *("pydantic", "rich", "scikit-fem", "scipy", "shapely", "threadpoolctl", "tomlkit", "uv"),
)


def files_digest(files: Files) -> str:
    return digest(*(name + hashlib.sha256(files[name]).hexdigest() for name in sorted(files)))


@cache
def fixed_file(name: str) -> bytes:
    return read_text(Path(__file__).with_name("files") / name).encode()


@cache
def grader_files() -> Files:
    sources = [PACKAGE / "__init__.py", LOCK]
    for name in _OURS:
        sources += [*PACKAGE.glob(f"{name}.py"), *PACKAGE.glob(f"{name}/**/*.py")]
    sources = [path for path in sources if _FAULTS not in path.parents]
    texts = {f"grader/{p.resolve().relative_to(PACKAGE.parent)}": read_text(p) for p in sources}
    texts["grader/verifier.py"] = read_text(Path(__file__).with_name("verifier.py"))
    texts["grader/pytest_nurb/builtin_tasks/README"] = "This verifier's task is in tests/task.\n"
    texts["requirements.txt"] = "".join(f"{name}\n" for name in _LIBRARIES)
    texts["constraints.txt"] = "".join(sorted(_installed_versions()))
    return {name: text.encode() for name, text in texts.items()}


def _installed_versions() -> Iterator[str]:
    """So that the verifier measures with the very libraries that `grade` does here."""
    pending, seen = list(_LIBRARIES), set()
    while pending:
        if (name := canonicalize_name(pending.pop())) in seen:
            continue
        seen.add(name)
        with contextlib.suppress(PackageNotFoundError):
            installed = distribution(name)
            yield f"{name}=={installed.version.partition('+')[0]}\n"
            needs = map(Requirement, installed.requires or ())
            pending += [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]


def task_files(task: Task[Any]) -> tuple[str, Files]:
    """Its module's name, and that with what it imports or names. Its folder may hold much else."""
    return _task_files(task.locator)


@cache
def _task_files(locator: str) -> tuple[str, Files]:
    task = find_task(locator)
    module, attribute = task.file, task.attribute
    pending, found = [module], dict[Path, bytes]()
    while pending:
        if (path := pending.pop()) not in found:
            found[path] = read_text(path).encode() if path.suffix == ".py" else path.read_bytes()
            pending += _needs(path, task) if path.suffix == ".py" else ()
    if attribute != "task":
        found[module] += f"\ntask = {attribute}\n".encode()
    files = {f"task/{path.relative_to(task.folder)}": data for path, data in found.items()}
    _check_loads(task, f"task/{module.name}", files)
    return f"task/{module.name}", files


def _check_loads(task: Task[Any], module: str, files: Files) -> None:
    """Now, and not after an agent has been paid."""
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        try:
            said = find_task(f"{scratch}/{module}").instance(PUBLIC_SEED).instruction
            if said != task.instance(PUBLIC_SEED).instruction:
                raise BadInput("its instruction is another")
        except BadInput as error:
            raise BadInput(
                f"{task.name} needs more than a verifier would get, which is "
                f"{', '.join(sorted(files))}. With those alone, {error}"
            ) from error


def _needs(source: Path, task: Task[Any]) -> Iterator[Path]:
    tree = ast.parse(read_text(source))
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            # A generated task's answer key, which it imports only to write a reference.
            if (node.module or "").startswith("reference_") and node not in tree.body:
                continue
            base = source.parents[node.level - 1]
            if not base.is_relative_to(task.folder):
                raise _out_of_reach("." * node.level + (node.module or ""), source)
            parts = node.module.split(".") if node.module else []
            names = [base.joinpath(*parts[: n + 1]) for n in range(len(parts))]
            names += [base.joinpath(*parts, alias.name) for alias in node.names]
            files = [each for n in names for each in (n.with_suffix(".py"), n / "__init__.py")]
            yield from filter(Path.is_file, files)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (within + alias.name for alias in node.names):
                if not _is_available(name):
                    raise _out_of_reach(name, source)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            with contextlib.suppress(OSError, ValueError):  # most strings are no file's name
                data = (source.parent / node.value).resolve()
                if data.is_file() and data.is_relative_to(task.folder):
                    yield data


def _is_available(name: str) -> bool:
    top, _, rest = name.partition(".")
    if top == "pytest_nurb":
        return rest.partition(".")[0] in _OURS
    # The last two come with rich and pydantic.
    under_other_names = ("OCP", "skfem", "markdown_it", "typing_extensions")
    return top in (*sys.stdlib_module_names, *_LIBRARIES, *under_other_names)


def _out_of_reach(name: str, source: Path) -> BadInput:
    return BadInput(
        f"{source} imports {name}, which a verifier would not have. "
        "Keep what the task needs in its folder, and import it relatively"
    )
