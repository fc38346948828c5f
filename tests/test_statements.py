"""The style "statements": its grammar, its negations, and its independence of a batch."""

import hashlib

import numpy as np
import pytest
from conftest import ARTICLE, json_rows
from hypothesis import given
from hypothesis import strategies as st

from keystrata import Document, Extractor, Strata
from keystrata.errors import OptionError
from keystrata.model_folder import open_folder
from keystrata.rankers.statements import sheds_negation
from keystrata.rankers.statements.choice import without_overlaps
from keystrata.rankers.statements.model import FOLDER, parsed
from keystrata.runtime import ENGLISH_FOLDER
from keystrata.text.phrase_list import find_phrases
from keystrata.text.tagger import TAGGER
from keystrata.text.word_vectors import piece_vectors
from keystrata.text.words import split_words


@pytest.fixture(scope="module")
def extractor():
    return Extractor(Strata(style="statements"), language="en")


def candidates(text):
    words = split_words(Document(text))
    found = parsed(words)[1].candidates()
    return list(map(words.written, found.starts, found.stops))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The soup was salty and our table was dirty.", {"soup was salty", "table was dirty"}),
        ("My kettle started leaking.", {"kettle started leaking"}),
        ("It's very hard to open.", {"very hard to open"}),
        ("We were ignored completely and never served.", {"ignored completely", "never served"}),
        ("No manual, no screws, not a fun job.", {"No manual", "no screws", "not a fun job"}),
        ("Does not fit. Do not order.", {"Does not fit", "Do not order"}),
        ("the fan isnt spinning and i cant sign in", {"fan isnt spinning", "cant sign in"}),
        ("THE LAMP DOES NOT TURN ON", {"LAMP DOES NOT TURN ON"}),
        ('It is not "silent".', {'not "silent"'}),
        ("Hi, my invoice never came. Thanks, Sam", {"invoice never came"}),
        ("I don't like that it hums.", {"don't like that it hums"}),
        ("", set()),
        ("?! …", set()),
    ],
)
def test_it_lists_what_a_text_says(extractor, text, expected):
    assert {phrase.text for phrase in extractor.extract(text)} == expected


def test_a_described_thing_stands_alone_only_where_it_is_said_to_be_so():
    assert "fine lamp" in candidates("I bought this fine lamp.")
    assert "fine lamp" not in candidates("It could be a fine lamp.")


def test_a_subject_is_kept_only_if_it_is_short_and_is_the_subject():
    assert "handle of the mug is loose" in candidates("The handle of the mug is loose.")
    long = candidates("The small black plastic handle on the blue travel mug is loose.")
    assert [found for found in long if "loose" in found] == ["loose"]


@pytest.mark.parametrize(
    "text",
    [
        "It is not a sturdy chair.",
        "It isn’t really very sturdy.",
        "I don't think it is sturdy.",
        "I wouldn't say that the frame is sturdy.",
        "This isn't what I would call a sturdy chair.",
        "It is not, to be honest, a sturdy chair.",
        "It wasn't cheap, light or sturdy.",
        "It is neither light nor sturdy.",
        "It doesn't look and feel sturdy.",
        "None of the four legs on this chair is sturdy.",
        "It is far from sturdy.",
        "It is no longer sturdy.",
        "It is hardly a sturdy chair.",
        "It came without a sturdy base.",
        "I wish it was sturdy.",
        "It is not *sturdy*.",
        "I have never in all the years that I have been buying furniture here had a sturdy chair.",
    ],
)
def test_no_candidate_sheds_its_negation(text):
    negations = ("no", "n't", "n’t", "neither", "never", "far from", "hardly", "without", "wish")
    for found in candidates(text):
        assert "sturdy" not in found or any(word in found.lower() for word in negations)
    words = split_words(Document(text))
    assert sheds_negation(words, find_phrases(words, frozenset(["sturdy"]))).tolist() == [True]


@pytest.mark.parametrize(
    "text",
    [
        "It is not pretty, but it is sturdy.",
        "It doesn't wobble and the frame is sturdy.",
        "It is not only cheap, it is sturdy.",
        "No, it is sturdy.",
        "It does not fold. Sturdy though.",
    ],
)
def test_a_negation_ends_with_its_clause(text):
    assert any(found.lower().endswith("sturdy") for found in candidates(text))


def test_a_negated_place_is_no_mention(extractor):
    text = "It works well. The old one never works well. This works well."
    places = ((3, 13), (50, 60))
    assert {p.text: p.spans for p in extractor.extract(text)}["works well"] == places
    assert extractor.extract(text, candidates=["works well"])[0].spans == places


def test_the_spellings_of_a_negation_are_one_entry(extractor):
    (phrase,) = extractor.extract("It doesn't work. It doesnt work. It does not work.")
    assert len(phrase.spans) == 3
    (phrase,) = extractor.extract("It WON'T start. It wont start. It will not start.")
    assert len(phrase.spans) == 3


def test_a_title_leads(extractor):
    found = extractor.extract("The icons are ugly.", title="Export fails")
    assert {p.text: p.title_spans for p in found} == {
        "Export fails": ((0, 12),),
        "icons are ugly": (),
    }


_WORDS = "the it not never no isn't won't is was very good broken screen works to use and , . \" if"
_TEXTS = st.lists(st.sampled_from(_WORDS.split()), max_size=25).map(" ".join)


@given(st.lists(_TEXTS | st.just(ARTICLE * 5), max_size=5))
def test_statements_never_overlap_nor_depend_on_other_documents(extractor, texts):
    together = list(extractor.extract_many(texts, top_k=None))
    assert together == [extractor.extract(text, top_k=None) for text in texts]
    for phrases in together:
        edges = [edge for span in sorted(s for p in phrases for s in p.spans) for edge in span]
        assert edges == sorted(edges)


def test_a_span_that_lost_its_words_blocks_no_other():
    starts, stops, merits = np.array([(0, 2, 9), (1, 4, 8), (3, 5, 7), (4, 6, 7)]).T
    assert without_overlaps(starts, stops, merits).tolist() == [True, False, True, False]


def test_it_is_for_english_and_the_shipped_model():
    with pytest.raises(OptionError, match="only for English"):
        Extractor(Strata(style="statements"), language="fr")
    with pytest.raises(OptionError, match="leave out the model or the style"):
        Extractor(Strata(style="statements", model="strata-1"))


def test_the_command(cli, tmp_path):
    (source := tmp_path / "ticket.txt").write_text("The printer won't start.")
    _, output, _ = cli("extract", source, "--style", "statements", "--format", "jsonl")
    assert [p["text"] for p in json_rows(output)[0]["keyphrases"]] == ["printer won't start"]


def test_the_model_was_trained_with_what_it_reads():
    assert open_folder(FOLDER).settings["trained_with"] == {
        "tagger": hashlib.sha256((ENGLISH_FOLDER / TAGGER).read_bytes()).hexdigest(),
        "piece_vectors": hashlib.sha256(piece_vectors()).hexdigest(),
    }, "run python -m recipes.statements DATA"
