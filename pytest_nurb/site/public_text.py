"""Strangers' text, made fit to publish: cleared of homes and secrets, bounded, and set."""

import difflib
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, TextLexer, TOMLLexer

from pytest_nurb.site import prose
from pytest_nurb.site.source_files import SourceFile
from pytest_nurb.submissions.redact.sanitizer import Sanitizer

MAX_TEXT = 12_000
# Enough to hold a whole private key, so that a cut never leaves part of a secret unrecognised.
_MARGIN = 4000
_OFTEN_REPEATED = 500
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\0-\x08\x0b-\x1f\x7f]")
# Outside a workspace too, since its name is the user's own.
_MACOS_TEMPORARY = re.compile(rb"(?:/private)?/var/folders/[\w+-]{2}/[\w+-]+(?:/T\b)?")
_LEXERS = {".py": PythonLexer, ".toml": TOMLLexer}


class _Cleared(str):
    pass


class PublicText:
    def __init__(self, runs: Iterable[Path]) -> None:
        one_in_each_folder = {run.parent: run for run in runs}.values()
        each = [Sanitizer.for_run(run, ()) for run in one_in_each_folder]
        folders = {folder: name for one in each for folder, name in one.folders.items()}
        self._sanitizer = Sanitizer(folders, each[0].secrets if each else ())
        self._cleared = lru_cache(5000)(self._clear)
        self.code = lru_cache(200)(self._code)
        self.phrase = lru_cache(2000)(self._phrase)
        self.prose = lru_cache(200)(self._prose)

    def public(self, value: object) -> object:
        """For whatever a template prints. Markup has been through here already."""
        return self._cleared(value) if type(value) is str else value

    def clipped(self, text: str) -> str:
        if len(text) <= _OFTEN_REPEATED:
            return self._cleared(text)
        if len(text) <= MAX_TEXT + 2 * _MARGIN:
            return self._clear(text)
        reach = MAX_TEXT // 2 + _MARGIN
        start, end = self._clear(text[:reach])[:-_MARGIN], self._clear(text[-reach:])[_MARGIN:]
        gap = f"[about {len(text) - MAX_TEXT:,} characters are left out]"
        return _Cleared(f"{start}\n\n{gap}\n\n{end}")

    def headline(self, text: str, most: int = 120) -> str:
        line = str(self.public(text)).strip().partition("\n")[0]
        return _Cleared(line if len(line) <= most else f"{line[: most - 1]}…")

    def diff(self, file: SourceFile) -> list[str]:
        """Each side is cleared whole, since a secret may span lines."""
        before, after = (self._clear(t, file.name).splitlines() for t in (file.before, file.text))
        lines = list(difflib.unified_diff(before, after, lineterm=""))[2:]
        return [_Cleared(line) for line in lines]

    def _prose(self, text: str) -> Markup:
        return prose.paragraphs(str(self.public(text)))

    def _phrase(self, text: str) -> Markup:
        return prose.phrase(self._clear(text))

    def _code(self, text: str, name: str) -> list[Markup]:
        lexer = _LEXERS.get(Path(name).suffix, TextLexer)(stripnl=False)
        coloured = pygments.highlight(self._clear(text, name), lexer, HtmlFormatter(nowrap=True))
        return Markup(coloured.removesuffix("\n")).split("\n")

    def _clear(self, text: str, name: str = "") -> _Cleared:
        data = _TERMINAL_CODES.sub("", text).encode(errors="replace")
        data = _MACOS_TEMPORARY.sub(b"<tmp>", self._sanitizer.clean(name, data))
        return _Cleared(data.decode(errors="replace"))
