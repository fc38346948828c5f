import pytest

from keystrata import Dictionary, Document, KeystrataError, MaxSpan, NounPhrases
from keystrata.text.tagger import TAGS, shipped_tagger
from keystrata.text.words import split_words


def analyse(text, title=None):
    return shipped_tagger().analyse(split_words(Document(text, title)))


def found(finder, text, title=None):
    analysis = analyse(text, title)
    return list(map(analysis.words.written, *finder.find(analysis)))


def test_the_tagger_reads_a_word_by_its_context():
    tags = [TAGS[tag] for tag in analyse("We plan to book a room, but the book has no plan.").tags]
    assert " ".join(tags) == "PRON VERB PART VERB DET NOUN PUNCT CCONJ DET NOUN VERB DET NOUN PUNCT"


def test_noun_phrases_are_longest_matches_without_stop_words():
    text = "Many other large wind farms sell cheap power to the national grid."
    assert found(NounPhrases(), text) == ["large wind farms", "cheap power", "national grid"]


def test_noun_phrases_stop_at_the_end_of_the_title():
    assert found(NounPhrases(), "Prices fell.", "Solar power") == ["Solar power", "Prices"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("<NOUN> <ADP> <NOUN>", ["cost of storage"]),
        ("<VERB>", ["falling"]),
        ("(<ADJ>|<DET>){2}<NOUN>", ["The high cost"]),
        ("<NUM>*", []),
    ],
)
def test_a_pattern_of_the_users_own(pattern, expected):
    assert found(NounPhrases(pattern), "The high cost of storage is falling.") == expected


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [("<NN>+", "unknown tag 'NN'"), ("NOUN+", "angle brackets"), ("(<NOUN>", "missing \\)")],
)
def test_a_bad_pattern_is_explained(pattern, cause):
    with pytest.raises(KeystrataError, match=cause):
        NounPhrases(pattern)


def test_max_span_keeps_the_longest_repeats():
    text = "Offshore wind farms grow. We like offshore wind farms and tidal power. Wind farms hum."
    assert found(MaxSpan(), text) == ["Offshore wind farms", "offshore wind farms"]


def test_a_dictionary_matches_the_longest_entry_in_any_case():
    finder = Dictionary(["Solar Power", "solar", "power plant", "Bank of England", "C++", ""])
    text = "A solar power plant, the BANK OF\nENGLAND, C and C++. It is solar. Power is dear."
    assert found(finder, text) == ["solar power", "BANK OF ENGLAND", "C++", "solar"]


def test_a_dictionary_refuses_one_string():
    with pytest.raises(KeystrataError, match="list of phrases"):
        Dictionary("solar power")


def test_tagging_in_blocks_changes_nothing(monkeypatch):
    words = split_words(Document("Heat pumps can warm a house, and they cool it too. " * 9))
    whole = shipped_tagger().analyse(words)
    monkeypatch.setattr("keystrata.text.tagger._BLOCK_WORDS", 7)
    in_blocks = shipped_tagger().analyse(words)
    assert in_blocks.tags.tolist() == whole.tags.tolist()
    assert in_blocks.context == pytest.approx(whole.context, abs=1e-4)
