"""Tagging with the user's own terms."""

import json
import pickle

import pytest
from conftest import json_rows

import keystrata
from keystrata import Document, Extractor, Keyphrase, KeystrataError
from keystrata.vocabulary.brackets import spellings_of

pytestmark = pytest.mark.filterwarnings("error:in the vocabulary")

TABLE = "id,label,aliases\nT1,Kubernetes,k8s; kube\nT2,Load Balancer,\n007,Single Sign-On (SSO),\n"
TEXT = "Our k8s cluster lost both load balancers. Kubernetes then broke SSO, and a load-balancer."


def found(text, vocabulary, **options):
    """Each label, with what the text wrote at each of its spans."""
    phrases = keystrata.extract(text, top_k=None, vocabulary=vocabulary, **options)
    return {p.label: [text[start:end] for start, end in p.spans] for p in phrases}


@pytest.fixture
def terms(tmp_path):
    (tmp_path / "terms.csv").write_text(TABLE)
    return tmp_path / "terms.csv"


@pytest.mark.parametrize(
    "method",
    "strata prominence yake tfidf textrank singlerank positionrank topicrank "
    "multipartiterank keygames".split(),
)
def test_one_entry_for_a_term_by_every_method(terms, method):
    title = "Single sign on for kube"
    phrases = Extractor(method).extract(TEXT, title, top_k=None, vocabulary=terms)
    assert [p.score for p in phrases] == sorted((p.score for p in phrases), reverse=True)
    assert sorted(
        (p.id, p.label, p.text, p.key, [TEXT[a:b] for a, b in p.spans], p.title_spans)
        for p in phrases
    ) == [
        ("007", "Single Sign-On (SSO)", "SSO", "sso", ["SSO"], ((0, 14),)),
        ("T1", "Kubernetes", "k8s", "k8s", ["k8s", "Kubernetes"], ((19, 23),)),
        (
            "T2",
            "Load Balancer",
            "load balancers",
            "load balanc",
            ["load balancers", "load-balancer"],
            (),
        ),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'Glossary\n\nLabel;Aliases\nKubernetes;"k8s;kube"\n;\n'),
        ("a.tsv", "aliases\tlabel\nkube\tKubernetes\nk8s\tKubernetes\n"),
        ("a.txt", "label\tsynonyms\nKubernetes\tk8s\n"),
        ("a.txt", "\ufeff\r\n Kubernetes \r\nKubernetes\r\n"),
        ("a.csv", "id,label\n1,Kubernetes\n1,k8s\n"),
        ("a.json", '{"Kubernetes": ["k8s"], "Helm": null}'),
        ("a.json", '[{"label": "Kubernetes", "id": 4, "aliases": "k8s;kube"}]'),
        ("a.jsonl", '{"label": "Kubernetes", "aliases": ["k8s"]}\n'),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    expected = ["k8s", "Kubernetes"] if "k8s" in content else ["Kubernetes"]
    assert found(TEXT, tmp_path / name) == {"Kubernetes": expected}


def test_a_changed_file_is_read_again(terms):
    assert len(found(TEXT, terms)) == 3
    terms.write_text("label\ncluster\n")
    assert list(found(TEXT, terms)) == ["cluster"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("term,code\nKubernetes,1\n", r'no "label" column \(found: term, code\); head one column'),
        ("label,aliases\nHelm,\n,k8s\n", 'line 3: the alias "k8s" has no label'),
        ("label,aliases\nKubernetes,k8s,kube\n", "line 2: more cells"),
        ("label\n", "has no terms"),
    ],
)
def test_a_bad_file_names_its_fault(terms, content, cause):
    terms.write_text(content)
    with pytest.raises(KeystrataError, match=cause):
        found(TEXT, terms)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"vocabulary": "Kubernetes"}, "no vocabulary file Kubernetes"),
        ({"vocabulary": 5}, "a list of labels"),
        ({"vocabulary": [("a", "b")]}, "a list of labels"),
        ({"vocabulary": {"Helm": [5]}}, "aliases must be"),
        ({"vocabulary": []}, "has no terms"),
        ({"vocabulary": ["Helm"], "candidates": ["Helm"]}, "leave out one"),
    ],
)
def test_a_wrong_call(options, cause):
    with pytest.raises(KeystrataError, match=cause):
        keystrata.extract(TEXT, **options)


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("Return on Investment (ROI)", ("Return on Investment", "ROI")),
        ("VAT (value-added tax)", ("VAT", "value-added tax")),
        ("Two-factor authentication (2FA)", ("Two-factor authentication", "2FA")),
        ("Kubernetes (k8s)", ("Kubernetes", "k8s")),
        ("user experience (ux)", ("user experience",)),
        ("pull request (pr)", ("pull request", "pr")),
        ("Solid-state drive (SSD) wear", ("Solid-state drive wear", "SSD wear")),
        ("Mercury (metal)", ("Mercury",)),
        ("Payroll (UK)", ("Payroll",)),
        ("O(n)", ("O(n)",)),
    ],
)
def test_brackets(label, spellings):
    assert spellings_of(label) == spellings


@pytest.mark.parametrize(
    ("label", "meant", "not_meant"),
    [
        ("IT", "Please ask IT for a laptop.", "It broke, so PLEASE FIX IT NOW or bin it."),
        ("IT support", "We called IT support.", "Does it support old phones?"),
        ("US", "We ship to the U.S. only.", "Tell us more."),
        ("LED", "Both LEDs blink.", "That led to a fault."),
        ("AIDS", "A clinic for AIDS opened.", "Hearing aids and first aid are free."),
        ("HTTP", "The proxy speaks http only.", "The proxy speaks HTTPS only."),
        ("SARS", "Nobody here had sars.", "The SAR of the phone is low."),
        ("Excel", "The report opens in Excel.", "She hopes to excel, as he excels at golf."),
        ("Excel", "I opened the excel file.", "They excel at sales."),
        ("Excel", "Excel crashes on start.", "Excel at chess! Learn How To Excel At Golf"),
        ("Go", "The server is written in Go.", "Go to the settings, and have a go."),
        ("Python", "My python script hangs.", "The zoo has a python."),
        ("Apple", "Apple makes the phone.", "Apples go into an apple pie."),
        ("Windows", "Windows crashed again.", "Window seats have large windows."),
        ("Postgres", "We moved to postgres.", "We moved on."),
        ("Printer", "Both printers jam.", "The print is faint."),
        ("Out Of Memory", "The job ran out of memory.", "The memory is out."),
        ("on-call", "Who is on call today?", "Call on me."),
        ("login", "I cannot log in.", "The log is full."),
        ("abridge", "We abridge books.", "It is a bridge."),
        ("C", "It is written in C.", "It is written in C++ or C#."),
        (".NET", "We use .NET here.", "The net is down."),
    ],
)
def test_a_name_is_not_the_word_that_is_spelt_like_it(label, meant, not_meant):
    assert list(found(meant, [label])) == [label]
    assert found(not_meant, [label]) == {}


def test_capitals_mark_a_name_in_a_list_that_is_otherwise_in_lower_case():
    text = "The beacon is off, says Beacon."
    assert found(text, ["Beacon", "Dead Battery"]) == {"Beacon": ["beacon", "Beacon"]}
    assert found(text, ["Beacon", "dead battery", "alarm"]) == {"Beacon": ["Beacon"]}


def test_two_terms_may_differ_in_case_or_number_alone():
    assert found(
        "An apple fell on the glass at Apple, and on my glasses.",
        ["apple", "Apple", "glass", "glasses"],
    ) == {"apple": ["apple"], "Apple": ["Apple"], "glass": ["glass"], "glasses": ["glasses"]}


def test_the_parts_of_a_compound():
    assert found("A Linux-based, non-AWS host for TCP/UDP.", ["Linux", "AWS", "TCP", "UDP"]) == {
        "Linux": ["Linux"],
        "TCP": ["TCP"],
        "UDP": ["UDP"],
    }


def test_the_longest_match_wins():
    text = "The heat pump has a pump."
    assert found(text, ["pump", "heat pump"]) == {"heat pump": ["heat pump"], "pump": ["pump"]}


def test_an_alias_that_two_terms_claim_is_reported():
    vocabulary = {"Project Manager (PM)": [], "Post-mortem": ["PM", "Review"], "Review": []}
    with pytest.warns(UserWarning, match="is claimed by") as caught:
        assert found("The PM held a review.", vocabulary) == {
            "Project Manager (PM)": ["PM"],
            "Review": ["review"],
        }
    assert [str(warning.message).split(", ", 1)[1].split(";")[0] for warning in caught] == [
        '"PM" is claimed by "Project Manager (PM)", which gets it, and by "Post-mortem"',
        '"Review" is claimed by "Review", which gets it, and by "Post-mortem"',
    ]


def test_the_other_options_still_steer(terms):
    assert set(found(TEXT, terms, stop_phrases=["SSO"], max_words=1)) == {
        "Kubernetes",
        "Load Balancer",
    }
    assert (
        len(keystrata.extract(TEXT, top_k=2, vocabulary=terms, diversity=0.5, seeds=["login"])) == 2
    )
    text = "A web application firewall (WAF) helps. Our WAF is old."
    assert found(text, ["web application firewall"], merge_acronyms=True) == {
        "web application firewall": ["web application firewall", "WAF", "WAF"]
    }


def test_a_result_does_not_depend_on_the_other_documents(terms):
    documents = ["", TEXT, "Nothing of note.", Document("", "SSO"), "kube/SSO", TEXT[::-1]]
    extractor = Extractor()
    alone = [extractor.extract(document, vocabulary=terms) for document in documents]
    assert list(extractor.extract_many(documents, vocabulary=terms)) == alone
    assert list(map(len, alone)) == [0, 3, 0, 1, 2, 0]


def test_another_language():
    vocabulary = {"Pompe à chaleur (PAC)": [], "OR": []}
    text = "Les pompes à chaleur sont sobres, or la PAC coûte cher."
    assert found(text, vocabulary, language="fr") == {
        "Pompe à chaleur (PAC)": ["pompes à chaleur", "PAC"]
    }


def test_a_collection_and_a_score_go_by_the_label():
    vocabulary = {"Kubernetes": ["k8s"]}
    texts = ["We run k8s.", "Kubernetes is down."]
    (leader,) = keystrata.leading_phrases(Extractor().extract_many(texts, vocabulary=vocabulary))
    assert (leader.text, leader.documents) == ("Kubernetes", (0, 1))
    scores = keystrata.evaluate([(t, ["kubernetes"]) for t in texts], vocabulary=vocabulary).scores
    assert scores["F1@5"].value == scores["candidate recall"].value == 100


def test_the_command_with_workers(cli, terms, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "We run k8s."}))
    flags = ["--vocabulary", terms, "--format", "jsonl", "--workers", 2]
    status, output, messages = cli("extract", tmp_path / "a.jsonl", *flags)
    ((phrase,),) = (row["keyphrases"] for row in json_rows(output))
    assert (status, messages) == (0, "")
    assert (phrase["text"], phrase["label"], phrase["id"]) == ("k8s", "Kubernetes", "T1")


def test_a_keyphrase_pickled_without_a_label_still_loads():
    phrase = Keyphrase("k8s", "k8s", 0.5, ((0, 3),), ())
    old = Keyphrase.__new__(Keyphrase)
    old.__setstate__(["k8s", "k8s", 0.5, ((0, 3),), ()])
    assert old == phrase == pickle.loads(pickle.dumps(phrase))
    assert (old.label, old.id) == (None, None)
