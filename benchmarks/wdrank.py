"""The experiments of the WD-Rank paper: python -m benchmarks.wdrank DATA

It takes hours on one core. Finished runs are kept in the cache, and a broken one resumes.
"""

import random
from dataclasses import replace
from pathlib import Path
from statistics import mean

from benchmarks.report import print_table
from benchmarks.scoring import distinct_keys
from benchmarks.store import Store
from benchmarks.wdrank_sweeps import MINILM, sweeps
from keystrata import BiLSTM, BiLSTMCRF, Extractor, TextRank, TopicRank, WDRank, train
from keystrata.evaluation.matching import gold_keys
from keystrata.evaluation.metrics import document_scores, estimate
from keystrata.rankers.base import Ranker
from keystrata.types import LabelledDocument
from recipes.corpus import command_parser, read_split

_FULL = WDRank(encoder=MINILM)
_DEEP = replace(_FULL, tag_size=0, position_size=0, tfidf=False)
_LONG = "WD-Rank, for an hour"
TAGGERS = {
    "WD-Rank": _FULL,
    _LONG: _FULL,
    "WD-Rank, bert-base": WDRank(),
    "WD-Rank, tuned": replace(_FULL, crf=True, learning_rate=1e-4, head_learning_rate=1e-3),
    "encoder + Bi-LSTM": _DEEP,
    "encoder": replace(_DEEP, lstm=False),
    "+ part of speech": replace(_FULL, position_size=0, tfidf=False),
    "+ position": replace(_FULL, tfidf=False),
    "bilstm": BiLSTM(),
    "bilstm-crf": BiLSTMCRF(),
}
_UNSUPERVISED: dict[str, str | Ranker] = {
    "tfidf": "tfidf",
    "textrank, window 10": TextRank(window=10),
    "singlerank": "singlerank",
    "positionrank": "positionrank",
    "topicrank, centroid": TopicRank(representative="centroid"),
    "embedrank": "embedrank",
}
_ACM_DOCUMENTS = {
    **dict.fromkeys(("WD-Rank", "encoder + Bi-LSTM", "encoder", "bilstm", "bilstm-crf"), 3000),
    _LONG: 20_000,
}
_TAGGERS_BY_SET = {"inspec": set(TAGGERS) - {_LONG}, "kp20k_sample": set(_ACM_DOCUMENTS)}
SETS = tuple(_TAGGERS_BY_SET)
_VALIDATION_DOCUMENTS = 250

Lists = list[list[str]]


class Experiments:
    def __init__(self, data: Path, store: Store) -> None:
        self._data, self._store = data, store
        self._tests = {name: read_split(data, name, "test") for name in SETS}

    def _extracted(self, extractor: Extractor, name: str, top_k: int | None) -> Lists:
        results = extractor.extract_many((each.document for each in self._tests[name]), top_k)
        return [[phrase.text for phrase in result] for result in results]

    def _train(self, tagger: str, name: str) -> dict[str, object]:
        options = TAGGERS[tagger]
        if name == "inspec":
            documents = read_split(self._data, name, "train")
            epochs = 2 if options.encoder == WDRank.encoder else 4
        else:
            useful = (d for d in self._shuffled("acm") if gold_keys(d, present_only=True))
            documents, epochs = [next(useful) for _ in range(_ACM_DOCUMENTS[tagger])], 1
        folder = self._store.path(f"{name} {tagger}")
        run = train(
            documents,
            folder,
            method=options,
            validation=read_split(self._data, name, "validation")[:_VALIDATION_DOCUMENTS],
            epochs=epochs * (1 if options.encoder else 3),
            overwrite=True,
            progress=True,
        )
        extractor = Extractor(model=folder, threads=1)
        return {"validation": run.validation_f1, "lists": self._extracted(extractor, name, None)}

    def _shuffled(self, name: str) -> list[LabelledDocument]:
        documents = read_split(self._data, name, "train")
        return random.Random(0).sample(documents, len(documents))

    def run(self, tagger: str, name: str) -> dict:
        return self._store.get(f"{name} {tagger}", self._train, tagger, name)

    def _scores(self, lists: Lists, name: str, all_present: bool = False) -> list[float]:
        """Each document's F1 on its present gold."""
        scores = []
        for phrases, labelled in zip(lists, self._tests[name], strict=True):
            gold = gold_keys(labelled, present_only=True)
            if gold and (not all_present or gold == gold_keys(labelled)):
                ranked = distinct_keys(phrases)
                scores.append(document_scores(ranked, gold)["F1@M"])
        return scores

    def tagged(self, tagger: str, name: str, all_present: bool = False) -> list[float]:
        return self._scores(self.run(tagger, name)["lists"], name, all_present)

    def unsupervised(self, method: str | Ranker, name: str) -> list[float]:
        """At as many phrases as a validation document has present, on average."""
        validation = read_split(self._data, name, "validation")
        top_k = round(mean(len(gold_keys(each, present_only=True)) for each in validation))
        return self._scores(self._extracted(Extractor(method), name, top_k), name)


def _interval(scores: list[float]) -> str:
    return str(estimate([{"F1": score} for score in scores])["F1"])


def _tables(runs: Experiments, taggers: list[str], sets: list[str]) -> None:
    def cell(tagger: str, name: str) -> str:
        if tagger not in _TAGGERS_BY_SET[name]:
            return ""
        validation = max(runs.run(tagger, name)["validation"])
        return f"{_interval(runs.tagged(tagger, name))}; validation {validation:.1f}"

    rows = [[tagger, *(cell(tagger, name) for name in sets)] for tagger in taggers]
    print_table("F1@M on present gold", ["model", *sets], rows)

    def gain(name: str) -> str:
        pairs = zip(*(runs.tagged(t, name) for t in ("WD-Rank", "encoder + Bi-LSTM")), strict=True)
        found = estimate([{"gain": wide - deep} for wide, deep in pairs])["gain"]
        return f"{found.value:+.1f} ({found.low:+.1f} to {found.high:+.1f})"

    if {"WD-Rank", "encoder + Bi-LSTM"} <= set(taggers):
        print_table("Gain from the wide part, paired by document", sets, [map(gain, sets)])
        clean = {name: runs.tagged("WD-Rank", name, all_present=True) for name in sets}
        rows = [[name, len(scores), _interval(scores)] for name, scores in clean.items()]
        print_table("WD-Rank where all gold is present", ["set", "documents", "F1@M"], rows)


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--plot", type=Path, help="a picture of the sweeps to write")
    parser.add_argument("--models", nargs="+", choices=TAGGERS, default=list(TAGGERS))
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    arguments = parser.parse_args()
    store = Store(arguments.cache / "wdrank", arguments.data)
    runs = Experiments(arguments.data, store)
    sweeps(arguments.data, store, arguments.plot)
    _tables(runs, arguments.models, arguments.sets)
    rows = (
        [label, *(_interval(runs.unsupervised(method, name)) for name in SETS)]
        for label, method in _UNSUPERVISED.items()
    )
    print_table("Unsupervised baselines: F1 on present gold", ["method", *SETS], rows)


if __name__ == "__main__":
    main()
