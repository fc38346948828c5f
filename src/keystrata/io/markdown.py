"""The prose of a Markdown file."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from keystrata.errors import require_extra
from keystrata.io.options import ReadOptions
from keystrata.io.paragraphs import INLINE_TAGS, as_prose, html_paragraphs
from keystrata.io.sources import open_text
from keystrata.types import Document

if TYPE_CHECKING:
    from markdown_it.token import Token

# Each line between YAML's rules must be a setting, since a page may also open with a rule.
_FRONT_MATTER = re.compile(
    r"""\s*+(?:
        ---\ *\n (?=(?:\s|\#.*+)*+["']?[\w-]+(?:\ [\w-]+)?["']?\ ?:)
        (?: (?:["']?[\w.-]+(?:\ [\w-]+)?["']?\ ?:.* | [\ \t\#\]}].* | -\ .* | ) \n )*?
        (?:---|\.\.\.)
      | \+\+\+\ *\n (?:.*\n)*? \+\+\+
      | \{\ *\n \s*"[\w-]+"\ ?: (?:.*\n)*? \}
    )[\ \t]*(?:\n|\Z)""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r" ?\b(?:(?:https?|ftp)://|www\.)[^\s<>]*[^\s<>.,;:!?)\]'\"]")
_BREAKS = {"softbreak": " ", "hardbreak": "\n"}


def _inline_text(token: "Token") -> Iterator[str]:
    in_address = False
    for part in token.children or ():
        if part.markup == "autolink":
            in_address = part.type == "link_open"
        elif part.type in ("text", "code_inline"):
            yield "" if in_address else part.content
        elif part.type == "html_inline":
            tag = re.match(r"</?(\w+)", part.content)
            yield "\n" if tag and tag[1].lower() not in INLINE_TAGS else ""
        else:
            yield _BREAKS.get(part.type, "")


def _paragraphs(source: str, with_html: bool = True) -> Iterator[tuple[str, bool]]:
    """Each paragraph, and whether it is a heading of the first level."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": with_html, "maxNesting": 100})
    is_heading = False
    for token in parser.enable(["table", "strikethrough"]).parse(source):
        if token.type == "inline":
            yield "".join(_inline_text(token)), is_heading
        elif token.type == "html_block":
            is_heading = token.content.lstrip().lower().startswith("<h1")
            # People write Markdown inside these blocks too.
            inner = "\n\n".join(html_paragraphs(token.content, left_out=["pre"]))
            yield from ((text, is_heading) for text, _ in _paragraphs(inner, with_html=False))
        is_heading = token.type == "heading_open" and token.tag == "h1"


def read_markdown(path: str, options: ReadOptions) -> Document:
    """Code blocks, addresses and front matter are left out. An opening heading is the title."""
    require_extra("formats", "reading Markdown", "markdown_it")
    with open_text(path, options, whole=True) as file:
        source = re.sub(r"\r\n?", "\n", file.read())
    if front_matter := _FRONT_MATTER.match(source):
        source = source[front_matter.end() :]
    found = [(_ADDRESS.sub("", text).strip(), heading) for text, heading in _paragraphs(source)]
    first, is_heading = next((pair for pair in found if pair[0]), ("", False))
    return as_prose(first if is_heading else None, (text for text, _ in found))
