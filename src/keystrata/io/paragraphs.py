"""A title and paragraphs, and the paragraphs of a piece of HTML."""

from collections.abc import Collection, Iterable
from html.parser import HTMLParser

from keystrata.types import Document

INLINE_TAGS = frozenset(
    "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr q s samp small span "
    "strike strong sub sup time tt u var wbr".split()
)
_UNSEEN = ("script", "style", "template", "title", "svg")


def as_prose(title: str | None, paragraphs: Iterable[str]) -> Document:
    """The title is not said again in the text."""
    kept = [paragraph.strip() for paragraph in paragraphs if paragraph.strip()]
    if title in kept:
        kept.remove(title)
    return Document("\n\n".join(kept), title or None)


class _Paragraphs(HTMLParser):
    """Builds no tree, so that no tag needs to be closed."""

    def __init__(self, left_out: Collection[str]) -> None:
        super().__init__()
        self.pieces: list[list[str]] = [[]]
        self._left_out = left_out
        self._inside: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if self._inside is None and tag in self._left_out:
            self._inside = tag
        if tag not in INLINE_TAGS:
            self.pieces.append([])

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = None
        if tag not in INLINE_TAGS:
            self.pieces.append([])

    def handle_data(self, data: str) -> None:
        if self._inside is None:
            self.pieces[-1].append(data)


def html_paragraphs(source: str, left_out: Collection[str] = ()) -> list[str]:
    """All the visible text, but for that in the tags ``left_out``."""
    parser = _Paragraphs({*_UNSEEN, *left_out})
    parser.feed(source)
    parser.close()
    return [text for pieces in parser.pieces if (text := " ".join("".join(pieces).split()))]
