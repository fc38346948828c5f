"""The report of `summarize`."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, TextIO

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.output.page import Section, section_of, write_report
from keystrata.summary.corpus import Corpus
from keystrata.summary.findings import Findings, Listing
from keystrata.summary.study import Study
from keystrata.types import Document

MOST_PHRASES = 10_000  # in a list, unless the user asks for another number
# A larger collection is shown by a sample, which a browser can still open.
MOST_DOCUMENTS, MOST_CHARACTERS = 50_000, 50_000_000


def write_summary_page(
    study: Study,
    top_k: int | None,
    output: TextIO,
    sources: Sequence[str],
    group_column: str | None,
    conditions: Sequence[str],
) -> None:
    findings, corpus = study.findings, study.corpus
    groups = range(len(corpus.group_names) if study.options.grouped else 0)
    rising = findings.rising(None, top_k)
    leading = rising if study.options.rising else findings.leading(top_k)
    apart = [findings.distinctive(group, top_k) for group in groups]
    phrases = np.unique(np.concatenate([each.phrases for each in (leading, rising, *apart)]))
    numbers = {phrase: number for number, phrase in enumerate(phrases.tolist())}
    shown = _shown(study.corpus)
    overview = {
        "phrases": list(_phrases(findings, phrases, bool(groups))),
        "leading": phrases.searchsorted(leading.phrases).tolist(),
        "rising": phrases.searchsorted(rising.phrases).tolist(),
        "groups": [_group(findings, group, apart[group], numbers) for group in groups],
        "periods": [
            {"name": name, "documents": size}
            for name, size in zip(
                corpus.period_names, findings.period_sizes(None).tolist(), strict=True
            )
        ],
        "groupColumn": group_column,
        "period": corpus.period,
        "total": findings.total,
        "sampled": bool((corpus.counted & ~shown).any()),
        "facts": [*(f"where {each}" for each in conditions), *study.census().facts()],
        "explanation": "Best first, with each one's documents.",
        "relation": "In",
    }
    write_report(_sections(study, shown, phrases), lambda: overview, output, sources)


def _shown(corpus: Corpus) -> Bools:
    """All the documents, or else some at even steps."""
    (counted,) = corpus.counted.nonzero()
    most = min(MOST_DOCUMENTS, len(counted) * MOST_CHARACTERS // max(corpus.characters, 1))
    shown = np.zeros(len(corpus.counted), bool)
    shown[counted[np.linspace(0, len(counted) - 1, min(most, len(counted)), dtype=int)]] = True
    shown[list(corpus.errors)[:MOST_DOCUMENTS]] = True
    return shown


def _phrases(findings: Findings, phrases: Ints, grouped: bool) -> Iterator[dict[str, Any]]:
    counts, trends = findings.counts, findings.trends(None)
    by_group, by_period = (counts.by(axis, None, phrases) for axis in ("groups", "periods"))
    for phrase, groups, periods in zip(phrases.tolist(), by_group, by_period, strict=True):
        yield {
            "text": findings.text(phrase),
            "documents": int(counts.documents[phrase]),
            "variants": counts.variants(phrase),
            "groups": groups if grouped else {},
            "periods": periods,
            "direction": trends.direction(phrase),
        }


def _group(
    findings: Findings, group: int, listing: Listing, numbers: dict[int, int]
) -> dict[str, Any]:
    described = zip(listing.phrases.tolist(), findings.described(group, listing), strict=True)
    lines = [
        {
            "phrase": numbers[phrase],
            "documents": line.documents,
            "share": line.share,
            "elsewhere": line.share_elsewhere,
        }
        for phrase, line in described
    ]
    name = str(findings.corpus.group_names[group])
    return {"name": name, "documents": findings.size(group), "phrases": lines}


def _sections(study: Study, shown: Bools, phrases: Ints) -> Iterator[Section]:
    corpus = study.corpus
    marks = study.marks(phrases, shown)
    for chunk in corpus.chunks(shown):
        for at, document in zip(chunk.numbers.tolist(), chunk.documents, strict=True):
            day, copies = int(corpus.days[at]), int(corpus.copies[at])
            yield section_of(
                Document(document.text, document.title, corpus.ids[at]),
                [(phrase, *spans, None) for phrase, spans in marks.pop(at, {}).items()],
                group=int(corpus.group_of[at]) if study.options.grouped else None,
                period=int(corpus.period_of[at]) if day else None,
                date=date.fromordinal(day).isoformat() if day else None,
                copies=copies if copies > 1 else None,
                language=document.language if document.language != "en" else None,
                warnings=corpus.warnings.get(at),
                error=corpus.errors.get(at),
            )
