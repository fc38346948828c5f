"""Listing a defined acronym under its long form."""

from dataclasses import replace

import numpy as np

from keystrata.arrays import ranges
from keystrata.rankers.base import Ranking
from keystrata.selection.entries import Entries
from keystrata.text.acronyms import Definitions, find_definitions
from keystrata.text.candidates import Spans


def with_long_forms(ranking: Ranking) -> tuple[Ranking, Definitions]:
    """Each long form replaces its parts, and takes the best score of them and its acronym."""
    acronyms, long_forms = find_definitions(ranking.words)
    entries = Entries(ranking)
    short = entries.at(Spans(acronyms, acronyms + 1))
    acronyms, long_forms = acronyms[short >= 0], long_forms.where(short >= 0)
    scores = entries.scores[short[short >= 0]]

    starts, stops = ranking.spans
    parts, owners = ranges(*map(starts.searchsorted, long_forms))
    inside = stops[parts] <= long_forms.stops[owners]
    np.maximum.at(scores, owners[inside], ranking.scores[parts[inside]])
    others = np.ones(len(starts), bool)
    others[parts[inside]] = False

    starts, stops = map(np.concatenate, zip(ranking.spans.where(others), long_forms, strict=True))
    merged = replace(
        ranking, spans=Spans(starts, stops), scores=np.concatenate((ranking.scores[others], scores))
    )
    return merged.where(np.lexsort((stops, starts))), Definitions(acronyms, long_forms)


def aliases(entries: Entries, definitions: Definitions) -> dict[int, list[int]]:
    """The entries of each long form's acronyms, where the other options have left both."""
    acronyms, long_forms = definitions
    found: dict[int, list[int]] = {}
    shorts = entries.at(Spans(acronyms, acronyms + 1)).tolist()
    for short, long in zip(shorts, entries.at(long_forms).tolist(), strict=True):
        if min(short, long) >= 0 and short != long:
            found.setdefault(long, []).append(short)
    return found
