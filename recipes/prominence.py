"""Fit the constants of `prominence`: python -m recipes.prominence DATA

The logarithm of its score is linear in a few terms. A softmax over each document's phrases is
fitted to those, and the weights are scaled so that a single word's count has the power 1.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from keystrata.arrays import Bools, Floats
from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.rankers.maths.occurrences import group_phrases
from keystrata.rankers.prominence import Prominence, measures
from keystrata.text.languages import load_language
from keystrata.text.words import split_words
from recipes.corpus import command_parser, read_split

SETS = {
    "fr": "papyrus_fr",
    "ru": "ng_ru",
    "es": "cacic_es",
    "pt": "mst_pt",
    "de": "dhd_de",
    "zh": "csl_zh",
    "fi": "kirjastonhoitaja_fi",
}
_DOCUMENTS = 150  # of each training split
_CONSTANTS = ("SEVERAL_POWER", "LENGTH_POWER", "POSITION_POWER", "LETTERS_POWER")


def _documents(data: Path) -> Iterator[tuple[Floats, Bools]]:
    """The terms of each candidate phrase, and whether it is gold."""
    scorer = Prominence()._scorer(None)
    for code, name in SETS.items():
        for labelled in read_split(data, name, "train")[:_DOCUMENTS]:
            words = split_words(labelled.document, load_language(code))
            if not len((spans := scorer(words, None).spans).starts):
                continue
            phrases, gold = group_phrases(words, spans), gold_keys(labelled, language=code)
            firsts = spans.where(phrases.firsts)
            right = [match_key(text, language=code) in gold for text in map(words.written, *firsts)]
            several, length, position, letters = measures(words, firsts)
            counts = np.log(phrases.counts)
            terms = [~several * counts, several, several * counts, several * np.log(length)]
            if any(right):
                yield np.array([*terms, np.log(position), np.log(letters.clip(1))]), np.array(right)


def main() -> None:
    documents = list(_documents(command_parser(__doc__).parse_args().data))

    def loss(weights: Floats) -> float:
        return -sum(log_softmax(weights @ terms)[right].mean() for terms, right in documents)

    weights = minimize(loss, np.zeros(2 + len(_CONSTANTS))).x
    _, several, *powers = weights / weights[0]
    print(f"_SEVERAL_FACTOR = {np.exp(several):.2f}")
    for name, power in zip(_CONSTANTS, powers, strict=True):
        print(f"_{name} = {power:.2f}")


if __name__ == "__main__":
    main()
