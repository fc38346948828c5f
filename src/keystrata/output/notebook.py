"""Results that show well in a notebook."""

from collections.abc import Iterable

from keystrata.output.marks import marked_spans
from keystrata.output.page import marked_html, phrase_table
from keystrata.types import Document, Keyphrase, as_document

_NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or Jupyter sets text between dollar signs as TeX


class Keyphrases(list[Keyphrase]):
    """A plain list, which a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return f'<div class="{_NO_MATHS}">{phrase_table(self)}</div>'


class _Html(str):
    def _repr_html_(self) -> str:
        return str(self)


def highlight(
    text: str | Document, keyphrases: Iterable[Keyphrase], title: str | None = None
) -> str:
    """The text as HTML with its keyphrases marked, which a notebook shows as it is."""
    document, phrases = as_document(text, title), list(keyphrases)
    body = marked_html(document.text, marked_spans(phrases, in_title=False))
    if document.title:
        heading = marked_html(document.title, marked_spans(phrases, in_title=True))
        body = f"<strong>{heading}</strong>\n\n{body}"
    return _Html(f'<div class="{_NO_MATHS}" style="white-space: pre-wrap">{body}</div>')
