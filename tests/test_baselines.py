"""Each baseline on a case small enough to work on paper."""

from math import exp, log, log2, sqrt

import numpy as np
import pytest
from conftest import ARTICLE

import keystrata
from keystrata import (
    Dictionary,
    EmbedRank,
    Encoding,
    Extractor,
    KeyGames,
    KeystrataError,
    MultipartiteRank,
    PositionRank,
    PromptRank,
    SIFRank,
    SIFRankPlus,
    SingleRank,
    TextRank,
    TopicRank,
    Yake,
)
from keystrata.rankers import keygames, sifrank
from keystrata.rankers.maths.counts import Counts
from keystrata.rankers.maths.pagerank import pagerank
from keystrata.text.words import split_words

# On a path of three nodes, x = 0.05 + 0.85 y / 2 at the ends and y = 0.05 + 0.85 * 2 x between.
END, MIDDLE = 19 / 74, 36 / 74
VECTORS = {"sun": (2, 0), "wind": (1, 1), "moon": (0, 2), ",": (9, 9)}


class PaperEncoder:
    def encode(self, sentences, max_pieces):
        vectors = np.array([VECTORS[word] for words in sentences for word in words], np.float32)
        return Encoding(vectors, vectors[0])


def scores(ranker, text, **options):
    found = Extractor(ranker).extract(text, top_k=None, **options)
    return {phrase.text: phrase.score for phrase in found}


def about(values):
    return pytest.approx(values, abs=1e-4)


def solved(edges, teleport):
    """PageRank as a linear system; a row holds the weights of the edges out of one node."""
    moves = np.array(edges) / np.sum(edges, axis=1, keepdims=True)
    return np.linalg.solve(np.eye(len(edges)) - 0.85 * moves.T, 0.15 * np.array(teleport))


def test_pagerank_spreads_the_mass_of_a_node_without_edges():
    # z = (0.15 + 0.85 z) / 3
    edges = np.array([[0.0, 1, 0], [1, 0, 0], [0, 0, 0]])
    assert pagerank(edges) == about([20 / 43, 20 / 43, 3 / 43])


def test_textrank_sums_its_words_and_ignores_repeated_links():
    text = "solar power stations, solar power"
    expected = {"solar power stations": 1, "solar power": END + MIDDLE}
    assert scores(TextRank(), text) == about(expected)


def test_singlerank_counts_links_within_the_window():
    sun, wind, moon = solved([[0, 2, 0], [2, 0, 1], [0, 1, 0]], [1 / 3] * 3)
    expected = {"sun": sun, "wind": wind, "moon": moon}
    assert scores(SingleRank(window=3), "wind, sun, wind, moon") == about(expected)


def test_positionrank_teleports_to_early_words():
    sun, wind, moon = solved([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.array([15, 5, 3]) / 23)
    expected = {"sun": sun, "wind": wind, "moon": moon}
    assert scores(PositionRank(window=3), "sun, wind, moon") == about(expected)


def test_topicrank_ranks_topics_by_their_closeness():
    # The solar topic is 2 and 2 words from wind, and 7 and 2 from moon; those are 5 apart.
    text = "solar power, wind, solar panels, moon"
    solar, wind, moon = solved(
        [[0, 1, 1 / 7 + 1 / 2], [1, 0, 1 / 5], [1 / 7 + 1 / 2, 1 / 5, 0]], [1 / 3] * 3
    )
    assert scores(TopicRank(), text) == about({"solar power": solar, "wind": wind, "moon": moon})


@pytest.mark.parametrize(
    ("representative", "expected"),
    [("first", "solar panels"), ("frequent", "solar farms"), ("centroid", "solar panel farms")],
)
def test_topicrank_representatives(representative, expected):
    text = "solar panels, solar farms, solar farms, solar panel farms"
    phrases = Dictionary(text.split(", "))
    ranker = TopicRank(representative=representative, candidates=phrases)
    assert scores(ranker, text) == about({expected: 1})


def test_multipartiterank_boosts_the_first_of_a_topic():
    boosted = 1 / 2 + 1.1 * exp(1) / 2  # from wind into solar power
    power, wind, panels = solved([[0, 0.5, 0], [boosted, 0, 0.5], [0, 0.5, 0]], [1 / 3] * 3)
    expected = {"solar power": power, "wind": wind, "solar panels": panels}
    assert scores(MultipartiteRank(), "solar power, wind, solar panels") == about(expected)


def test_tfidf_with_counts_of_ones_own(tmp_path):
    corpus = ["Solar power grows.", "We like solar power and wind.", "Solar-power costs fall."]
    keystrata.train(corpus, tmp_path / "counts", method="tfidf")
    found = Extractor(model=tmp_path / "counts").extract("wind, solar power, wind, moon")
    expected = {"wind": 2 * log2(4 / 2), "moon": log2(4 / 1), "solar power": 0}
    assert {phrase.text: phrase.score for phrase in found} == about(expected)


def test_counts_merged_in_parts_equal_those_made_at_once(monkeypatch, tmp_path):
    keystrata.train(ARTICLE.split("."), tmp_path / "once", method="tfidf")
    monkeypatch.setattr("keystrata.rankers.maths.counts._LEAST_MERGE", 5)
    keystrata.train(ARTICLE.split("."), tmp_path / "parts", method="tfidf")
    assert len({(folder / "counts.safetensors").read_bytes() for folder in tmp_path.iterdir()}) == 1


def test_the_shipped_counts_know_a_common_word_from_a_rare_one():
    assert list(scores("tfidf", "time, compressor")) == ["compressor", "time"]


def test_yake():
    # Counts are 1, in one sentence: Frequency = Spread = 1, and Position = ln ln 3.
    def badness(relatedness, case=0):
        return log(log(3)) * relatedness / (case + 2 / relatedness)

    wind, rain = badness(2), badness(2, case=1)
    # "and" binds its neighbours fully, so it multiplies by 1 and takes away 0.
    worse = {"wind": wind / (1 + wind), "Rain": rain / (1 + rain)}
    worse["wind and Rain"] = wind * rain / (1 + wind + rain)
    expected = {phrase: 1 / (1 + value) for phrase, value in worse.items()}
    assert scores(Yake(), "wind and Rain") == pytest.approx(expected)


def test_prominence():
    expected = {"moon": 2 * sqrt(4), "solar power": (1 + 2 / 20) ** -0.5 * sqrt(5) * 1.6}
    assert scores("prominence", "moon, solar power, moon") == about(expected)


def test_embedrank_compares_with_the_nouns_and_adjectives():
    document = np.array([5, 3]) / sqrt(34)  # sun twice, wind and moon; no commas
    expected = {"sun": document[0], "wind": document.sum() / sqrt(2), "moon": document[1]}
    assert scores(EmbedRank(encoder=PaperEncoder()), "sun, wind, moon, sun") == about(expected)


def test_embedrank_with_marginal_relevance(monkeypatch):
    # After wind, sun is the more relevant, and moon the less like what is picked.
    monkeypatch.setitem(VECTORS, "wind", (2, 1))
    text = "sun, wind, moon, sun"
    assert list(scores(EmbedRank(encoder=PaperEncoder()), text)) == ["wind", "sun", "moon"]
    varied = scores(EmbedRank(encoder=PaperEncoder(), beta=0.4), text)
    assert varied == about({"wind": 1, "moon": 1 / 2, "sun": 1 / 3})


def test_sifrank_and_its_position_bonus(monkeypatch):
    words = split_words(keystrata.Document("sun wind moon"))
    hashes = words.stems[:3]
    order = hashes.argsort()
    counts = Counts(100_000, hashes[order], np.array([27, 81, 27])[order])  # weights 1/2, 1/4, 1/2
    monkeypatch.setattr(sifrank.Counts, "read", lambda path: counts)
    # The document is (1, 0) + (1/4, 1/4) + (0, 1), which points the way that wind does.
    plain = np.array([0.5 + 0.5 / sqrt(2), 1, 0.5 + 0.5 / sqrt(2)])
    bonus = np.exp(1 / np.array([4.4, 5.4, 6.4]))
    for kind, values in ((SIFRank, plain), (SIFRankPlus, plain * 3 * bonus / bonus.sum())):
        expected = dict(zip(("sun", "wind", "moon"), values, strict=True))
        assert scores(kind(encoder=PaperEncoder()), "sun, wind, moon") == about(expected)


def test_one_round_of_keygames():
    # s = 0.6 and c = (0.8, 0.5). For the first, A = 0.3 + 0.4 and B = 0.4 + 0.2; for the second,
    # A = 0.48 + 0.1 and B = 0.4 + 0.08. From x = 1/2, one round gives their means.
    played = keygames.play(np.array([[1, 0], [0.6, 0.8]]), np.array([0.8, 0.5]), rounds=1)
    assert played == about([0.65, 0.53])


def test_keygames_draws_confidence_from_the_theme_and_the_position():
    found = Extractor(KeyGames(encoder=PaperEncoder())).extract("wind, moon", title="the sun")
    confidence = (np.array([1, 1 / sqrt(2), 0]) + np.array([1, 1 / 2, 1 / 3])) / 2
    vectors = np.array([[1, 0], [1 / sqrt(2)] * 2, [0, 1]])
    assert [p.score for p in found] == about(keygames.play(vectors, confidence) - 50)


@pytest.mark.heavy
def test_promptrank_equals_a_plain_pass_for_each_candidate():
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    name, text = "google-t5/t5-small", "Heat pumps replace oil boilers and cut electricity bills."
    tokenizer, model = (
        AutoTokenizer.from_pretrained(name),
        AutoModelForSeq2SeqLM.from_pretrained(name),
    )
    prompt = [0, *tokenizer("This book mainly talks about").input_ids[1:-1]]
    found = Extractor(PromptRank(encoder=name)).extract(text)
    assert len(found) == 3
    for phrase in found:
        pieces = tokenizer(phrase.text.lower()).input_ids[:-1]
        with torch.no_grad():
            source = tokenizer(f'Book:"{text}"', return_tensors="pt")
            logits = model(**source, decoder_input_ids=torch.tensor([prompt + pieces])).logits[0]
        total = logits.log_softmax(1)[len(prompt) - 1 : -1][range(len(pieces)), pieces].sum()
        penalty = len(text[: phrase.spans[0][0]].split()) / 9 + 1.2e8 / 9**3
        expected = penalty * float(total) / len(pieces) ** 0.6
        assert phrase.score == pytest.approx(expected, rel=0.05)  # bfloat16


@pytest.mark.heavy
@pytest.mark.parametrize("method", ["embedrank", "sifrank", "sifrank+", "keygames"])
def test_the_downloaded_encoder_finds_the_subject(method):
    found = Extractor(method).extract(ARTICLE, top_k=3)
    assert any("heat pump" in phrase.key for phrase in found)


@pytest.mark.parametrize("method", ["topicrank", "multipartiterank"])
def test_a_quadratic_method_states_its_limit(method):
    text = "Solar power grows. " + " " * 200_000
    with pytest.raises(KeystrataError, match=f"over {method}'s limit of 200,000"):
        Extractor(method).extract(text)
    assert Extractor(method, max_characters=10**6).extract(text)[0].text == "Solar power"


@pytest.mark.heavy
def test_promptrank_with_no_candidate_with_one_and_past_its_window():
    ranker = PromptRank(encoder="google-t5/t5-small")
    assert scores(ranker, "") == scores(ranker, "of the") == {}
    assert list(scores(ranker, "The sun")) == ["sun"]
    long = "The sun is here. " * 150 + "The moon is here."
    assert set(scores(ranker, long)) == {"sun", "moon"}
    assert set(scores(PromptRank(encoder=ranker.encoder, max_tokens=512), long)) == {"sun"}
