"""Scoring plain lists of phrases, such as other tools give."""

from statistics import mean

from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.evaluation.metrics import document_scores
from keystrata.types import LabelledDocument


def distinct_keys(phrases: list[str], language: str = "en") -> list[str]:
    keys = (match_key(phrase, language=language) for phrase in phrases)
    return list(dict.fromkeys(filter(None, keys)))


def strict_f1(
    results: list[list[str]], gold: list[LabelledDocument], language: str = "en"
) -> float:
    """F1@10, as `keystrata evaluate` computes it."""
    pairs = [
        (distinct_keys(phrases, language), gold_keys(labelled, language=language))
        for phrases, labelled in zip(results, gold, strict=True)
    ]
    return 100 * mean(document_scores(ranked, keys)["F1@10"] for ranked, keys in pairs if keys)
