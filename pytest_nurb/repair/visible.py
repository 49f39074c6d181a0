"""What a reader sees of a Markdown file: nothing struck out, hidden, commented out or fenced."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

Table = list[list[str]]

_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^<>]*>|<(/?)([a-z][\w-]*)([^\w<>-][^<>]*)?>", re.I | re.S
)
_HIDING = {"s", "del", "strike", "pre", "script", "style", "template", "noscript", "details"}
_HIDING_ATTRIBUTE = re.compile(
    r"\bhidden\b|display\s*:\s*none|line-through|color\s*[:=]\W*(transparent|white|fff(fff)?)\b"
    r"|(opacity|font-size)\s*:\s*0(?![.\d]*[1-9])",
    re.I,
)
_NEVER_CLOSED = {"br", "hr", "img", "input", "wbr"}
_BLOCK = re.compile(r"p|li|div|h\d|tr|td|th|dt|dd|hr|blockquote|summary")
# GitHub also strikes between single tildes, and a reader takes any pair of doubles that way.
_STRUCK = re.compile(r"~~[^~]*~~|(?<![\w~])~(?![\s\d])[^~\n]*(?<=\S)~(?!\w)")


@dataclass
class Page:
    sections: list[tuple[str, str]] = field(default_factory=list)
    """Each main heading and the text under it, with one line for each block."""
    tables: list[Table] = field(default_factory=list)


def read_page(markdown: str) -> Page:
    headings, bodies = [[""]], [[""]]
    tables: list[list[list[list[str]]]] = []
    cell: list[str] | None = None
    into = bodies[-1]
    for tag, text in _in_view(MarkdownIt().enable(["table", "strikethrough"]).render(markdown)):
        if tag in ("h1", "h2"):
            headings.append(into := [])
            bodies.append([])
        elif tag in ("/h1", "/h2"):
            into = bodies[-1]
        elif tag == "table":
            tables.append([])
        elif tag == "tr" and tables:
            tables[-1].append([])
        elif tag in ("td", "th") and tables and tables[-1]:
            tables[-1][-1].append(cell := [])
        elif tag in ("/td", "/th", "/table"):
            cell = None
        gap = "\n" if _BLOCK.fullmatch(tag.lstrip("/")) else " " if tag == "br" else ""
        for pieces in (into, [] if cell is None else cell):
            pieces.append(gap + text)
    return Page(
        [(_joined(heading), _joined(body)) for heading, body in zip(headings, bodies, strict=True)],
        [[[_joined(each) for each in row] for row in table] for table in tables if table],
    )


def _in_view(source: str) -> Iterator[tuple[str, str]]:
    """Each tag, with a slash if it closes, and the text after it. What is hidden is left out."""
    hider, depth = "", 0
    _, *rest = _MARKUP.split(f"<p>{source}")
    for slash, name, attributes, text in zip(*(rest[n::4] for n in range(4)), strict=True):
        name, attributes = (name or "").lower(), attributes or ""
        if depth:
            depth += (name == hider) * (-1 if slash else 1)
        elif not slash and _hides(name, attributes):
            hider, depth = name, 1
        if not depth:
            yield (slash or "") + name, re.sub(r"\s+", " ", html.unescape(text))


def _hides(name: str, attributes: str) -> bool:
    if name in _NEVER_CLOSED or (name == "details" and "open" in attributes.split()):
        return False
    return name in _HIDING or bool(_HIDING_ATTRIBUTE.search(attributes))


def _joined(pieces: list[str]) -> str:
    return _STRUCK.sub(" ", "".join(pieces)).strip()
