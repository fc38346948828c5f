import pytest
from conftest import StaticEncoder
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


@pytest.mark.heavy
def test_a_chinese_verb_closes_a_term_only_where_it_has_no_object():
    text = "学生喜欢新的图书馆，学校增加座位。这项政策促进了经济增长。"
    found = [phrase.text for phrase in keystrata.extract(text, language="zh")]
    assert "经济增长" in found
    assert not [phrase for phrase in found if "喜欢" in phrase or "增加" in phrase]


@settings(max_examples=20)
@given(st.text(st.characters()) | st.text("l'’ de.neuronÉ神经的\n"))
@pytest.mark.parametrize(
    "language",
    [
        "fr",
        "tr",
        "ar",
        "ko",
        "vi",
        "sk",
        *(pytest.param(c, marks=pytest.mark.heavy) for c in ("ja", "zh")),
    ],
)
def test_any_text_works_and_offsets_slice_back(language, text):
    for phrase in keystrata.extract(text, language=language, seeds=["neuron"], diversity=0.5):
        assert " ".join(text[slice(*phrase.spans[0])].split()) == phrase.text


@pytest.mark.parametrize("language", sorted(set(NAMES) - {"ja", "zh"}))
def test_every_listed_language_loads(language):
    assert Extractor(language=language.upper() + "_XX").extract("Plutonium")[0].text == "Plutonium"


def test_the_command_names_a_method_that_it_chose_for_the_language(cli, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Slnečná energia je lacná.", encoding="utf-8")
    assert cli("extract", path, "--language", "sk")[1].startswith(f"{path} (prominence)\n")


def test_own_candidates_still_need_no_method(cli, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(SAMPLES["es"][0], encoding="utf-8")
    status, output, _ = cli("extract", path, "--language", "es", "--pattern", "<NOUN><ADJ>")
    assert (status, "energía solar" in output, "precio" in output) == (0, True, False)


@pytest.mark.parametrize("method", [None, "prominence", "yake", "textrank", "topicrank"])
@pytest.mark.parametrize(
    ("language", "text", "kept", "verb"),
    [
        ("de", "Der Mieter bezahlte die Rechnung.", "Rechnung", "bezahlte"),
        ("es", "Los vecinos rechazan el nuevo sistema.", "sistema", "rechazan"),
        ("ru", "Инженеры проверили воду.", "воду", "проверили"),
        ("ko", "정부는 새로운 정책을 발표했다.", "정책", "발표했다"),
        ("ar", "افتتحت الجامعة مكتبة جديدة.", "الجامعة", "افتتحت"),
        ("hi", "सरकार ने अस्पताल खोला है।", "अस्पताल", "खोला"),
    ],
)
def test_nouns_are_kept_and_verbs_left_out(method, language, text, kept, verb):
    found = Extractor(method, language=language).extract(text)
    words = {word for phrase in found for word in phrase.text.split()}
    assert (kept in words, verb in words) == (True, False)


def test_a_result_does_not_depend_on_its_neighbours():
    texts = [
        SAMPLES["fr"][0],
        "",
        "« Paris »",
        "Le prix du gaz naturel monte",
        SAMPLES["fr"][0] * 90,
    ]
    extractor = Extractor(language="fr")
    assert list(extractor.extract_many(texts)) == list(map(extractor.extract, texts))


def test_given_candidates_are_scored_even_if_they_are_verbs():
    found = keystrata.extract(SAMPLES["fr"][0], language="fr", candidates=["apprend", "erreur"])
    assert [phrase.text for phrase in found] == ["erreur", "apprend"]


@pytest.mark.heavy
def test_strata_adapts_to_labels_in_another_language(tmp_path):
    faults = ["Drucker", "Bildschirm", "Router", "Laptop", "Server", "Scanner", "Akku", "Lüfter"]
    places = ["Keller", "Büro", "Lager", "Labor", "Flur"]
    data = [
        (f"Der {fault} ist defekt. Der {fault} steht seit einer Woche im {place}.", [place])
        for fault in faults
        for place in places
    ]
    folder = keystrata.train(data, tmp_path / "model", language="de", epochs=40).folder
    text = "Der Monitor ist defekt. Der Monitor steht seit einer Woche im Archiv."
    assert keystrata.extract(text)[0].text == "Monitor"
    assert Extractor(model=folder).extract(text)[0].text == "Archiv"
    assert [path.name for path in folder.iterdir() if path.is_dir()] == ["de"]
    with pytest.raises(KeystrataError, match="reads only German"):
        Extractor(model=folder, language="fr")


def test_counts_carry_their_language(tmp_path):
    text, term = SAMPLES["fr"]
    keystrata.train(["Une erreur", "Un chat"], tmp_path / "counts", method="tfidf", language="fr")
    assert Extractor(model=tmp_path / "counts").extract(text)[0].text == term


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        (keystrata.Strata(model="strata-1"), "reads only English"),
        ("joint", "give a multilingual one"),
        ("tfidf", "--method tfidf --language fr"),
    ],
)
def test_what_cannot_work_in_a_language_says_so(method, cause):
    with pytest.raises(KeystrataError, match=cause):
        Extractor(method, language="fr").extract("Un réseau")


def test_a_language_without_a_tagger_has_no_patterns_and_no_strata():
    with pytest.raises(KeystrataError, match="a pattern needs tags"):
        Extractor(keystrata.TextRank(candidates=NounPhrases()), language="sk").extract("Sieť")
    with pytest.raises(KeystrataError, match="strata does not read Slovak"):
        Extractor("strata", language="sk")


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
