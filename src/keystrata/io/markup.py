"""The prose of Markdown, HTML and DOCX files, as a title and paragraphs."""

import re
import warnings
from collections.abc import Iterable

from keystrata.errors import require_extra
from keystrata.io.options import ReadOptions
from keystrata.io.sources import open_text, read_zip
from keystrata.types import Document

_FRONT_MATTER = re.compile(r"\A---\s+\w+:.*?[\r\n](?:---|\.\.\.)[ \t]*[\r\n]", re.DOTALL)
_NOT_CONTENT = (
    "//script | //style | //noscript | //template | //nav | //aside | //footer | //button"
    " | //select | //header[not(ancestor::main or ancestor::article)] | //*[@hidden]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @aria-hidden='true']"
)


def _document(title: str | None, paragraphs: Iterable[str]) -> Document:
    kept = [paragraph.strip() for paragraph in paragraphs if paragraph.strip()]
    return Document("\n\n".join(kept[1:] if kept[:1] == [title] else kept), title or None)


def read_markdown(path: str, options: ReadOptions) -> Document:
    """Code blocks, addresses and front matter are left out. An opening heading is the title."""
    require_extra("formats", "reading Markdown", "markdown_it")
    from markdown_it import MarkdownIt

    with open_text(path, options, whole=True) as file:
        tokens = MarkdownIt("commonmark").enable("table").parse(_FRONT_MATTER.sub("", file.read()))
    breaks = {"softbreak": " ", "hardbreak": "\n"}
    paragraphs = [
        "".join(
            part.content if part.type in ("text", "code_inline") else breaks.get(part.type, "")
            for part in token.children or ()
        )
        for token in tokens
        if token.type == "inline"
    ]
    return _document(
        paragraphs[0].strip() if tokens and tokens[0].tag == "h1" else None, paragraphs
    )


def read_html(path: str, options: ReadOptions) -> Document:
    require_extra("formats", "reading HTML", "trafilatura")
    from lxml import html

    with warnings.catch_warnings(action="ignore"):  # about downloading, which is not used
        import trafilatura

    with open_text(path, options, whole=True) as file:
        source = file.read()
    if not source.strip():
        return Document("")
    page = html.document_fromstring(source.encode(), html.HTMLParser(encoding="utf-8"))
    for element in page.xpath(_NOT_CONTENT):
        element.drop_tree()
    title = " ".join((page.xpath("string(//h1)") or page.xpath("string(//title)")).split())
    text = trafilatura.extract(page, include_comments=False) or ""
    return _document(title, text.splitlines())


def read_docx(path: str, options: ReadOptions) -> Document:
    """The body with its tables and tracked insertions; no headers, footers or deletions."""
    require_extra("formats", "reading DOCX", "docx")
    import docx

    body = docx.Document(read_zip(path, options, "DOCX")).element.body
    paragraphs = body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
    own_runs = ".//w:r[not(ancestor::w:txbxContent or ancestor::w:moveFrom)]"
    texts = ["".join(run.text for run in paragraph.xpath(own_runs)) for paragraph in paragraphs]
    titles = (t for t, p in zip(texts, paragraphs, strict=True) if p.style == "Title")
    return _document(next(titles, "").strip(), texts)
