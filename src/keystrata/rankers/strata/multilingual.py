"""What the multilingual `strata` reads. Every feature means the same in any language, so the one
network carries over to languages in which it has seen no keyphrases.

Stored models were trained on these very values: a change needs a new version of the features.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from keystrata.arrays import Floats, Ints, group, owners_of, span_sums
from keystrata.model_folder import ModelFolder
from keystrata.rankers.base import Ranking, Thinning
from keystrata.rankers.strata import occurrences
from keystrata.rankers.strata.inputs import Description, Features, Phrases
from keystrata.rankers.strata.multilingual_spans import (
    MARK,
    NAME,
    NOMINAL_ROLES,
    NOUN,
    ROLES,
    VERB,
    Candidates,
    find_candidates,
    well_formed,
)
from keystrata.rankers.strata.noun_phrases import whole_phrases_first
from keystrata.rankers.strata.occurrences import Columns, Occurrences, logarithms
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import BASE_FORM, NUMBER, OF
from keystrata.text.multilingual import spelling
from keystrata.text.multilingual.tagging import LanguageTagger
from keystrata.text.multilingual.word_list import WORDS
from keystrata.text.tagger import TAGGER
from keystrata.text.words import Words

TOPICS = "topics.safetensors"
TOPIC_WIDTH = 32
# Each language has a tagger and a vocabulary of these names, in a folder named by its code.
READS = {
    "tagger": TAGGER,
    "vocabulary": WORDS,
    "candidates": "multilingual-1",
    "features": "multilingual-1",
}

WORD_FEATURES = (*occurrences.WORD_FEATURES, "rarity", "unlisted")
_SIDES = ("before", "after")
_OF_NEIGHBOURS = ("variety", "bond", "nominal", "mark")
SPAN_FEATURES = (
    *occurrences.SPAN_FEATURES,
    *(f"{name} {side}" for name in _OF_NEIGHBOURS for side in _SIDES),
    *("opens as noun", "closes as noun", "opens as name", "closes as name", "as verb"),
    *("rarity", "nominal words", "links", "numbered", "unspaced", "quoted", "share of most"),
)

_COMMONEST, _RAREST = 70, 25  # frequencies, beyond which all words are alike
_CONTEXT_SCALE = 8
_SHARE_SCALE = 4  # spreads a share over the range that the logarithm of a count has
_QUOTES = frozenset("\"'«»“”„‘’「」『』《》")


class MultilingualReader:
    word_features: tuple[str, ...] = WORD_FEATURES
    span_features: tuple[str, ...] = SPAN_FEATURES
    traits: tuple[str, ...] = (*occurrences.TRAITS, "well_formed")
    context_width = 3 * len(ROLES)
    meaning_width = TOPIC_WIDTH

    def __init__(self, topics: Ints, open_tagger: Callable[[str], LanguageTagger]) -> None:
        self._topics, self._tagger = topics, open_tagger

    def meanings(self, pieces: Ints) -> Ints:
        return self._topics.take(pieces[:, 0], axis=0)

    def describe(self, words: Words, given: Spans | None) -> Description | None:
        tagger = self._tagger(words.language.code)
        candidates = find_candidates(tagger.analyse(words), given)
        if not len(candidates.spans.starts):
            return None
        starts, stops = candidates.spans
        before, after = _neighbours(words, candidates.roles)
        nominal_before, nominal_after = (
            side[NOMINAL_ROLES].sum(axis=0) for side in (before, after)
        )
        found = Occurrences.of(words, candidates.spans)
        of_words, of_spans, traits = found.features(
            nominal_before[starts] > 0.5, nominal_after[stops - 1] > 0.5
        )

        rows, read = tagger.rows(words), found.read
        frequencies = rows[:, spelling.FREQUENCY].take(words.spelling_of)
        rarity = (_COMMONEST - frequencies.clip(_RAREST, _COMMONEST)) ** 2 // 64
        of_words |= {"rarity": rarity[read], "unlisted": frequencies[read] == 0}
        of_phrases = _neighbour_features(found, (before, after))
        of_phrases |= _own_features(found, candidates, rarity)
        of_spans |= found.for_scored_spans(of_phrases)

        topics = rows[:, spelling.TOPIC] - spelling.FIRST_ROWS[spelling.TOPIC]
        context = np.hstack([side.T[read] for side in (before, candidates.roles, after)])
        features = Features(
            context=context * _CONTEXT_SCALE,
            pieces=topics[words.spelling_of[read], None],
            words=logarithms(WORD_FEATURES, of_words, len(read)),
            document_of=words.document_of[read].astype(np.int64),
            span_words=found.span_words(),
            spans=logarithms(SPAN_FEATURES, of_spans, len(found.scored)),
        )
        sound = _mean_by_phrase(found, well_formed(words, candidates.roles, found.spans))
        traits = np.vstack((traits, np.log(sound / _SHARE_SCALE + 1e-3, dtype=np.float32)))
        firsts, counts = found.firsts, np.diff(found.bounds)
        documents, hashes = words.document_of[firsts.starts], words.entries(*firsts)
        phrases = Phrases(found.scored_bounds[:-1], firsts, hashes, counts, documents, traits)
        return Description(*found.in_text_order(), phrases, features)

    def ranking(
        self, words: Words, described: Description, scores: Floats, wholeness: Floats | None
    ) -> Ranking:
        if wholeness is None:  # the candidates are the user's own
            return Ranking(words, described.spans, scores[described.phrase_of])
        scores, kept = whole_phrases_first(words, described, scores)
        ranking = Ranking(words, described.spans, scores[described.phrase_of], Thinning.FRAGMENTS)
        return ranking.where(kept[described.phrase_of])


def _neighbours(words: Words, roles: Floats) -> tuple[Floats, Floats]:
    """The roles of the word before each, and after it. A sentence's edge counts as a mark."""
    before, after = np.roll(roles, 1, axis=1), np.roll(roles, -1, axis=1)
    edge = np.arange(len(ROLES))[:, None] == MARK
    before[:, words.sentence_bounds[:-1]] = after[:, words.sentence_bounds[1:] - 1] = edge
    return before, after


def _mean_by_phrase(found: Occurrences, values: Floats) -> Floats:
    totals = np.bincount(owners_of(found.bounds), values)
    return _SHARE_SCALE * totals / np.diff(found.bounds)


def _neighbour_features(found: Occurrences, roles: tuple[Floats, Floats]) -> Columns:
    """A whole term stands among many different words; a part of one is bound to the rest."""
    words, (starts, stops) = found.words, found.spans
    phrase_of, counts = owners_of(found.bounds), np.diff(found.bounds)
    base_forms = words.column(BASE_FORM)
    before, after = np.roll(base_forms, 1), np.roll(base_forms, -1)
    before[words.sentence_bounds[:-1]] = after[words.sentence_bounds[1:] - 1] = 0
    features: Columns = {}
    for side, edges, beside, its_roles in zip(
        _SIDES, (starts, stops - 1), (before, after), roles, strict=True
    ):
        pair_of, _, bounds = group(beside[edges] + phrase_of)
        alike = np.diff(bounds)[pair_of]  # the occurrences that have the same neighbour
        nominal = its_roles[NOMINAL_ROLES].sum(axis=0)[edges]
        features |= {
            f"variety {side}": np.bincount(phrase_of, 1 / alike),
            f"bond {side}": _mean_by_phrase(found, (alike - 1) * nominal) / counts,
            f"nominal {side}": _mean_by_phrase(found, nominal),
            f"mark {side}": _mean_by_phrase(found, its_roles[MARK][edges]),
        }
    return features


def _own_features(found: Occurrences, candidates: Candidates, rarity: Ints) -> Columns:
    words, roles, firsts = found.words, candidates.roles, found.firsts
    starts, lasts = found.spans.starts, found.spans.stops - 1
    counts, documents = np.diff(found.bounds), words.document_of[firsts.starts]
    most = np.zeros(words.document_count, np.int64)
    np.maximum.at(most, documents, counts)
    sizes = span_sums(candidates.nominal, *firsts)
    is_quote = np.fromiter(map(_QUOTES.__contains__, words.spellings), bool)[words.spelling_of]
    follows_quote, precedes_quote = np.roll(is_quote, 1), np.roll(is_quote, -1)
    follows_quote[words.sentence_bounds[:-1]] = precedes_quote[words.sentence_bounds[1:] - 1] = 0
    return {
        "opens as noun": _mean_by_phrase(found, roles[NOUN][starts]),
        "closes as noun": _mean_by_phrase(found, roles[NOUN][lasts]),
        "opens as name": _mean_by_phrase(found, roles[NAME][starts]),
        "closes as name": _mean_by_phrase(found, roles[NAME][lasts]),
        "as verb": _mean_by_phrase(found, np.maximum(roles[VERB][starts], roles[VERB][lasts])),
        "rarity": span_sums(rarity * candidates.nominal, *firsts) / np.maximum(sizes, 1),
        "nominal words": sizes,
        "links": span_sums(words.has(OF), *firsts),
        "numbered": words.has(NUMBER)[firsts.stops - 1],
        "unspaced": np.full(len(counts), words.language.code in ("ja", "zh")),
        "quoted": _mean_by_phrase(found, follows_quote[starts] & precedes_quote[lasts]),
        "share of most": _SHARE_SCALE * counts / most[documents],
    }


def open_reader(folder: ModelFolder) -> MultilingualReader:
    reads = folder.settings["reads"]

    @cache
    def open_tagger(code: str) -> LanguageTagger:
        files = (folder.file(f"{code}/{reads[part]}") for part in ("tagger", "vocabulary"))
        return LanguageTagger(code, *files)

    return MultilingualReader(load_file(folder.file(TOPICS))["vectors"], open_tagger)
