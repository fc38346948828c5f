"""Splitting, folding and inflection, which need no model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keystrata.text.languages import NAMES, language_code, load_language

heavy = pytest.mark.heavy
EVERY_LANGUAGE = [pytest.param(c, marks=[heavy] * (c in ("ja", "zh"))) for c in NAMES if c != "en"]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("ca", "l'escola col·labora", "l'|escola|col·labora"),
        ("de", "Liebe Leser:innen: hallo", "Liebe|Leser:innen|:|hallo"),
        ("fa", "کتاب\u200cهای تازه", "کتاب\u200cهای|تازه"),
        ("fi", "YK:n kokous: tänään", "YK:n|kokous|:|tänään"),
        ("fr", "l'eau qu'il boit", "l'|eau|qu'|il|boit"),
        ("he", 'צה"ל והממשלה', 'צה"ל|ו|הממשלה'),
        ("hi", "नई दिल्ली।", "नई|दिल्ली|।"),
        ("nl", "twee foto's", "twee|foto's"),
        ("ru", "А. Чехов уехал.Потом", "А.|Чехов|уехал|.|Потом"),
        ("sv", "FN:s stadga", "FN:s|stadga"),
        ("tr", "İzmir'de deniz", "İzmir'de|deniz"),
        ("uk", "м'ясо і риба", "м'ясо|і|риба"),
        ("vi", "giáo dục và kinh tế", "giáo dục|và|kinh tế"),
        # The first letter of the first word, and the last syllable of the first two, are their own.
        ("ar", "وزارة الصحة والتعليم بالمدينة", "وزارة|الصحة|و|التعليم|ب|المدينة"),
        ("ko", "국가 연구결과 정부가 학교에서는 AI를", "국가|연구결과|정부|가|학교|에서는|AI|를"),
        pytest.param("zh", "用X射线和GPS定位", "用|X射线|和|GPS|定位", marks=heavy),
        pytest.param("ja", "AIの論文を読む", "AI|の|論文|を|読む", marks=heavy),
    ],
)
def test_words_are_split_by_the_languages_rules(language, text, words):
    assert "|".join(load_language(language).split(text)[0]) == words


@pytest.mark.parametrize(
    ("language", "same", "other"),
    [
        ("ar", "الجامعة جامعة الجامعات الجَامِعَة", "الجمعية"),
        ("de", "Haus Häuser HAUSES", "Haut"),
        ("el", "ενέργεια ΕΝΕΡΓΕΙΑ ενέργειας", "εργασία"),
        ("es", "nación naciones", "nacional"),
        ("es", "puerto puertos", "puerta"),
        ("fa", "کتاب كتاب کتاب\u200cها", "کاتب"),
        ("fi", "YK YK:n YK:ssa", "EU:n"),
        ("fr", "journal journaux", "journée"),
        ("id", "buku buku-buku bukunya", "pembukuan"),
        ("pt", "eleição eleições", "eleitor"),
        ("ro", "ştiinţă știință", "știre"),
        ("ru", "рынок рынка рынками", "рыба"),
        ("ru", "система систем системой", "сестра"),
        ("tr", "İzmir İZMİR İzmir'de izmir", "İznik"),
        ("tr", "IŞIK ışık", "işlik"),
        ("uk", "економіка економіки економікою", "економія"),
    ],
)
def test_inflections_and_casings_share_a_base_form(language, same, other):
    base_form = load_language(language).base_form
    (shared,) = set(map(base_form, same.split()))
    assert base_form(other) != shared


@pytest.mark.parametrize(
    ("language", "stop", "content"),
    [
        ("es", "los", "estados"),
        ("fr", "dans", "naturel"),
        ("ru", "это", "вода"),
        ("ro", "și", "timp"),
    ],
)
def test_a_stop_list_holds_no_content_words(language, stop, content):
    is_stop = load_language(language).is_stop
    assert (is_stop(stop), is_stop(content)) == (True, False)


@settings(max_examples=12)
@given(st.text() | st.text("l'’·:- \n\u200cوالب가는의T恤のİקוה\"ा।"))
@pytest.mark.parametrize("language", EVERY_LANGUAGE)
def test_splitting_loses_nothing(language, text):
    words, gaps = load_language(language).split(text)
    assert all(words)
    assert "".join(gap + word for gap, word in zip(gaps, words, strict=True)) == text.rstrip()


@pytest.mark.parametrize(("name", "code"), [("nb_NO", "no"), ("Farsi", "fa"), ("KOREAN", "ko")])
def test_a_language_has_several_names(name, code):
    assert language_code(name) == code
