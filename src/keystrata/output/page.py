"""Results as one self-contained web page."""

import shutil
import tempfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import TextIO

from keystrata.output.collection import Tally
from keystrata.output.marks import marked_spans, stretches
from keystrata.output.result import Result
from keystrata.types import Keyphrase, Sentence, Span

STYLE_FILE = Path(__file__).with_name("assets") / "base.css"
_LEADING = 30
_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Keyphrases</title><style>{style}</style></head><body><h1>Keyphrases</h1>
<p class="note">Keyphrases are <mark>marked</mark>. The more salient a sentence,
<span style="--salience:1">the darker its shade</span>.</p>
"""

Section = tuple[str, str]  # a document's name, and its HTML


def marked_html(text: str, spans: Iterable[Span], offset: int = 0) -> str:
    parts = stretches(text, spans, offset)
    return "".join(f"<mark>{escape(p)}</mark>" if marked else escape(p) for p, marked in parts)


def _shaded(text: str, spans: list[Span], sentences: Sequence[Sentence]) -> Iterator[str]:
    done = 0
    for sentence in sentences:
        start, end = sentence.span
        own = spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]
        content = marked_html(text[start:end], own, start)
        yield escape(text[done:start])
        yield f'<span style="--salience:{sentence.score:.2f}">{content}</span>'
        done = end
    yield escape(text[done:])


def phrase_table(phrases: Iterable[Keyphrase]) -> str:
    rows = "".join(
        f"<tr><td>{escape(phrase.text)}</td><td>{phrase.score:.3f}</td>"
        f"<td>{len(phrase.spans) + len(phrase.title_spans)}</td></tr>"
        for phrase in phrases
    )
    return f"<table><tr><th>keyphrase</th><th>score</th><th>count</th></tr>{rows}</table>"


def as_section(result: Result) -> Section:
    document, phrases = result.document, result.keyphrases
    name = str(document.id)
    heading = (
        f"<h2>{escape(name)}{f' <small>{result.method}</small>' if result.method else ''}</h2>"
    )
    if result.error:
        return name, f'{heading}<p class="error">{escape(result.error)}</p>'
    title = marked_html(document.title or "", marked_spans(phrases, in_title=True))
    sentences = [sentence for sentence in result.sentences if not sentence.in_title]
    body = "".join(_shaded(document.text, marked_spans(phrases, in_title=False), sentences))
    return name, (
        f'{heading}<div class="result"><div>{f"<h3>{title}</h3>" if title else ""}'
        f'<p class="text" dir="auto">{body}</p></div>'
        f"{phrase_table(phrases) if phrases else '<p class=note>No keyphrases.</p>'}</div>"
    )


def _overview(tally: Tally, names: list[str]) -> Iterator[str]:
    yield f'<section><h2>Leading phrases in {len(names):,} documents</h2><table class="leading">'
    yield "<tr><th>keyphrase</th><th>documents</th><th>found in</th></tr>"
    leading = tally.leading(_LEADING)
    for phrase in [shared for shared in leading if len(shared.documents) > 1] or leading:
        links = " ".join(f'<a href="#d{at}">{escape(names[at])}</a>' for at in phrase.documents)
        yield f"<tr><td>{escape(phrase.text)}</td><td>{len(phrase.documents)}</td>"
        yield f"<td><div>{links}</div></td></tr>\n"
    yield "</table></section>\n"


def write_page(sections: Iterable[Section], output: TextIO, tally: Tally) -> None:
    """The tally fills as the sections come, so they wait on disk for the overview above them."""
    names: list[str] = []
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace", newline="") as waiting:
        for name, section in sections:
            waiting.write(f'<section id="d{len(names)}">{section}</section>\n')
            names.append(name)
        output.write(_HEAD.format(style=STYLE_FILE.read_text(encoding="utf-8")))
        if len(names) > 1:
            output.writelines(_overview(tally, names))
        waiting.seek(0)
        shutil.copyfileobj(waiting, output)
    output.write("</body></html>\n")
