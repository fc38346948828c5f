"""`keystrata.summarize`. Where the model's taste would matter, the phrases are given to it."""

import pickle
import random

import pytest

import keystrata
from keystrata import Document, KeystrataError, summarize
from keystrata.summary import corpus

THINGS = "battery screen charger cable speaker keyboard camera printer router laptop".split()
FRAMES = ["We bought the {} in week {}.", "The {} arrived on day {}.", "My {} cost {} dollars."]


def ordinary(count, seed=0):
    """Distinct texts, whose phrases are spread by chance."""
    pick = random.Random(seed).choice
    return [pick(FRAMES).format(pick(THINGS), number) for number in range(count)]


def row_of(summary, text):
    (found,) = [row for row in summary if text in row.variants]
    return found


def phrases(summary):
    return [row.phrase for row in summary]


def test_a_count_is_of_the_documents_that_hold_the_phrase_anywhere():
    texts = [
        "Neural networks. We train neural networks, and we prune neural networks.",
        "Some neural-network accelerators are fast.",
        Document("Nothing more.", title="Deep Neural Networks", id="third"),
        "It is neural. Networks are another matter.",
    ]
    row = row_of(summarize(texts, top_k=None), "neural-network")
    assert (row.phrase, row.documents, row.examples) == ("neural networks", 3, [0, 1, "third"])


def test_spellings_and_inflections_are_one_row_under_the_commonest():
    texts = ["The Wi-Fi is slow.", "My wifi is down.", "Our Wi-Fi is fine.", "An animal."]
    summary = summarize([*texts, "Two animals.", "An animation."], top_k=None)
    row = row_of(summary, "wifi")
    assert (row.phrase, row.documents, row.variants) == ("Wi-Fi", 3, ["Wi-Fi", "wifi"])
    assert (row_of(summary, "animal").documents, row_of(summary, "animation").documents) == (2, 1)


def test_an_acronym_is_one_row_with_its_long_form_but_not_with_a_common_word():
    texts = [
        "We use computer aided translation (CAT).",
        "The CAT is slow.",
        "Computer aided translation helps.",
        "The cat is asleep.",
    ]
    summary = summarize(texts, top_k=None)
    assert row_of(summary, "CAT") == row_of(summary, "computer aided translation")
    assert (row_of(summary, "CAT").documents, row_of(summary, "cat").documents) == (3, 1)


def test_an_acronym_with_two_meanings_stays_apart():
    texts = ["The heart rate (HR) rose.", "We asked human resources (HR).", "The HR is high."]
    assert row_of(summarize(texts, top_k=None), "HR").variants == ["HR"]


def test_a_part_that_never_stands_alone_is_not_listed():
    texts = [f"The heat pump failed on day {day}." for day in range(4)]
    assert {"heat", "pump", "heat pump"} & set(phrases(summarize(texts))) == {"heat pump"}


def planted(texts, places, sentence="We replaced the flux capacitor."):
    return [f"{text} {sentence}" if at in places else text for at, text in enumerate(texts)]


def test_a_planted_phrase_sets_its_group_apart_and_nothing_else_does():
    groups = [at % 3 for at in range(1500)]
    summary = summarize(planted(ordinary(1500), range(1, 25, 3)), groups=groups)
    (row,) = summary
    assert (row.group, row.phrase, row.documents) == (1, "flux capacitor", 8)
    assert (row.share, row.share_elsewhere, row.examples) == (8 / 500, 0, [1, 4, 7])
    assert summary.groups == {0: 500, 1: 500, 2: 500}


def test_repeats_count_once_unless_they_are_kept():
    texts = ordinary(200) + ["The flux capacitor is\tgone.", "The flux capacitor is gone. "] * 10
    texts += ["", None, " "]
    groups = ["a", "b"] * 100 + ["a"] * 23
    summary = summarize(texts, groups=groups)
    assert (summary, summary.documents, summary.repeats) == ([], 201, 19)
    kept = summarize(texts, groups=groups, keep_repeats=True)
    assert (kept[0].phrase, kept[0].documents, kept.repeats) == ("flux capacitor", 20, 0)


def test_boilerplate_is_set_aside_unless_it_is_kept():
    texts = [f"{text}\n\nRead our privacy policy." for text in ordinary(30)]
    texts.append("The privacy policy is too long.")
    assert row_of(summarize(texts, top_k=None), "privacy policy").documents == 1
    kept = summarize(texts, top_k=None, keep_boilerplate=True)
    assert row_of(kept, "privacy policy").documents == 31


def test_shares_by_period_and_what_is_rising():
    texts = planted(ordinary(300), [150, *range(280, 300)])
    dates = [f"15-{month}-18" for month in ("May", "Jun", "Jul") for _ in range(100)]
    (row,) = summarize(texts, dates=dates, rising=True)
    assert (row.phrase, row.direction) == ("flux capacitor", "rising")
    assert row.periods == {"2018-05": 0, "2018-06": 0.01, "2018-07": 0.2}
    backwards = row_of(summarize(texts, dates=dates[::-1], period="quarter"), "flux capacitor")
    assert (backwards.direction, backwards.trend < 0) == ("falling", True)
    assert backwards.periods == {"2018-Q2": 0.105, "2018-Q3": 0}


def test_a_repeat_counts_at_its_earliest_date():
    summary = summarize(["Batteries"] * 2, dates=["2024-03-01", "2024-01-01"])
    assert summary[0].periods == {"2024-01": 1}
    assert "2024-03" not in summary._repr_html_()


def test_the_steering_options():
    texts = planted(ordinary(60), range(30))
    assert "flux capacitor" not in phrases(summarize(texts, stop_phrases=["flux"]))
    assert phrases(summarize(texts, min_words=2, top_k=1)) == ["flux capacitor"]
    assert phrases(summarize(texts, seeds=["printers"], top_k=1)) == ["printer"]
    assert summarize(texts, min_score=2) == []
    listed = summarize(texts, candidates=["capacitor", "flux capacitor", "piano"])
    assert {(row.phrase, row.documents) for row in listed} == {
        ("capacitor", 30),
        ("flux capacitor", 30),
    }


def test_diversity_spreads_the_list():
    texts = ["solar panel"] * 5 + ["solar power"] * 4 + ["wedding cake"] * 3
    options = {"candidates": set(texts), "keep_repeats": True, "top_k": 2}
    assert phrases(summarize(texts, **options)) == ["solar panel", "solar power"]
    assert phrases(summarize(texts, diversity=0.9, **options)) == ["solar panel", "wedding cake"]


def test_other_languages_and_methods():
    texts = ["Die Wärmepumpen sind leise.", "Wir haben eine Wärmepumpe.", "Die Wärmepumpe ist neu."]
    row = summarize(texts, language="de")[0]
    assert (row.phrase, row.documents) == ("Wärmepumpe", 3)
    texts = ["The heat pumps are quiet.", "We have a heat pump.", "A heat pump is here."]
    for method in ("yake", "textrank", keystrata.Extractor("tfidf")):
        assert row_of(summarize(texts, method=method, top_k=None), "heat pump").documents == 3


def test_a_name_is_one_row_whatever_the_language():
    texts = [
        Document("Alexa is here.", language="en"),
        Document("Tengo una Alexa.", language="es"),
        Document("Ich mag Alexa.", language="de"),
    ]
    row = row_of(summarize(texts, top_k=None), "Alexa")
    assert (row.documents, row.examples) == (3, [0, 1, 2])


def test_a_vocabulary_gives_its_labels_and_ids():
    terms = [{"label": "Kubernetes", "id": "K1", "aliases": "k8s"}, {"label": "Load balancer"}]
    texts = ["We run k8s.", "Kubernetes and k8s need load balancers.", "Nothing here."]
    assert [
        (p.phrase, p.id, p.documents, p.variants) for p in summarize(texts, vocabulary=terms)
    ] == [
        ("Kubernetes", "K1", 2, ["k8s", "Kubernetes"]),
        ("Load balancer", None, 1, ["load balancers"]),
    ]


def test_a_statement_is_counted_in_any_spelling_and_never_against_its_negation():
    texts = ["It doesn't work.", "This does not work.", "The remote didnt work at night."]
    texts += ["Great product.", "A great product!", "It is not a great product."]
    summary = summarize(texts, style="statements", top_k=None)
    assert row_of(summary, "doesn't work") == row_of(summary, "does not work")
    assert row_of(summary, "doesn't work").documents == 3
    assert row_of(summary, "great product").examples == [3, 4]


def test_a_statement_is_one_row_in_any_tense():
    texts = ["It stopped working.", "It stops working.", "The fan will stop working soon."]
    assert row_of(summarize(texts, style="statements"), "stops working").documents == 3


def test_neither_chunks_nor_workers_change_the_result(monkeypatch):
    texts = planted(ordinary(90), range(0, 30, 2))
    options = {"groups": ["a", "b"] * 45, "dates": [f"2024-0{1 + at // 30}" for at in range(90)]}
    whole = summarize(texts, **options)
    monkeypatch.setattr(corpus, "_CHUNK_DOCUMENTS", 7)
    assert summarize(iter(texts), workers=2, **options) == whole != []


@pytest.mark.parametrize("texts", [[], ["", None], ["and the of", "?!"]], ids=repr)
def test_a_collection_with_nothing_to_say(texts):
    assert summarize(texts, groups=range(len(texts)), dates=["2024-01-01"] * len(texts)) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"groups": [1]}, "equally long"),
        ({"groups": [1, 1.0]}, "nothing to compare"),
        ({"period": "week"}, "needs dates"),
        ({"dates": ["2024", "2025"], "period": "era"}, "unknown period"),
        ({"style": "keywords", "method": "yake"}, "leave out"),
        ({"top_k": 0}, "top_k"),
        ({"method": keystrata.Extractor(max_characters=3)}, "document 1: .* limit of 3"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, message):
    with pytest.raises(KeystrataError, match=message):
        summarize(["Sun", "Wind"], **arguments)


def test_one_text_or_a_mapping_is_refused():
    for documents in ("Solar power", {"a": "Solar power"}):
        with pytest.raises(TypeError, match="takes a list"):
            summarize(documents)


def test_in_a_notebook():
    summary = summarize(["The R&D", "The R&D"])
    assert "1 document; 1 exact repeat left out" in summary._repr_html_()
    assert "<td>R&amp;D</td><td>1</td><td>100%</td>" in summary._repr_html_()
    assert pickle.loads(pickle.dumps(summary)).repeats == 1


@pytest.mark.heavy
def test_from_and_to_pandas():
    import pandas as pd

    table = pd.DataFrame({"text": planted(ordinary(60), range(12))}, index=range(100, 160))
    table["rating"] = [1.0] * 30 + [5.0] * 29 + [None]
    table["date"] = pd.to_datetime(["2024-01-31"] * 6 + ["2024-02-29"] * 53 + [None])
    summary = summarize(table["text"], groups=table["rating"], dates=table["date"])
    assert summary.groups == {1: 30, 5: 29, "(blank)": 1}
    row = summary.to_pandas().iloc[0]
    assert row[["group", "phrase", "2024-01", "2024-02"]].tolist() == [1, "flux capacitor", 1, 0.25]
    assert table.loc[row["examples"], "text"].str.contains("flux").all()
    assert pd.DataFrame(summary)["documents"].tolist() == [12]
