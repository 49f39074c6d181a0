"""The jobs that run in the runtime, where nurb is."""

import contextlib
import hashlib
import io
import json
import math
import os
import signal
import sys
import tempfile
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy.random
import nurb.builder
from build123d import Shape
from OCP.BinTools import BinTools, BinTools_FormatVersion
from OCP.OSD import OSD_ThreadPool
from OCP.Standard import Standard_OutOfMemory

from pytest_nurb.processes import require_memory
from pytest_nurb.runtime import lean, placing
from pytest_nurb.runtime.forkserver import serve
from pytest_nurb.runtime.helpers import side_by_side
from pytest_nurb.runtime.rules import findings
from pytest_nurb.runtime.ulimits import check_allowance, shortage

Recipe = tuple[str, dict[str, Any]]

_NO_MEMORY = MemoryError, Standard_OutOfMemory
# The first that fits an exception is its reason.
_REASONS = {
    ModuleNotFoundError: "missing_module",
    FileNotFoundError: "missing_file",
    OSError: "os_error",
}
_SAMPLE = """
from nurb import *

@part
def sample(size=10.0):
    body = extrude(Rectangle(size, size), 5) + Pos(0, 0, 5) * Box(size / 2, size, 10)
    body -= Rot(90, 0, 0) * Pos(0, 6, 0) * Cylinder(2, 2 * size)
    return polish(body, body.edges().group_by(Axis.Z)[-1], 1)
"""


def build(
    part: str, recipes: list[Recipe], each_cpu_s: float, helpers: int = 0, several: bool = False
) -> bytes:
    """For each project and its overrides, a line of JSON and then the BREP.

    The part's code runs here, so the host trusts neither. If the first build fails, it stops.
    A build that takes `each_cpu_s` ends the process, unless that is 0.
    """
    _one_thread()
    before = sys.path[:], set(sys.modules), dict(os.environ)
    failed: list[bool] = []

    def answer(recipe: Recipe) -> bytes:
        project, overrides = recipe
        if failed:  # never after the last, so that nothing here can fail a build on its own
            _restore(*before)
        else:
            # As in a new process. Every child would otherwise draw the server's numbers.
            numpy.random.seed()
        signal.setitimer(signal.ITIMER_PROF, each_cpu_s)
        os.chdir(project)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(Path(project).parent)
        report, brep = _build(project, part, overrides, several)
        failed.append("error" in report)
        report |= {"size": len(brep), "sha256": hashlib.sha256(brep).hexdigest()}
        return json.dumps(report).encode() + b"\n" + brep

    with contextlib.closing(side_by_side(answer, recipes, helpers)) as answers:
        first = next(answers, b"")
        return first if any(failed) else b"".join([first, *answers])


def printability(brep: bytes) -> bytes:
    """nurb's findings under its default context, in a child that has run no part."""
    _one_thread()
    return json.dumps(findings(brep)).encode()


def check_machine(memory: int) -> bytes:
    require_memory(memory)
    return b""


def main() -> None:
    serve([build, printability, check_machine, check_allowance], _warm_up)


def _warm_up() -> None:
    with tempfile.TemporaryDirectory(prefix="nurb-warm-up-") as project:
        Path(project, "parts").mkdir()
        Path(project, "parts/sample.py").write_text(_SAMPLE, encoding="utf-8")
        _one_thread()
        before = sys.path[:], set(sys.modules), dict(os.environ)
        _build(project, "parts/sample.py", {"size": 20.0})
        _restore(*before)


def _build(
    project: str, part: str, overrides: dict[str, Any], several: bool = False
) -> tuple[dict[str, Any], bytes]:
    try:
        with contextlib.ExitStack() as stack:
            built = stack.enter_context(placing.recording()) if several else []
            shape, parameters, _ = nurb.builder.build(
                Path(project, part), overrides=overrides or None
            )
        if not isinstance(shape, Shape):
            wanted = "solids. Mark it @assembly" if several else "one solid"
            raise TypeError(f"the part returned a {type(shape).__name__}, not {wanted}")
        if several:
            shape = placing.printed_and_placed(shape, built[:-1])
        described = {each["name"]: _described(each) for each in parameters}
        return {"parameters": described}, _to_brep(shape)
    except BaseException as error:  # whatever a part raises is its own failure
        # It may count on a submodule that one of the libraries would have loaded.
        if lean.is_lean() and isinstance(error, AttributeError) and _is_package(error.obj):
            lean.give_up()
        return {
            "error": _explain(error, project),
            "short_of": shortage(error),
            **_reason(error),
        }, b""


def _is_package(owner: object) -> bool:
    return isinstance(owner, ModuleType) and "__path__" in vars(owner)


def _described(parameter: dict[str, Any]) -> dict[str, Any]:
    kind, default = parameter["kind"], parameter.get("default")
    plain = kind in ("bool", "int", "float") and abs(parameter.get("default", math.inf)) < 1e15
    return {"kind": kind, "default": default if plain else None}


def _restore(path: list[str], modules: set[str], environment: dict[str, str]) -> None:
    """The next build must import its own copy of each of the project's modules."""
    for name in sys.modules.keys() - modules:
        file = getattr(sys.modules[name], "__file__", None)
        if not (file and file.startswith((sys.prefix, sys.base_prefix))):
            del sys.modules[name]
    sys.path[:] = path
    sys.path_importer_cache.clear()
    os.environ.clear()
    os.environ.update(environment)


def _one_thread() -> None:
    # The CPU time and memory of a build must not depend on how many cores a machine has.
    OSD_ThreadPool.DefaultPool_s(1)


def _to_brep(shape: Any) -> bytes:
    if not shape:
        raise ValueError("the part returned an empty shape, not one solid")
    stream = io.BytesIO()
    version = BinTools_FormatVersion.BinTools_FormatVersion_VERSION_4
    BinTools.Write_s(shape.wrapped, stream, False, False, version)
    return stream.getvalue()


def _reason(error: BaseException) -> dict[str, str]:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    # nurb has one exception for every fault in its measurements, so look at what it was asked.
    if (frame.f_globals.get("__name__"), frame.f_code.co_name) == ("nurb.measurements", "measured"):
        name, entries = frame.f_locals.get("name"), frame.f_locals.get("book")
        if isinstance(name, str) and isinstance(entries, dict) and name not in entries:
            name = name[:400].encode(errors="replace").decode()
            return {"reason": "missing_measurement", "measurement": name}
    if _short_of_memory(error):
        return {"reason": "out_of_memory"}
    fitting = (reason for kind, reason in _REASONS.items() if isinstance(error, kind))
    return {"reason": next(fitting, "raised")}


def _short_of_memory(error: BaseException) -> bool:
    """The kernel, the loader and threads all have other words for it."""
    try:
        require_memory()
    except MemoryError:
        return True
    return isinstance(error, _NO_MEMORY) or isinstance(error.__context__, _NO_MEMORY)


def _explain(error: BaseException, project: str) -> str:
    if isinstance(error, MemoryError):
        return "the build ran out of memory"
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    said = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        said = error.msg
    own = [f" ({file}, line {line})" for file, line in places if file.startswith(project)]
    text = f"{type(error).__name__}: {said.strip().partition(chr(10))[0][:400]}{''.join(own[-1:])}"
    return (
        text.replace(f"{project}/", "")
        .replace(sys.prefix, "<runtime>")
        .encode(errors="replace")
        .decode()
    )
