"""The service's page, in Chromium."""

import csv
import io

import pytest
from serving import KEY, place_held, serving

pytestmark = pytest.mark.heavy
TEXT = "🙂 <img src=x> We like solar power. Solar power is cheap, and so are wind farms."
PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def service():
    with serving() as client:
        yield client


@pytest.fixture(scope="module")
def guarded():
    flags = ("--method", "strata", "yake", "--max-queue", 1, "--max-characters", 500)
    with serving(*flags, key=KEY) as client:
        yield client


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def visit(page, expect):
    """Opens a service's page. No script may fail, and nothing may come from elsewhere."""
    faults, tabs = [], []

    def run(client, **settings):
        tab, home = page.context.browser.new_page(**settings), str(client.base_url)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda r: home in r.url or faults.append(r.url))
        tab.goto(home)
        expect(tab.locator("#result")).to_have_attribute("aria-busy", "false")
        tabs.append(tab)
        return tab

    yield run
    for tab in tabs:
        tab.close()
    assert faults == []


def extract(tab, text=TEXT):
    tab.get_by_label("Your text").fill(text)
    tab.get_by_role("button", name="Extract").click()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_an_example_gives_a_list_in_view_whose_phrases_light_up(visit, service, expect, viewport):
    tab = visit(service, viewport=viewport)
    expect(tab.get_by_label("Language").locator("option").first).to_have_text("Detect")
    tab.get_by_role("button", name="Article").click()
    expect(tab.locator("#phrases button").first).to_be_in_viewport(ratio=1)
    phrase = tab.locator("#phrases button").nth(1)
    phrase.click()
    lit = tab.locator("mark:not(.soft)")
    expect(lit.first).to_be_in_viewport()
    assert phrase.locator("bdi").inner_text().lower() in "".join(lit.all_inner_texts()).lower()
    assert tab.locator("mark.soft").count() > 0
    assert tab.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_it_works_by_keyboard_and_text_stays_text(visit, service, expect):
    tab = visit(service)
    for _ in range(4):  # past the examples
        tab.keyboard.press("Tab")
    tab.keyboard.insert_text(TEXT)
    tab.keyboard.press("Control+Enter")
    expect(tab.locator("#result")).to_be_focused()
    expect(tab.locator("#marked")).to_have_text(TEXT)
    for _ in range(3 + tab.locator("bdi").all_inner_texts().index("solar power")):  # past Copy, CSV
        tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator("[aria-pressed=true] bdi")).to_have_text("solar power")
    assert "".join(tab.locator("mark:not(.soft)").all_text_contents()) == "solar powerSolar power"


def test_the_list_can_be_copied_and_downloaded(visit, service, expect):
    tab = visit(service, permissions=["clipboard-read", "clipboard-write"])
    extract(tab)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download").click()
    saved = list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [row[0] for row in saved] == ["keyphrase", *tab.locator("bdi").all_inner_texts()]
    tab.get_by_role("button", name="Copy").click()
    expect(tab.locator("#status")).to_contain_text("Copied")
    assert list(csv.reader(tab.evaluate("navigator.clipboard.readText()").splitlines())) == saved


def test_a_reload_keeps_the_text_and_the_options(visit, service, expect):
    tab = visit(service)
    tab.get_by_label("Style").select_option("keywords")
    tab.get_by_text("More options").click()
    tab.get_by_label("Diversity").fill("0.25")
    tab.get_by_label("Your text").fill(TEXT)
    tab.reload()
    expect(tab.get_by_label("Style")).to_have_value("keywords")
    with tab.expect_request("**/extract") as request:
        tab.get_by_role("button", name="Extract").click()
    sent = request.value.post_data_json
    assert (sent["text"], sent["style"], sent["diversity"]) == (TEXT, "keywords", 0.25)


def test_it_shows_that_it_works_and_a_late_answer_is_dropped(visit, service, expect):
    tab, held = visit(service), []
    tab.route("**/extract", lambda route: held.append(route), times=1)
    extract(tab, "An older text about gas boilers.")
    expect(tab.get_by_text("Working…")).to_be_visible()
    with tab.expect_event("requestfailed"):
        extract(tab)
    expect(tab.locator("#marked")).to_have_text(TEXT)
    held[0].continue_()
    expect(tab.get_by_text("Working…")).to_be_hidden()
    expect(tab.get_by_role("alert")).to_be_empty()


def test_a_missing_key_and_a_wrong_one_are_told_apart(visit, guarded, expect):
    tab = visit(guarded)
    expect(tab.get_by_role("alert")).to_contain_text("needs an API key")
    for key, advice in (("wrong", "did not accept"), (f"“{KEY}”", "quotation marks")):
        tab.get_by_label("API key").fill(key)
        extract(tab)
        expect(tab.get_by_role("alert")).to_contain_text(advice)
    tab.get_by_label("API key").fill(KEY)
    extract(tab)
    expect(tab.locator("#result")).to_contain_text("Read as English by strata")
    assert KEY not in tab.evaluate("JSON.stringify(sessionStorage)")

    tab.get_by_text("More options").click()
    tab.get_by_label("Method").select_option("yake")
    expect(tab.locator("#result")).to_contain_text("Read as English by yake")
    expect(tab.get_by_label("Style")).to_be_hidden()


def test_each_failure_has_its_own_sentence(visit, guarded, expect):
    tab = visit(guarded)
    problem = tab.get_by_role("alert")
    tab.get_by_label("API key").fill(KEY)
    extract(tab, "sun " * 200)
    expect(problem).to_contain_text("too long for this service: the document has 800 characters")
    with place_held(guarded):
        extract(tab)
        expect(problem).to_contain_text("busy")
    tab.route("**/extract", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    extract(tab)
    expect(problem).to_contain_text("did not answer (HTTP 502)")


def test_a_stopped_service_is_named(visit, expect):
    with serving("--method", "yake") as client:
        tab = visit(client)
    extract(tab)
    expect(tab.get_by_role("alert")).to_contain_text("cannot be reached")
