"""The summary's sums, statistics and boilerplate, apart from any model."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from keystrata.summary import statistics
from keystrata.summary.boilerplate import Boilerplate, count_lines
from keystrata.summary.tallies import RunningSums, Sums


@given(st.lists(st.lists(st.integers(-5, 5))))
def test_the_tallies_of_parts_merge_into_that_of_the_whole(parts):
    running = RunningSums()
    for part in parts:
        running.add(Sums.counting(np.array(part, np.int64)))
    keys, counts = running.total()
    assert dict(zip(keys, counts, strict=True)) == Counter(key for part in parts for key in part)


def test_a_bounded_tally_keeps_what_recurs():
    running = RunningSums(most=100)
    for first in range(1, 400_000, 20_000):
        running.add(Sums.counting(np.array([0, *range(first, first + 20_000)])))
    keys, counts = running.total()
    assert (len(keys), keys[0], counts[0]) == (100, 0, 20)


@pytest.mark.parametrize(
    ("inside", "overall", "size", "total"),
    [(8, 8, 257, 3150), (30, 100, 500, 2000), (10, 14, 10, 20), (5200, 10_000, 500_000, 1_000_000)],
)
def test_fishers_test_and_the_log_ratio_agree_with_scipy(inside, overall, size, total):
    counts = np.array([inside]), np.array([overall]), size, total
    table = [[inside, size - inside], [overall - inside, total - size - overall + inside]]
    expected = stats.fisher_exact(table, alternative="greater").pvalue
    assert statistics.fisher_p(*counts)[0] == pytest.approx(expected, rel=1e-6)
    least = stats.binomtest(inside, overall).proportion_ci().low
    ratio = (least / size) / ((1 - least) / (total - size))
    assert statistics.conservative_log_ratio(*counts)[0] == pytest.approx(np.log2(ratio))


def test_the_correction_is_benjamini_hochbergs_among_phrases_that_could_pass():
    p_values = np.random.default_rng(0).random(200) ** 4
    expected = stats.false_discovery_control(p_values) <= 0.05
    too_rare = np.full(5000, 0.5)
    assert (statistics.discoveries(p_values, np.append(np.zeros(200), too_rare)) == expected).all()
    assert statistics.discoveries(p_values, np.zeros(5200)).sum() < expected.sum()


def trends(by_period, sizes):
    counts = by_period.sum(axis=1)
    z = statistics.trend_z(by_period @ statistics.period_times(sizes) / counts, counts, sizes)
    return z, statistics.trend_discoveries(z, counts, sizes)


@pytest.mark.parametrize("sizes", [[500] * 6, [2850, 150], [20, 80, 2900]], ids=str)
def test_chance_makes_no_trend_however_uneven_the_periods(sizes):
    random = np.random.default_rng(0)
    counts = random.zipf(1.7, 3000).clip(max=1500)
    by_period = np.array([random.multivariate_hypergeometric(sizes, count) for count in counts])
    assert trends(by_period, np.array(sizes))[1].sum() <= 1


def test_a_trend_is_of_the_share_and_not_the_count():
    z, found = trends(
        np.array([[10, 20, 40], [1, 10, 60], [30, 20, 10]]), np.array([100, 200, 400])
    )
    assert (np.sign(z.round(1)).tolist(), found.tolist()) == ([0, 1, -1], [False, True, True])


def boilerplate_in(texts, documents):
    halves = count_lines(texts[::2]), count_lines(texts[1::2])
    found = Boilerplate.among(halves, documents)
    return [texts[0][start:end] for start, end in found.spans(texts[0], 0, len(texts[0]))]


def test_boilerplate_is_lines_and_labels_that_recur():
    texts = [f"Fault {n}\r\n\r\n### Steps  taken\r\nOS version: {n}\r\n---" for n in range(4)]
    assert boilerplate_in(texts, 100) == ["### Steps  taken", "OS version:"]
    assert boilerplate_in(texts, 1000) == []
    assert boilerplate_in(["It broke."] * 50, 100) == []


def test_a_template_is_known_however_it_was_filled_in():
    boxes = ["- [ ]", "- [x]", "* [X ]"]
    texts = [f"{box} I read the guide\nFault {n}\n|Build|no. {n}|" for n, box in enumerate(boxes)]
    assert boilerplate_in(texts, 100) == ["- [ ] I read the guide", "|Build|no. 0|"]


def test_a_signature_is_boilerplate_even_in_a_large_collection():
    texts = [f"Fault {n}\nAnn Lee\nField Support" for n in range(5)]
    assert boilerplate_in(texts, 100_000) == ["Ann Lee\nField Support"]
