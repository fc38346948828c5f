"""YAKE (Campos et al. 2020)."""

import struct
from dataclasses import dataclass, replace
from functools import cache, partial
from unicodedata import category
from zlib import crc32

import numpy as np

from keystrata.arrays import Bools, Floats, Ints, distinct, group, span_sums
from keystrata.errors import check_whole
from keystrata.rankers.base import Ranker, Ranking, Scorer, by_document
from keystrata.text.analysis import analyse, content_words
from keystrata.text.boundaries import ngrams
from keystrata.text.candidates import MAX_MATCH_WORDS, Spans
from keystrata.text.english import GENERAL_WORDS
from keystrata.text.languages import ENGLISH, TAGGED, Language
from keystrata.text.lexicon import CONTENT, NUMBER, STOP, Records
from keystrata.text.words import Words

_RECORD = struct.Struct("=6q")
_TERM, _SURFACE, _WEAK, _ODD, _ACRONYM, _NAME = range(6)


def _hash(text: str) -> int:
    data = text.encode()
    return crc32(data) << 31 ^ crc32(data[::-1])


def _record(language: Language, word: str) -> bytes:
    lower = language.fold(word)
    term = lower[:-1] if len(lower) > 3 and lower.endswith("s") else lower
    general = language is ENGLISH and (lower in GENERAL_WORDS or term in GENERAL_WORDS)
    # The original stops every short word, and so loses "AI", "5G" and "C#".
    short = len(term) < 3 and word.islower() and word.isalpha()
    symbols = sum(category(letter)[0] not in "LMN" for letter in word)  # M: as Hindi's vowels are
    odd = any(map(str.isdigit, word)) or symbols > 1
    if language is not ENGLISH:
        term = language.base_form(word)
    name = len(word) > 1 and word[0].isupper() and word[1:] == word[1:].lower()
    return _RECORD.pack(_hash(term), _hash(lower), general or short, odd, word.isupper(), name)


@cache
def _records(language: Language) -> Records:
    return Records(partial(_record, language), _RECORD)


def _term_scores(
    words: Words, table: Ints, terms: Ints, real: Bools, stop: Bools, pairs: Ints
) -> Floats:
    """H, the badness of each term. ``pairs`` encodes each two terms that are neighbours."""
    count = terms.max() + 1
    frequency = np.bincount(terms).astype(np.float64)
    plain = table[:, _ODD] == 0
    inner = np.ones(len(words), bool)
    inner[words.sentence_bounds[:-1]] = False
    cased = np.maximum(
        np.bincount(terms, table[:, _ACRONYM] * plain),
        np.bincount(terms, table[:, _NAME] * (plain & inner)),
    )
    case = cased / (1 + np.log(frequency))

    sentence_count = len(words.sentence_bounds) - 1
    owners, sentences = np.divmod(
        distinct(terms * sentence_count + words.sentence_of), sentence_count
    )
    spread = np.bincount(owners)
    begins = spread.cumsum() - spread
    median = (sentences[begins + (spread - 1) // 2] + sentences[begins + spread // 2]) / 2
    position = np.log(np.log(3 + median))

    variety = np.zeros(count)
    for every, once in zip(divmod(pairs, count), divmod(distinct(pairs), count), strict=True):
        totals = np.bincount(every, minlength=count)
        variety += np.bincount(once, minlength=count) / np.maximum(totals, 1)
    relatedness = 1 + variety * frequency / frequency[terms[real]].max()

    kept = frequency[np.bincount(terms, real & ~stop) > 0]
    normal = frequency / (kept.mean() + kept.std()) if len(kept) else frequency
    scores: Floats = (
        position * relatedness / (case + (normal + spread / sentence_count) / relatedness)
    )
    return scores


def _counts(keys: Ints) -> Ints:
    groups, _, bounds = group(keys)
    counts: Ints = (bounds[1:] - bounds[:-1])[groups]
    return counts


@dataclass(frozen=True, kw_only=True)
class Yake(Ranker):
    """Statistics of one document, over phrases of up to ``ngram`` words.

    Outside English, a phrase opens and closes on a noun or an adjective, where there is a tagger.
    YAKE's own S is lower for better phrases; the score here is 1 / (1 + S).
    """

    name = "yake"
    _summary = "casing, position and spread of words (Campos et al. 2020)"

    ngram: int = 3

    def __post_init__(self) -> None:
        check_whole("ngram", self.ngram, 1, MAX_MATCH_WORDS)

    def _scorer(self, threads: int | None) -> Scorer:
        rank_each = by_document(self._rank)

        def score(words: Words, given: Spans | None) -> Ranking:
            if words.language.code in TAGGED:
                words = replace(words, given_tags=analyse(words).tags)
            return rank_each(words, given)

        return score

    def _rank(self, words: Words, given: Spans | None) -> Ranking:
        table = _records(words.language).table(words.forms)
        real = words.has(CONTENT | STOP | NUMBER)
        content = words.has(CONTENT) & (table[:, _WEAK] == 0)
        inside = words.has(CONTENT | STOP)
        if words.language is not ENGLISH:
            in_a_term = content_words(analyse(words))
            content, inside = content & in_a_term, in_a_term | words.has(STOP)
        stop = real & ~content & ~words.has(NUMBER)
        spans = ngrams(words, content, content, inside, self.ngram) if given is None else given
        if not len(spans.starts) or not real.any():
            return Ranking.empty(words)

        terms = group(table[:, _TERM])[0]
        plain = real & (table[:, _ODD] == 0)
        linked = plain[:-1] & plain[1:] & (words.sentence_of[:-1] == words.sentence_of[1:])
        pairs = (terms[:-1] * (terms.max() + 1) + terms[1:])[linked]
        badness = _term_scores(words, table, terms, real, stop, pairs)[terms]

        # A stop word inside a phrase counts by how tightly it binds its neighbours.
        together, frequency = np.zeros(len(words) + 1), np.bincount(terms)[terms]
        together[1:-1][linked] = _counts(pairs)
        binding = together[:-1] * together[1:] / (np.roll(frequency, 1) * np.roll(frequency, -1))
        product = np.exp(span_sums(np.log(np.where(stop, 2 - binding, badness)), *spans))
        total = 1 + span_sums(np.where(stop, binding - 1, badness), *spans)

        lengths = spans.stops - spans.starts
        offsets = np.arange(lengths.max())
        surfaces = table[:, _SURFACE].take(spans.starts[:, None] + offsets, mode="clip")
        counts = _counts((surfaces * (offsets < lengths[:, None])) @ (2 * offsets**3 + 1))
        scores = 1 / (1 + product / (counts * np.maximum(total, 1e-9)))
        return Ranking(words, spans, scores.round(12))
