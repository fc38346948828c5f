"""Array types, and the NumPy idioms that several stages use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def running_total(values: Ints | Floats | Bools) -> NDArray[Any]:
    """Sums such that ``total[stop] - total[start]`` is the sum of ``values[start:stop]``."""
    dtype = np.float64 if values.dtype.kind == "f" else np.int64
    total = np.zeros((len(values) + 1, *values.shape[1:]), dtype)
    np.add.accumulate(values, axis=0, dtype=dtype, out=total[1:])
    return total


def group(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """Number equal keys alike.

    Returns each item's group, the items sorted stably by group, and where each group begins in
    that order, followed by the end.
    """
    order = keys.argsort()
    ordered = keys[order]
    begins = np.ones(len(keys) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=begins[1:-1])
    numbers = begins[:-1].cumsum() - 1
    groups = np.empty(len(keys), np.int64)
    groups[order] = numbers
    # Two vectorised sorts take a third of the time of one stable sort.
    stable = np.sort(numbers << 32 | order) & 0xFFFFFFFF
    return groups, stable, begins.nonzero()[0]


def ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """The numbers of all the ranges, one after another, and the range that each comes from."""
    sizes = stops - starts
    owners = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(owners)) + (stops - sizes.cumsum())[owners], owners


def owners_of(bounds: Ints) -> Ints:
    """For each item, the number of the part that holds it, given where the parts begin and end."""
    return np.arange(len(bounds) - 1, dtype=np.int32).repeat(bounds[1:] - bounds[:-1])


def distinct(values: Ints) -> Ints:
    """np.unique, without its set-up time."""
    ordered = np.sort(values)
    first = np.ones(len(values), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return ordered[first]


def among(values: Ints, ordered: Ints) -> Bools:
    """np.isin for a sorted set that is not empty, without its set-up time."""
    found: Bools = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found


def span_sums(values: Ints | Floats | Bools, starts: Ints, stops: Ints) -> NDArray[Any]:
    totals = running_total(values)
    sums: NDArray[Any] = totals[stops] - totals[starts]
    return sums


def unit_rows(vectors: Floats) -> Floats:
    """Rows scaled to length one; a zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)
    return scaled


def from_zero_to_one(values: Floats) -> Floats:
    scaled: Floats = (values - values.min()) / (np.ptp(values) or 1)
    return scaled


def softmax(values: Floats) -> Floats:
    powers = np.exp(values - values.max())
    shares: Floats = powers / powers.sum()
    return shares
