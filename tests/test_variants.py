"""Which phrases a list leaves out, shown on rankings that are written by hand."""

import numpy as np
import pytest

from keystrata import Document
from keystrata.rankers.base import Ranking, Thinning
from keystrata.selection import Selection
from keystrata.text.phrase_list import find_phrases
from keystrata.text.spans import Spans
from keystrata.text.words import split_words


def listed(text, best_first, thinning=Thinning.VARIANTS):
    words = split_words(Document(text))
    scores = {
        span: -rank
        for rank, phrase in enumerate(best_first)
        for span in zip(*find_phrases(words, frozenset([phrase])), strict=True)
    }
    ranking = Ranking(
        words, Spans.of(scores), np.array([scores[s] for s in sorted(scores)], float), thinning
    )
    return {phrase.text: len(phrase.spans) for phrase in Selection(None).apply(ranking)[0]}


@pytest.mark.parametrize(
    ("text", "best_first", "expected"),
    [
        ("a tide table", ["tide table", "tide"], ["tide table"]),
        ("a tide table", ["tide", "tide table"], ["tide"]),
        ("a tide table, a tide", ["tide table", "tide"], ["tide table", "tide"]),
        ("a tide table, the tide table", ["tide", "tide table"], ["tide table"]),
        (
            "tide, tide, spring tide, spring tide, spring tide table",
            ["tide", "spring tide", "spring tide table"],
            ["tide", "spring tide"],
        ),
        (
            "water quality, quality of water",
            ["water quality", "quality of water"],
            ["water quality"],
        ),
        (
            "GPS, GPS signal, GPS receiver",
            ["GPS", "GPS signal", "GPS receiver"],
            ["GPS", "GPS signal"],
        ),
        ("spring tide table", ["spring tide", "tide table"], ["spring tide"]),
    ],
    ids=[
        *("a part that never stands alone", "a whole that is wherever its part is"),
        *("a part that also stands alone", "a repeated fragment", "a third in a nest"),
        *("a reordering", "a third around one word", "a straddler"),
    ],
)
def test_what_is_left_out(text, best_first, expected):
    assert list(listed(text, best_first)) == expected
    assert list(listed(text, best_first, Thinning.NONE)) == best_first


def test_a_phrase_that_is_left_out_leaves_no_word_behind():
    best_first = ["tea", "tea pot", "tea leaves", "leaves"]
    assert list(listed("tea, tea pot, tea leaves", best_first)) == ["tea", "tea pot"]


def test_version_1_keeps_the_variants_that_it_listed():
    best_first = ["GPS", "GPS signal", "GPS receiver"]
    assert list(listed(", ".join(best_first), best_first, Thinning.FRAGMENTS)) == best_first


def test_mentions_do_not_overlap_and_come_in_any_spelling():
    assert listed("tide tide tide tide tide", ["tide tide"]) == {"tide tide": 2}
    assert listed("a lifeboat, life boats, a life-boat", ["lifeboat"]) == {"lifeboat": 3}
    assert listed("a manager, a man, a manager", ["manager"]) == {"manager": 2}
