"""The blocks of code in an answer, and the file names that it gives them.

Models bend Markdown: they nest fences of one length, open one after a sentence and forget to close
one. A CommonMark parser loses a part to each of those.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

PART_MARK = re.compile(r"^([ \t]*)@(?:\w+\.)?part\b", re.MULTILINE)

_LONGEST_MARKUP = 400
_OPENING = re.compile(r"(?P<lead>[^`~]*(?:`[^`]+`[^`~]*)*?)(?P<fence>`{3,}|~{3,})(?P<info>[^`]*)")
_MARGIN = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?")
_PATH = r"(?<![\w./-])[\w./-]*\w\.(?:py|toml|md|json|txt|csv)(?![\w/-]|\.\w)"
_LABEL = re.compile(
    rf"\W*(?:\d+\W+)?(?:(?:file|filename|path|name|updated|new|final)\W+){{0,3}}({_PATH})"
    r"\W*(?:\(.*\)\W*)?",
    re.IGNORECASE,
)
_PATH_ALONE = re.compile(rf"(?:// *)?(?:file: *)?[`*]*({_PATH})[`*: ]*", re.IGNORECASE)
_SUFFIXES = {"python": "py", "python3": "py", "py3": "py", "markdown": "md"}
_UNSAID = ("", "text", "txt", "plain", "plaintext", "code")
_CODE = re.compile(
    r"(?:from|import|def|class|if|elif|else|for|while|with|try|except|finally|assert|del)\b"
    r"|[\w.]+(?:, ?\w+)*(?:: [\w\[\], .|]+)? *[-+*/&|]?=|[\w.]+[(\[]|[\s#@()\[\]{}'\"]|[rf]['\"]|$"
)


@dataclass(frozen=True)
class Block:
    text: str
    language: str = ""
    """As a file's suffix, such as `py`. It is empty if the answer does not say."""
    label: str | None = None
    """The path that its fence, its first line or the line above gives it, and nothing else."""
    mentions: Sequence[str] = ()
    """The paths in the sentence above it."""


def fenced_blocks(answer: str) -> Iterator[Block]:
    lines, number, above = answer.split("\n"), 0, ""
    while number < len(lines):
        line, number = lines[number], number + 1
        if not (opening := _opening(line)):
            above = line if line.strip() else above
            continue
        if not _MARGIN.fullmatch(opening["lead"]):
            above = opening["lead"]
        info, above = opening["info"].strip(), above[-_LONGEST_MARKUP:]
        nests = _language(info) == "md" or (not _language(info) and ".md" in above)
        body, number = _body(lines, number, opening, nests)
        yield _block(body, info, above)
        above = ""


def bare_part(answer: str) -> Block | None:
    """The last part that stands in no fence, without the prose around it."""
    if not (marks := list(PART_MARK.finditer(answer))):
        return None
    lines, margin = answer.split("\n"), marks[-1][1]
    at = answer.count("\n", 0, marks[-1].start())
    prose, quoted = [-1, len(lines)], False
    for number, line in enumerate(lines):
        inside = line.startswith(margin) or not line.strip()
        if not (quoted or (inside and _CODE.match(line.removeprefix(margin)[:_LONGEST_MARKUP]))):
            prose.append(number)
        elif (line.count('"""') + line.count("'''")) % 2:
            quoted = not quoted
    first, last = max(n for n in prose if n < at), min(n for n in prose if n > at)
    return Block(textwrap.dedent("\n".join(lines[first + 1 : last])).strip("\n") + "\n", "py")


def _opening(line: str) -> re.Match[str] | None:
    if "```" not in line and "~~~" not in line:
        return None
    found = _OPENING.fullmatch(line[-_LONGEST_MARKUP:])
    if found and (_MARGIN.fullmatch(found["lead"]) or found["info"].strip().isalnum()):
        return found
    return None


def _body(
    lines: Sequence[str], start: int, opening: re.Match[str], nests: bool
) -> tuple[list[str], int]:
    """A block's lines, and the number of the next line. One that `nests` may hold other blocks."""
    fence, lead = opening["fence"], opening["lead"]
    margin = lead if _MARGIN.fullmatch(lead) else ""
    body: list[str] = []
    depth = 0
    for number in range(start, len(lines)):
        line = lines[number]
        if ">" in margin:
            line = line.removeprefix(margin if line.startswith(margin) else margin.rstrip())
        bare = line.strip()
        # A fence that is set further in belongs to the code, as in a docstring.
        if bare.startswith(fence) and len(line) - len(line.lstrip()) < len(margin) + 4:
            if not re.fullmatch(r"\w\S*(?: \S+)?", bare.lstrip(fence[0])):
                if not depth:
                    return body, number + 1
                depth -= 1
            elif not nests:
                return body, number
            else:
                depth += 1
        elif not nests and _ends_in(fence, bare):
            return [*body, line.rstrip().removesuffix(fence)], number + 1
        body.append(line)
    return body, len(lines)


def _ends_in(fence: str, line: str) -> bool:
    code = line.removesuffix(fence)
    return fence[0] == "`" and code not in ("", line) and "`" not in code and code[0] != "#"


def _block(body: list[str], info: str, above: str) -> Block:
    text = textwrap.dedent("\n".join(body)).strip("\n") + "\n"
    first, _, rest = text.partition("\n")
    own = None
    if len(first) < _LONGEST_MARKUP and first.startswith(("#", "<!--")):
        own = _LABEL.fullmatch(first)
    if own and own[1].endswith(".md"):
        text = rest.lstrip("\n")
    elif len(first) < _LONGEST_MARKUP and (alone := _PATH_ALONE.fullmatch(first)):
        # A listing of files starts so too.
        is_file = alone[1].endswith(f".{_language(info)}") or PART_MARK.search(rest)
        if is_file and rest.strip():
            own, text = alone, rest.lstrip("\n")
    labelled = own or _LABEL.fullmatch(above)
    label = next(iter(re.findall(_PATH, info)), labelled[1] if labelled else None)
    return Block(text, _language(info), label, re.findall(_PATH, above))


def _language(info: str) -> str:
    word = re.split(r"[\s:,]", info.lower().strip("{}"), maxsplit=1)[0].rpartition(".")[2]
    word = word.strip("\"'")
    return "" if word in _UNSAID else _SUFFIXES.get(word, word)
