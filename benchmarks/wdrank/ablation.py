"""The paper's ablation and baselines: python -m benchmarks.wdrank.ablation DATA [PART...]

Parts: static, minilm and unsupervised. The first two take under an hour each on one core.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import mean

from benchmarks.report import print_table
from benchmarks.scoring import distinct_keys
from benchmarks.wdrank.runs import INSPEC, MEASURES, SETS, SUBSTITUTE, Run, Runs, Scores, run_parts
from keystrata import Extractor, TextRank, TopicRank, WDRank
from keystrata.evaluation.comparison import signed
from keystrata.evaluation.matching import gold_keys
from keystrata.evaluation.metrics import document_scores, estimate
from keystrata.rankers.base import Ranker
from recipes.corpus import read_split

_WHOLE, _DEEP = "WD-Rank", "the deep part alone"
_ONLY_ON_INSPEC = ("+ part of speech", "+ position")
_UNSUPERVISED: dict[str, str | Ranker] = {
    "tfidf": "tfidf",
    "embedrank": "embedrank",
    "textrank, window 10": TextRank(window=10),
    "singlerank": "singlerank",
    "positionrank": "positionrank",
    "topicrank, centroid": TopicRank(representative="centroid"),
}
_HEADER = ["", *(f"{name} {measure}" for name in SETS for measure in MEASURES)]


def _variants(whole: WDRank) -> dict[str, WDRank]:
    deep = replace(whole, tag_size=0, position_size=0, tfidf=False)
    steps = {
        _DEEP: deep,
        "+ part of speech": replace(whole, position_size=0, tfidf=False),
        "+ position": replace(whole, tfidf=False),
        _WHOLE: whole,
    }
    if whole.encoder:
        return {"the deep part, with no Bi-LSTM": replace(deep, lstm=False), **steps}
    return {
        "the deep part, with no CRF": replace(deep, crf=False),
        **steps,
        "the paper's setting": WDRank.preset("paper", encoder=None),
    }


def _averaged(seeds: Sequence[Scores]) -> Scores:
    return [
        {measure: mean(row[measure] for row in rows) for measure in MEASURES}
        for rows in zip(*seeds, strict=True)
    ]


def _ablation(runs: Runs, whole: WDRank, epochs: Mapping[str, int], seeds: int) -> None:
    variants = _variants(whole)

    def by_seed(label: str, name: str) -> list[Scores]:
        return [runs.test(Run(variants[label], name, epochs[name], seed)) for seed in range(seeds)]

    def cells(label: str, name: str) -> Iterator[str]:
        for measure in MEASURES:
            if name == SUBSTITUTE and label in _ONLY_ON_INSPEC:
                yield ""
                continue
            each = [100 * mean(row[measure] for row in scores) for scores in by_seed(label, name)]
            yield f"{mean(each):.1f}" + (f" ({min(each):.1f}-{max(each):.1f})" * (seeds > 1))

    def gains(name: str) -> Iterator[str]:
        pairs = zip(*(_averaged(by_seed(label, name)) for label in (_WHOLE, _DEEP)), strict=True)
        paired = [{m: wide[m] - deep[m] for m in MEASURES} for wide, deep in pairs]
        return map(signed, estimate(paired).values())

    def rows() -> Iterator[list[str]]:
        for label in variants:
            yield [label, *(cell for name in SETS for cell in cells(label, name))]
        yield ["gain from the wide part", *(gain for name in SETS for gain in gains(name))]

    print_table(f"{whole.encoder or 'Static vectors'}, seeds: {seeds}", _HEADER, rows())


def static(runs: Runs) -> None:
    _ablation(runs, WDRank(encoder=None), {INSPEC: 4, SUBSTITUTE: 2}, seeds=3)


def minilm(runs: Runs) -> None:
    _ablation(runs, WDRank(), {INSPEC: 2, SUBSTITUTE: 1}, seeds=1)


def unsupervised(runs: Runs) -> None:
    """M is as many phrases as a validation document has present, on average."""

    def cells(method: str | Ranker, name: str) -> Iterator[float]:
        validation, test = (read_split(runs.data, name, split) for split in ("validation", "test"))
        usual = round(mean(len(gold_keys(each, present_only=True)) for each in validation))
        golds = [gold_keys(each, present_only=True) for each in test]
        for top_k in (usual, 5):
            found = Extractor(method, language="en").extract_many([e.document for e in test], top_k)
            yield 100 * mean(
                document_scores(distinct_keys([phrase.text for phrase in phrases]), gold)["F1@M"]
                for phrases, gold in zip(found, golds, strict=True)
                if gold
            )

    rows = (
        [label, *(cell for name in SETS for cell in cells(method, name))]
        for label, method in {**_UNSUPERVISED, "strata": "strata"}.items()
    )
    print_table("With no training", _HEADER, rows)


if __name__ == "__main__":
    run_parts(__doc__, static, minilm, unsupervised)
