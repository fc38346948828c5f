"""The report: one self-contained web page, which the scripts in assets/ draw from its data.

The data is a JSON object. Phrases, groups and periods are named by their places in these lists:

documents  id, title, text, marks ([phrase, spans, title spans, score]), and where they apply:
           sentences ([start, end, salience]), group, period, date, copies, language, method,
           warnings, error
phrases    text, documents, and in a summary: variants, direction, and the count of documents
           by group and by period
leading    the phrases to list, best first; `rising` likewise
groups     name, documents, and the phrases that set it apart
periods    name, documents
facts      what the header says; `explanation` and `relation` word what is counted, of `total`
"""

import base64
import hashlib
import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any, TextIO

from keystrata.output.collection import Tally
from keystrata.output.result import Result
from keystrata.types import Document, Span, key_and_name

_ASSETS = Path(__file__).with_name("assets")
STYLE_FILE = _ASSETS / "base.css"
_SCRIPTS = ("parts", "exports", "collection", "charts", "documents", "views", "navigation")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")

Section = dict[str, Any]  # one of the page's documents
Mark = tuple[Any, Iterable[Span], Iterable[Span], float | None]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _in_utf16(text: str | None) -> Callable[[Iterable[Span]], list[Span]]:
    """JavaScript counts an emoji as two characters, where Python counts one."""
    wide = [match.start() for match in _TWO_UNITS.finditer(text or "")]
    if not wide:
        return list
    return lambda spans: [(a + bisect_left(wide, a), b + bisect_left(wide, b)) for a, b in spans]


def section_of(document: Document, marks: Iterable[Mark], **facts: Any) -> Section:
    in_text, in_title = _in_utf16(document.text), _in_utf16(document.title)
    given = {"title": document.title, "text": document.text, **facts}
    return {
        "id": document.id,
        "marks": [[phrase, in_text(a), in_title(b), score] for phrase, a, b, score in marks],
        **{name: value for name, value in given.items() if value or value == 0},
    }


def as_section(result: Result) -> Section:
    """Its marks name their phrases by key and text, until the page gives them numbers."""
    marks = [
        (key_and_name(phrase), phrase.spans, phrase.title_spans, float(f"{phrase.score:.4g}"))
        for phrase in result.keyphrases
    ]
    sentences = [sentence for sentence in result.sentences if not sentence.in_title]
    spans = _in_utf16(result.document.text)(sentence.span for sentence in sentences)
    shades = [[*span, round(s.score, 2)] for span, s in zip(spans, sentences, strict=True)]
    return section_of(
        result.document,
        marks,
        sentences=shades if len(shades) > 1 else None,
        language=result.language if result.language != "en" else None,
        method=result.method,
        warnings=result.warnings,
        error=result.error,
    )


def write_page(sections: Iterable[Section], output: TextIO, sources: Sequence[str]) -> None:
    """The report of `extract`."""
    tally = Tally()
    numbers: dict[str, int] = {}

    def numbered() -> Iterator[Section]:
        for section in sections:
            tally.add(mark[0] for mark in section["marks"])
            for mark in section["marks"]:
                mark[0] = numbers.setdefault(mark[0][0], len(numbers))
            yield section

    def overview() -> dict[str, Any]:
        leading = tally.leading(None)
        phrases = sorted(leading, key=lambda phrase: numbers[phrase.key])
        return {
            "phrases": [{"text": p.text, "documents": len(set(p.documents))} for p in phrases],
            "leading": [numbers[phrase.key] for phrase in leading],
            "total": tally.count,
            "facts": [counted(tally.count, "document"), counted(len(phrases), "keyphrase")],
            "explanation": "Documents that have each as a keyphrase.",
            "relation": "A keyphrase of",
        }

    write_report(numbered(), overview, output, sources)


def write_report(
    sections: Iterable[Section],
    overview: Callable[[], Mapping[str, Any]],
    output: TextIO,
    sources: Sequence[str],
) -> None:
    """Sections are written as they come; the overview is asked for after the last."""
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    fields = {
        "source": escape(_whole_characters(_source_name(sources))),
        "style": _asset("base.css") + _asset("report.css"),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    before, after = (Template(t).substitute(fields) for t in _asset("report.html").split("$data"))
    output.write(before + '{"documents":[')
    for number, section in enumerate(sections):
        output.write(("," if number else "") + "\n" + _as_json(section))
    output.writelines(["],\n", _as_json(overview()).removeprefix("{"), after])


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _source_name(sources: Sequence[str]) -> str:
    """Without folders, since a report is passed around."""
    names = ["standard input" if s == "-" else Path(s).absolute().name or s for s in sources]
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1:,} more"


def _whole_characters(text: str) -> str:
    return _SURROGATE.sub("\ufffd", text)


def _as_json(value: object) -> str:
    """With no "<", so that no text can end the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _whole_characters(text).replace("<", "\\u003c")
