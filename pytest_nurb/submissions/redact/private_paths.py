"""Finding home folders and trials' workspaces, however they are spelled and whoever's they are.

Each search starts from a fixed word and only then looks around it, which keeps it fast.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from functools import cache

from pytest_nurb.submissions.redact.credentials import Leak
from pytest_nurb.trial.live_project import PREFIX

HOME, WORKSPACE = b"<home>", b"<workspace>"

_BEHIND, _BEHIND_HOME = 300, 32
# Several backslashes, for JSON within JSON. `%2F` is a slash in a URL.
_SLASH = rb"(?:\\{0,7}/|%2[Ff])"
_EITHER = rb"(?:\\{0,7}/|\\{1,8}+|%2[Ff]|%5[Cc])"
# Beyond ASCII, raw or escaped, but not its punctuation.
_LETTER = (
    rb"(?:[\w@+-]|[\xc3-\xe1\xe3-\xef][\x80-\xbf]{1,2}|\\{1,4}u(?!00[0-9ab]|20)[0-9a-fA-F]{4})"
)
_NAME = rb"%b++(?:\.%b++)*+" % (_LETTER, _LETTER)
_FOLDER = rb"\.?" + _NAME
# Not the tail of a URL, a relative path or a division, though it may follow an escape or a flag.
_START = (
    rb"(?:(?<![\w.~)\]}\\/*-])(?<!<home>)(?<!<workspace>)"
    rb"|(?<=[/\\])(?=%2[Ff])"
    rb"|(?<=\\[nrt])|(?<=\\u00\w\w)|(?<=[\d\[]m)|(?<= -[ILo])|(?<=://)|(?<=:\\/\\/)|(?<=%2[Ff]))"
)
_DRIVE = _START + rb"[A-Za-z](?::|%3[Aa])"


def _ending(*choices: bytes) -> re.Pattern[bytes]:
    # The first test only saves time.
    return re.compile(rb"(?=[\\/%%-]|[A-Za-z][:%%-])(?:%b)\Z" % b"|".join(choices))


_ABOVE_ANYTHING = _ending(
    _DRIVE + rb"(?:%b%b(?: %b)?)*%b" % (_EITHER, _FOLDER, _NAME, _EITHER),
    _START + rb"(?:%b%b)*%b" % (_SLASH, _FOLDER, _SLASH),
    # Agent CLIs name a project's folder by its path, with a dash for every other character.
    rb"(?:(?<=[/\\])[A-Z]-)?-[A-Za-z0-9-]*",
)
# That of the runs published with nurb.
_PUBLISHED_PREFIX = b"nurb-eval-trial-"
_WORKSPACE = re.compile(
    b"(?:%b|%b)" % (PREFIX.encode(), _PUBLISHED_PREFIX)
    + rb"(?:[0-9a-f]{8}-)?[a-z0-9_-]{8}(?:(?:%b|-)(project|home)(?![A-Za-z0-9_]))?" % _EITHER
)
_MOUNTS = rb"(?:%b(?:var|usr|export|private|mnt%b[a-z]|cygdrive%b[a-z]|[a-z]))?" % ((_SLASH,) * 3)
_ABOVE_HOMES = _ending(_START + _MOUNTS + _SLASH, _DRIVE + _EITHER)
_DASHED = _ending(rb"(?<=[/\\])(?:[A-Z]-)?-")
_HOMES = [
    (re.compile(rb"home%b%b" % (_SLASH, _NAME)), _ABOVE_HOMES),
    (
        # A Windows name may have spaces, which only the next separator can vouch for.
        re.compile(rb"Users(%b)%b(?:(?: %b){1,2}(?=\1))?" % (_EITHER, _NAME, _NAME)),
        _ABOVE_HOMES,
    ),
    (re.compile(rb"users\\{1,8}%b" % _NAME), _ending(_DRIVE + _EITHER)),
    (re.compile(rb"root(?![\w-]|\.\w)"), _ending(_START + _SLASH)),
    (re.compile(rb"home-[A-Za-z0-9]+"), _DASHED),
    (re.compile(rb"Users-[A-Za-z0-9]+"), _DASHED),
]
_OUR_CACHE = re.compile(rb"/\.cache/pytest-nurb/")
_BEGINNING = re.compile(_START)


def find_paths(data: bytes, known: Mapping[str, bytes]) -> Iterator[Leak]:
    """`known` gives folders that no pattern would find, and what stands for each."""
    for found in _WORKSPACE.finditer(data):
        above = _before(_ABOVE_ANYTHING, data, found.start())
        name = {b"project": WORKSPACE, b"home": HOME}.get(found[1], WORKSPACE + b"/..")
        yield Leak((above or found).start(), found.end(), "workspace path", name)
    for pattern, beginning in _HOMES:
        for found in pattern.finditer(data):
            if above := _before(beginning, data, found.start(), _BEHIND_HOME):
                yield Leak(above.start(), found.end(), "home path", HOME)
    for folder, name in known.items():
        for spelling in filter(data.__contains__, _spellings(folder)):
            more = rb"[A-Za-z0-9_]" if spelling.startswith(b"-") else rb"[\w-]|\.\w"
            for found in re.finditer(rb"%b(?!%b)" % (re.escape(spelling), more), data):
                if _BEGINNING.match(data, found.start()) or _before(
                    _DASHED, data, found.start() + 1
                ):
                    yield Leak(*found.span(), "private path", name)


def homes_shown(data: bytes) -> set[str]:
    """Another machine's home may be anywhere, but nurb's tracebacks show our cache inside it."""
    ends = (found.start() + 1 for found in _OUR_CACHE.finditer(data))
    above = {found[0] for end in ends if (found := _before(_ABOVE_ANYTHING, data, end))}
    return {os.fsdecode(path[:-1]) for path in above if PREFIX.encode() not in path}


def _before(
    ending: re.Pattern[bytes], data: bytes, end: int, most: int = _BEHIND
) -> re.Match[bytes] | None:
    start = max(0, end - most)
    return ending.search(data, max(start, data.rfind(b'"', start, end)), end)


@cache
def _spellings(folder: str) -> set[bytes]:
    escaped = json.dumps(folder)[1:-1]
    slashes = [escaped.replace("/", each) for each in ("\\/", "\\\\/", "\\\\\\/", "%2F")]
    dashed = re.sub(r"[^A-Za-z0-9]", "-", folder)
    return set(map(os.fsencode, [folder, escaped, json.dumps(escaped)[1:-1], *slashes, dashed]))
