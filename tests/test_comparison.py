import pytest
from conftest import ARTICLE, json_rows, write_jsonl

import keystrata
from keystrata.evaluation.comparison import Contender, differences, signed


def contender(scores):
    return Contender("a", None, {place: {"F1": score} for place, score in scores.items()})


def test_a_steady_gain_shows_though_the_documents_differ_far_more():
    baseline = {place: place / 100 for place in range(80)}
    better = {place: score + 0.01 for place, score in baseline.items() if place != 7} | {99: 0.0}
    assert (
        signed(differences(contender(better), contender(baseline))["F1"]) == "+1.0 (+1.0 to +1.0)"
    )


def test_gains_and_losses_leave_zero_in_the_interval():
    swinging = {place: place % 2 for place in range(100)}
    found = differences(contender(swinging), contender(dict.fromkeys(swinging, 0.5)))["F1"]
    # The standard error is 50 / sqrt(100) points.
    assert (found.value, found.low, found.high) == pytest.approx((0, -9.8, 9.8), abs=1.5)


@pytest.fixture
def labelled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, texts in (("old", ["heat pump"] * 9), ("new", ["gas boiler"] * 9)):
        keystrata.train(texts, folder, method="tfidf")
    rows = [{"text": text, "keyphrases": ["heat pump"]} for text in (ARTICLE, "A heat pump hums.")]
    return write_jsonl(tmp_path / "gold.jsonl", rows)


def test_methods_and_folders_in_one_table(cli, labelled):
    call = ["evaluate", labelled, "--method", "tfidf", "old", "yake", "--model", "new"]
    status, table, _ = cli(*call[:-2], "new")
    assert (status, table.count("F1 against tfidf"), table.count("protocol")) == (0, 1, 1)
    assert [line.split()[0] for line in table.splitlines()[3:6]] == ["old", "yake", "new"]

    _, lines, message = cli(*call, "--format", "jsonl")
    first, second, third = json_rows(lines)
    assert "new stands in for tfidf" in message
    assert [(r["name"], r["method"]) for r in (first, second)] == [
        ("new", "tfidf"),
        ("old", "tfidf"),
    ]
    alone = keystrata.evaluate(labelled, "yake").scores["F1@5"].value
    gain = third["differences"]["F1@5"]["value"]
    assert (third["baseline"], gain) == (
        "new",
        pytest.approx(alone - first["scores"]["F1@5"]["value"]),
    )


def test_an_option_goes_to_whichever_contender_has_it(cli, labelled):
    call = ["evaluate", labelled, "--model", "old", "--model", "strata-1", "--format", "jsonl"]
    assert [row["name"] for row in json_rows(cli(*call, "--style", "phrases")[1])] == [
        "old",
        "strata-1",
    ]
    assert "--ngram is no option of tfidf or strata" in cli(*call, "--ngram", 2)[2]
