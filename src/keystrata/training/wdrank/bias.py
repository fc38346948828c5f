"""Choosing the bias of "outside".

Few words are in a keyphrase, so the likeliest labels tag too little for the best F1.
"""

from collections.abc import Sequence

import numpy as np

from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.evaluation.metrics import document_scores
from keystrata.rankers.wdrank.model import TaggerModel, tagged_spans
from keystrata.text.words import split_words
from keystrata.training.labels import Documents

BIASES = tuple(step / 4 for step in range(2, -13, -1))
_NEIGHBOURS = (0.25, 0.5, 0.25)


def f1_by_bias(model: TaggerModel, documents: Documents, biases: Sequence[float]) -> list[float]:
    """F1@M on present gold, in percent. The network runs once for a document."""
    rows = []
    for labelled in documents:
        if not (gold := gold_keys(labelled, present_only=True)):
            continue
        words = split_words(labelled.document)
        if not len(words):
            rows.append([0.0] * len(biases))
            continue
        lattice, row = model.lattice(words, model.emissions(model.tagger.analyse(words))), []
        for labels in lattice.best_labels_by_bias(biases):
            keys = {match_key(words.written(*span)) for span in tagged_spans(words, labels)}
            row.append(document_scores(list(keys), gold)["F1@M"])
        rows.append(row)
    scores: list[float] = (100 * np.mean(rows, axis=0)).tolist()
    return scores


def best_place(biases: Sequence[float], scores: Sequence[float]) -> int:
    """A bias is judged with its neighbours, since a lone peak is luck. Ties go to the mildest."""
    smooth = np.convolve(np.pad(scores, 1, "edge"), _NEIGHBOURS, "valid")
    return max(range(len(biases)), key=lambda place: (smooth[place], -abs(biases[place])))
