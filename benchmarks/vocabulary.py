"""A vocabulary's accuracy, load time and speed: python -m benchmarks.vocabulary DATA"""

import csv
import tempfile
import time
import warnings
from itertools import islice
from pathlib import Path
from statistics import mean, median
from typing import Any

from benchmarks.report import print_table
from benchmarks.scoring import distinct_keys
from benchmarks.timing import in_new_process, use_one_core
from keystrata import Document, Extractor
from keystrata.evaluation.matching import gold_keys
from keystrata.evaluation.metrics import document_scores
from keystrata.types import LabelledDocument
from recipes.corpus import command_parser, read_rows, read_split

_PASSES = 5


def training_labels(data: Path, *names: str) -> list[str]:
    rows = (row for name in names for row in read_rows(data, name, "train"))
    return list(dict.fromkeys(phrase.lower() for row in rows for phrase in row["keyphrases"]))


def f1_at_5(documents: list[LabelledDocument], **options: Any) -> list[float]:
    """Of the phrases as the documents wrote them, and of their labels."""
    results = list(Extractor().extract_many([each.document for each in documents], 5, **options))
    as_written = [[phrase.text for phrase in result] for result in results]
    labels = [[phrase.label or phrase.text for phrase in result] for result in results]
    gold = list(map(gold_keys, documents))
    return [
        100 * mean(s["F1@5"] for s in map(document_scores, map(distinct_keys, lists), gold))
        for lists in (as_written, labels)
    ]


def write_terms(path: Path, labels: list[str], count: int) -> int:
    """In title case and with ids; the labels that are left over become one alias for some."""
    spare = iter(labels[count:])
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [
            (n, label.title(), next(spare, "")) for n, label in enumerate(islice(labels, count))
        ]
        csv.writer(file).writerows([("id", "label", "aliases"), *rows])
    return sum(bool(alias) for _, _, alias in rows)


def timings(terms: Path, documents: list[Document]) -> tuple[float, float]:
    """Seconds to load, and the speed as a share of the plain speed in passes taken in turn."""
    warnings.simplefilter("ignore")  # many of these terms are variants of each other
    extractor = Extractor()
    extractor.extract(documents[0])

    def seconds(texts: list[Document], **options: Any) -> float:
        start = time.perf_counter()
        list(extractor.extract_many(texts, **options))
        return time.perf_counter() - start

    loading = seconds(documents[:1], vocabulary=terms)
    passes = [seconds(documents) / seconds(documents, vocabulary=terms) for _ in range(_PASSES)]
    return loading, median(passes)


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--split", default="test", help="validation, for choosing settings")
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--terms", type=int, default=100_000)
    arguments = parser.parse_args()
    use_one_core()
    documents = read_split(arguments.data, "stackexchange", arguments.split)[: arguments.documents]
    tags = training_labels(arguments.data, "stackexchange")
    print_table(
        f"F1@5 on stackexchange {arguments.split}",
        ["phrases", "by text", "by label"],
        [
            ["the method's own", *f1_at_5(documents)],
            [f"{len(tags):,} training tags", *f1_at_5(documents, vocabulary=tags)],
            ["the same, with min_score 0.1", *f1_at_5(documents, vocabulary=tags, min_score=0.1)],
        ],
    )
    labels = list(dict.fromkeys(tags + training_labels(arguments.data, "acm")))
    with tempfile.TemporaryDirectory() as folder:
        terms = Path(folder, "terms.csv")
        aliases = write_terms(terms, labels, arguments.terms)
        loading, share = in_new_process(timings, terms, [each.document for each in documents])
    print_table(
        "A large vocabulary, on one core",
        ["terms", "aliases", "seconds to load", "speed, as a share of the plain speed"],
        [[f"{min(arguments.terms, len(labels)):,}", f"{aliases:,}", loading, f"{share:.2f}"]],
    )


if __name__ == "__main__":
    main()
