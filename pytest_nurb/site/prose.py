"""Strangers' Markdown as HTML that can run nothing, load nothing and lead nowhere."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

_CODE_ONLY = MarkdownIt("zero").enable("backticks")
# A page has headings of its own above these.
_HEADINGS = {"h1": "h3", "h2": "h3", "h3": "h4", "h4": "h5", "h5": "h6"}


class _Renderer(RendererHTML):
    """A link or an image is its words, followed by its address as text."""

    def renderToken(self, tokens: Sequence[Token], idx: int, *context: object) -> str:
        token = tokens[idx]
        token.tag = _HEADINGS.get(token.tag, token.tag)
        token.attrs.pop("style", None)  # a table's alignment, which the pages' policy forbids
        return super().renderToken(tokens, idx, *context)  # type: ignore[arg-type]

    def link_open(self, *_: object) -> str:
        return ""

    def link_close(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        opened = next(tokens[at] for at in range(idx, -1, -1) if tokens[at].type == "link_open")
        address = opened.attrs["href"]
        return "" if tokens[idx - 1].content == address else _address(address)

    def image(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        image = tokens[idx]
        return f"[image: {escape(image.content)}]{_address(image.attrs['src'])}"


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any address may stand, since none becomes a link."""
        return True

    def normalizeLink(self, url: str) -> str:
        return url


_MARKDOWN = _Markdown("commonmark", {"html": False}, renderer_cls=_Renderer)
_MARKDOWN.enable(["table", "strikethrough"]).disable("reference")


def paragraphs(text: str) -> Markup:
    # Markdown would take the brackets of a replaced folder for those of a whole address.
    text = text.replace("](<workspace>/", "](").replace("](<home>/", "](~/")
    return Markup(str(_MARKDOWN.render(text)))


def phrase(text: str) -> Markup:
    return Markup(_CODE_ONLY.renderInline(text))


def unmarked(text: str) -> str:
    """The words of its first line."""
    return paragraphs(text.strip().partition("\n")[0]).striptags()


def _address(address: object) -> str:
    return f' <span class="address">({escape(address)})</span>'
