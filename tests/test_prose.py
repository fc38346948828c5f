"""What is not prose gives no phrases, in a string as in a file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keystrata import Extractor
from keystrata.text.prose import prose_only


@pytest.fixture(scope="module", params=["strata", "yake", "textrank"])
def listed(request):
    extractor = Extractor(request.param, language="en")

    def words_listed(text):
        found = extractor.extract(text, top_k=None)
        assert all(text[slice(*phrase.spans[0])] == phrase.text for phrase in found)
        return {word.lower() for phrase in found for word in phrase.text.split()}

    return words_listed


@pytest.mark.parametrize(
    "noise",
    [
        "@harbour_ferries",
        "ferries.example.org/times?day=2&port=east",
        "WWW.EXAMPLE.COM",
        "example.com",
        "2031-04-09T06:15:00Z",
        "10:45am",
        "9f8e7d6c5b4a",
        "0xdeadbeef",
        "3b241101-e2bb-4255-8caf-4136c566a962",
        "/var/log/ferry/engine.log",
        '<span class="price tag">',
        "</div><hr/>",
        "<!-- template instructions\nfor reporters -->",
        "<style>body { colour: blue }</style>",
        "\n```python\nraise Timeout(socket)\n```\n",
        "\n~~~\nkernel panic\n~~~\n",
        "![screenshot](images/harbour.png)",
        "{vocalsound}",
    ],
)
def test_noise_gives_no_phrases(listed, noise):
    assert listed(f"It is about the ferry. {noise} It is about the timetable.") == {
        "ferry",
        "timetable",
    }


def test_a_link_keeps_its_words_and_an_open_fence_runs_to_the_end(listed):
    text = "It is in the [ferry timetable](docs/harbour.md).\n```\nstack overflow"
    assert listed(text) == {"ferry", "timetable"}


@pytest.mark.parametrize(
    "labels",
    [
        ("Chair:", "Site Manager:"),
        ("[00:12] SPEAKER 1:", "[00:15] SPEAKER 2:"),
        ("**Nurse**:", "Visitor (10:02):"),
        ("agent:", "customer:"),
    ],
)
@pytest.mark.parametrize("separator", ["\n", " "])
def test_speakers_labels_give_no_phrases(listed, labels, separator):
    turns = ["It is about the ferry.", "Is it the timetable?", "It is the ferry.", "It is."]
    if separator == " " and "*" in labels[0]:
        separator = "\n\n"
    text = separator.join(f"{labels[number % 2]} {turn}" for number, turn in enumerate(turns))
    assert listed(text) == {"ferry", "timetable"}


@pytest.mark.parametrize(
    "text",
    [
        "Battery: weak\nScreen: bright\nKeyboard: loud",
        "We know that x<y and y>z here.",
        "An open <!-- comment drops nothing.",
        "Usage\n~~~~~\nRun it.\n\nLimits\n~~~~~~\nNone.",
        "Call items[0](first) with {} or ``this``.",
    ],
)
def test_where_there_is_doubt_the_text_stays(text):
    assert prose_only(text) == text


@pytest.mark.parametrize("name", ["Booking.com", "Node.js/React", "H5N1", "B2B", "TCP/IP"])
def test_a_name_that_looks_technical_is_still_a_word(listed, name):
    assert name.lower() in listed(f"They wrote a report about {name} for us.")


PIECES = ["<b>", "</p>", "<!--", "-->", "```", "~~~", "\n", "A: ", "B: ", "](a.b)", "![x]", "{um}"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_hiding_keeps_every_offset(text):
    hidden = prose_only(text)
    assert len(hidden) == len(text)
    assert all(
        new == old or new.isspace() or new in '"]' for old, new in zip(text, hidden, strict=True)
    )


@pytest.mark.parametrize(
    "piece", ["<!--", "<a b=", "<pre>", "`` `", "](a.", "![", "A: ", "\n~~~a\n"]
)
def test_unclosed_markup_does_not_stall(piece):
    assert len(prose_only(piece * 100_000)) == len(piece) * 100_000
