"""Telling which of the values in variables, commands and credential files are secrets."""

import contextlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

from pytest_nurb.files import walk

_NAME = re.compile(
    r"(?i)(?:key|token|passphrase|credential|cookie|authorization)s?(?:\d*$|[_-])|secret|passw"
    r"|custom_headers|(?:^|[_-])(?:pass|pat|auth|jwt|bearer|sig|signature)$|[_-]pwd?$"
    r"|^(?:access|refresh)$"
)
# As in `token_type`, where the value only describes a secret.
_ABOUT = re.compile(r"(?i)[_-](?:type|name|ur[il]|endpoint|dir|env|var|helper|command|method|at)$")
_PASSWORD = re.compile(r"(?i)pass|pw")
_IN_A_URL = re.compile(r"://([^\s/:@'\"]*)(?::([^\s/'\"]*))?@")
# A proxy may be given with no scheme, and with a password that is not encoded.
_IN_A_PROXY = re.compile(r"^(?:\w+://)?+([^:@]*):(.*)@")
_VALUE = (
    r"""(?:(?:Bearer|Basic|Token) )?(?:"([^"\n]*)"|'([^'\n]*)'|([^\s'"&;,()]{1,2048}+)(?![()]))"""
)
# A variable, an option, a query or a header. A command may also hold code, with its `key=len`.
_IN_A_COMMAND = re.compile(
    r"(?<![\w-])(?=([A-Z][A-Z\d_]{0,80}(?==)|--[\w-]{1,80}|(?<=[?&])[\w-]{1,80}(?==)"
    rf"|(?i:authorization|[\w-]{{0,80}}-(?:key|token))(?=:))(?:[= ]|: ?){_VALUE})"
)
_IN_A_FILE = re.compile(rf"""(?<![\w-])(?=([\w-]{{1,80}})['"]?[ \t]*[=:][ \t]*{_VALUE})""")
_VENDORS_KEY = re.compile(
    r"(?<![\w-])(?:sk-|sk_|xai-|gsk_|hf_|gh[opsu]_|github_pat_|glpat-|xox[abp]-|AIza|AKIA|eyJ)"
    r"(?=[\w.-]*\d)[\w.-]{16,}"
)
_RANDOM = re.compile(r"(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[A-Za-z0-9]{20})[\w+=.-]+")
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----([^-]+)")
_PLACEHOLDERS = re.compile(
    r"(?i)(sk-)?(lm-studio|placeholder|no[-_]key([-_](required|needed))?"
    r"|not[-_](needed|required|used|set))"
)
_SETTINGS = (".json", ".toml", ".yaml", ".yml", ".env")
_LARGEST_FILE = 1024 * 1024
_LONGEST = 16 * 1024


def is_placeholder(value: str) -> bool:
    """Whether it is too plain to be told from other text, as `EMPTY`, `ollama` and `1234` are."""
    if len(set(value)) < 4 or _PLACEHOLDERS.fullmatch(value):
        return True
    if re.fullmatch(r"[\d.]+", value):
        return len(value) < 12
    if re.fullmatch(r"[A-Z]?[a-z]+|[A-Z]+", value):
        return len(value) < 10
    return len(value) < (7 if re.search(r"\d", value) else 8)


def in_variables(variables: Mapping[str, str]) -> set[str]:
    found: set[str] = set()
    for name, value in variables.items():
        value = value.strip()
        if name.lower().endswith("_proxy") and (login := _IN_A_PROXY.match(value)):
            found.update(_of_user(*login.groups()))
        if value.startswith(("/", "~", "./")) and os.path.exists(path := os.path.expanduser(value)):  # noqa: PTH110, PTH111 - never raise
            if (_NAME.search(name) or name == "AWS_CONFIG_FILE") and os.path.isfile(path):  # noqa: PTH113
                found |= in_files([Path(path)])
        elif (parsed := _parse(value)) is not None:
            found.update(_in_json(parsed))
        else:
            found.update(_named(name, value), _in_text(value))
            found.update([value] if len(value) < _LONGEST and _RANDOM.fullmatch(value) else ())
    return usable(found)


def in_words(words: Iterable[str]) -> set[str]:
    """Those of a command line."""
    return usable(_in_text(" ".join(words)))


def in_login(content: bytes) -> set[str]:
    """Those of a credential file, whatever its format."""
    text = content.decode("utf-8-sig", errors="replace").strip()
    if (parsed := _parse(text)) is not None:
        return usable(_in_json(parsed))
    # One word is a bare token, or an encrypted store.
    return usable([text] if re.fullmatch(r"[^\s{]+", text) else _in_text(text, _IN_A_FILE))


def in_files(paths: Iterable[Path]) -> set[str]:
    """Those of credential files, and of whole folders of them."""
    found: set[str] = set()
    for path in paths:
        with contextlib.suppress(OSError):
            for file in walk(path, lambda each: each.name == "logs") if path.is_dir() else [path]:
                with contextlib.suppress(OSError):
                    if file.is_file() and file.stat().st_size <= _LARGEST_FILE:
                        found |= in_login(file.read_bytes())
    return found


def in_home(home: Path) -> set[str]:
    """Those of the settings written into a throwaway home, and of a cloud's folder linked there."""
    found = walk(home) if home.is_dir() else ()
    return in_files(path for path in found if path.is_symlink() or path.name.endswith(_SETTINGS))


def usable(values: Iterable[str]) -> set[str]:
    return {value for value in values if len(value) <= _LONGEST and not is_placeholder(value)}


def _named(name: str, value: str) -> Iterator[str]:
    if not (value and _NAME.search(name)) or _ABOUT.search(name):
        return
    yield from _PRIVATE_KEY.findall(value) or [value]
    if "header" in name.lower() or re.match(r"(?i)(bearer|basic|token) ", value):
        yield from (line.split()[-1] for line in value.splitlines() if line.strip())
    # A weak password is still a secret, but can be known only beside its name.
    if _PASSWORD.search(name) and is_placeholder(value) and len(value) > 3:
        yield f"{name}={value}"


def _of_user(user: str, password: str | None) -> Iterator[str]:
    if not password:
        yield from [user] if len(user) >= 16 else ()  # a token, where the name would be
        return
    for decode in (str, unquote):
        yield from (decode(password), f"{decode(user)}:{decode(password)}")


def _in_text(text: str, setting: re.Pattern[str] = _IN_A_COMMAND) -> Iterator[str]:
    yield from _VENDORS_KEY.findall(text)
    yield from _PRIVATE_KEY.findall(text)
    for user, password in _IN_A_URL.findall(text):
        yield from _of_user(user, password)
    for name, *values in setting.findall(text):
        if not (value := "".join(values)).startswith(("$", "/", "~", "./", "{", "-")):
            yield from _named(name, value)


def _in_json(parsed: object) -> Iterator[str]:
    pending = [("", parsed)]
    while pending:
        match pending.pop():
            case _, dict(members):
                pending += members.items()
            case name, list(items):
                pending += [(name, each) for each in items]
            case name, str(value) if not re.fullmatch(r"\{(env|file):.*\}", value):
                yield from _named(name, value.strip())
                yield from _in_text(value)


def _parse(text: str) -> object:
    try:
        return json.loads(text, strict=False) if text.startswith(("{", "[")) else None
    except (ValueError, RecursionError):
        return None
