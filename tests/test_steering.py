"""The selection options, which work alike for every method."""

import json

import pytest
from conftest import ARTICLE, StaticEncoder

import keystrata
from keystrata import EmbedRank, Extractor, Joint, KeystrataError

REPORT = (
    "The Annual Report describes our data lake. The annual report summary lists data, "
    "and the data lake holds sales figures from the annual reports."
)


@pytest.fixture(
    scope="module",
    params=[
        *("strata", "tfidf", "yake", "singlerank", "positionrank", "prominence"),
        pytest.param(Joint(encoder=StaticEncoder()), id="joint"),
        pytest.param(EmbedRank(encoder=StaticEncoder()), id="embedrank"),
    ],
)
def texts(request):
    extractor = Extractor(request.param)

    def extract(text, top_k=None, **options):
        return [phrase.text.lower() for phrase in extractor.extract(text, None, top_k, **options)]

    return extract


def test_a_stop_phrase_is_gone_in_any_case_with_all_that_holds_it(texts):
    found = texts(REPORT, stop_phrases=["ANNUAL report"])
    assert "data lake" in found
    assert not any("annual" in phrase or "report" in phrase for phrase in found)


def test_a_word_banned_alone_stays_in_longer_phrases(texts):
    found = texts(REPORT, stop_alone=["Data"])
    assert "data lake" in found
    assert "data" not in found


def test_own_candidates_match_in_any_case_and_need_not_be_noun_phrases(texts):
    own = ["Gas Boiler", "air source", "keep working", "nuclear fusion", "cost"]
    assert set(texts(ARTICLE, candidates=own)) == {
        "gas boilers",
        "air-source",
        "keep working",
        "cost",
    }
    assert texts(ARTICLE, candidates=[]) == texts(ARTICLE, candidates=["", "!"]) == []


def test_least_and_most_words(texts):
    assert {len(phrase.split()) for phrase in texts(ARTICLE, min_words=2, max_words=2)} == {2}


def test_a_seed_pulls_its_subject_up(texts):
    assert "subsid" in " ".join(texts(ARTICLE, 3, seeds=["government subsidy"]))
    assert "subsid" not in " ".join(texts(ARTICLE, 3, seeds=["electric grid"]))


def test_diversity_spreads_the_list(texts):
    text = (
        "Solar panels, solar cells, solar farms and solar roofs all use solar energy. "
        "Solar panels and solar cells are cheap. We also discuss bird migration and tax law."
    )
    plain, varied = texts(text, 3), texts(text, 3, diversity=0.8)
    assert varied[0] == plain[0]
    assert " ".join(varied).count("solar") < " ".join(plain).count("solar")


def test_a_stop_phrase_spares_a_word_that_only_shares_its_stem():
    found = keystrata.extract("The organization bought an organ.", stop_phrases=["organs"])
    assert [phrase.text for phrase in found] == ["organization"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stop_phrases": "annual report"}, "must be a list of strings"),
        ({"seeds": [1]}, "must be a list of strings"),
        ({"diversity": 2}, "from 0 to 1"),
        ({"min_words": 3, "max_words": 2}, "above max_words"),
    ],
)
def test_wrong_options(options, cause):
    with pytest.raises(KeystrataError, match=cause):
        keystrata.extract(ARTICLE, **options)


def test_the_flags(cli, tmp_path):
    for name, content in (("a.txt", ARTICLE), ("stop.txt", "Gas boiler\r\n\r\n")):
        (tmp_path / name).write_text(content, encoding="utf-8")
    flags = ["--stop-phrases", tmp_path / "stop.txt", "--stop-phrase", "heat pump"]
    flags += ["--seed-term", "money", "--diversity", 0.3, "--max-words", 2, "--format", "jsonl"]
    found = json.loads(cli("extract", tmp_path / "a.txt", *flags)[1])["keyphrases"]
    expected = keystrata.extract(
        ARTICLE,
        stop_phrases=["gas boiler", "heat pump"],
        seeds=["money"],
        diversity=0.3,
        max_words=2,
    )
    assert [phrase["text"] for phrase in found] == [phrase.text for phrase in expected]
