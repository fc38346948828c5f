"""What labels buy: python -m benchmarks.learning_curve DATA

Each model is trained as a user would train it: with the defaults, and no validation file.
"""

import random
import sys
from pathlib import Path

from benchmarks.report import print_table
from benchmarks.store import Store
from keystrata import Extractor, Strata, WDRank, evaluate, train
from keystrata.rankers.base import Ranker
from recipes.corpus import command_parser, read_split

SIZES = (50, 200, 1000)
MEASURE = "F1@5"
# The default model has learned from the training split of reviews_oats; `strata-1` has not.
CURVES: dict[str, dict[str, Ranker]] = {
    "inspec": {"strata, adapted": Strata(), "wdrank": WDRank()},
    "reviews_oats": {
        "strata, adapted": Strata(),
        "strata-1, adapted": Strata(model="strata-1"),
        "wdrank": WDRank(),
    },
}


def _score(data: Path, store: Store, name: str, ranker: Ranker, size: int) -> float:
    test = read_split(data, name, "test")
    if not size:
        return evaluate(test, Extractor(ranker, language="en")).scores[MEASURE].value
    labelled = [each for each in read_split(data, name, "train") if each.keyphrases]
    documents = random.Random(0).sample(labelled, len(labelled))[:size]
    folder = store.path("model", name, ranker, size)
    run = train(documents, folder, method=ranker, overwrite=True, progress=True)
    print(f"{name}, {size} documents, {ranker.name}. {run.verdict}", file=sys.stderr)
    return evaluate(test, Extractor(model=folder, language="en")).scores[MEASURE].value


def _plot(curves: dict[str, dict[str, dict[int, float]]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3), layout="constrained")
    colours = {"strata, adapted": "C0", "strata-1, adapted": "C2", "wdrank": "C1"}
    for axes, (name, lines) in zip(figure.subplots(1, 2), curves.items(), strict=True):
        for label, points in lines.items():
            scores = [points[size] for size in SIZES]
            axes.plot(SIZES, scores, marker="o", label=label, color=colours[label])
        axes.axhline(lines["strata, adapted"][0], color="grey", ls=":", label="strata, as shipped")
        axes.set(title=name, xlabel="labelled documents", ylabel=MEASURE, xscale="log")
        axes.set_xticks(SIZES, map(str, SIZES))
        axes.minorticks_off()
        axes.legend(fontsize="small")
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--plot", type=Path, help="a picture of the curves to write")
    arguments = parser.parse_args()
    store = Store(arguments.cache / "learning_curve", arguments.data)

    def point(name: str, ranker: Ranker, size: int) -> float:
        return _score(arguments.data, store, name, ranker, size)

    curves = {
        name: {
            label: {
                size: float(store.get("score", point, name, ranker, size))
                for size in (SIZES if isinstance(ranker, WDRank) else (0, *SIZES))
            }
            for label, ranker in rankers.items()
        }
        for name, rankers in CURVES.items()
    }
    rows = [
        [name, label, *(points.get(size, "") for size in (0, *SIZES))]
        for name, lines in curves.items()
        for label, points in lines.items()
    ]
    print_table(f"Strict {MEASURE} on test", ["set", "method", "0", *map(str, SIZES)], rows)
    if arguments.plot:
        _plot(curves, arguments.plot)


if __name__ == "__main__":
    main()
