import warnings

import pytest
from conftest import ARTICLE, StaticEncoder
from hypothesis import given, settings
from hypothesis import strategies as st

import keystrata
from keystrata import Document, Extractor, Joint, KeystrataError, NounPhrases
from keystrata.text.languages import NAMES

SAMPLES = {
    "fr": (
        "Un réseau de neurones apprend vite. L'erreur des réseaux de neurones est faible.",
        "réseau de neurones",
    ),
    "es": (
        "La energía solar crece en el sur, y el precio de la energía solar baja.",
        "energía solar",
    ),
    "pt": ("O banco de dados é grande, mas os bancos de dados não são lentos.", "banco de dados"),
    "de": (
        "Die erneuerbare Energie ist billig, und wir brauchen erneuerbare Energien.",
        "erneuerbare Energie",
    ),
    "it": ("L'energia solare è pulita, e il costo dell'energia solare non sale.", "energia solare"),
    "nl": (
        "De duurzame energie is goedkoop en wij willen meer duurzame energie.",
        "duurzame energie",
    ),
    "pl": ("Sieć neuronowa jest szybka, ale nie mamy sieci neuronowej.", "Sieć neuronowa"),
    "ru": ("Солнечная энергия дешевеет, и мы ждём солнечную энергию.", "Солнечная энергия"),
}


@pytest.mark.parametrize("language", SAMPLES)
def test_a_term_stays_whole_and_its_forms_merge(language):
    text, term = SAMPLES[language]
    best = keystrata.extract(text, language=language)[0]
    assert (best.text, len(best.spans)) == (term, 2)


@pytest.mark.parametrize(
    "method",
    [
        "yake",
        "textrank",
        "singlerank",
        "positionrank",
        "multipartiterank",
        Joint(encoder=StaticEncoder()),
    ],
)
@pytest.mark.parametrize("language", ["fr", "es"])
def test_other_methods_keep_the_languages_word_order(method, language):
    text, term = SAMPLES[language]
    assert term in [phrase.text for phrase in Extractor(method, language=language).extract(text)]


@pytest.mark.heavy
def test_chinese_gives_words_and_phrases():
    text = "神经网络是一种模型。我们用 C++ 训练了神经网络，并且把它用于图像识别。"
    found = keystrata.extract(text, language="zh")
    assert (found[0].text, len(found[0].spans)) == ("神经网络", 2)
    assert all(text[slice(*phrase.spans[0])] == phrase.text for phrase in found)
    assert max(len(phrase.text) for phrase in found) < 8


@settings(max_examples=40)
@given(st.text(st.characters()) | st.text("l'’ de.neuronÉ神经的\n"))
@pytest.mark.parametrize("language", ["fr", "tr", pytest.param("zh", marks=pytest.mark.heavy)])
def test_any_text_works_and_offsets_slice_back(language, text):
    for phrase in keystrata.extract(text, language=language, seeds=["neuron"], diversity=0.5):
        assert " ".join(text[slice(*phrase.spans[0])].split()) == phrase.text


@pytest.mark.parametrize("language", sorted(set(NAMES) - {"zh"}))
def test_every_listed_language_loads(language):
    assert Extractor(language=language.upper() + "_XX").extract("Plutonium")[0].text == "Plutonium"


@pytest.mark.parametrize(
    "text",
    [
        *(text for text, _ in SAMPLES.values()),
        "神经网络是一种模型。",
        # Each has words that are also English stop words.
        "Het is in de kamer.",
        "Was ist in der Tasche, die er an die Tür gehängt hat?",
        "As casas do centro ficam a dois minutos de uma praça que não conheço.",
    ],
)
def test_text_that_is_not_english_gets_a_warning(text):
    with pytest.warns(UserWarning, match="--language"):
        keystrata.extract(text)


@pytest.mark.parametrize(
    "text",
    [
        ARTICLE,
        "printer jam, toner low, no paper",
        "We met Leonardo da Vinci in Los Angeles",
        "α decay",
        "We study how a solver behaves on sparse systems, with no restart in between",
    ],
)
def test_english_gets_none(text):
    with warnings.catch_warnings(action="error"):
        assert keystrata.extract(text)


@pytest.mark.filterwarnings("always")
def test_the_command_warns_once_and_names_its_choice(cli, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(SAMPLES["es"][0], encoding="utf-8")
    assert cli("extract", path, path)[2].count("--language") == 1
    assert cli("extract", path, "--language", "es")[1].startswith(f"{path} (prominence)\n")


def test_counts_carry_their_language(tmp_path):
    text, term = SAMPLES["fr"]
    keystrata.train(["Une erreur", "Un chat"], tmp_path / "counts", method="tfidf", language="fr")
    assert Extractor(model=tmp_path / "counts").extract(text)[0].text == term


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("strata", "reads only English"),
        ("joint", "give a multilingual one"),
        ("tfidf", "--method tfidf --language fr"),
        (keystrata.TextRank(candidates=NounPhrases()), "a pattern needs tags"),
    ],
)
def test_what_cannot_work_in_a_language_says_so(method, cause):
    with pytest.raises(KeystrataError, match=cause):
        Extractor(method, language="fr").extract("Un réseau")


def test_an_unknown_language():
    with pytest.raises(KeystrataError, match="unknown language 'xx'; choose from en"):
        keystrata.extract(Document("a", language="xx"))


@pytest.mark.heavy
def test_candidates_come_from_the_tags_of_a_spacy_pipeline(tmp_path):
    import spacy

    pipeline = spacy.blank("fr")
    ruler = pipeline.add_pipe("attribute_ruler")
    tags = {"réseau": "NOUN", "neurones": "NOUN", "profond": "ADJ", "apprend": "VERB", "de": "ADP"}
    for word, tag in tags.items():
        ruler.add([[{"LOWER": word}]], {"POS": tag})
    pipeline.to_disk(tmp_path)
    found = Extractor(spacy=tmp_path).extract("Un réseau de neurones profond apprend.")
    assert [phrase.text for phrase in found] == ["réseau de neurones profond"]
    with pytest.raises(KeystrataError, match="python -m spacy download"):
        Extractor(spacy="fr_absent")
