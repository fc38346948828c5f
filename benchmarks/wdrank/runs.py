"""Training a tagger on one of the two sets, and scoring it."""

import random
from collections.abc import Callable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.store import Store
from keystrata import Extractor, WDRank, train
from keystrata.evaluation.evaluate import evaluate_each
from keystrata.evaluation.matching import gold_keys
from keystrata.selection import Selection
from keystrata.types import LabelledDocument
from recipes.corpus import command_parser, read_split

INSPEC, SUBSTITUTE = SETS = "inspec", "kp20k_sample"
MEASURES = ("F1@M", "F1@5")
_ACM_DOCUMENTS, _VALIDATION_DOCUMENTS = 3000, 300

Scores = list[dict[str, float]]  # of each test document that has present gold


class Run(NamedTuple):
    options: WDRank
    set_name: str
    epochs: int
    seed: int = 0


@cache
def _training(data: Path, set_name: str) -> list[LabelledDocument]:
    """KP20k's training split is not to be had, so ACM abstracts stand in."""
    if set_name == INSPEC:
        return read_split(data, INSPEC, "train")
    documents = read_split(data, "acm", "train")
    shuffled = random.Random(0).sample(documents, len(documents))
    return list(islice((d for d in shuffled if gold_keys(d, present_only=True)), _ACM_DOCUMENTS))


def _scores_on_test(data: Path, extractor: Extractor, set_name: str) -> Scores:
    test = read_split(data, set_name, "test")
    _, rows = evaluate_each(test, extractor, Selection(None), present_only=True)
    return [{measure: row[measure] for measure in MEASURES} for row in rows.values()]


class Runs:
    def __init__(self, data: Path, cache_folder: Path) -> None:
        self.data, self._store = data, Store(cache_folder / "wdrank", data)

    def _train(self, run: Run) -> float:
        training = train(
            _training(self.data, run.set_name),
            self._store.path("model", run),
            method=run.options,
            validation=read_split(self.data, run.set_name, "validation")[:_VALIDATION_DOCUMENTS],
            epochs=run.epochs,
            seed=run.seed,
            overwrite=True,
            progress=True,
        )
        return max(training.validation_f1)

    def _test(self, run: Run) -> Scores:
        self.validation(run)
        extractor = Extractor(model=self._store.path("model", run), language="en")
        return _scores_on_test(self.data, extractor, run.set_name)

    def validation(self, run: Run) -> float:
        """F1@M on present gold."""
        return float(self._store.get("validation", self._train, run))

    def test(self, run: Run) -> Scores:
        return list(self._store.get("test", self._test, run))


def run_parts(description: str | None, *parts: Callable[[Runs], None]) -> None:
    by_name = {part.__name__: part for part in parts}
    parser = command_parser(description)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(by_name))
    arguments = parser.parse_args()
    for name in arguments.parts:
        by_name[name](Runs(arguments.data, arguments.cache))
