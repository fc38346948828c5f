"""The service's routes and refusals."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ARTICLE, wait_until
from serving import KEY, place_held, serving

import keystrata
from keystrata.rankers import default_method
from keystrata.rankers.strata import STYLES
from keystrata.runtime import ENGLISH_FOLDER
from keystrata.selection import Selection
from keystrata.server.offer import Offer
from keystrata.server.parts import answer, cut

pytestmark = pytest.mark.heavy
FRENCH = "Les pompes à chaleur remplacent les chaudières à gaz dans les maisons de la région."


@pytest.fixture(scope="module")
def client():
    with serving("--method", "strata", "yake", "--max-characters", "5000") as client:
        yield client


@pytest.fixture(scope="module")
def guarded():
    with serving(
        "--max-queue", "1", "--max-batch", "2", "--max-request-mb", "1", key=KEY
    ) as client:
        yield client


def test_it_listens_on_loopback_and_lists_what_is_loaded(client):
    assert client.base_url.host == "127.0.0.1"
    assert client.get("/health").json() == {"status": "ok"}
    assert [method["name"] for method in client.get("/methods").json()] == ["strata", "yake"]
    assert "there is no route GET /extract" in client.get("/extract").json()["detail"]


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
        ({"method": "yake", "style": "keywords"}, 422, "or choose the method strata"),
        ({"style": "short"}, 422, "unknown style 'short'; choose from blend"),
        ({"language": "xx"}, 422, "unknown language 'xx'"),
        ({"text": "a" * 5001}, 413, "limit of 5,000"),
    ],
)
def test_a_refusal_names_its_cause(client, body, status, cause):
    response = client.post("/extract", json={"text": "sun", **body})
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({}, "the field text is missing"),
        ({"text": 5}, "text must be a string, not 5"),
        ({"text": "", "id": 1.5}, "id must be a string or a whole number, not 1.5"),
        ({"text": "", "topk": 3}, "there is no field topk (did you mean top_k?)"),
        ({"text": "", "encoder": "a/b"}, "there is no field encoder"),
        ({"text": "", "seeds": ["a" * 201]}, "seeds[0] must have at most 200 characters"),
        (
            {"text": "", "top_k": 0, "seeds": "sun"},
            'top_k must be at least 1; seeds must be a list, not "sun"',
        ),
        ({"documents": ["", 7]}, "documents[1] must be a string or an object, not 7"),
        ({"documents": [{"title": "Sun"}]}, "the field documents[0].text is missing"),
        (
            {"documents": [{"text": "", "top_k": 1}]},
            "the field documents[0].top_k belongs beside documents",
        ),
    ],
)
def test_a_wrong_field_is_refused_in_a_sentence(client, body, detail):
    response = client.post("/extract/batch" if "documents" in body else "/extract", json=body)
    assert (response.status_code, response.json()) == (422, {"detail": detail})


def test_json_is_read_as_curl_sends_it_but_not_from_another_sites_form(client):
    def post(content, **headers):
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return client.post("/extract", content=content, headers=headers).json()

    assert post('{"text": "Solar power"}')["keyphrases"][0]["text"] == "Solar power"
    assert "Content-Type: application/json" in post("text=Solar+power")["detail"]
    assert "Content-Type: application/json" in post("")["detail"]
    assert "Content-Type" in post('{"text": "sun"}', Origin="null")["detail"]
    assert "UTF-8" in post('{"text": "café"}'.encode("cp1252"))["detail"]


def test_null_is_an_empty_document(client):
    documents = [None, {"id": 2, "text": None}, "Solar power"]
    results = client.post("/extract/batch", json={"documents": documents}).json()["results"]
    assert [bool(result["keyphrases"]) for result in results] == [False, False, True]
    assert not any("error" in result for result in results)
    assert client.post("/extract/batch", json={"documents": []}).json() == {"results": []}


def test_a_batch_of_many_parts_keeps_its_order_and_numbers(client):
    documents = [{"id": number, "text": "Solar power"} for number in range(600)]
    documents[-1]["language"] = "xx"
    results = client.post("/extract/batch", json={"documents": documents}).json()["results"]
    assert [result["id"] for result in results] == list(range(600))
    assert results[-1]["error"].startswith("document 600: unknown language")


@pytest.mark.parametrize("style", STYLES)
def test_clients_choose_the_style(client, style):
    text = f"{ARTICLE} Mine never worked."
    answer = client.post("/extract", json={"text": text, "style": style}).json()
    expected = keystrata.Extractor(keystrata.Strata(style=style)).extract(text)
    assert [(p["text"], p["score"]) for p in answer["keyphrases"]] == [
        (p.text, p.score) for p in expected
    ]


def test_the_answer_names_its_method_and_language(guarded):
    def used(**body):
        answer = guarded.post("/extract", json=body).json()
        return answer.get("method"), answer.get("language"), answer.get("warnings")

    assert used(text=ARTICLE) == ("strata", "en", [])
    assert used(text=FRENCH) == (default_method("fr"), "fr", [])
    assert used(text=FRENCH, language="French") == (default_method("fr"), "fr", [])
    # A method that is named is used, or else the request is refused.
    unread = guarded.get("/languages").json()["names"].keys()
    unread -= guarded.get("/methods").json()[0]["languages"]
    body = {"text": "sun", "language": min(unread)}
    assert used(**body)[0] == default_method(min(unread))
    refused = guarded.post("/extract", json={**body, "method": "strata"})
    assert refused.json()["detail"].endswith("; leave out the method")


class EnglishOnly(keystrata.Yake):
    _english_only = True


def answers_of(rankers, documents, method=None):
    offer = Offer(rankers, False, None, None, None)
    offer.load()
    (part,) = cut(documents, offer, method, None, Selection())
    return [json.loads(each.json) for each in answer(offer, part)]


def test_a_document_gets_the_first_method_that_reads_its_language():
    both = {"first": EnglishOnly(), "yake": keystrata.Yake()}
    french = keystrata.Document(FRENCH, language="fr")
    results = answers_of(both, [french, keystrata.Document(ARTICLE)])
    assert [(r["method"], r["language"]) for r in results] == [("yake", "fr"), ("first", "en")]
    (detected,) = answers_of(both, [keystrata.Document(FRENCH)])
    assert (detected["method"], detected["language"], detected["warnings"]) == ("yake", "fr", [])
    (named,) = answers_of(both, [french], "first")
    assert named["error"] == "document 1: first does not read French; choose the method yake"
    (alone,) = answers_of({"first": EnglishOnly()}, [french])
    assert "no method of this service reads French" in alone["error"]


def test_the_answer_carries_warnings_in_the_clients_terms():
    (result,) = answers_of({"first": EnglishOnly()}, [keystrata.Document(FRENCH * 3)])
    (warning,) = result["warnings"]
    assert warning.startswith("the text was read as English, since no method of this service")
    assert result["language"] == "en"
    georgian = keystrata.Document("მზის ენერგია სულ უფრო იაფდება და ბევრი ოჯახი მას იყენებს.")
    (result,) = answers_of({"yake": keystrata.Yake()}, [georgian])
    assert result["warnings"][0].endswith('the field "language"')


def test_the_operators_vocabulary_gives_labels_and_ids(tmp_path):
    (terms := tmp_path / "terms.csv").write_text("label,id,aliases\nKubernetes,K1,k8s\n")
    with serving("--method", "yake", "--vocabulary", terms) as client:

        def post(**options):
            return client.post("/extract", json={"text": "We run k8s at home.", **options}).json()

        (phrase,) = post()["keyphrases"]
        assert (phrase["text"], phrase["label"], phrase["id"]) == ("k8s", "Kubernetes", "K1")
        assert post(vocabulary=str(terms)) == {"detail": "there is no field vocabulary"}
        assert "leave out candidates" in post(candidates=["home"])["detail"]


def test_a_worker_that_cannot_load_stops_the_start(cli, tmp_path):
    (shutil.copytree(ENGLISH_FOLDER, tmp_path / "model") / "network.onnx").unlink()
    status, _, messages = cli("serve", "--port", "0", "--model", tmp_path / "model")
    assert (status, "network.onnx is missing" in messages) == (1, True)


def test_the_key(guarded):
    for path, key, status in (
        ("/methods", KEY, 200),
        ("/methods", "wrong", 401),
        ("/health", "wrong", 200),
    ):
        headers = {"Authorization": f"Bearer {key}".encode()}
        assert guarded.get(path, headers=headers).status_code == status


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

    with place_held(guarded):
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
