"""One session's secrets, and knowing them again after a crash without having stored them."""

import contextlib
import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from pytest_nurb.files import read_text, walk, write_whole
from pytest_nurb.harness.core.redaction import discovery
from pytest_nurb.harness.core.redaction.project import redact_project
from pytest_nurb.harness.core.redaction.redactor import Redactor, spellings, without_padding

_NOTE = "redaction.json"
_HEAD = 3
_MOST_READ = 16 * 1024 * 1024
_MOST_BYTES = 256 * 1024
"""Of all secrets together, since an agent can fill its login with anything."""
_LONGEST_WORD = 24


@dataclass
class _Note:
    """Kept beside the project, where the agent can read it."""

    digests: dict[str, list[str]]
    """Of each spelling of what it was handed, under its length and first bytes."""
    logins: list[str]
    plain: list[str]
    """Digests of those that the task's own text holds."""
    redacted: bool = False


def own_secrets() -> set[str]:
    """Those of this process, which an agent with no sandbox can read as well."""
    return discovery.in_variables(os.environ) | discovery.in_words(sys.argv)


def redact(text: str, secrets: Iterable[str] = ()) -> str:
    """For a message that no session's output has passed through."""
    return Redactor([*own_secrets(), *secrets]).text(text)


class SessionSecrets:
    def __init__(self, project: Path, prompt: Path, logins: Iterable[str]) -> None:
        self.redactor, self._project = Redactor(), project
        self._note = _Note({}, list(logins), [])
        self._known: set[str] = set()
        self._room = _MOST_BYTES
        # A key that is set to a word of the task is a placeholder, and the part may need that word.
        given = [
            prompt,
            *(path for path in walk(project) if path.suffix in (".md", ".toml", ".py")),
        ]
        self._given = b"\n".join(map(_beginning, given))

    def add(self, secrets: Iterable[str], *, handed: bool = True) -> None:
        """The note says nothing of one that was not handed over."""
        for secret in (new := sorted(set(secrets) - self._known, key=len)):
            if len(raw := secret.encode(errors="replace")) > self._room:
                break
            self._known.add(secret)
            self._room -= len(raw)
            if len(raw) <= _LONGEST_WORD and raw in self._given:
                self._note.plain.append(_digest(raw))
                continue
            self.redactor.add_spellings(found := spellings(secret))
            for each in found if handed else ():
                under = f"{len(each)} {each[:_HEAD].hex()}"
                self._note.digests.setdefault(under, []).append(_digest(each))
        if new:
            with contextlib.suppress(OSError):  # a full disk is noticed elsewhere
                _save(self._note, self._project)

    def redact_project(self) -> None:
        redact_project(self._project, self.redactor)
        self._note.redacted = True
        _save(self._note, self._project)


def redact_leftover(project: Path) -> None:
    """Finish the work of a supervisor that was killed."""
    if (note := _load(project)) and not note.redacted:
        found = walk(project) if project.is_dir() and not project.is_symlink() else ()
        redactor = _recover(note, ())
        with contextlib.suppress(PermissionError):
            for path in (path for path in found if not path.is_symlink() and path.is_file()):
                redactor.add_spellings(_recognised(note, _beginning(path)))
        redact_project(project, redactor)


def redactor_for(project: Path, texts: Iterable[str]) -> Redactor:
    """For what was read from a session's files. It knows whichever secrets these texts hold."""
    note = _load(project) or _Note({}, [], [])
    return _recover(note, (text.encode(errors="replace") for text in texts))


def _recover(note: _Note, contents: Iterable[bytes]) -> Redactor:
    secrets = own_secrets() | discovery.in_files(map(Path, note.logins))
    redactor = Redactor(s for s in secrets if _digest(s.encode(errors="replace")) not in note.plain)
    redactor.add_spellings(_recognised(note, b"\0".join(contents)))
    return redactor


def _recognised(note: _Note, content: bytes) -> Iterator[bytes]:
    plain = without_padding(content)
    for under, digests in note.digests.items():
        length, head = int(under.split()[0]), bytes.fromhex(under.split()[1])
        at = -1
        while (at := plain.find(head, at + 1)) >= 0:
            if _digest(plain[at : at + length]) in digests:
                yield plain[at : at + length]


def _beginning(path: Path) -> bytes:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(_MOST_READ)
    return b""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _save(note: _Note, project: Path) -> None:
    write_whole(project.with_name(_NOTE), json.dumps(asdict(note)))


def _load(project: Path) -> _Note | None:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return _Note(**json.loads(read_text(project.with_name(_NOTE))))
    return None
