"""`strata`'s accuracy by style, and its calibration: python -m benchmarks.strata DATA"""

import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean

from benchmarks.report import print_table
from benchmarks.scoring import distinct_keys
from keystrata import Extractor, Keyphrase, Strata, evaluate, train
from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.evaluation.metrics import document_scores, estimate
from keystrata.rankers.strata import SUBJECT_STYLES
from keystrata.types import LabelledDocument
from recipes.corpus import command_parser, read_split

SETS = {
    "F1@5": (
        "news_entertainment",
        "news_health",
        "stackexchange",
        "reviews_dmaste",
        "reviews_oats",
    ),
    "F1@10": (
        *("inspec", "duc2001", "semeval2010_short", "semeval2010"),
        *("kp20k_sample", "papyrus", "semeval2017"),
    ),
}
_BANDS = (0, 0.1, 0.2, 0.4, 0.6, 1)
_LEAST_IN_BAND = 30

Lists = list[tuple[list[Keyphrase], set[str]]]  # each document's ten phrases, and its gold


def _lists(ranker: Strata, test: list[LabelledDocument]) -> Lists:
    found = Extractor(ranker, language="en").extract_many([each.document for each in test])
    return [pair for pair in zip(found, map(gold_keys, test), strict=True) if pair[1]]


def _accuracy(lists: Lists, measure: str) -> str:
    rows = [document_scores(distinct_keys([p.text for p in found]), gold) for found, gold in lists]
    return str(estimate(rows)[measure])


def _shares_right(lists: Lists) -> Iterator[str]:
    phrases = [(p.score, match_key(p.text) in gold) for found, gold in lists for p in found]
    for low, high in pairwise(_BANDS):
        right = [is_right for score, is_right in phrases if low <= score < high]
        yield f"{100 * mean(right):.0f}" if len(right) >= _LEAST_IN_BAND else ""


def _adaptation(data: Path) -> list[str]:
    training, validation, test = (
        read_split(data, "inspec", s) for s in ("train", "validation", "test")
    )
    with tempfile.TemporaryDirectory() as folder:
        run = train(training, Path(folder, "model"), validation=validation, progress=True)
        extractors = Extractor(), Extractor(model=run.folder)
        return [str(evaluate(test, extractor).scores["F1@10"]) for extractor in extractors]


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--adapt", action="store_true", help="only the adaptation on Inspec")
    arguments = parser.parse_args()
    if arguments.adapt:
        header = ["shipped", "adapted on Inspec train"]
        print_table("Inspec test", header, [_adaptation(arguments.data)])
        return
    rankers = {style: Strata(style=style) for style in SUBJECT_STYLES}
    rankers["strata-1"] = Strata(model="strata-1")
    calibration = []
    for measure, names in SETS.items():
        rows = []
        for name in names:
            test = read_split(arguments.data, name, "test")
            lists = {label: _lists(ranker, test) for label, ranker in rankers.items()}
            rows.append([name, *(_accuracy(each, measure) for each in lists.values())])
            calibration.append([name, *_shares_right(lists["blend"])])
        print_table(f"Strict {measure}", ["", *rankers], rows)
    bands = [f"{low} to {high}" for low, high in pairwise(_BANDS)]
    print_table("Percent of the top ten that is gold, by score", ["", *bands], calibration)


if __name__ == "__main__":
    main()
