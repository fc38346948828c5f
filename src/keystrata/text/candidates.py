"""Ways to find the spans of words that might be keyphrases."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import Protocol, runtime_checkable

import numpy as np

from keystrata.errors import OptionError, check_choice
from keystrata.text.languages import Language
from keystrata.text.lexicon import CONTENT
from keystrata.text.normal_form import fold
from keystrata.text.spans import Spans as Spans
from keystrata.text.tagger import NOMINAL, TAGS, VERB_FORMS, Analysis

MAX_MATCH_WORDS = 12
_LONGEST_STRETCH = 500  # a pattern is matched within this many words, which bounds backtracking
_FIRST_LETTER, _BARRIER = ord("a"), ord("_")


@runtime_checkable
class CandidateFinder(Protocol):
    def find(self, analysis: Analysis) -> Spans: ...


@cache
def _compile(pattern: str) -> re.Pattern[bytes]:
    """A pattern over tag names, as a regular expression over one letter for each word."""

    def letters(slot: re.Match[str]) -> str:
        names = slot[1].split("|")
        for name in names:
            check_choice("tag", name, TAGS)
        if "VERB" in names:
            names.extend(VERB_FORMS)
        return "[" + "".join(chr(_FIRST_LETTER + TAGS.index(name)) for name in names) + "]"

    compact = "".join(pattern.split())
    advice = "write tags in angle brackets, as in <ADJ>*<NOUN|PROPN>+"
    if "<" not in compact or not re.fullmatch(r"(<[^<>]*>|[()|*+?{},\d])+", compact):
        raise OptionError(f"cannot read the pattern {pattern!r}; {advice}")
    try:
        return re.compile(re.sub(r"<([^<>]*)>", letters, compact).encode())
    except (re.error, OverflowError) as error:
        raise OptionError(f"cannot read the pattern {pattern!r} ({error}); {advice}") from None


NOUN_PHRASE = "<NOUN|PROPN|ADJ>*<NOUN|PROPN>"


@dataclass(frozen=True)
class NounPhrases:
    """The longest matches of a pattern of tags. A stop word never counts as noun or adjective."""

    pattern: str = NOUN_PHRASE

    def __post_init__(self) -> None:
        _compile(self.pattern)

    def find(self, analysis: Analysis) -> Spans:
        words, tags = analysis.words, analysis.tags
        if not analysis.tagged:
            raise OptionError(
                f"a pattern needs tags, and none are shipped for {words.language.code}; "
                "name a spaCy pipeline with --spacy, or leave out the pattern"
            )
        barred = NOMINAL[tags] & ~words.has(CONTENT)
        letters = np.where(barred, _BARRIER, tags + _FIRST_LETTER).astype(np.uint8).tobytes()
        expression = _compile(self.pattern)
        return Spans.of(
            [
                match.span()
                for first, last in pairwise(words.sentence_bounds.tolist())
                for start in range(first, last, _LONGEST_STRETCH)
                for match in expression.finditer(
                    letters, start, min(last, start + _LONGEST_STRETCH)
                )
                if 0 < len(match[0]) <= MAX_MATCH_WORDS
            ]
        )


@dataclass(frozen=True)
class MaxSpan:
    """Repeated runs of two to five content words that are no part of a longer repeated run."""

    def find(self, analysis: Analysis) -> Spans:
        words = analysis.words
        folded = [fold(form) for form in words.forms]
        content, sentence_of = words.has(CONTENT).tolist(), words.sentence_of.tolist()
        places = defaultdict(list)
        for start in np.flatnonzero(content).tolist():
            for last in range(start + 1, min(start + 5, len(words))):
                if not content[last] or sentence_of[last] != sentence_of[start]:
                    break
                places[" ".join(folded[start : last + 1])].append((start, last + 1))

        kept, spans = "", []
        for phrase in sorted(places, key=len, reverse=True):
            if len(places[phrase]) > 1 and phrase not in kept:
                kept += f"{phrase}\n"
                spans += places[phrase]
        return Spans.of(spans)


@lru_cache(maxsize=8)
def _by_first_word(
    phrases: frozenset[str], language: Language
) -> dict[str, dict[int, set[tuple[str, ...]]]]:
    index: dict[str, dict[int, set[tuple[str, ...]]]] = {}
    for phrase in phrases:
        if entry := tuple(map(fold, language.split(phrase)[0])):
            index.setdefault(entry[0], {}).setdefault(len(entry), set()).add(entry)
    return index


@dataclass(frozen=True)
class Dictionary:
    """The longest matches of the given phrases, from left to right and in any letter case."""

    phrases: Collection[str] = field(repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.phrases, str):
            raise OptionError("a dictionary takes a list of phrases, not one string")
        object.__setattr__(self, "phrases", frozenset(self.phrases))

    def find(self, analysis: Analysis) -> Spans:
        words = analysis.words
        folded = tuple(map(fold, words.forms))
        sentence_ends = words.sentence_bounds[words.sentence_of + 1].tolist()
        index = _by_first_word(frozenset(self.phrases), words.language)
        spans, covered = [], 0
        for start, word in enumerate(folded):
            if start < covered:
                continue
            stops = [
                start + length
                for length, entries in index.get(word, {}).items()
                if start + length <= sentence_ends[start]
                and folded[start : start + length] in entries
            ]
            if stops:
                covered = max(stops)
                spans.append((start, covered))
        return Spans.of(spans)
