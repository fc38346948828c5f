import json

import numpy as np
import pytest
from conftest import write_jsonl

import keystrata
from keystrata import Dictionary, Document, Encoding, Joint, KeystrataError
from keystrata.evaluation.matching import match_key
from keystrata.evaluation.metrics import document_scores, estimate


class FlatEncoder:
    """Equal vectors leave position alone to decide: phrases come in text order."""

    def encode(self, sentences, max_pieces):
        return Encoding(np.ones((sum(map(len, sentences)), 2)), np.ones(2))


IN_ORDER = Joint(encoder=FlatEncoder(), candidates=Dictionary("ant bee cat dog elk fox".split()))
DATA = [("ant, ant, bee, cat, dog, elk, fox", ["Ants", "fox", "yak"])]


def values(*arguments, **options):
    result = keystrata.evaluate(*arguments, IN_ORDER, **options)
    return {name: score.value / 100 for name, score in result.scores.items()}


def test_strict_scores():
    scores = values(DATA)
    assert [scores[f"{m}@5"] for m in ("P", "R", "F1")] == pytest.approx([1 / 5, 1 / 3, 2 / 8])
    assert [scores[f"{m}@10"] for m in ("P", "R", "F1")] == pytest.approx([2 / 6, 2 / 3, 4 / 9])
    assert scores["F1@M"] == scores["F1@15"] == scores["F1@10"]
    assert scores["candidate recall"] == pytest.approx(2 / 3)


def test_present_gold():
    assert values(DATA, present_only=True)["F1@10"] == pytest.approx(4 / 8)


def test_a_gold_phrase_across_title_and_body_is_not_present():
    data = [(Document("bee", title="ant"), ["ant bee", "bee"])]
    assert values(data, present_only=True)["R@5"] == 1


def test_counting_repeats_is_named_in_the_protocol():
    assert values(DATA, count_repeats=True)["F1@5"] == pytest.approx(4 / 8)
    assert "repeats counted" in keystrata.evaluate(DATA, IN_ORDER, count_repeats=True).protocol
    assert keystrata.evaluate(DATA, IN_ORDER).protocol.startswith("strict")


def test_the_average_is_macro_and_skips_documents_without_gold():
    data = [("ant", ["ant"]), ("", ["ant", "bee", "cat"]), ("bee", [])]
    assert values(data)["F1@5"] == 0.5


def test_stemmed_gold_is_not_stemmed_again():
    assert match_key("Generalised Universes") == "generalis univers"
    assert match_key("generalis univers", stemmed=True) == "generalis univers"


def test_the_interval_is_near_the_normal_one():
    rows = [document_scores(["a"], {"ab"[index % 2]}) for index in range(400)]
    result = estimate(rows)["F1@5"]  # the standard error is 50 / √400
    assert (result.low, result.value, result.high) == pytest.approx((45.1, 50, 54.9), abs=0.6)


def test_no_gold_is_an_error():
    with pytest.raises(KeystrataError, match="no document has keyphrases"):
        values([("ant", [])])


def test_the_command(cli, tmp_path):
    row = {"text": "Solar power is cheap.", "keyphrases": ["solar power"]}
    data = write_jsonl(tmp_path / "gold.jsonl", [row])
    status, output, _ = cli("evaluate", data)
    assert status == 0
    assert "candidate recall: 100.0" in output
    assert "protocol: strict" in output
    record = json.loads(cli("evaluate", data, "--present", "--format", "jsonl")[1])
    assert record["scores"]["R@5"] == {"value": 100, "low": 100, "high": 100}
    assert "present gold" in record["protocol"]


def test_the_command_names_a_bad_line(cli, tmp_path):
    data = write_jsonl(tmp_path / "gold.jsonl", [{"text": "a", "keyphrases": []}, {"text": "b"}])
    status, output, message = cli("evaluate", data)
    assert (status, output) == (1, "")
    assert 'line 2: no "keyphrases" column' in message


@pytest.mark.parametrize(
    ("language", "phrase", "gold"),
    [
        ("ru", "солнечную энергию", "Солнечная энергия"),
        ("de", "Wärmepumpen", "Wärmepumpe"),
        ("ko", "인공 지능", "인공지능"),
        ("zh", "ＧＰＳ定位", "GPS 定位"),
    ],
)
def test_a_match_goes_by_the_language(language, phrase, gold):
    assert match_key(phrase) != match_key(gold)
    assert match_key(phrase, language=language) == match_key(gold, language=language)


def test_each_document_is_stemmed_in_its_language_and_the_protocol_says_so():
    russian = keystrata.Document("Мы ждём солнечную энергию.", language="ru")
    data = [(russian, ["солнечная энергия"]), ("We want solar panels.", ["solar panel"])]
    result = keystrata.evaluate(data, "yake", present_only=True)
    assert (result.documents, result.scores["R@M"].value) == (2, 100)
    assert "; NLTK Snowball stems of ru, NLTK Porter stems; " in result.protocol
