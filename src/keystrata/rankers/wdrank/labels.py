"""Begin, inside and outside labels: the likeliest sequence, and the chance of any one phrase."""

from collections.abc import Sequence

import numpy as np

from keystrata.arrays import Floats, Ints, span_sums
from keystrata.text.candidates import Spans

OUTSIDE, BEGIN, INSIDE = range(3)
LABEL_COUNT = 3
IMPOSSIBLE = -1e4


class Lattice:
    """Scores for each word's labels, and for a label (row) followed by another (column).

    Without a CRF the second are zero. Inside can never come first, nor follow outside.
    """

    def __init__(self, emissions: Floats, transitions: Floats) -> None:
        self._emissions = emissions.astype(np.float64)
        self._emissions[0, INSIDE] = IMPOSSIBLE
        self._transitions = transitions.astype(np.float64)
        self._transitions[OUTSIDE, INSIDE] = IMPOSSIBLE

    def best_labels(self) -> Ints:
        return self.best_labels_by_bias([0.0])[0]

    def best_labels_by_bias(self, biases: Sequence[float]) -> list[Ints]:
        """With each of these added to the score of outside, at every word."""
        emissions = self._emissions[:, None] + np.outer(biases, np.arange(LABEL_COUNT) == OUTSIDE)
        scores, choices = emissions[0], np.zeros(emissions.shape, np.int8)
        for place in range(1, len(emissions)):
            paths = scores[:, :, None] + self._transitions
            choices[place] = paths.argmax(axis=1)
            scores = paths.max(axis=1) + emissions[place]
        return list(map(_traced_back, choices.swapaxes(0, 1), scores.argmax(axis=1).tolist()))

    def chances(self, spans: Spans) -> Floats:
        """That exactly these words are one phrase."""
        emissions, transitions = self._emissions, self._transitions
        forward = _sweep(emissions, transitions)
        backward = _sweep(emissions[::-1], transitions.T)[::-1]
        starts, stops = spans
        inner_words = stops - starts - 1
        inner = (
            span_sums(emissions[:, INSIDE], starts + 1, stops)
            + (inner_words > 0) * transitions[BEGIN, INSIDE]
            + np.maximum(inner_words - 1, 0) * transitions[INSIDE, INSIDE]
        )
        last = np.where(inner_words > 0, INSIDE, BEGIN)
        onward = transitions[last] + backward.take(stops, axis=0, mode="clip")
        closing = np.logaddexp(onward[:, OUTSIDE], onward[:, BEGIN]) * (stops < len(emissions))
        total = np.logaddexp.reduce(forward[-1])
        chances: Floats = np.exp((forward[starts, BEGIN] + inner + closing - total).clip(max=0))
        return chances


def _traced_back(choices: Ints, last: int) -> Ints:
    """``choices`` has the best label before each label of each word."""
    labels = [last]
    for choice in choices[:0:-1].tolist():
        labels.append(choice[labels[-1]])
    return np.array(labels[::-1])


def _sweep(emissions: Floats, transitions: Floats) -> Floats:
    totals = emissions.copy()
    for index in range(1, len(totals)):
        totals[index] += np.logaddexp.reduce(totals[index - 1][:, None] + transitions)
    return totals


def labelled_spans(labels: Ints) -> Spans:
    starts = (labels == BEGIN).nonzero()[0]
    breaks = np.append((labels != INSIDE).nonzero()[0], len(labels))
    return Spans(starts, breaks[breaks.searchsorted(starts, "right")])
