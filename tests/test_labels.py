"""The taggers' labels, windows and decoding."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keystrata import Document, KeystrataError
from keystrata.io.word_vectors import read_word_vectors
from keystrata.rankers.wdrank.inputs import overlapping_windows
from keystrata.rankers.wdrank.labels import Lattice, labelled_spans
from keystrata.text.candidates import Spans
from keystrata.text.words import split_words
from keystrata.training.wdrank.alignment import word_labels

RANDOM = np.random.default_rng(0)
EMISSIONS, TRANSITIONS = RANDOM.normal(size=(5, 3)), RANDOM.normal(size=(3, 3))


def path_scores(length):
    return {
        path: EMISSIONS[range(length), path].sum() + TRANSITIONS[path[:-1], path[1:]].sum()
        for path in product(range(3), repeat=length)
    }


def test_keyphrases_are_aligned_by_stems_and_the_longest_wins():
    words = split_words(Document("Real-time neural networks, a network. Neural. Network"))
    labels = word_labels(words, {"neural network", "network", "real time", "neural network model"})
    assert "".join("OBI"[label] for label in labels) == "BBIOOBOOOB"


def test_decoding_agrees_with_every_path_written_out():
    def spelled(path):
        return "O" + "".join("OBI"[label] for label in path)

    weights = {p: np.exp(score) for p, score in path_scores(5).items() if "OI" not in spelled(p)}
    lattice = Lattice(EMISSIONS, TRANSITIONS)
    assert tuple(lattice.best_labels()) == max(weights, key=weights.get)

    spans = [(start, stop) for start in range(5) for stop in range(start + 1, 6)]
    phrases = {path: set(zip(*labelled_spans(np.array(path)), strict=True)) for path in weights}
    expected = [sum(weights[path] for path in weights if span in phrases[path]) for span in spans]
    assert lattice.chances(Spans.of(spans)) == pytest.approx(
        np.array(expected) / sum(weights.values())
    )


@pytest.mark.heavy
def test_the_crf_loss_agrees_with_every_path_written_out():
    import torch

    from keystrata.training.wdrank.crf import crf_loss

    labels, lengths = [(1, 2, 0, 1, 1), (0, 1, 2, 0, 0), (1, 0, 0, 0, 0)], [5, 3, 1]
    real = torch.arange(5) < torch.tensor(lengths)[:, None]
    emissions = torch.tensor(EMISSIONS).expand(3, -1, -1)
    losses = crf_loss(emissions, torch.tensor(TRANSITIONS), torch.tensor(labels), real)
    for loss, path, length in zip(losses.tolist(), labels, lengths, strict=True):
        scores = path_scores(length)
        assert loss == pytest.approx(
            np.logaddexp.reduce([*scores.values()]) - scores[path[:length]]
        )


@given(st.lists(st.integers(1, 12), max_size=80))
def test_windows_label_each_word_once_and_fit(pieces):
    before = np.cumsum([0, *pieces])
    windows = list(overlapping_windows(before, 12))
    assert [word for _, own in windows for word in range(own.start, own.stop)] == [
        *range(len(pieces))
    ]
    for read, own in windows:
        assert read.start <= own.start < own.stop <= read.stop
        assert before[read.stop] - before[read.start] <= 12


def test_windows_overlap():
    assert list(overlapping_windows(np.arange(15), 8)) == [
        (slice(0, 8), slice(0, 7)),
        (slice(6, 14), slice(7, 14)),
    ]


def test_word_vectors_with_a_header_and_a_spaced_word(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_bytes(b"2 2\r\nsun 1 0.5 \r\n\r\nnew york -1 2\r\n")
    table, rows = read_word_vectors(str(path))
    assert (table.tolist(), rows) == ([[1, 0.5], [-1, 2], [0, 0]], {"sun": 0, "new york": 1})
    path.write_text("sun 1 0.5\nwind 1\n")
    with pytest.raises(KeystrataError, match="line 2: not a word and 2 numbers"):
        read_word_vectors(str(path))
