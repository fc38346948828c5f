"""Version 1's input for one document: its words' vectors and the wide features."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from keystrata.arrays import Floats, Ints, group
from keystrata.rankers.base import Ranking, Thinning
from keystrata.rankers.strata.inputs import Description, Features, Phrases, in_rows
from keystrata.rankers.strata.tables import MEANING_WIDTH, Tables
from keystrata.text import lexicon
from keystrata.text.candidates import Spans
from keystrata.text.pieces import PIECE_COUNT, PIECES
from keystrata.text.tagger import CONTEXT_WIDTH
from keystrata.text.words import Words
from keystrata.version1.spans import Candidates, find_candidates
from keystrata.version1.tagger import FirstTagger, first_vocabulary

WORD_FEATURES = (
    *("count", "first place", "first in title", "place", "in title", "sentence", "document length"),
    *("pieces", "letters", "capital", "acronym", "compound"),
)
_OF_OCCURRENCE = ("cut left", "cut right", "whole", "in title", "in opening")
_CORPUS_COUNTS = ("labelled documents", "listing documents", "general documents")
SPAN_FEATURES = (
    "extra words",
    *_OF_OCCURRENCE,
    *(f"times {name}" for name in _OF_OCCURRENCE),
    *("count", "first place", "words after last", "document length", "title length"),
    *("first word's count", "last word's count"),
    *_CORPUS_COUNTS,
)
_OPENING_WORDS = 250


@dataclass
class FirstReader:
    tagger: FirstTagger
    tables: Tables

    word_features: tuple[str, ...] = WORD_FEATURES
    span_features: tuple[str, ...] = SPAN_FEATURES
    traits: tuple[str, ...] = ("several_words", "whole")
    context_width: int = CONTEXT_WIDTH
    meaning_width: int = MEANING_WIDTH

    def meanings(self, pieces: Ints) -> Ints:
        return self.tables.meanings(pieces)

    def describe(self, words: Words, given: Spans | None) -> Description | None:
        analysis = self.tagger.analyse(words)
        candidates = find_candidates(analysis, given)
        if not len(candidates.spans.starts):
            return None
        read = candidates.inside.nonzero()[0]  # words that can be in no phrase are left out
        pieces = first_vocabulary().table(words)[words.spelling_of[read]]
        of_words = _word_features(words, read) | {"pieces": pieces[:, PIECE_COUNT]}

        phrase_of, order, bounds = group(words.hashes(*candidates.spans))
        starts, stops = candidates.spans.where(order)
        firsts = read.searchsorted(starts)
        lasts = firsts + (stops - starts - 1)
        of_spans, phrases = self._span_features(words, candidates, order, bounds)
        of_spans["first word's count"] = of_words["count"][firsts]
        of_spans["last word's count"] = of_words["count"][lasts]
        features = Features(
            context=analysis.context[read],
            pieces=pieces[:, PIECES],
            words=in_rows(WORD_FEATURES, of_words, len(read)),
            document_of=np.zeros(len(read), np.int64),
            span_words=np.array([firsts, (firsts + lasts) >> 1, lasts]),
            spans=in_rows(SPAN_FEATURES, of_spans, len(order)),
        )
        return Description(candidates.spans, phrase_of, phrases, features)

    def _span_features(
        self, words: Words, candidates: Candidates, order: Ints, bounds: Ints
    ) -> tuple[dict[str, Any], Phrases]:
        spans, begins, counts = candidates.spans.where(order), bounds[:-1], np.diff(bounds)
        (starts, stops), firsts = spans, spans.where(begins)
        hashes = words.hashes(*firsts)
        own: dict[str, Any] = {
            "extra words": stops - starts - 1,
            "cut left": candidates.cut_left[order],
            "cut right": candidates.cut_right[order],
            "whole": ~(candidates.cut_left | candidates.cut_right)[order],
            "in title": words.in_title(starts),
            "in opening": starts < _OPENING_WORDS,
        }
        shared = {f"times {n}": np.add.reduceat(own[n], begins, dtype=np.int64) for n in own}
        shared |= {
            "count": counts,
            "first place": firsts.starts,
            "words after last": len(words) - starts[bounds[1:] - 1],
            **dict(zip(_CORPUS_COUNTS, self.tables.corpus_counts(hashes), strict=True)),
        }
        traits = np.array([shared["times extra words"] > 0, shared["times whole"] / counts], "f")
        features = own | {name: values.repeat(counts) for name, values in shared.items()}
        features |= {"document length": len(words), "title length": words.body_starts[0]}
        return features, Phrases(begins, firsts, hashes, counts, np.zeros_like(counts), traits)

    def ranking(
        self, words: Words, described: Description, scores: Floats, wholeness: Floats | None
    ) -> Ranking:
        return Ranking(words, described.spans, scores[described.phrase_of], Thinning.FRAGMENTS)


def _word_features(words: Words, read: Ints) -> dict[str, Any]:
    stem_of, order, bounds = group(words.stems[read])
    first_places = read[order[bounds[:-1]]][stem_of]
    return {
        "count": np.diff(bounds)[stem_of],
        "first place": first_places,
        "first in title": words.in_title(first_places),
        "place": read,
        "in title": words.in_title(read),
        "sentence": words.sentence_of[read],
        "document length": len(words),
        "letters": words.column(lexicon.LENGTH)[read],
        "capital": words.has(lexicon.CAPITAL)[read],
        "acronym": words.has(lexicon.ACRONYM)[read],
        "compound": words.has(lexicon.COMPOUND)[read],
    }
