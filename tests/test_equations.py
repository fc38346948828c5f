"""The papers' equations on cases small enough to work on paper."""

from math import exp, sqrt

import numpy as np
import pytest

import keystrata
from keystrata import Dictionary, Encoding, Extractor, Joint, KeystrataError, Pipeline, UKERank
from keystrata.rankers.maths import centrality

TEXT = "sun wind\n\ntide"
VECTORS = {"sun": (2, 0), "wind": (1, 1), "tide": (0, 2)}
# Dot products:  4 2 0 / 2 2 2 / 0 2 4.  With β = 0.25, θ = 1, and the degrees are 4, 3 and 4.
P3 = np.array([exp(1), exp(1 / 2), exp(1 / 3)]) / (exp(1) + exp(1 / 2) + exp(1 / 3))
P2 = np.array([exp(1), exp(1 / 2)]) / (exp(1) + exp(1 / 2))
# The sentences are (1.5, 0.5) and (0, 2):  2.5 1 / 1 4.  θ = 0.75; the degrees are 2 and 3.5.
SENTENCES = P2 * [2, 3.5]


class PaperEncoder:
    def encode(self, sentences, max_pieces):
        words = [word for sentence in sentences for word in sentence][:max_pieces]
        return Encoding(np.array([VECTORS[word] for word in words], float), np.array([1.0, 0.0]))


def scores(kind, phrases=tuple(VECTORS), **options):
    ranker = kind(encoder=PaperEncoder(), candidates=Dictionary(phrases), beta=0.25, **options)
    return {phrase.text: phrase.score for phrase in Extractor(ranker).extract(TEXT)}


def expect(values, phrases=tuple(VECTORS)):
    return pytest.approx(dict(zip(phrases, values, strict=True)))


def test_joint_adds_the_sentence_to_the_phrase():
    expected = P3 * [4, 3, 4] + 0.5 * SENTENCES[[0, 0, 1]]
    assert scores(Joint, sentence_weight=0.5) == expect(expected)


def test_cosine_similarity():
    edge = 1 / sqrt(2) - 0.25
    expected = P3 * [0.75 + edge, 0.75 + 2 * edge, 0.75 + edge]
    assert scores(Joint, sentence_weight=0, similarity="cosine") == expect(expected)


def test_pooling():
    phrases = ("sun wind", "tide")
    # The maximum is (2, 1):  5 2 / 2 4, and θ = 0.75.
    assert scores(Joint, phrases, sentence_weight=0) == expect(P2 * [5.5, 4.5], phrases)
    assert scores(Joint, phrases, sentence_weight=0, pooling="mean") == expect(SENTENCES, phrases)


def test_a_token_limit_hides_what_follows():
    # 4 2 / 2 2, and θ = 0.5.
    assert scores(Joint, sentence_weight=0, max_tokens=2) == expect(P2 * [5, 3], ("sun", "wind"))


@pytest.mark.parametrize("limit", [{"sentence_count": 1}, {"sentence_share": 0.5}])
def test_pipeline_ranks_within_the_salient_sentences(limit):
    assert scores(Pipeline, **limit) == pytest.approx({"tide": 4})


def test_pipeline_with_every_sentence_is_joint_without_sentences():
    assert scores(Pipeline, sentence_count=9) == expect(P3 * [4, 3, 4])


def test_ukerank():
    # Edges sun-wind and wind-tide weigh 1. Boundary distances are 0, 1 and min(2, α).
    # The L1 distances to the document are 1, 1 and 3.
    assert scores(UKERank) == expect(P3 * [1, 0.9 + 1, 0.9] / [1, 1, 3])
    assert scores(UKERank, alpha=1) == expect(P3 * [1, 0.9 + 0.9, 1] / [1, 1, 3])


def test_salient_sentences_have_scores_and_offsets():
    method = Joint(encoder=PaperEncoder(), beta=0.25)
    first, second = keystrata.salient_sentences(" tide", title="sun  wind", method=method)
    assert (first.text, first.span, first.in_title) == ("tide", (1, 5), False)
    assert (second.text, second.span, second.in_title) == ("sun wind", (0, 9), True)
    assert [second.score, first.score] == pytest.approx(SENTENCES)


def test_blocks_change_nothing(monkeypatch):
    vectors = np.random.default_rng(0).normal(size=(50, 8))
    whole = centrality.centrality(vectors, 0.2), UKERank()._boundary_centrality(vectors)
    monkeypatch.setattr(centrality, "_BLOCK_CELLS", 7 * 50)
    assert centrality.centrality(vectors, 0.2) == pytest.approx(whole[0])
    assert UKERank()._boundary_centrality(vectors) == pytest.approx(whole[1])


def test_defaults_and_presets():
    assert (Joint().sentence_weight, Joint().beta, Joint().max_tokens) == (0.2, 0.2, None)
    assert Joint.preset("semeval2010") == Joint(sentence_weight=1.0, max_tokens=510)
    assert Pipeline.preset("duc2001", beta=0) == Pipeline(sentence_count=33, max_tokens=510, beta=0)
    assert Pipeline.preset("inspec", sentence_share=0.5).sentence_count is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"beta": 2}, "beta must be a number from 0 to 1, not 2"),
        ({"beta": float("nan")}, "beta must be"),
        ({"pooling": "sum"}, "choose from max, mean"),
        ({"max_tokens": 0}, "max_tokens must be"),
        ({"candidates": ["a"]}, "Dictionary"),
        ({"sentence_count": 2, "sentence_share": 0.5}, "not both"),
    ],
)
def test_bad_options_are_explained(options, cause):
    with pytest.raises(KeystrataError, match=cause):
        Pipeline(**options)
