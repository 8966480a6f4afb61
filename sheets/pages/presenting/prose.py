"""Markdown: people's notes, and the rules page."""

from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from django.utils.text import slugify
from markdown_it import MarkdownIt
from markupsafe import Markup

# No HTML, and no pictures, which would be loaded from elsewhere. It refuses scripts in links.
_NOTES = MarkdownIt("js-default", {"breaks": True}).disable(["image", "table"])


@lru_cache(maxsize=256)
def note_html(text: str) -> Markup:
    tokens = _NOTES.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"  # under the heading of its panel
        for link in (child for child in token.children or () if child.type == "link_open"):
            link.attrSet("rel", "nofollow noreferrer")
    return Markup(_NOTES.renderer.render(tokens, _NOTES.options, {}))


def manual_html(page: Path) -> str:
    """One of our own, with an id on each heading."""
    reader = MarkdownIt("js-default")
    tokens = reader.parse(page.read_text("utf-8"))
    for token, words in pairwise(tokens):
        token.attrs.pop("style", None)  # a column's alignment, which the page's policy forbids
        if token.type == "heading_open":
            token.attrSet("id", slugify(words.content))
    return str(reader.renderer.render(tokens, reader.options, {}))
