"""Which files of an oversized project its build is given: first those that its source names.

Source is read by its words and not parsed: a part may not parse, or only in nurb's newer Python.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from pytest_nurb.runtime.protocol import MB

_TEXTS = (".py", ".toml", ".json", ".md")
_MOST_TEXT = 16 * MB
_WORD = re.compile(r"\w+")


def fitting(
    entries: Sequence[str], sizes: Mapping[str, int], words: set[str], most: int, room: int
) -> set[str]:
    """At most `most` entries, their folders included, whose sizes add up to at most `room`."""

    def rank(name: str) -> tuple[bool, bool, bool, int, int, str]:
        *folders, last = name.split("/")
        within = all(_is_named(folder, words) for folder in folders)
        named = _is_named(last, words)
        own = folders in ([], ["parts"]) and last.endswith(_TEXTS) and sizes.get(name, 0) <= MB
        return not (within and named), not own, not within, sizes.get(name, 0), len(folders), name

    kept: set[str] = set()
    for name in sorted(entries, key=rank):
        new = {name, *map(str, PurePosixPath(name).parents[:-1])} - kept
        if len(kept) + len(new) <= most and sizes.get(name, 0) <= room:
            kept |= new
            room -= sizes.get(name, 0)
    return kept


def words_of(files: Mapping[str, Path]) -> set[str]:
    """Those of the parts, and of each text that they name in turn."""
    words, room = {"parts", "measurements"}, _MOST_TEXT
    unread = {
        name: path for name, path in files.items() if name.endswith((".py", ".toml", ".json"))
    }
    found = [name for name in unread if re.fullmatch(r"parts/[^/]+\.py", name)]
    words.update(word for name in found for word in _WORD.findall(name[:-3]))
    while found:
        for path in sorted((unread.pop(name) for name in found), key=_size):
            if (room := room - _size(path)) < 0:
                return words
            words.update(_WORD.findall(path.read_text("utf-8", "replace")))
        found = [name for name in unread if all(_is_named(step, words) for step in name.split("/"))]
    return words


def environments_on_the_path(files: Mapping[str, Path], found: Sequence[Path]) -> Iterator[Path]:
    """Those virtual environments that a part reaches into by name, so that `nurb build` works."""
    if found and {"site", "packages", "sys"} <= (words := words_of(files)):
        yield from (each for each in found if _is_named(each.name, words))


def _is_named(step: str, words: set[str]) -> bool:
    stem = step.rpartition(".")[0] or step
    return step == "__init__.py" or words.issuperset(_WORD.findall(stem))


def _size(path: Path) -> int:
    return path.stat().st_size
