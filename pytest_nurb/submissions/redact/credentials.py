"""Finding keys and tokens: by Kingfisher's rules, offline, and by the user's own values."""

import contextlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kingfisher_sdk import Rules, Scanner

from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.harness.core.agent_cli import AgentCli
from pytest_nurb.harness.core.redaction.discovery import in_variables
from pytest_nurb.harness.core.redaction.redactor import REDACTED as REDACTED
from pytest_nurb.harness.core.trace import strings
from pytest_nurb.runtime.environment import cache_folder

_VARIABLE = r"(?i)(KEY|TOKEN|SECRET|PASSWORD|PASSWD|_PAT|CUSTOM_HEADERS)$"
_IN_A_LOGIN = r"(?i)token|secret|key|^access$|^refresh$|^active$|^old$|email|account_?id"
_SHORTEST = 8
DISTINCTIVE = 16
_CONTROL = re.compile(rb"\\u00[0-9a-fA-F]{2}")
# Beyond ASCII the scanner could guess another encoding, and then count its offsets in that.
_ASCII = bytes(byte if 0 < byte < 128 and byte != ord("\\") else 32 for byte in range(256))


@dataclass(frozen=True)
class Leak:
    start: int
    end: int
    kind: str
    replacement: bytes


def find_secrets(data: bytes, own: Iterable[str] = ()) -> Iterator[Leak]:
    plain = _unescaped(data)
    values = {spelling: "key of your own" for value in own for spelling in _spellings(value)}
    for finding in _scanner().scan(plain):
        start, end = finding.location["start_offset"], finding.location["end_offset"]
        kind = f"secret ({finding.rule_id})"
        if not finding.visible:
            continue
        if re.search(rb'[\s"]', plain[start:end]):
            # A key of many lines. Its quotes and line breaks may hold a JSON line together.
            for run in re.compile(rb"[A-Za-z0-9+/=_-]{16,}").finditer(plain, start, end):
                yield _leak(data, *run.span(), kind)
        elif REDACTED[1:-1] not in plain[start:end]:
            yield _leak(data, start, end, kind)
            # It may stand again, without the words that gave it away.
            if end - start >= DISTINCTIVE and not _scanner().scan(plain[start:end]):
                values[data[start:end]] = kind
    for value, kind in values.items():
        for found in re.finditer(re.escape(value), data):
            yield _leak(data, *found.span(), kind)


def _unescaped(data: bytes) -> bytes:
    """In JSON, the `n` of a line break would hide the start of a key. Offsets stay as they are."""
    for escape in (b"\\n", b"\\r", b"\\t"):
        data = data.replace(escape, b"  ")
    for slash in (b"\\\\\\/", b"\\\\/", b"\\/"):
        data = data.replace(slash, b"/" * len(slash))
    return _CONTROL.sub(b" " * 6, data).translate(_ASCII)


def _leak(data: bytes, start: int, end: int, kind: str) -> Leak:
    # Half an escape would spoil the JSON or Python string around it.
    before = data[max(0, start - 64) : start]
    return Leak(start - (len(before) - len(before.rstrip(b"\\"))) % 2, end, kind, REDACTED)


def own_secrets() -> set[str]:
    """The values of this user's key variables, and of the logins that sessions borrow."""
    values = [value for name, value in os.environ.items() if re.search(_VARIABLE, name)]
    values += in_variables(os.environ)
    for adapter in map(find_harness, harness_names()):
        if issubclass(adapter, AgentCli):
            for login in adapter.placeholder().logins():
                with contextlib.suppress(OSError, ValueError):
                    json.loads(login.read_bytes(), object_hook=lambda o: values.extend(_keys(o)))
    # A bare number would be taken out of every figure that holds it.
    return {v.strip() for v in values if len(v.strip()) >= _SHORTEST and re.search("[A-Za-z]", v)}


def _keys(entry: dict[str, object]) -> Iterator[str]:
    return strings([value for name, value in entry.items() if re.search(_IN_A_LOGIN, name)])


def _spellings(value: str) -> set[bytes]:
    once = json.dumps(value)[1:-1]
    escaped = {once, json.dumps(once)[1:-1], once.replace("/", "\\/")}
    return {os.fsencode(each) for each in {value, *escaped}}


@cache
def _scanner() -> Scanner:
    """Compiling the rules takes seconds, so they are cached beside the runtime."""
    rules = Rules([Path(__file__).with_suffix(".yml")], cache_dir=cache_folder() / "secret-rules")
    return Scanner(rules, base64=False)
