"""Which of an answer's blocks is which file of the project."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import tomlkit

from pytest_nurb.grading.completion.blocks import PART_MARK, Block, bare_part, fenced_blocks
from pytest_nurb.task import Instance
from pytest_nurb.task.definition import PRINTER_FILE
from pytest_nurb.task.measurements import FILENAME

_IMPORT = re.compile(r"^(?:from [\w.]+ )?import ", re.MULTILINE)
_ASSEMBLY = re.compile(r"^@(?:\w+\.)?assembly\b", re.MULTILINE)
_MARKED = re.compile(r"^@(?:\w+\.)?(?:part|assembly)\b.*\ndef (\w+)", re.MULTILINE)
_ENTRY = re.compile(r"^\[[\w\"'-]+\].*\n(?:[^\[\n].*\n|\n){0,20}?value *=", re.MULTILINE)
_PLACEHOLDER = re.compile(
    r"[^\w\n]{0,6}(?:[\w.]+ ){0,4}(?:unchanged|no changes?|not changed|empty)\b[^=\n]{0,80}\n",
    re.IGNORECASE,
)
# No folder has a dot in its name, so no path can lead out or stand in another's way.
_OWN_FILE = re.compile(r"(?:[\w-]{1,60}/){0,4}[\w-]{1,60}\.\w+", re.ASCII)


def files_in(answer: str, instance: Instance, start: Mapping[str, str]) -> dict[str, str]:
    """The files that the answer writes over those at the `start`."""
    blocks = [each for each in _unwrapped(answer) if not _PLACEHOLDER.fullmatch(each.text)]
    assembly = _assembly(blocks, instance) if instance.task.several else None
    part = assembly or _part(answer, blocks, instance, instance.part_path in start)
    files = {instance.part_path: part.text} if part else {}
    # A reply may quote the task's own files, but they are what it is judged on.
    kept = {instance.part_path, PRINTER_FILE, *instance.given} - {*instance.task.graded_files}
    recorded, labelled = [], set()
    for block in blocks:
        used = assembly and _used_part(block)
        name = None if block is part else used or _name(block, instance)
        if name == FILENAME:
            # With no label, what is not TOML is more likely an excerpt than the file.
            recorded += [block.text] if block.label or _entries(block.text) else []
        elif name and name not in kept and (block.label or name not in labelled):
            files[name] = block.text
            labelled |= {name} if block.label else set()
    if recorded:
        files[FILENAME] = _merged(start.get(FILENAME, ""), recorded)
    return files


def _unwrapped(answer: str) -> Iterator[Block]:
    """Some models put their whole reply in a Markdown fence."""
    for block in fenced_blocks(answer):
        if block.language == "md" and not block.label and PART_MARK.search(block.text):
            yield from fenced_blocks(block.text)
        else:
            yield block


def _assembly(blocks: Sequence[Block], instance: Instance) -> Block | None:
    """The last whole one that is the task's own, since it may use others."""
    marked = [e for e in blocks if e.language in ("py", "") and _ASSEMBLY.search(e.text)]
    whole = [each for each in marked if _IMPORT.search(each.text)] or marked
    own = [each for each in whole if (_used_part(each) or instance.part_path) == instance.part_path]
    return next(reversed(own or whole), None)


def _used_part(block: Block) -> str | None:
    """`use` looks only in parts/. With no label, a file is named after its function."""
    found = _MARKED.search(block.text) if block.language in ("py", "") else None
    if not (found and _IMPORT.search(block.text)):
        return None
    name = block.label.rpartition("/")[2] if block.label else f"{found[1]}.py"
    return f"parts/{name}" if _OWN_FILE.fullmatch(name) and name.endswith(".py") else None


def _part(answer: str, blocks: Sequence[Block], instance: Instance, has_one: bool) -> Block | None:
    """The last whole part, rather than an excerpt, a usage example or a part for something else."""
    code = [each for each in blocks if each.language in ("py", "")]
    named = [e for e in code if e.label and _in_project(e.label, instance) == instance.part_path]
    marked = [each for each in code if PART_MARK.search(each.text)]
    definition = f"def {instance.part_path.removeprefix('parts/').removesuffix('.py')}("
    if whole := [each for each in marked if _IMPORT.search(each.text)]:
        meant = [each for each in whole if each.label and each in named[-1:]]
        about = [each for each in whole if definition in each.text or each in meant]
        return (about or whole)[-1]
    if marked:
        # One file, told in several pieces.
        earlier = code[: code.index(marked[-1]) + 1]
        pieces = [each.text for each in earlier if each.language or each is earlier[-1]]
        joined = Block("\n\n".join(pieces))
        if _IMPORT.search(joined.text) or not has_one:
            return joined
    elif (bare := bare_part(answer)) and (_IMPORT.search(bare.text) or not has_one):
        return bare
    if named or has_one:
        return named[-1] if named else None
    # This cannot pass the gate, but its error says more than that there is no part.
    return next((each for each in reversed(code) if each.language), None)


def _name(block: Block, instance: Instance) -> str | None:
    if block.label and _fits(block.label, block):
        return _in_project(block.label, instance)
    if block.language in ("toml", "") and _ENTRY.search(block.text):
        return FILENAME
    if block.language in ("md", "") and block.text.startswith("# "):
        cards = [name for name in instance.task.graded_files if name.endswith(".md")]
        if len(cards) == 1 and (block.language or "\n## " in block.text):
            return cards[0]
    # A sentence may only be speaking of a file, so it names none that the project knows.
    paths = (_in_project(path, instance) for path in block.mentions if _fits(path, block))
    known = {instance.part_path, FILENAME, *instance.task.graded_files}
    return next((path for path in paths if path and path not in known), None)


def _fits(path: str, block: Block) -> bool:
    return block.language in ("", path.rpartition(".")[2])


def _in_project(path: str, instance: Instance) -> str | None:
    """A file that the task knows may be called by its last name, or by a longer path."""
    for known in (instance.part_path, FILENAME, *instance.task.graded_files):
        if path.rpartition("/")[2] == known.rpartition("/")[2]:
            return known
    path = path.removeprefix("./")
    return path if _OWN_FILE.fullmatch(path) else None


def _merged(on_file: str, recorded: Sequence[str]) -> str:
    """Entries are added to those on file. If the last text is not TOML, the part meets that."""
    entries = _entries(on_file) or {}
    if (last := _entries(recorded[-1])) is None:
        return recorded[-1]
    for text in recorded:
        for name, entry in (_entries(text) or {}).items():
            old = entries.get(name)
            excerpt = isinstance(entry, dict) and not entry.keys() >= {"value", "how"}
            entries[name] = old | entry if excerpt and isinstance(old, dict) else entry
    try:
        return recorded[-1] if entries == last else tomlkit.dumps(entries)
    except (ValueError, RecursionError):
        return recorded[-1]


def _entries(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None
