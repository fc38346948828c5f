"""The hierarchical paper's tables and figures: python -m benchmarks.hierarchical DATA

Results and encodings are kept in the cache, so a stopped run goes on where it was.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks import candidates
from benchmarks.published import PUBLISHED
from benchmarks.report import print_table
from benchmarks.store import Store
from keystrata import Encoding, Joint, NounPhrases, Pipeline, UKERank
from keystrata.arrays import Floats
from keystrata.evaluation.evaluate import ranked_occurrences, ranked_phrases
from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.evaluation.metrics import document_scores
from keystrata.rankers import as_ranker
from keystrata.rankers.base import Ranker
from keystrata.rankers.encoded import EncodedRanker
from keystrata.rankers.maths.centrality import centrality
from keystrata.rankers.wdrank.labels import OUTSIDE
from keystrata.selection import Selection
from keystrata.text.analysis import analyse
from keystrata.text.candidates import Spans
from keystrata.text.words import Words, split_words
from keystrata.training.wdrank.alignment import word_labels
from recipes.cached_encoder import CachedEncoder
from recipes.corpus import command_parser, read_split

SETS = {"inspec": "inspec", "duc2001": "duc2001", "semeval2010_short": "semeval2010"}  # presets
_BASELINES = list(PUBLISHED)[: list(PUBLISHED).index("ukerank")]
_SHARES = (40, 60, 80, 100)
_SWEEPS = {"sentence_weight": (0.0, 0.2, 0.4, 0.6, 0.8, 1.0), "beta": (0.0, 0.2, 0.4, 0.6, 0.8)}
_PROTOCOLS = {"repeats": ranked_occurrences, "strict": ranked_phrases}

Setting = Callable[[str], str | Ranker]  # from the name of a preset


@dataclass(frozen=True, kw_only=True)
class _MaximumSentences(Joint):
    """Pools a sentence as a phrase is pooled: a guess at what the paper's own code did."""

    def _sentence_centrality(self, encoding: Encoding, words: Words) -> Floats:
        bounds = np.unique(np.minimum(words.sentence_bounds, len(encoding.word_vectors)))
        return centrality(self._pooled(encoding, Spans(bounds[:-1], bounds[1:])), self.beta)


def _oracle_sentences(words: Words, gold: set[str]) -> np.ndarray:
    return np.unique(words.sentence_of[word_labels(words, gold) != OUTSIDE])


class Tables:
    def __init__(self, data: Path, cache: Path) -> None:
        self._store, self._encoder = Store(cache / "hierarchical", data), CachedEncoder(cache)
        self._sets = {
            name: [(split_words(d.document), gold_keys(d)) for d in read_split(data, name, "test")]
            for name in SETS
        }

    def _measure(self, ranker: Ranker, name: str, oracle: bool) -> dict[str, list[float]]:
        score, rows, recalls = ranker._scorer(None), {protocol: [] for protocol in _PROTOCOLS}, []
        for words, gold in self._sets[name]:
            spans = None
            if oracle:
                spans = NounPhrases().find(analyse(words))
                holding = _oracle_sentences(words, gold)
                spans = spans.where(np.isin(words.sentence_of[spans.starts], holding))
            ranking = score(words, spans)
            for protocol, listed in _PROTOCOLS.items():
                found = document_scores(listed(Selection(20), ranking), gold)
                rows[protocol].append([found[f"F1@{k}"] for k in (5, 10, 15)])
            kept = gold.intersection(map(match_key, map(words.written, *ranking.spans)))
            recalls.append(len(kept) / len(gold))
        means = {protocol: (100 * np.mean(rows[protocol], axis=0)).tolist() for protocol in rows}
        return means | {"recall": [100 * mean(recalls)]}

    def results(self, label: str, setting: Setting) -> list[dict[str, list[float]]]:
        return [
            self._store.get(
                f"{label} {name}",
                self._measure,
                as_ranker(setting(preset)),
                name,
                label == "oracle",
            )
            for name, preset in SETS.items()
        ]

    def preset(self, kind: type[EncodedRanker], **options: object) -> Setting:
        return lambda name: kind.preset(name, encoder=self._encoder, **options)

    def share(self, percent: int) -> Setting:
        """Of the corpus's average number of sentences, which is the preset's count."""
        return lambda name: Pipeline.preset(
            name,
            encoder=self._encoder,
            sentence_count=round(Pipeline.preset(name).sentence_count * percent / 100),
        )

    def default(self, kind: type[EncodedRanker], **options: object) -> Setting:
        return lambda _: kind(encoder=self._encoder, **options)

    def compare(self, title: str, settings: dict[str, Setting]) -> None:
        def rows() -> Iterator[list[str]]:
            for label, setting in settings.items():
                found = self.results(label, setting)
                lines = {"published": PUBLISHED[label]} if label in PUBLISHED else {}
                for protocol in _PROTOCOLS:
                    lines[protocol] = [" / ".join(f"{f:.1f}" for f in r[protocol]) for r in found]
                for index, (protocol, cells) in enumerate(lines.items()):
                    yield ["" if index else label, protocol, *cells]

        print_table(title, ["method", "", *SETS], rows())

    def statistics(self) -> None:
        rows = []
        for name, documents in self._sets.items():
            sizes = [len(key.split()) for _, gold in documents for key in gold]
            averages = np.mean(
                [
                    [
                        *(len(words), len(gold), len(words.sentence_bounds) - 1),
                        len(_oracle_sentences(words, gold)),
                        len(NounPhrases().find(analyse(words)).starts),
                    ]
                    for words, gold in documents
                ],
                axis=0,
            )
            rows.append(
                [name, len(documents), sizes.count(1), len(sizes) - sizes.count(1), *averages]
            )
        header = ["set", "documents", "one-word gold", "longer gold", "words", "keyphrases"]
        header += ["sentences", "oracle sentences", "noun phrases"]
        print_table("The data (Table 2, Figure 1)", header, rows)

    def sweep(self, option: str, values: tuple[float, ...]) -> None:
        found = [self.results(f"{option} {v}", self.preset(Joint, **{option: v})) for v in values]
        rows = [
            [name, *(f"{r[at]['repeats'][1]:.1f} ({r[at]['strict'][1]:.1f})" for r in found)]
            for at, name in enumerate(SETS)
        ]
        print_table(f"F1@10 by {option}: repeats (strict)", ["set", *map(str, values)], rows)


def main() -> None:
    arguments = command_parser(__doc__).parse_args()
    tables = Tables(arguments.data, arguments.cache)
    tables.statistics()
    kinds = (UKERank, Pipeline, Joint)
    baselines = {name: (lambda _, name=name: name) for name in _BASELINES}
    tables.compare("Comparison (Table 3)", baselines | {k.name: tables.preset(k) for k in kinds})
    candidates.report(arguments.data)

    shares = {f"pipeline {percent}%": tables.share(percent) for percent in _SHARES}
    tables.compare(
        "Shares of sentences (Table 5)",
        {"oracle": tables.preset(Pipeline, sentence_share=1)} | shares,
    )
    recalls = [
        [label, *(r["recall"][0] for r in tables.results(label, s))] for label, s in shares.items()
    ]
    print_table("Recall of the kept sentences' phrases (Figure 3)", ["", *SETS], recalls)

    variants = {
        "joint, no sentences": tables.preset(Joint, sentence_weight=0),
        "joint, cosine": tables.preset(Joint, similarity="cosine"),
        "joint, sentences by maximum": tables.preset(_MaximumSentences),
    }
    tables.compare("Variants (Tables 6 and 7)", variants)
    for option, values in _SWEEPS.items():
        tables.sweep(option, values)
    defaults = {f"{kind.name}, defaults": tables.default(kind) for kind in kinds}
    tables.compare(
        "Whole texts", defaults | {"joint, mean pooling": tables.default(Joint, pooling="mean")}
    )


if __name__ == "__main__":
    main()
