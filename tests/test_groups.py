"""Documents run in groups, and each gets what it would get alone."""

import numpy as np
import pytest
from conftest import ARTICLE
from hypothesis import given, settings
from hypothesis import strategies as st

from keystrata import Document, Extractor, Strata
from keystrata.arrays import group, ranges
from keystrata.extractor import engine_of
from keystrata.selection import Selection, steering
from keystrata.text import phrase_list

PARTS = [
    *ARTICLE.replace("\n", " ").split(". "),
    *(
        "SOLAR POWER FOR ALL",
        "Wi-Fi",
        "wifi router",
        "tide tide tide",
        "of the",
        "(",
        "",
        "\n",
        "\n\n",
    ),
    *(
        "a ground source pump (GSP)",
        "GSP",
        "Bank of the West",
        "plan A",
        "<b>grid</b>",
        "Ann: Hi.\n",
        "\n\n## Model\n\nSize: 3\n\nBrand: none\n\n",
        "#",
    ),
]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=8).map(" ".join)
DOCUMENTS = st.builds(Document, TEXTS | st.just(ARTICLE * 3), st.none() | st.sampled_from(PARTS))
OPTIONS = [
    {},
    {"top_k": None, "merge_acronyms": True},
    {"top_k": 3, "seeds": ["money", "winter"], "diversity": 0.5},
    {"stop_phrases": ["gas boiler"], "stop_alone": ["grid"], "max_words": 2},
    {"candidates": ["heat pump", "wi fi", "Bank of the West"]},
]


@pytest.mark.parametrize("method", [Strata(), Strata(model="strata-1"), "textrank"], ids=str)
@settings(max_examples=40)
@given(st.lists(DOCUMENTS, min_size=2, max_size=6), st.sampled_from(OPTIONS))
def test_a_result_is_the_same_to_the_bit_whatever_its_neighbours(method, documents, options):
    extractor = Extractor(method, language="en")
    together = list(extractor.extract_many(documents, **options))
    assert together == [extractor.extract(document, **options) for document in documents]


def test_a_document_that_runs_out_of_memory_fails_alone(monkeypatch):
    engine, apply = engine_of(Extractor()), Selection.apply

    def short_of_memory(selection, ranking):
        if "glacier" in ranking.words.forms:
            raise MemoryError
        return apply(selection, ranking)

    monkeypatch.setattr(Selection, "apply", short_of_memory)
    documents = [Document(f"It is about the {word}.") for word in ("ferry", "glacier", "harbour")]
    results = engine.run(documents, Selection())
    assert [[p.text for p in result.keyphrases] for result in results] == [
        ["ferry"],
        [],
        ["harbour"],
    ]
    assert [bool(result.error) for result in results] == [False, True, False]
    assert "not enough memory" in str(results[1].error)


@pytest.mark.parametrize(
    ("option", "module"),
    [("seeds", steering), ("stop_phrases", phrase_list)],
    ids=["seeds", "stop"],
)
def test_an_option_is_prepared_once_for_a_run(monkeypatch, option, module):
    calls, split_words = [], module.split_words
    monkeypatch.setattr(module, "split_words", lambda *a: calls.append(a) or split_words(*a))
    stream = iter([ARTICLE] * 3)  # which is read a document at a time
    assert all(Extractor().extract_many(stream, **{option: ["a phrase of this test alone"]}))
    assert len(calls) == 1


@given(st.lists(st.integers(-3, 3)))
def test_group_sorts_stably(keys):
    numbers, order, bounds = group(np.array(keys, np.int64))
    assert order.tolist() == sorted(range(len(keys)), key=keys.__getitem__)
    assert numbers.tolist() == [sorted(set(keys)).index(key) for key in keys]
    assert np.diff(bounds).tolist() == [keys.count(key) for key in sorted(set(keys))]


def test_ranges():
    numbers, owners = ranges(np.array([5, 2, 0]), np.array([7, 2, 3]))
    assert (numbers.tolist(), owners.tolist()) == ([5, 6, 0, 1, 2], [0, 0, 2, 2, 2])
