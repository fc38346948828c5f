import pickle

import pytest
from conftest import ARTICLE

import keystrata
from keystrata import Document, Extractor

pytestmark = pytest.mark.heavy
TEXTS = ["We like solar power.", "Solar power is cheap.", "The tax law changed.", "Tax laws vary."]


def test_scikit_learn():
    from sklearn.base import clone
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    from keystrata.integrations.sklearn import KeyphraseVectorizer

    vectorizer = KeyphraseVectorizer(Extractor("tfidf"), values="count", min_df=2)
    pipeline = clone(make_pipeline(vectorizer, LogisticRegression())).fit(TEXTS, [0, 0, 1, 1])
    restored = pickle.loads(pickle.dumps(pipeline))
    assert restored.predict(["A tax law passed.", "They sell solar power."]).tolist() == [1, 0]
    assert restored[:-1].get_feature_names_out().tolist() == ["solar power", "tax law"]
    matrix = restored[0].transform(["tax law, tax laws, rain", None])
    assert matrix.toarray().tolist() == [[0, 2], [0, 0]]


def test_spacy_gets_real_spans_that_survive_saving(tmp_path):
    import spacy
    from spacy.tokens import Doc, Span

    pipeline = spacy.blank("en")
    pipeline.add_pipe("keystrata", config={"top_k": 1})
    pipeline.to_disk(tmp_path)
    doc = Doc(pipeline.vocab).from_bytes(spacy.load(tmp_path)(ARTICLE).to_bytes())
    (best,) = keystrata.extract(ARTICLE, top_k=1)
    spans = doc.spans["keyphrases"]
    assert isinstance(spans[0], Span)
    assert [(span.start_char, span.end_char) for span in spans] == list(best.spans)
    assert (spans[0].label_, list(spans.attrs["scores"])) == (best.text, [best.score] * len(spans))
    assert not pipeline("").spans["keyphrases"]


@pytest.mark.parametrize("dtype", [object, "string", "str", "category"])
def test_a_pandas_series_with_missing_values(dtype):
    import pandas

    table = pandas.DataFrame({"text": [TEXTS[0], None, float("nan")]}, index=[5, 3, 9], dtype=dtype)
    table["phrases"] = list(Extractor().extract_many(table["text"]))
    assert table["phrases"].tolist() == [keystrata.extract(TEXTS[0]), [], []]
    assert Document(pandas.NA, pandas.NA) == Document("")
    with pytest.raises(TypeError, match="one column of a table"):
        Extractor().extract_many(table)


def test_a_column_and_a_span_for_each_term_of_a_vocabulary(tmp_path):
    import spacy

    from keystrata.integrations.sklearn import KeyphraseVectorizer

    (terms := tmp_path / "terms.csv").write_text("id,label,aliases\nT1,Kubernetes,k8s\n")
    texts = ["We run k8s.", "Kubernetes is down, so k8s is too."]
    vectorizer = KeyphraseVectorizer(values="count", options={"vocabulary": terms})
    assert vectorizer.fit_transform(texts).toarray().tolist() == [[1], [2]]
    assert vectorizer.get_feature_names_out().tolist() == ["Kubernetes"]

    nlp = spacy.blank("en")
    nlp.add_pipe("keystrata", config={"options": {"vocabulary": str(terms)}})
    doc = nlp(texts[0])
    (span,) = doc.spans["keyphrases"]
    assert (span.text, span.label_, span.kb_id_) == ("k8s", "Kubernetes", "T1")
