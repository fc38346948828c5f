"""Acronyms that a text defines, as in "support vector machine (SVM)"."""

import re
from dataclasses import replace

import numpy as np

from keystrata.rankers.base import Ranking
from keystrata.selection.mentions import Mention
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import ACRONYM, CONTENT, HASH, POSSESSIVE, STOP
from keystrata.text.words import Words

_LONGEST = 10


def _spells(letters: str, parts: list[tuple[str, bool]]) -> bool:
    """Whether each part gives its initial, and perhaps more letters; an optional one may not."""
    reached = {0}
    for part, optional in parts:
        following = set(reached) if optional else set()
        for done in reached:
            if letters[done : done + 1] != part[:1]:
                continue
            rest = iter(part[1:])
            following.add(done + 1)
            for count, letter in enumerate(letters[done + 1 :], done + 2):
                if letter not in rest:
                    break
                following.add(count)
        reached = following
    return len(letters) in reached


def _is_long_form(words: Words, acronym: int, start: int, stop: int) -> bool:
    flags = words.flags[start:stop].tolist()
    if not flags[0] & flags[-1] & CONTENT or not all(f & (CONTENT | STOP) for f in flags):
        return False
    parts = [
        (part, bool(flag & STOP) or index > 0)
        for form, flag in zip(words.forms[start:stop], flags, strict=True)
        if not flag & POSSESSIVE
        for index, part in enumerate(re.findall(r"[^\W_]+", form.lower()))
    ]
    letters = "".join(filter(str.isalnum, words.forms[acronym].removesuffix("s"))).lower()
    return len(parts) > 1 and 1 < len(letters) <= _LONGEST and _spells(letters, parts)


def _definitions(words: Words) -> list[tuple[int, Mention]]:
    forms, found = words.forms, []
    for acronym in words.has(ACRONYM).nonzero()[0].tolist():
        options: list[Mention] = []
        sentence = words.sentence_of[acronym]
        first, end = words.sentence_bounds[sentence : sentence + 2].tolist()
        if acronym > first and forms[acronym - 1 : acronym + 2 : 2] == ["(", ")"]:
            stop = acronym - 1
            options = [(a, stop) for a in range(stop - 1, max(first, stop - _LONGEST) - 1, -1)]
        elif forms[acronym + 1 : acronym + 2] == ["("]:
            start = acronym + 2
            stops = range(start + 1, min(end, start + _LONGEST))
            options = [(start, stop) for stop in stops if forms[stop] == ")"]
        found += [(acronym, span) for span in options if _is_long_form(words, acronym, *span)][:1]
    return found


def with_long_forms(ranking: Ranking) -> tuple[Ranking, dict[int, int]]:
    """Make each long form a candidate that scores at least what its acronym and parts do.

    Also returns the long form's hash by the acronym's, whose first definition holds.
    """
    words = ranking.words
    hashes = words.hashes(*ranking.spans)
    scores = ranking.scores.tolist()
    scored: dict[Mention, float] = dict(
        zip(map(tuple, np.transpose(ranking.spans).tolist()), scores, strict=True)
    )
    best: dict[int, float] = {}
    for phrase, score in zip(hashes.tolist(), scores, strict=True):
        best[phrase] = max(score, best.get(phrase, score))

    long_forms: dict[int, int] = {}
    for acronym, (start, stop) in _definitions(words):
        short = int(words.table[acronym, HASH])
        if short in best and short not in long_forms:
            long_forms[short] = words.hash(start, stop)
            parts = [(a, b) for a in range(start, stop) for b in range(a + 1, stop + 1)]
            absorbed = [scored.pop(part) for part in parts if part in scored]
            scored[start, stop] = max([best[short], *absorbed])
    scores = np.array([scored[span] for span in sorted(scored)])
    return replace(ranking, spans=Spans.of(scored), scores=scores), long_forms
