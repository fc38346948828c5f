import textwrap
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from keystrata import Document
from keystrata.text.prose import prose_only
from keystrata.text.words import split_words

TERMS = """C++ C# F# Node.js ASP.NET .NET COVID-19 IL-6 5G R&D AT&T TCP/IP I/O U.S. U.S.-led C++17
O'Brien don't 3.5 1,000 Ph.D. snake_case state-of-the-art https://example.org/a?b=1
someone@example.org cafe\u0301 co\u00adoperate"""


def forms(text):
    return split_words(Document(text)).forms


def sentences(text, title=None):
    words = split_words(Document(text, title))
    return [words.written(start, stop) for start, stop in pairwise(words.sentence_bounds)]


@pytest.mark.parametrize("term", TERMS.split())
def test_a_term_is_one_word(term):
    assert forms(f"About {term} today") == ["About", term, "today"]
    assert forms(f"({term}), then") == ["(", term, ")", ",", "then"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Parkinson's disease", ["Parkinson's", "disease"]),
        ("Moore’s Law", ["Moore’s", "Law"]),
        ("the town's mayor", ["the", "town", "'s", "mayor"]),
        ("it ended.Then came", ["it", "ended", ".", "Then", "came"]),
        ("wind--solar", ["wind", "--", "solar"]),
        ("_stress_ and **bold**", ["_", "stress", "_", "and", "*", "*", "bold", "*", "*"]),
        ("a+b", ["a", "+", "b"]),
    ],
)
def test_word_boundaries(text, expected):
    assert forms(text) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["It rained.", "Did it?", "Yes!"],
        ["Dr. Lee met John F. Kennedy in the U.S. capital.", "It was 3.5 hours, e.g. a morning."],
        ["She lives in the U.S.", "The rent is high."],
        ['He said "stop."', "Nobody did."],
        ["It is written in C.", "Python calls it."],
        ["all lower case.", "still two sentences."],
    ],
)
def test_sentence_boundaries(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [20, 33, 50, 72])
def test_a_wrapped_line_is_not_a_sentence_end(width, line_end):
    expected = [
        "Engineers from the European Space Agency met New York City Council members on Monday.",
        "The United Nations Environment Programme paid for 300 Arctic Ocean buoys.",
    ]
    assert sentences(line_end.join(textwrap.wrap(" ".join(expected), width))) == expected


def test_headings_paragraphs_and_list_items_are_sentences():
    text = (
        "Battery life\nThe battery of this laptop lasts for a whole working day at the office\n\n"
        "good points\n- bright screen\n- quiet fan"
    )
    assert [sentence.split()[-1] for sentence in sentences(text)] == [
        *("life", "office", "points", "screen", "fan")
    ]


def test_a_title_is_one_sentence_of_its_own():
    assert sentences("cells are cheap", "Why? Solar") == ["Why? Solar", "cells are cheap"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("neural network", "Neural Networks", True),
        ("real-time system", "real time systems", True),
        ("cafe\u0301 ofﬁce", "café office", True),
        ("U.S. economy", "US economy", True),
        ("C", "C++", False),
        ("C#", "C++", False),
        ("control system", "system control", False),
    ],
)
def test_keys_and_hashes_agree_on_what_is_one_phrase(one, other, same):
    first = forms(one)
    words = split_words(Document(f"{one} , {other}"))
    assert (words.key(0, len(first)) == words.key(len(first) + 1, len(words))) == same
    hashes = words.hashes(np.array([0, len(first) + 1]), np.array([len(first), len(words)]))
    assert (hashes[0] == hashes[1]) == same


@given(st.text(st.characters()), st.text(st.characters()))
def test_words_slice_back_and_leave_only_white_space(text, title):
    assume(prose_only(text) == text and prose_only(title) == title)
    words = split_words([Document("Before it."), Document(text, title)]).document(1)
    for index, form in enumerate(words.forms):
        start, end = words.span(index, index + 1)
        assert (title if words.in_title(index) else text)[start:end] == form
    assert "".join(words.forms) == "".join((title + text).split())


@pytest.mark.parametrize(
    "items",
    [
        ["Cloud security", "Technical writing", "Budget planning"],
        ["green lentils", "olive oil", "goat cheese", "sea salt"],
        ["Quiet Fans for Small Servers", "Alma Reyes and Tom Berg", "Harbour College"],
    ],
)
@pytest.mark.parametrize("separator", ["\n", "\r\n", "\t"])
def test_the_items_of_a_plain_list_do_not_run_together(items, separator):
    assert sentences(separator.join(items)) == items
    around = ["Here is what we have so far.", *items, "That is all for now."]
    assert sentences(f"{around[0]}\n{separator.join(items)}\n\n{around[-1]}") == around


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("e-mail", "Emails", True),
        ("web site", "websites", True),
        ("base line", "baseline", True),
        ("batteries", "battery", True),
        ("cookies", "cookie", True),
        ("caches", "cache", True),
        ("viruses", "virus", True),
        ("analyses", "analysis", True),
        ("knives", "knife", True),
        ("GPUs", "gpu", True),
        ("degrees of freedom", "degree of freedom", True),
        ("colour optimisation", "color optimization", True),
        ("Navier–Stokes", "Navier-Stokes", True),
        ("isn´t", "is not", True),
        ("university", "universe", False),
        ("organ", "organization", False),
        ("network", "networking", False),
        ("news", "new", False),
        ("SARS", "SAR", False),
        ("HTTPS", "HTTP", False),
        ("version 3.5", "version 35", False),
    ],
)
def test_entries_merge_inflections_and_spellings_and_nothing_else(one, other, same):
    words = split_words([Document(one), Document(other)])
    first, second = words.entries(words.document_bounds[:-1], words.document_bounds[1:])
    assert (first == second) == same


def test_a_stretch_in_capitals_reads_as_prose_but_a_list_of_acronyms_does_not():
    words = split_words(Document("THE USED CARS ARE OLD. We like NASA, ESA, JAXA and used cars."))
    read = [words.spellings[index] for index in words.spelling_of]
    assert read[:5] == ["the", "used", "cars", "are", "old"]
    assert {"NASA", "ESA", "JAXA"} <= set(read)
    assert words.forms[1] == "USED"
