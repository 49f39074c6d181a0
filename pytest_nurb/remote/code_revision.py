"""Whether two machines have the same code. The messages between them have no other version."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from pytest_nurb.files import digest
from pytest_nurb.runs.revisions import source_digest
from pytest_nurb.runtime.environment import LOCK

_PACKAGE = Path(__file__).parents[1]
_USED_IN_A_RUN = (
    *("geometry", "task", "runtime", "grading", "harness"),
    *("runs", "trial", "repair", "remote", "plugin"),
)


@cache
def code_revision() -> str:
    packages = (source_digest((_PACKAGE / name).rglob("*.py")) for name in _USED_IN_A_RUN)
    return f"{version('pytest-nurb')} ({digest(source_digest([LOCK]), *packages)})"
