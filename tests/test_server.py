"""A real server on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import ARTICLE, COMMAND, wait_until

import keystrata

pytestmark = pytest.mark.heavy
KEY = "open sesame"


@contextmanager
def serving(*flags, key=""):
    import httpx

    command = [*COMMAND, "serve", "--port", "0", *flags]
    environment = {**os.environ, "KEYSTRATA_API_KEY": key}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = process.stderr.readline().split()[-1]
            with httpx.Client(base_url=address, trust_env=False, timeout=30) as client:
                yield client
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def client():
    with serving("--method", "strata", "yake", "--max-characters", "5000") as client:
        yield client


@pytest.fixture(scope="module")
def guarded():
    with serving(
        "--max-queue", "1", "--max-batch", "2", "--max-request-mb", "1", key=KEY
    ) as client:
        client.headers["Authorization"] = f"Bearer {KEY}"
        yield client


def test_it_listens_on_loopback_and_lists_what_is_loaded(client):
    assert client.base_url.host == "127.0.0.1"
    assert client.get("/health").json() == {"status": "ok"}
    assert [method["name"] for method in client.get("/methods").json()] == ["strata", "yake"]


def test_one_document(client):
    answer = client.post("/extract", json={"text": ARTICLE, "top_k": 3, "max_words": 2}).json()
    expected = keystrata.extract(ARTICLE, top_k=3, max_words=2)
    assert [(p["text"], p["score"]) for p in answer["keyphrases"]] == [
        (p.text, p.score) for p in expected
    ]


def test_a_failed_document_keeps_its_place_in_a_batch(client):
    documents = ["Solar power", {"id": "long", "text": "a" * 5001}, {"id": 3, "text": ""}]
    results = client.post("/extract/batch", json={"documents": documents, "method": "yake"}).json()[
        "results"
    ]
    assert [result["id"] for result in results] == [None, "long", 3]
    assert results[0]["keyphrases"][0]["text"] == "Solar power"
    assert "limit of 5,000" in results[1]["error"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"method": "joint"}, 422, "choose from strata, yake"),
        ({"method": "../model"}, 422, "choose from strata, yake"),
        ({"encoder": "some/name"}, 422, "encoder"),
        ({"language": "fr"}, 422, "reads only English"),
        ({"text": "a" * 5001}, 413, "limit of 5,000"),
    ],
)
def test_a_refusal_names_its_cause(client, body, status, cause):
    response = client.post("/extract", json={"text": "sun", **body})
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)


def test_the_key(guarded):
    for path, key, status in (
        ("/methods", KEY, 200),
        ("/methods", "wrong", 401),
        ("/health", "wrong", 200),
    ):
        assert guarded.get(path, headers={"Authorization": f"Bearer {key}"}).status_code == status


def test_the_limits_on_a_request(guarded):
    assert (
        "limit of 2 documents" in guarded.post("/extract/batch", json={"documents": [""] * 3}).text
    )
    for content in (b" " * 1_000_001, iter([b" " * 600_000] * 2)):  # with its length, and without
        response = guarded.post("/extract", content=content)
        assert (response.status_code, "limit of 1 MB" in response.text) == (413, True)


def test_a_full_queue_answers_503_and_recovers(guarded):
    def status():
        return guarded.post("/extract", json={"text": "sun"}).status_code

    with socket.create_connection(("127.0.0.1", guarded.base_url.port)) as slow:
        head = f"POST /extract HTTP/1.1\r\nHost: x\r\nX-API-Key: {KEY}\r\nContent-Length: 9\r\n"
        slow.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert b"100" in slow.recv(100)  # so it holds the one place
        assert status() == 503
        assert guarded.get("/health").status_code == 200
    wait_until(lambda: status() == 200)


def test_the_routes_keep_to_their_schema(client, tmp_path):
    # Which methods and languages are valid depends on what is loaded, so the schema cannot say.
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{client.base_url}/openapi.json",
    ]
    flags = ["--seed", "0", "--max-examples", "25", "--phases", "examples,fuzzing"]
    flags += ["--exclude-checks", "positive_data_acceptance"]
    result = subprocess.run([*command, *flags], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_page(guarded, page):
    from playwright.sync_api import expect

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(str(guarded.base_url))
    page.get_by_label("API key").fill(KEY)
    text = "🙂 <img src=x> We like solar power. Solar power is cheap."
    page.get_by_label("Paste a text").fill(text)
    page.get_by_label("Phrases").fill("1")
    page.get_by_role("button", name="Extract").click()
    expect(page.locator("mark")).to_have_text(["solar power", "Solar power"])
    expect(page.locator("#marked")).to_have_text(text)
    assert all(url.startswith(str(guarded.base_url)) for url in requests)

    page.get_by_label("Language").fill("xx")
    page.get_by_role("button", name="Extract").click()
    expect(page.get_by_role("status")).to_contain_text("unknown language")
