import csv
import io
import json
import subprocess
import sys
import warnings

import pytest
from conftest import ARTICLE

import keystrata
from keystrata import Document, Extractor
from keystrata.engine import Engine
from keystrata.selection import Selection
from keystrata.text import languages
from keystrata.text.detection import detect_languages

FRENCH = "Le réseau de neurones apprend vite, et l'erreur des réseaux de neurones est faible."
THAI = "รัฐบาลประกาศมาตรการใหม่เพื่อช่วยเหลือเกษตรกรทั่วประเทศ"
ENGLISH = [
    ARTICLE,
    "",
    "12 345 :)",
    "printer jam, toner low, no paper",
    "We met Leonardo da Vinci in Los Angeles",
    "α decay",
    "Café",
    "lol idk man, dat game was lit af 🔥 @juan_de_la_cruz #vamos",
    "the crème brûlée was meh",
    "gr8 vid bro ty",
    "José María Núñez joins Atlético",
    "𝐛𝐢𝐠 𝐧𝐞𝐰𝐬 today ¯\\_(ツ)_/¯",
    "kubectl rollout undo nginx ingress segfault",
]
OTHERS = {
    "ar": "أعلنت الحكومة عن خطة جديدة لدعم المزارعين",
    "de": "Was ist in der Tasche, die er an die Tür gehängt hat?",
    "es": "La batería dura muy poco",
    "fa": "دولت برای حمایت از کشاورزان برنامه تازه\u200cای اعلام کرد",
    "fr": FRENCH,
    "id": "Harga beras naik lagi karena hujan tidak kunjung turun",
    "ja": "新しいiPhoneを買いました",
    "ko": "배송이 너무 느려요",
    "nl": "Het pakket is nog steeds niet bezorgd",
    "pt": "As casas do centro ficam a dois minutos de uma praça que não conheço.",
    "ru": "ДОСТАВКА ОПЯТЬ ЗАДЕРЖАЛАСЬ",
    "th": THAI,
    "zh": "神经网络是一种模型。",
}


def test_english_stays_english():
    assert dict(zip(ENGLISH, detect_languages(ENGLISH), strict=True)) == dict.fromkeys(
        ENGLISH, "en"
    )


def test_other_languages_are_named():
    assert detect_languages(OTHERS.values()) == list(OTHERS)


def test_a_long_text_is_judged_by_more_than_its_opening():
    assert detect_languages([f"{ARTICLE[:400]} {FRENCH * 40}"]) == ["fr"]


def test_plain_english_loads_no_detector_and_no_other_language():
    script = (
        f"import sys, keystrata; keystrata.extract({ARTICLE!r}); keystrata.extract('Too loud')\n"
        "print([name for name in sys.modules if 'langid' in name or '.loading' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_detected_language_reads_as_a_named_one_does():
    with warnings.catch_warnings(action="error"):
        lists = list(Extractor().extract_many([ARTICLE, FRENCH, None]))
    assert lists[1] == keystrata.extract(FRENCH, language="fr")
    assert [found.language for found in lists] == ["en", "fr", "en"]


def test_a_named_language_is_never_overruled():
    with warnings.catch_warnings(action="error"):
        assert keystrata.extract(FRENCH, language="en").language == "en"
        assert keystrata.extract(Document(FRENCH, language="it")).language == "it"


@pytest.mark.parametrize("options", [{"model": "strata-1"}, {"method": "tfidf"}])
def test_what_reads_only_english_warns_and_runs(options):
    with pytest.warns(UserWarning, match="like French.*--language"):
        found = Extractor(**options).extract(FRENCH)
    assert found == Extractor(**options, language="en").extract(FRENCH)


def test_a_missing_extra_is_a_warning_that_names_it(monkeypatch):
    monkeypatch.setattr("keystrata.errors.find_spec", lambda name: None)
    monkeypatch.setattr("keystrata.engine.load_language", languages.load_language.__wrapped__)
    (result,) = Engine(None, None, None, None, None).run([Document(OTHERS["ja"])], Selection())
    assert (result.language, result.error) == ("ja", None)
    assert "pip install 'keystrata[japanese]'" in result.warnings[0]
    with pytest.raises(keystrata.KeystrataError, match=r"keystrata\[japanese\]"):
        Extractor(language="ja")


@pytest.mark.filterwarnings("always")
def test_each_row_has_its_language_and_its_own_warning(cli, tmp_path):
    path = tmp_path / "mixed.jsonl"
    path.write_text("".join(json.dumps({"text": t}) + "\n" for t in (ARTICLE, FRENCH, THAI, THAI)))
    _, output, errors = cli("extract", path, "--format", "jsonl")
    rows = [json.loads(line) for line in output.splitlines()]
    assert [row["language"] for row in rows] == ["en", "fr", "th", "th"]
    assert ["warnings" in row for row in rows] == [False, False, True, True]
    assert errors.count("cannot read") == 1
    table = csv.DictReader(io.StringIO(cli("extract", path, "--format", "csv")[1].lstrip("\ufeff")))
    assert {row["language"] for row in table if row["warnings"]} == {"th"}
    for form in ("table", "html"):
        assert cli("extract", path, "--format", form)[1].count("cannot read") >= 2
