"""The file in which a user's command says what it spent and how it ended."""

import difflib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.harness.core.failures import Failure
from pytest_nurb.harness.core.prices import Tokens
from pytest_nurb.harness.core.trace import Trace
from pytest_nurb.inputs import read_input

VARIABLE, NAME = "NURB_REPORT", "report.json"

_MOST_MB = 1
_MOST_WARNINGS = 5
_FAILURES = Literal["rate_limit", "outage", "network", "usage_limit", "login", "model"]
_AMOUNT = TypeAdapter[float](Annotated[float, Field(allow_inf_nan=False, ge=0, lt=1e15)])
_COUNT = TypeAdapter[int](Annotated[int, Field(ge=0, lt=10**15)])
_FIELDS: dict[str, TypeAdapter[Any]] = {
    "ending": TypeAdapter(Literal["finished", "ran_out", _FAILURES]),
    "message": TypeAdapter(str),
    "model": TypeAdapter(Annotated[str, Field(max_length=200)]),
    "usage": TypeAdapter(dict[str, Any]),
}
_USAGE: dict[str, TypeAdapter[Any]] = {
    **dict.fromkeys([*vars(Tokens()), "num_turns"], _COUNT),
    **dict.fromkeys(["total_cost_usd", "duration_ms"], _AMOUNT),
}


def read_report(path: Path) -> Trace:
    """Whatever in it is valid counts, and the rest becomes warnings. It need not exist."""
    trace = Trace()
    faults: list[str] = []
    try:
        report = _valid(_load(path), _FIELDS, faults)
    except BadInput as error:
        report, faults = {}, [str(error).replace(str(path), "it")]
    trace.spend(**_valid(report.get("usage", {}), _USAGE, faults))
    trace.model = report.get("model") or None
    if (ending := report.get("ending")) in ("finished", "ran_out"):
        trace.answer()
        trace.ending = ending
    elif ending:
        trace.ending = Failure(ending, report.get("message") or f"it reported {ending}")
    trace.warnings = [f"${VARIABLE}: {printable(each)[:300]}" for each in faults[:_MOST_WARNINGS]]
    return trace


def _load(path: Path) -> dict[str, Any]:
    # The agent could point a link at any file of the user's, and a pipe would never end.
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise BadInput("it is not a plain file")
    if not path.exists():
        return {}
    try:
        report = json.loads(read_input(path, _MOST_MB))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"it is not JSON: {error}") from error
    if not isinstance(report, dict):
        raise BadInput("it must hold one JSON object")
    return report


def _valid(
    given: dict[str, Any], fields: dict[str, TypeAdapter[Any]], faults: list[str]
) -> dict[str, Any]:
    valid = {}
    for spelled, value in given.items():
        if (name := spelled.lower()) not in fields:
            faults.append(f"`{spelled[:60]}` is unknown. {_advice(name[:60], fields)}")
        elif value is not None:
            plain = str(value).strip().lower() if name == "ending" else value
            try:
                valid[name] = fields[name].validate_python(plain)
            except ValidationError as error:
                faults.append(f"`{name}` is ignored. {error.errors()[0]['msg']}")
    return valid


def _advice(name: str, known: Iterable[str]) -> str:
    if name in _USAGE:
        return "It belongs in `usage`"
    close = difflib.get_close_matches(name, list(known), 1, 0.8)
    return f"Did you mean `{close[0]}`?" if close else f"Use {', '.join(known)}"
