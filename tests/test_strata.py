from statistics import mean

import pytest
from conftest import ARTICLE

import keystrata
from keystrata import Extractor, Strata


def texts(text, **options):
    return [phrase.text.lower() for phrase in keystrata.extract(text, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ARTICLE, "heat pumps"),
        ("My VPN connection drops every ten minutes since the firmware update.", "vpn connection"),
        (
            "Hi Sam,\n\nCould you send me the travel budget before we meet?\n\nThanks",
            "travel budget",
        ),
        ("loved the noise cancellation but the battery life is really poor", "battery life"),
        ("The central bank raised interest rates on Tuesday to curb inflation.", "central bank"),
    ],
)
def test_everyday_text(text, expected):
    assert expected in texts(text, top_k=3)


def test_keywords_are_shorter_than_phrases():
    def length(style):
        return mean(len(p.text.split()) for p in Extractor(Strata(style=style)).extract(ARTICLE))

    assert length("keywords") < length("phrases")


@pytest.mark.parametrize("style", ["blend", "keywords", "phrases"])
def test_scores_lie_between_zero_and_one(style):
    for text in (ARTICLE, ARTICLE * 50, "tide"):
        found = Extractor(Strata(style=style)).extract(text, top_k=None)
        assert 0 < found[-1].score <= found[0].score < 1


def test_no_fragment_that_never_occurs_alone():
    text = "We train a support vector machine. The support vector machine is in New York."
    found = texts(text, top_k=None)
    assert {"support vector machine", "new york"} <= set(found)
    assert not {"support vector", "vector machine", "machine", "york"} & set(found)


def test_no_run_of_variants():
    text = (
        "Neural networks learn. A deep neural network has layers, and a deep neural network model "
        "is large. We compare each neural network model with a network of neurons."
    )
    found = texts(text, top_k=None)
    nests = [(a, b, c) for a in found for b in found for c in found if a in b in c and a != b != c]
    assert found
    assert not nests


def test_no_verb_at_a_phrases_edge():
    text = "We propose using graph kernels for predicting protein function. Solving puzzles helps."
    edges = {word for phrase in texts(text, top_k=None) for word in phrase.split()}
    assert {"graph", "kernels"} <= edges
    assert not {"propose", "using", "predicting", "solving", "helps"} & edges


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a" * 1_000_000, []),
        ("tide " * 50_000, ["tide"]),
        ("tide-" * 100_000, []),
        ("(" * 50_000, []),
    ],
    ids=["one word", "repeats", "hyphens", "brackets"],
)
def test_awkward_text(text, expected):
    assert sorted({word for phrase in texts(text) for word in phrase.split()}) == expected


def test_leftovers_of_html_and_colour_are_no_words():
    found = texts("\x1b[1;32mSolar power\x1b[0m&nbsp;and R&D&nbsp;are &quot;cheap&#8221;.")
    assert sorted(found) == ["r&d", "solar power"]


def test_a_book_is_ranked_in_sections(monkeypatch):
    text = ARTICLE * 20
    whole = keystrata.extract(text, top_k=1)
    for module in ("engine", "sections"):
        monkeypatch.setattr(f"keystrata.{module}.SECTION_WORDS", 1500)
    in_sections = keystrata.extract(text, top_k=1)
    assert [(p.text, p.spans) for p in in_sections] == [(p.text, p.spans) for p in whole]
    assert in_sections[0].score != whole[0].score


@pytest.mark.parametrize(
    "term",
    [
        "Office of Fisheries and Coastal Planning",
        "Isle of Wight",
        "quality of life",
        "grade 2 sprain",
        "hepatitis B",
        "Apollo 11",
        "Cauchy–Schwarz inequality",
        "luggage tag",
    ],
)
def test_a_term_is_listed_whole_and_its_parts_are_not(term):
    assert texts(f"They told us about the {term} again.") == [term.lower()]


def test_two_names_are_two_entries():
    assert sorted(texts("We met Ingrid and Tomas in Lisbon.")) == ["ingrid", "lisbon", "tomas"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Chop onions, garlic and parsley.", {"onions", "garlic", "parsley"}),
        ("ive pressed the reset button but it didnt help, thx", {"reset button"}),
        ("The screen freezes after ten minutes.", {"screen"}),
        ("Um, yeah, knitting is relaxing.", {"knitting"}),
    ],
)
def test_verbs_fillers_and_times_are_not_listed(text, expected):
    assert set(texts(text)) == expected


def test_one_word_is_one_entry_and_two_are_two():
    found = keystrata.extract("The operator is here. So is the operation, like most operations.")
    assert {p.text: len(p.spans) for p in found} == {"operator": 1, "operation": 2}
    assert len({phrase.key for phrase in found}) == 1


def test_an_acronym_brings_its_long_form_and_no_run_of_variants():
    text = (
        "We studied tidal flow recording (TFR) in two harbours. TFR accuracy was high, "
        "and TFR training took a day. TFR accuracy rose with TFR training, so we recommend TFR."
    )
    found = texts(text, top_k=5)
    assert "tidal flow recording" in found
    assert sum("tfr" in phrase for phrase in found) <= 2


def test_the_name_that_a_long_text_keeps_repeating_is_near_the_top():
    remarks = " Zentrix is there. We saw that Zentrix was used, and Zentrix helped. " * 6
    assert "zentrix" in texts("We report on Zentrix. " + (ARTICLE + remarks) * 4, top_k=3)


def test_the_labels_of_a_form_come_after_what_was_filled_in():
    text = (
        "### Browser version\n\n12\n\n### Operating system\n\nnone\n\nScreen size: 13\n\n"
        "### Steps\n\nThe date picker hides the submit button."
    )
    assert set(texts(text, top_k=2)) == {"date picker", "submit button"}
