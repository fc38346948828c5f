"""Results that show well in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from keystrata.output.marks import marked_spans, stretches
from keystrata.types import Document, Keyphrase, Span, as_document

_NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or Jupyter sets text between dollar signs as TeX


def html_table(header: Sequence[str], rows: Iterable[Sequence[str]], caption: str = "") -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    above = f"<p>{escape(caption)}</p>" if caption else ""
    lines = line("th", header) + "".join(line("td", row) for row in rows)
    return f'<div class="{_NO_MATHS}">{above}<table>{lines}</table></div>'


def _marked_html(text: str, spans: Iterable[Span]) -> str:
    parts = stretches(text, spans)
    return "".join(f"<mark>{escape(p)}</mark>" if marked else escape(p) for p, marked in parts)


class Keyphrases(list[Keyphrase]):
    """A plain list, which a notebook shows as a table."""

    language: str | None = None  # the document's code, named or detected

    def _repr_html_(self) -> str:
        rows = [(p.text, f"{p.score:.3f}", str(len(p.spans) + len(p.title_spans))) for p in self]
        if any(phrase.label for phrase in self):
            terms = [(p.label or "", p.id or "", *row) for p, row in zip(self, rows, strict=True)]
            return html_table(("label", "id", "keyphrase", "score", "count"), terms)
        return html_table(("keyphrase", "score", "count"), rows)


class _Html(str):
    def _repr_html_(self) -> str:
        return str(self)


def highlight(
    text: str | Document, keyphrases: Iterable[Keyphrase], title: str | None = None
) -> str:
    """The text as HTML with its keyphrases marked, which a notebook shows as it is."""
    document, phrases = as_document(text, title), list(keyphrases)
    body = _marked_html(document.text, marked_spans(phrases, in_title=False))
    if document.title:
        heading = _marked_html(document.title, marked_spans(phrases, in_title=True))
        body = f"<strong>{heading}</strong>\n\n{body}"
    return _Html(f'<div class="{_NO_MATHS}" style="white-space: pre-wrap">{body}</div>')
