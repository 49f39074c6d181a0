"""The code that a page of the docs shows."""

from markdown_it import MarkdownIt

from tests.support import ROOT


def python_blocks(page, heading):
    """Those under one heading, as one program."""
    tokens = MarkdownIt().parse((ROOT / "docs" / page).read_text(encoding="utf-8"))
    blocks, under = [], None
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            under = tokens[number + 1].content
        elif token.type == "fence" and token.info == "python" and under == heading:
            blocks.append(token.content)
    assert blocks, f"{page} has no Python under {heading!r}"
    return "\n".join(blocks)
