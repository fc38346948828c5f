"""How a style mixes the network's heads into one score.

A style has a row of weights for each kind of document, and a document takes the mean of the rows,
weighted by how likely the network finds each kind. A row's terms are, in order:

- one for each head, which mix the square roots of the heads' probabilities;
- "mixture", for the logarithm of that mixture;
- one for each of the reader's traits;
- "term", for the logarithm of the chance of being a whole term, where the network judges that;
- "bias". The sum of all but the heads' is the log-odds of the score.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from keystrata.arrays import Floats
from keystrata.rankers.strata.inputs import Phrases

TERM_HEAD = "term"  # the last output of a network that has it
LOWEST_LOGIT = -80  # keeps the exponential finite


@dataclass(frozen=True)
class Outputs:
    """The names of what a network gives."""

    heads: tuple[str, ...]
    kinds: tuple[str, ...]
    judges_terms: bool

    def terms(self, traits: tuple[str, ...]) -> tuple[str, ...]:
        return (*self.heads, "mixture", *traits, *[TERM_HEAD] * self.judges_terms, "bias")

    def read_style(self, rows: Mapping[str, Any], traits: tuple[str, ...]) -> Floats:
        return np.array([[rows[kind][t] for t in self.terms(traits)] for kind in self.kinds], "f")

    def written_style(self, style: Floats, traits: tuple[str, ...]) -> dict[str, dict[str, float]]:
        rows = (dict(zip(self.terms(traits), row, strict=True)) for row in style.tolist())
        return dict(zip(self.kinds, rows, strict=True))


def phrase_scores(
    outputs: Outputs, logits: Floats, kind_logits: Floats, phrases: Phrases, style: Floats
) -> tuple[Floats, Floats | None]:
    """Each phrase's score and its chance of being a whole term, from its best occurrence.

    Sums run along one axis and never through BLAS, whose rounding depends on the batch.
    """
    best = np.maximum.reduceat(logits, phrases.begins).T
    chances = 1 / (1 + np.exp(-np.ascontiguousarray(best.clip(LOWEST_LOGIT))))
    likelihoods = np.exp(kind_logits - kind_logits.max(axis=1, keepdims=True))
    by_document = sum(map(np.multiply.outer, style, likelihoods.T)) / sum(likelihoods.T)
    weights = np.take(by_document, phrases.documents, axis=1)

    heads = len(outputs.heads)
    mixture = sum(weights[:heads] * np.sqrt(chances[:heads]))
    terms = np.vstack((np.log(mixture), phrases.traits, np.log(chances[heads:])))
    odds = sum(weights[heads:-1] * terms) + weights[-1]
    scores = 1 / (1 + np.exp(-odds.astype(np.float64)))
    return scores, chances[-1] if outputs.judges_terms else None
