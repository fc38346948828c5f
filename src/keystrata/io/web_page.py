"""The main content of an HTML page."""

import re
import warnings
from typing import Any

from keystrata.errors import require_extra
from keystrata.io.decoding import decode
from keystrata.io.options import ReadOptions
from keystrata.io.paragraphs import INLINE_TAGS, as_prose, html_paragraphs
from keystrata.io.sources import read_bytes
from keystrata.types import Document

_NEVER_SEEN = "//script | //style | //template | //select | //svg | //a[. = '¶' or . = '#']"
_FURNITURE = (
    "//noscript | //nav | //aside | //footer | //button | //dialog | //*[@hidden]"
    " | //header[not(ancestor::main or ancestor::article)]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo']"
    " | //*[@role='dialog' or @role='alertdialog' or @aria-modal='true']"
    " | //*[@aria-hidden='true'][not(*)]"  # with children, it may be the page behind a dialog
)
_TITLES = ("//main//h1[not(.//p)]", "//h1[not(.//p)]", "//title")
_HIDING_ATTRIBUTES = ("hidden", "aria-hidden")
_NAME = r"[a-z][a-z\d-]*"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DEEPEST = 100
_NEARLY_ALL = 0.8
_LEAST_FOUND = 0.5


class _ShallowTree:
    """A parser's target. Unclosed tags nest without end, and libxml2's own tree stops at 256."""

    def __init__(self) -> None:
        from lxml import etree, html

        self._builder = etree.TreeBuilder(parser=html.HTMLParser())
        self._open: list[str | None] = []  # None for a tag that was passed over
        self.flattened = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag if re.fullmatch(_NAME, tag) else "span"  # such as Word's <o:p>
        if len(self._open) < _DEEPEST or name in ("script", "style"):
            valid = {k: _printable(v) for k, v in attributes.items() if re.fullmatch(_NAME, k)}
            self._builder.start(name, valid)
            self._open.append(name)
        else:
            self._break_at(name)
            self._open.append(None)
            self.flattened = True

    def end(self, tag: str) -> None:
        if name := self._open.pop():
            self._builder.end(name)
        else:
            self._break_at(tag)

    def _break_at(self, tag: str) -> None:
        if tag not in INLINE_TAGS:
            self._builder.start("br", {})
            self._builder.end("br")

    def data(self, text: str) -> None:
        if self._open:  # trafilatura would take some of the source's line ends for paragraphs
            kept = text if "pre" in self._open[:_DEEPEST] else re.sub(r"[\r\n]+", " ", text)
            self._builder.data(_printable(kept))

    def close(self) -> Any:
        return self._builder.close()


def _printable(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def _prose_length(element: Any) -> int:
    """Characters outside links, of which menus are made."""
    texts = element.xpath(".//text()[not(ancestor::a[@href])]", smart_strings=False)
    return len("".join("".join(texts).split()))


def _drop_furniture(page: Any) -> None:
    """A menu that was never closed holds the article too, so what holds the content stays."""
    for element in page.xpath(_NEVER_SEEN):
        element.drop_tree()
    whole, has_main = _prose_length(page), page.xpath("//main | //article")
    for element in page.xpath(_FURNITURE):
        is_most = _prose_length(element) > _NEARLY_ALL * whole
        holds_main = element.xpath("descendant-or-self::main") or (
            is_most and (not has_main or element.xpath("descendant-or-self::article"))
        )
        if holds_main and element.tag not in ("html", "body", "main"):
            element.tag = "div"
            element.attrib.clear()
        elif not holds_main and element.getparent() is not None:
            element.drop_tree()
    for element in page.xpath("//*[@hidden or @aria-hidden]"):
        for name in _HIDING_ATTRIBUTES:
            element.attrib.pop(name, None)


def _main_content(page: Any, is_well_formed: bool) -> list[str]:
    """trafilatura's choice, unless the tree means little, or that leaves out most of the prose."""
    from lxml import html

    with warnings.catch_warnings(action="ignore"):  # about downloading, which is not used
        import trafilatura

    content = next(iter(page.xpath("//main")), page)
    prose, source = _prose_length(content), html.tostring(content, encoding="unicode")
    found = (is_well_formed and trafilatura.extract(page, include_comments=False)) or ""
    if len("".join(found.split())) > _LEAST_FOUND * prose:
        return found.splitlines()
    return html_paragraphs(source)


def read_html(path: str, options: ReadOptions) -> Document:
    require_extra("formats", "reading HTML", "trafilatura", "w3lib")
    from lxml import etree
    from w3lib.encoding import html_body_declared_encoding

    data = read_bytes(path, options)
    source = decode(data, path, options, html_body_declared_encoding(data))
    # Browsers read on after these, and libxml2 does not.
    source = re.sub(r"(?i)</(?:body|html)\s*>", "", source) + "<p>"
    tree = _ShallowTree()
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=tree)
    page = etree.fromstring(source.encode(), parser)
    _drop_furniture(page)
    for line_break in page.xpath("//h1//br"):
        line_break.tail = f" {line_break.tail or ''}"
    title = next(filter(None, (page.xpath(f"string({at})").strip() for at in _TITLES)), "")
    return as_prose(" ".join(title.split()), _main_content(page, not tree.flattened))
