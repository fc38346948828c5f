"""Macro precision, recall and F1, with bootstrap intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

CUTOFFS = {"5": 5, "10": 10, "15": 15, "M": None}
RESAMPLES = 1000


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over documents in percent, and its 95% bootstrap interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f}-{self.high:.1f})"


def document_scores(ranked: Sequence[str], gold: set[str]) -> dict[str, float]:
    """Precision divides by the number of phrases returned, when that is below the cut-off."""
    scores = {}
    for label, cutoff in CUTOFFS.items():
        returned = ranked[:cutoff]
        hits = sum(key in gold for key in returned)
        scores[f"P@{label}"] = hits / max(len(returned), 1)
        scores[f"R@{label}"] = hits / len(gold)
        scores[f"F1@{label}"] = 2 * hits / (len(returned) + len(gold))
    return scores


def estimate(documents: Sequence[dict[str, float]]) -> dict[str, Estimate]:
    names = list(documents[0])
    table = 100 * np.array([[scores[name] for name in names] for scores in documents])
    random = np.random.default_rng(0)
    draws = (random.integers(len(table), size=len(table)) for _ in range(RESAMPLES))
    lows, highs = np.percentile([table[draw].mean(axis=0) for draw in draws], [2.5, 97.5], axis=0)
    rows = zip(names, table.mean(axis=0).tolist(), lows.tolist(), highs.tolist(), strict=True)
    return {name: Estimate(value, low, high) for name, value, low, high in rows}
