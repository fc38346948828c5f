"""Cutting long text into windows that an encoder can read."""

from collections.abc import Iterator, Sequence

from keystrata.arrays import Ints


def cut_windows(pieces_before: Ints, sentence_bounds: Ints, size: int) -> list[tuple[int, int]]:
    """Ranges of words with at most ``size`` pieces each, ending with a sentence where they can.

    ``pieces_before`` counts the pieces before each word, and then all of them. No word may have
    more than ``size``.
    """
    word_count = len(pieces_before) - 1
    windows, start = [], 0
    while start < word_count:
        stop = int(pieces_before.searchsorted(pieces_before[start] + size, "right")) - 1
        sentence_end = int(sentence_bounds[sentence_bounds.searchsorted(stop, "right") - 1])
        if stop < word_count and sentence_end > (start + stop) // 2:
            stop = sentence_end
        windows.append((start, stop))
        start = stop
    return windows


def batch_by_length(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Groups of indices whose lengths are alike, padded to at most ``budget`` in all."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        longest = lengths[batch[0]] if batch else 0
        if batch and (longest * (len(batch) + 1) > budget or lengths[index] < 0.85 * longest):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
