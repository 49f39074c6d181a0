"""Building a part a second time, to say if its grade is one draw of many. It moves no score."""

import contextlib
import re
import sys
from collections.abc import Callable
from pathlib import PurePosixPath

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.building import Built
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.measuring import about_geometry
from pytest_nurb.runtime.protocol import Limits
from pytest_nurb.runtime.server import Server

# A build that passed a limit would take as long again, and may be only just past it.
_PLAIN_FAILURES = ("raised", "missing_measurement", "missing_module", "missing_file", "os_error")
_PLAIN_IMPORT = re.compile(r"(?m)^ *(from (nurb|build123d|math)(\.\w+)* import|import math\b(?!,))")
# Other code and files, the process's own state, and the order of a set of shapes.
_MAY_VARY = re.compile(
    r"\bimport\b|__|\{[^{}]{0,200}\bfor\b"
    r"|\b(eval|exec|frozenset|getattr|globals|hash|id|open|os|random|set|sys|time|use|vars)[(.]"
)


def may_vary(source: str | None) -> bool:
    """A part that only does arithmetic and calls nurb is spared the second build."""
    return source is None or bool(_MAY_VARY.search(_PLAIN_IMPORT.sub("", source)))


def project_may_vary(candidate: Candidate) -> bool:
    """The files of an assembly may also use and import each other."""
    if not candidate.several:
        return may_vary(candidate.source)
    names = candidate.code_files
    modules = {PurePosixPath(name).stem for name in names} - sys.stdlib_module_names
    own = re.compile(rf"(?m)^ *from ({'|'.join(map(re.escape, modules))}) import|\buse\(")
    return any(may_vary(code and own.sub("", code)) for code in map(candidate.code_of, names))


def how_it_differs(
    first: Built | Rejected,
    again: Callable[[], Built | Rejected],
    cadquery: Server,
    limits: Limits,
    several: range | None = None,
) -> str | None:
    if isinstance(first, Rejected) and first.reason not in _PLAIN_FAILURES:
        return None
    # The grade is made. Nothing that goes wrong from here on may cost it.
    with contextlib.suppress(MeasurementFailed, OSError):
        second = again()
        if isinstance(first, Rejected):
            return "one build failed and the next did not" if isinstance(second, Built) else None
        if isinstance(second, Rejected):
            return f"a second build failed: {second}" if second.reason in _PLAIN_FAILURES else None
        if first.brep != second.brep:
            request = about_geometry(
                "difference", limits, one=first.brep, other=second.brep, several=several
            )
            return cadquery.run(request).result.decode() or None
    return None
