"""Faults that users of other extractors report, checked for every method."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import ARTICLE, TINY_ENCODER, StaticEncoder
from hypothesis import given, settings
from hypothesis import strategies as st

import keystrata
from keystrata import (
    Document,
    EmbedRank,
    Extractor,
    Joint,
    KeyGames,
    KeystrataError,
    Pipeline,
    SIFRank,
    UKERank,
)
from keystrata.text import lexicon
from keystrata.text.languages import ENGLISH

METHODS = [
    *("strata", "tfidf", "yake", "textrank", "singlerank", "positionrank", "prominence"),
    *("topicrank", "multipartiterank"),
    *(
        pytest.param(kind(encoder=StaticEncoder()), id=kind.name)
        for kind in (EmbedRank, SIFRank, KeyGames)
    ),
    pytest.param(Joint(encoder=StaticEncoder()), id="joint"),
    pytest.param(Pipeline(encoder=StaticEncoder(), sentence_share=1), id="pipeline"),
    pytest.param(UKERank(encoder=StaticEncoder()), id="ukerank"),
    pytest.param(Joint(encoder=TINY_ENCODER), id="joint-bert", marks=pytest.mark.heavy),
]
AWKWARD = [
    *("solar", "power", "Neural", "networks", "the", "of", "is", "C++", "U.S.", "ofﬁce", "5G"),
    *("cafe\u0301", "🙂", "İstanbul", "\ud800", "'s", "(", "(SP)", ".", ",", "-", "\x00"),
    *(" ", " ", " ", " ", " ", "\r\n", "\n\n", "\t", "\u00a0", "\u200b"),
]
TEXTS = st.text(st.characters()) | st.lists(st.sampled_from(AWKWARD), max_size=60).map("".join)


@pytest.fixture(scope="module", params=METHODS)
def extractor(request):
    return Extractor(request.param)


def texts(extractor, text, **options):
    return [phrase.text for phrase in extractor.extract(text, top_k=None, **options)]


def test_a_subject_that_comes_late_is_found(extractor, request):
    words = ARTICLE.replace(".", "").replace(",", "").split()
    shuffler = random.Random(0)
    opening = " ".join(f"The {shuffler.choice(words)} was seen there." for _ in range(1100))
    late = " Coral bleaching is spreading, and divers study coral bleaching." * 150
    # BERT finds the opening's nouns alike, since they share one frame, and so the most central.
    top_k = None if request.node.callspec.id == "joint-bert" else 10
    found = {phrase.key: phrase for phrase in extractor.extract(opening + late, top_k=top_k)}
    assert found["coral bleach"].spans[-1][1] == len(opening + late) - 1


def test_phrases_do_not_skip_words(extractor):
    found = texts(extractor, "The cost of wind, solar power and storage")
    assert "solar power" in found
    assert not {"cost wind", "wind solar", "wind, solar", "power storage"} & set(found)


def test_determiners_and_pronouns_are_left_out(extractor):
    (phrase,) = extractor.extract("The battery is here. It was a battery that we had.")
    assert (phrase.text, phrase.spans) == ("battery", ((4, 11), (30, 37)))


def test_near_duplicates_share_an_entry(extractor):
    text = "We train a neural\nnetwork. Neural Networks are slow, like the deep neural network."
    found = extractor.extract(text, "On neural networks", top_k=None)
    (phrase,) = [phrase for phrase in found if phrase.key == "neural network"]
    assert phrase.text == "neural network"
    assert (phrase.spans, phrase.title_spans) == (((11, 25), (27, 42), (67, 81)), ((3, 18),))


def test_a_word_that_only_shares_a_stem_is_no_mention(extractor):
    if extractor.method != "yake":  # for which a verb is a candidate too
        (phrase,) = extractor.extract("They have computed it for us on a computer.")
        assert (phrase.text, len(phrase.spans)) == ("computer", 1)
    assert extractor.extract("They were with us in the US.")[0].spans == ((25, 27),)


@pytest.mark.parametrize(
    "term",
    [
        *"C++ C# Node.js COVID-19 IL-6 5G R&D TCP/IP U.S. NASA iPhone".split(),
        "Parkinson's disease",
    ],
)
def test_terms_stay_whole_and_as_written(extractor, term):
    assert term in texts(extractor, f"They wrote a report about {term} for the committee.")


def test_c_and_its_successors_stay_distinct(extractor):
    assert {"C", "C++", "C#"} <= set(texts(extractor, "We write programs in C, C++ and C# here."))


@settings(max_examples=50)
@given(TEXTS, TEXTS, st.booleans())
def test_any_text_works_and_offsets_slice_back(extractor, text, title, merge_acronyms):
    found = extractor.extract(text, title, top_k=None, merge_acronyms=merge_acronyms)
    assert [p.score for p in found] == sorted((p.score for p in found), reverse=True)
    assert len({phrase.text for phrase in found}) == len(found)
    for phrase in found:
        slices = [text[a:b] for a, b in phrase.spans] + [title[a:b] for a, b in phrase.title_spans]
        written = [" ".join(part.split()) for part in slices]
        assert phrase.text in (written if merge_acronyms else written[:1])
        assert all(a[1] <= b[0] for a, b in zip(phrase.spans, phrase.spans[1:], strict=False))


def test_offsets_hold_after_emoji_ligatures_and_accents(extractor):
    text = "🙂 The ofﬁce\r\nbuilding has a cafe\u0301.\r\n"
    text += "👩‍🔬 We like the office building and the café."
    found = {p.key: [text[a:b] for a, b in p.spans] for p in extractor.extract(text)}
    assert found["offic build"] == ["ofﬁce\r\nbuilding", "office building"]
    assert found["café"] == ["cafe\u0301", "café"]


@settings(max_examples=10)
@given(st.permutations([ARTICLE, ARTICLE * 5, "", "Solar power is cheap.", ARTICLE[:200]]))
def test_the_batch_changes_nothing(extractor, documents):
    assert list(extractor.extract_many(documents)) == list(map(extractor.extract, documents))


def test_a_shorter_list_is_the_start_of_a_longer_one(extractor):
    whole = extractor.extract(ARTICLE, top_k=None)
    assert len(whole) > 15
    for top_k in (1, 3, 10, 10**30):
        assert extractor.extract(ARTICLE, top_k=top_k) == whole[:top_k]
    least = whole[2].score
    assert extractor.extract(ARTICLE, min_score=least) == [
        p for p in whole[:10] if p.score >= least
    ]


def test_nothing_to_extract_gives_an_empty_list(extractor):
    results = list(extractor.extract_many(["", "of the", "The sun", "123 !!!", " \n"]))
    assert list(map(len, results)) == [0, 0, 1, 0, 0]


def test_a_list_of_one_keeps_its_shape(extractor):
    document = Document(ARTICLE, "Heating", id=7)
    assert list(extractor.extract_many([document])) == [extractor.extract(ARTICLE, "Heating")]


def test_an_extractor_can_be_pickled_and_shared_between_threads(extractor):
    expected = extractor.extract(ARTICLE)
    pickled = pickle.dumps(extractor)
    assert len(pickled) < 1000
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickled).extract, [ARTICLE] * 8)) == [expected] * 8


@pytest.mark.parametrize(
    ("text", "long_form", "count"),
    [
        ("We train a support vector machine (SVM). SVMs are fast.", "support vector machine", 3),
        ("We use SVM (support vector machine) here.", "support vector machine", 2),
        ("The Food and Drug Administration (FDA) agreed.", "Food and Drug Administration", 2),
        ("It uses an extensible markup language (EXML) too.", "extensible markup language", 2),
    ],
)
def test_a_defined_acronym_merges_with_its_long_form(extractor, text, long_form, count):
    found = {p.text: p for p in extractor.extract(text, merge_acronyms=True)}
    assert len(found[long_form].spans) == count
    assert not any(phrase.isupper() for phrase in found)


def test_brackets_alone_define_no_acronym(extractor):
    assert "NASA" in texts(extractor, "We asked a space agency (NASA).", merge_acronyms=True)


def test_extract_many_is_lazy():
    def endless():
        while True:
            yield "Solar power"

    assert next(Extractor().extract_many(endless()))[0].text == "Solar power"


def test_memory_does_not_grow_with_the_vocabulary(monkeypatch):
    monkeypatch.setattr(lexicon, "_MAX_CACHED", 50)
    expected = keystrata.extract(ARTICLE)
    keystrata.extract(" ".join(f"word{number}" for number in range(500)))
    assert len(lexicon.word_records(ENGLISH)) <= 50
    assert keystrata.extract(ARTICLE) == expected


def test_the_model_is_loaded_once(monkeypatch):
    expected = keystrata.extract(ARTICLE)
    monkeypatch.delattr("keystrata.runtime.InferenceSession")
    assert keystrata.extract(ARTICLE) == Extractor().extract(ARTICLE) == expected


def test_wrong_calls_are_explained():
    with pytest.raises(TypeError, match="must be a str, not bytes"):
        keystrata.extract(b"text")
    with pytest.raises(TypeError, match="for one, call extract"):
        Extractor().extract_many("text")
    with pytest.raises(TypeError, match=r"give it documents.values\(\)"):
        Extractor().extract_many({"first": "Solar power"})
    with pytest.raises(ValueError, match="top_k must be a whole number"):
        Extractor().extract_many([], top_k=0)
    with pytest.raises(KeystrataError, match="unknown method 'rake'; choose from strata, joint"):
        Extractor("rake")
