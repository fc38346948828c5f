"""The HTML report, in Chromium."""

import csv
import io

import pytest
from conftest import ARTICLE, ROOT, write_jsonl
from test_output import ENGLISH_ONLY, FOREIGN

from keystrata.output import summary_page

pytestmark = pytest.mark.heavy

MARKUP = "🙂 </script><script>document.title = 'run'</script> <!-- $style Solar power & <b>wind</b>"
ROWS = [
    {"id": "<i>a</i>", "text": MARKUP},
    {"id": "b", "title": "Heating", "text": ARTICLE + "\nSolar power helps."},
    {"id": "=1+1", "text": 'A "café", by the wind farms'},
    {},
]


@pytest.fixture
def browse(cli, page, tmp_path):
    """Runs a command on the rows, and opens its report. No script may fail or fetch."""
    faults, pages = [], []

    def run(command, rows, *flags, **settings):
        source, report = write_jsonl(tmp_path / "<b>rows.jsonl", rows), tmp_path / "report.html"
        cli(command, source, "--output", report, *flags)
        tab = page.context.browser.new_page(**settings)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda message: faults.append(message.text))
        tab.on("request", lambda r: r.url == report.as_uri() or faults.append(r.url))
        tab.goto(report.as_uri())
        pages.append(tab)
        return tab

    yield run
    for tab in pages:
        tab.close()
    assert faults == []


@pytest.fixture
def extracted(browse, tmp_path):
    terms = tmp_path / "terms.txt"
    terms.write_text("solar power\nwind farm\nheat pump\n")
    return lambda **settings: browse("extract", ROWS, "--candidates", terms, **settings)


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def listed(tab, within="#phrases"):
    return texts(tab, f"{within} .bar-row bdi")


def downloaded(tab, title):
    with tab.expect_download() as download:
        tab.get_by_role("button", name=f"Download as CSV: {title}").click()
    return list(csv.reader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))


def test_it_names_its_source_and_users_text_stays_text(extracted):
    tab = extracted()
    assert (tab.title(), texts(tab, "h1")) == ("<b>rows.jsonl · Keystrata", ["<b>rows.jsonl"])
    tab.get_by_role("link", name="<i>a</i>").click()
    assert texts(tab, "article .text") == [MARKUP]
    assert texts(tab, "article mark") == ["Solar power"]  # in its place, after an emoji


def test_pick_a_phrase_read_its_documents_and_go_back(extracted):
    tab = extracted()
    assert listed(tab)[0] == "Solar power"
    tab.locator("#phrases").get_by_role("link", name="Solar power").click()
    assert texts(tab, ".documents h3 a") == ["<i>a</i>", "Heating"]
    assert texts(tab, ".documents mark") == ["Solar power", "Solar power"]

    tab.get_by_role("link", name="Heating").click()
    assert texts(tab, "article .text") == [ROWS[1]["text"]]
    shades = tab.locator(".sentence").evaluate_all(
        "spans => spans.map(span => getComputedStyle(span).backgroundColor)"
    )
    assert len(set(shades)) > 3
    tab.get_by_role("button", name="Back").click()
    tab.get_by_role("heading", name="2 documents").wait_for()
    tab.go_back()
    tab.get_by_role("heading", name="4 documents").wait_for()


def test_search_finds_phrases_and_texts(extracted):
    tab = extracted()
    search = tab.get_by_role("searchbox")
    search.fill("WIND")
    assert listed(tab) == ["wind farms"]
    assert texts(tab, ".documents mark") == ["wind", "wind"]
    search.fill("cafe")
    assert texts(tab, ".documents mark") == ["café"]
    search.fill("(.*")
    assert texts(tab, "h2") == ["0 phrases", "0 documents with “(.*”"]


def test_a_failed_row_shows_its_cause(extracted):
    tab = extracted()
    tab.get_by_role("link", name="1 with a warning or error").click()
    (message,) = texts(tab, ".documents .error")
    assert '"text"' in message


def test_what_is_shown_can_be_copied_and_downloaded(extracted):
    tab = extracted(permissions=["clipboard-read", "clipboard-write"])
    assert downloaded(tab, "Leading phrases")[1][:3] == ["Solar power", "2", "0.5"]
    tab.get_by_role("searchbox").fill("farms")
    rows = [["id", "text", "phrases"], ["'=1+1", ROWS[2]["text"], "wind farms"]]
    assert downloaded(tab, "1 document") == rows
    tab.get_by_role("button", name="Copy as CSV: 1 document").click()
    tab.get_by_text("Copied 1 row").wait_for()
    assert list(csv.reader(io.StringIO(tab.evaluate("navigator.clipboard.readText()")))) == rows


def test_by_keyboard_on_a_phone_in_the_dark(extracted):
    tab = extracted(viewport={"width": 360, "height": 640}, color_scheme="dark")

    def focused():
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        return tab.evaluate("document.activeElement.textContent")

    tab.keyboard.press("/")
    tab.keyboard.type("solar")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    assert focused() == "Solar power"
    assert not tab.locator("#phrases").is_visible()
    tab.keyboard.press("Escape")
    tab.locator("#phrases").wait_for()
    assert focused() == "Solar power2 · 50%"
    background = tab.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, background[4:-1].split(","))) < 40


def test_a_long_list_opens_a_part_at_a_time(browse):
    tab = browse("extract", [{"text": f"Wind farm {number}"} for number in range(45)])
    shown = []
    while (more := tab.locator("#view").get_by_role("button", name="Show more")).count():
        shown.append(tab.locator(".documents > li").count())
        more.click()
    assert [*shown, tab.locator(".documents > li").count()] == [20, 40, 45]


def test_a_warning_is_shown_with_its_row(browse):
    tab = browse("extract", [{"text": "Tides"}, {"text": FOREIGN}], *ENGLISH_ONLY)
    tab.get_by_role("link", name="1 with a warning or error").click()
    assert texts(tab, ".documents h3 a") == ["No. 2"]
    assert "English" in texts(tab, ".documents .warning")[0]


@pytest.fixture
def summarized(browse, tmp_path):
    terms = tmp_path / "terms.txt"
    terms.write_text("steam wand\nfirmware update\nWi-Fi\ngrind size\n")
    with (ROOT / "examples" / "reviews.csv").open(encoding="utf-8") as file:
        rows = [row | {"product": f"<b>{row['product']}"} for row in csv.DictReader(file)]
    flags = ["--candidates", terms, "--group-by", "product", "--date-column", "date"]
    return lambda **settings: browse("summarize", [*rows, {}], *flags, **settings)


def test_a_summary_has_its_groups_side_by_side_and_what_is_rising(summarized):
    tab = summarized()
    assert texts(tab, "#facts") == [
        "79 documents · 1 exact repeat left out · 1 failed · 1 with a warning or error"
    ]
    assert texts(tab, ".panels h3 bdi") == ["<b>Espresso", "<b>Grinder", "<b>Kettle"]
    assert len({each.bounding_box()["y"] for each in tab.locator(".panels h3").all()}) == 1
    assert listed(tab, ".sparks") == ["firmware update"]
    assert downloaded(tab, "By product")[-1] == ["<b>Grinder", "grind size", "7", "0.28", "0"]


def test_a_phrases_trend_narrows_its_documents(summarized):
    tab = summarized(viewport={"width": 360, "height": 640})
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.locator(".panels").get_by_role("link", name="Wi-Fi").click()
    assert texts(tab, ".documents mark") == ["Wi-Fi", "wifi", "Wi-Fi", "WiFi", "Wi-Fi"]
    tab.get_by_role("link", name="2025-04: 10% of 20 documents").press("Enter")
    assert texts(tab, ".documents mark") == ["WiFi", "Wi-Fi"]
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    assert downloaded(tab, "Shares of Wi-Fi")[-1] == ["Wi-Fi", "month", "2025-04", "2", "0.1"]


def test_a_large_collection_is_counted_whole_and_shown_by_a_sample(summarized, monkeypatch):
    monkeypatch.setattr(summary_page, "MOST_DOCUMENTS", 9)
    tab = summarized()
    assert "A sample of 10 documents" in texts(tab, "h2")  # with the one that failed
    assert texts(tab, "#phrases .number")[0] == "10 · 13%"
