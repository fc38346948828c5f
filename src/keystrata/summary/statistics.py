"""Whether a phrase sets a group apart, or is rising, beyond what chance would give."""

import numpy as np

from keystrata.arrays import Bools, Floats, Ints

FALSE_DISCOVERY_RATE = 0.05
_BELOW_INTERVAL = 0.025  # of a 95% confidence interval
# The slopes tried for a trend: the log of the share's growth from the first period to the last.
_SLOPES = np.concatenate((-np.geomspace(64, 0.01, 100), [0], np.geomspace(0.01, 64, 100)))


def _log_choose(n: Ints | int, k: Ints | int) -> Floats:
    from scipy.special import gammaln

    logs: Floats = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
    return logs


def _chance_of(inside: Ints, overall: Ints, size: int, total: int) -> Floats:
    """That just so many of a phrase's documents fall in a group drawn at random."""
    ways = _log_choose(size, inside) + _log_choose(total - size, overall - inside)
    return np.exp(ways - _log_choose(total, overall))


def fisher_p(inside: Ints, overall: Ints, size: int, total: int) -> Floats:
    """Fisher's exact test, one-sided, for phrases more common in the group than elsewhere.

    Of `total` documents `overall` hold a phrase, and `inside` of those are among the group's
    `size`. The tail is summed here since SciPy's takes up to a millisecond a phrase.
    """
    term = _chance_of(inside, overall, size, total)
    tail, count, open_ = term.copy(), inside.astype(float), np.arange(len(inside))
    while len(open_):
        outside = overall[open_] - count
        term = term * outside * (size - count) / ((count + 1) * (total - size - outside + 1))
        tail[open_] += term
        matters = term > 1e-10 * tail[open_]
        term, count, open_ = term[matters], count[matters] + 1, open_[matters]
    return tail


def least_fisher_p(overall: Ints, size: int, total: int) -> Floats:
    """What each phrase would get if its documents were in the group as far as they fit."""
    counts, of_phrase = np.unique(overall, return_inverse=True)
    return _chance_of(np.minimum(counts, size), counts, size, total)[of_phrase]


def discoveries(p_values: Floats, least_possible: Floats) -> Bools:
    """Benjamini and Hochberg's procedure, with Tarone's adjustment for counts.

    `least_possible` has an entry for every phrase that was tested. One too rare ever to reach a
    level cannot be a false discovery at that level, so it does not count against the others.
    """
    ordered = np.sort(p_values)
    tests = np.sort(least_possible).searchsorted(ordered * (1 + 1e-9), side="right")
    passing = ordered[ordered * tests <= FALSE_DISCOVERY_RATE * np.arange(1, len(ordered) + 1)]
    return p_values <= float(passing.max(initial=-1))


def conservative_log_ratio(inside: Ints, overall: Ints, size: int, total: int) -> Floats:
    """Log2 of how many times as common a phrase is in the group, at the least.

    That is the lower bound of the ratio's exact (Clopper-Pearson) confidence interval.
    """
    from scipy.special import betaincinv

    least = betaincinv(inside, overall - inside + 1, _BELOW_INTERVAL)
    ratios: Floats = np.log2(least / (1 - least) * (total - size) / size)
    return ratios


def period_times(sizes: Ints) -> Floats:
    """Each period's mid-rank among the documents, from 0 to 1: a stray date has little pull."""
    times: Floats = (sizes.cumsum() - sizes / 2) / sizes.sum()
    return times


def trend_z(mean_times: Floats, counts: Ints, sizes: Ints) -> Floats:
    """The likelihood-ratio test for a log-linear trend in a share, as a signed z.

    The usual score test would take three documents in a small last period for a steep rise.
    """
    weights, total = sizes / sizes.sum(), int(sizes.sum())
    times = period_times(sizes)
    normalisers = np.log(np.exp(np.outer(_SLOPES, times)) @ weights)
    # The best slope for a phrase is the one that would give its documents their mean time.
    best = (np.diff(normalisers) / np.diff(_SLOPES)).searchsorted(mean_times)
    gains = (_SLOPES[best] * mean_times - normalisers[best]).clip(min=0)
    without_replacement = (total - 1) / np.maximum(total - counts, 1)
    z: Floats = np.sign(mean_times - 0.5) * np.sqrt(2 * counts * gains * without_replacement)
    return z


def trend_discoveries(z: Floats, counts: Ints, sizes: Ints) -> Bools:
    """Rises and falls that pass the same correction as the groups' phrases."""
    from scipy.special import ndtr

    first, last = period_times(sizes)[sizes > 0][[0, -1]]
    extremes = [abs(trend_z(np.full(len(z), time), counts, sizes)) for time in (first, last)]
    return discoveries(2 * ndtr(-abs(z)), 2 * ndtr(-np.maximum(*extremes)))
