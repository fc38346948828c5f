"""Scoring plain lists of phrases, such as other tools give."""

from statistics import mean

from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.evaluation.metrics import document_scores
from keystrata.types import LabelledDocument


def distinct_keys(phrases: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(match_key, phrases))))


def strict_f1(results: list[list[str]], gold: list[LabelledDocument]) -> float:
    """F1@10, as `keystrata evaluate` computes it."""
    pairs = zip(map(distinct_keys, results), map(gold_keys, gold), strict=True)
    return 100 * mean(document_scores(ranked, keys)["F1@10"] for ranked, keys in pairs if keys)
