"""Sentences and their salience."""

import numpy as np

from keystrata.arrays import from_zero_to_one, unit_rows
from keystrata.errors import OptionError, check_count
from keystrata.rankers import as_ranker
from keystrata.rankers.base import Ranker, Ranking
from keystrata.rankers.encoded import EncodedRanker
from keystrata.text.candidates import Spans
from keystrata.text.languages import language_code, load_language
from keystrata.text.word_vectors import span_vectors
from keystrata.text.words import Words, split_words
from keystrata.types import Document, Sentence, as_document


def salient_sentences(
    text: str | Document,
    title: str | None = None,
    top_k: int | None = 3,
    *,
    method: str | Ranker = "joint",
) -> list[Sentence]:
    """The most central sentences, best first, as ``joint`` and ``pipeline`` score them."""
    check_count("top_k", top_k)
    ranker, document = as_ranker(method), as_document(text, title)
    if not isinstance(ranker, EncodedRanker):
        raise OptionError(f"{ranker.name} does not score sentences; use joint or pipeline")
    language = load_language(language_code(document.language or "en"))
    ranker._check_language(language.code)
    words = split_words(document, language)
    scores = ranker._sentence_centrality(ranker._encode(ranker._load_encoder(None), words), words)
    return [_sentence(words, at, scores[at]) for at in (-scores).argsort(kind="stable")[:top_k]]


def shaded_sentences(ranking: Ranking) -> list[Sentence]:
    """Every sentence, scored from 0 to 1.

    Where the method does not score sentences, salience is a sentence's summed similarity to
    all of them, by the shipped word vectors.
    """
    words, scores = ranking.words, np.zeros(len(ranking.words.sentence_bounds) - 1)
    if ranking.sentence_scores is not None:
        scores[: len(ranking.sentence_scores)] = ranking.sentence_scores
    elif len(scores):
        sentences = Spans(words.sentence_bounds[:-1], words.sentence_bounds[1:])
        vectors = unit_rows(span_vectors(words, sentences))
        scores[:] = vectors @ vectors.sum(axis=0)
    shades = from_zero_to_one(scores).tolist() if len(scores) else []
    return [_sentence(words, index, shade) for index, shade in enumerate(shades)]


def _sentence(words: Words, index: int, score: float) -> Sentence:
    start, stop = words.sentence_bounds[index : index + 2].tolist()
    written, span = words.written(start, stop), words.span(start, stop)
    return Sentence(written, float(score), span, bool(words.in_title(start)))
