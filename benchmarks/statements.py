"""The accuracy and speed of the style "statements": python -m benchmarks.statements DATA"""

import time

from benchmarks.report import print_table
from benchmarks.timing import use_one_core
from keystrata import Extractor, Strata
from recipes.corpus import command_parser, read_split
from recipes.opinions import measure, read_reviews

_PASSES = 5


def _rates(extractors: dict[str, Extractor], documents: list) -> dict[str, float]:
    """Documents a second in each one's best pass. They take turns, to share the machine's moods."""
    best = dict.fromkeys(extractors, 0.0)
    for _ in range(_PASSES):
        for name, extractor in extractors.items():
            start = time.process_time()
            count = sum(1 for _ in extractor.extract_many(documents))
            best[name] = max(best[name], count / (time.process_time() - start))
    return best


def main() -> None:
    use_one_core()
    data = command_parser(__doc__).parse_args().data
    extractors = {"statements": Extractor(Strata(style="statements")), "default": Extractor()}
    reviews = read_reviews(data, "test")
    texts = [review.text for review in reviews]
    scores = {
        name: measure(reviews, [[p.spans[0] for p in found] for found in each.extract_many(texts)])
        for name, each in extractors.items()
    }
    rows = ([name, *score.values()] for name, score in scores.items())
    print_table("opinions, test", ["style", *scores["default"]], rows)

    abstracts = [labelled.document for labelled in read_split(data, "inspec", "test")]
    speeds = {"reviews": _rates(extractors, texts), "abstracts": _rates(extractors, abstracts)}
    rows = (
        [name, *map(round, rates.values()), f"{rates['statements'] / rates['default']:.2f}"]
        for name, rates in speeds.items()
    )
    print_table("Documents a second on one core", ["", *extractors, "ratio"], rows)


if __name__ == "__main__":
    main()
