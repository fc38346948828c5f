"""Keystrata and its peers, each loaded and then run from raw strings to ten phrases."""

from collections.abc import Callable
from functools import partial

from keystrata import Document, Extractor

Tool = Callable[[list[Document]], list[list[str]]]
_TOP = 10


def _joined(document: Document) -> str:
    return f"{document.title}. {document.text}" if document.title else document.text


def _strata() -> Tool:
    extractor = Extractor(threads=1)
    return lambda documents: [
        [phrase.text for phrase in result] for result in extractor.extract_many(documents, _TOP)
    ]


def _yake() -> Tool:
    import yake

    extractor = yake.KeywordExtractor(lan="en", top=_TOP)
    return lambda documents: [
        [phrase for phrase, _ in extractor.extract_keywords(_joined(each))] for each in documents
    ]


def _yake_rust() -> Tool:
    import yake_rust

    extractor = yake_rust.Yake(language="en")
    return lambda documents: [
        [phrase for phrase, _ in extractor.get_n_best(_joined(each), n=_TOP)] for each in documents
    ]


def _rapid_textrank() -> Tool:
    import rapid_textrank

    extractor = rapid_textrank.BaseTextRank(top_n=_TOP, language="en")
    return lambda documents: [
        [phrase.text for phrase in extractor.extract_keywords(_joined(each)).phrases]
        for each in documents
    ]


def _keybert(noun_phrases: bool) -> Tool:
    import spacy
    from keybert import KeyBERT
    from keyphrase_vectorizers import KeyphraseCountVectorizer
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    model = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
    options = {"keyphrase_ngram_range": (1, 2)}
    if noun_phrases:
        pipeline = spacy.load("en_core_web_sm", exclude=["parser", "ner", "lemmatizer"])
        vectorizer = KeyphraseCountVectorizer(pipeline, stop_words=sorted(ENGLISH_STOP_WORDS))
        options = {"vectorizer": vectorizer}
    return lambda documents: [
        [phrase for phrase, _ in model.extract_keywords(_joined(each), top_n=_TOP, **options)]
        for each in documents
    ]


TOOLS: dict[str, Callable[[], Tool]] = {
    "strata": _strata,
    "yake-rust": _yake_rust,
    "rapid-textrank": _rapid_textrank,
    "yake": _yake,
    "KeyBERT": partial(_keybert, False),
    "KeyBERT, noun phrases": partial(_keybert, True),
}
