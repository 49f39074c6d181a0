"""All that it takes to open what format 1 stored, and the rows that nurb's users publish.

Nothing on disk is rewritten. What a record lacks is worked out as it is read.
"""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from pytest_nurb.grading.grade import PASS_MARK, CheckResult, GateReason

PROJECT_GONE = "project_gone"
"""The `cause` of a grading error after a reboot took the project of a finished session."""

# Format 1 gave only a message for a failed gate. This is the one place that reads its wording.
_ASKED_FOR = re.compile(r"""nothing measured (?:called|to ask for\. Measure) ['"](.+?)['"]""")
_GATE_WORDINGS: dict[GateReason, str] = {
    "no_part": "no part at",
    "project_too_large": "the project ",
    "file_too_large": r"\S+ is larger than the limit",
    "timed_out": "the build timed out",
    "memory_limit": "the build passed the limit",
    "brep_limit": "the build returned a BREP over",
    "output_limit": "the build printed more",
    "process_limit": "the build started more",
    "crashed": "the build crashed",
    "exited": "the build exited",
    "forged": "the build's output was forged|the geometry was changed",
    "not_one_solid": "expected one solid|the solid |the geometry is ",
    "out_of_memory": "the build ran out of memory|Standard_OutOfMemory",
    "missing_module": "ModuleNotFoundError",
    "missing_file": "FileNotFoundError",
    "os_error": "OSError|PermissionError",
}

_CHECKS = TypeAdapter(list[CheckResult])
_UNSTATED = {
    **dict.fromkeys(("model", "effort"), "default"),
    **dict.fromkeys(("harness", "harness_version", "session_id", "started_at"), ""),
}
_UNSTATED_IN_ERROR = {"during": "session", "error": "", "folder": ""}
_UNSTATED_IN_ROW: dict[str, Any] = {
    **dict.fromkeys(("session_revision", "nurb_version", "platform"), ""),
    **dict.fromkeys(("benchmark_version", "benchmark_revision"), ""),
    **dict.fromkeys(("harness_s", "timeout_s")),
}


def gate_failure(error: str) -> tuple[GateReason, str | None]:
    """The reason behind a gate's message, and the measurement that was missing, if one was."""
    if asked := _ASKED_FOR.search(error):
        return "missing_measurement", asked[1]
    known = (reason for reason, wording in _GATE_WORDINGS.items() if re.match(wording, error))
    return next(known, "raised"), None


def grading_cause(error: str) -> str | None:
    """Format 1 told this one cause by its wording alone."""
    return PROJECT_GONE if error.startswith("its project is gone") else None


def as_error(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Another tool's error, with every field that ours have."""
    return _UNSTATED_IN_ERROR | _stated(fields) | {"status": "error"}


def as_row(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A published row, with every field that ours have. What it does not state is empty."""
    row = _UNSTATED_IN_ROW | _stated(fields)
    score, seconds, cap = (_number(row.get(name)) for name in ("score", "harness_s", "timeout_s"))
    derived = {"built": score > 0, "censored": 0 < cap <= seconds}
    row["status"] = "pass" if score >= PASS_MARK else "fail"
    row["stages"] = _numbers(row.get("stages", {}))
    # Another tool's reward would be on a scale of its own.
    row["reward"] = row.get("reward") if "regrade" in row or row["session_id"] else None
    row["checks"] = _our_checks(row.get("checks"))
    if isinstance(flags := row.get("flags"), list):
        row["flags"] = [
            f if isinstance(f, dict) and "kind" in f else {"kind": str(f)} for f in flags
        ]
    return derived | row


def _stated(fields: Mapping[str, Any]) -> dict[str, Any]:
    stated = _UNSTATED | {name: value for name, value in fields.items() if value is not None}
    # A version such as 2.1 may be written as a number.
    for name in (*_UNSTATED, "nurb_version", "benchmark_version", "benchmark_revision"):
        if isinstance(stated.get(name), int | float):
            stated[name] = str(stated[name])
    return stated | {"usage": _numbers(stated.get("usage", {}))}


def _our_checks(checks: object) -> list[CheckResult]:
    """Another tool's may have another form, which costs the row its checks and not its score."""
    try:
        return _CHECKS.validate_python(checks or [])
    except ValidationError:
        return []


def _number(value: object) -> float:
    return value if isinstance(value, int | float) else 0


def _numbers(table: object) -> object:
    """Other tools keep more than numbers in these."""
    if not isinstance(table, dict):
        return table
    return {name: value for name, value in table.items() if isinstance(value, int | float)}
