"""Accuracy and one-core speed beside other extractors: python -m benchmarks.peers DATA

Each pass has a new process, so that no document was seen before. The quick tools take turns for
several passes, and the median counts. KeyBERT, which would take hours, gets an even sample of the
documents. Needs Linux, and benchmarks/requirements.txt.
"""

import time
from itertools import chain
from pathlib import Path
from statistics import median

from benchmarks.report import print_table
from benchmarks.scoring import strict_f1
from benchmarks.timing import EXAMPLE, in_new_process, use_one_core
from benchmarks.tools import TOOLS
from keystrata import Document
from keystrata.types import LabelledDocument
from recipes.corpus import command_parser, read_split

# KeyBERT reads one document in so many.
SETS = {"20 words": 10, "reviews_dmaste": 5, "inspec": 1, "duc2001": 6, "semeval2010": 10}
_QUICK = ("strata", "yake-rust", "rapid-textrank")
_REFERENCE = "yake-rust"

Figures = dict[str, tuple[float, float]]  # by tool: F1@10, and documents a second


def _documents(data: Path, name: str) -> list[LabelledDocument]:
    """Texts of 20 words, as long as a tweet, are the openings of reviews and questions."""
    if name != "20 words":
        return read_split(data, name, "test")
    sets = (
        read_split(data, each, "test")
        for each in ("reviews_dmaste", "reviews_oats", "stackexchange")
    )
    return [
        LabelledDocument(Document(" ".join(each.document.text.split()[:20])), each.keyphrases)
        for each in chain.from_iterable(sets)
    ]


def _timed_pass(name: str, documents: list[Document]) -> tuple[float, list[list[str]]]:
    tool = TOOLS[name]()
    tool([Document(EXAMPLE.read_text(encoding="utf-8"))])
    start = time.perf_counter()
    results = tool(documents)
    return len(documents) / (time.perf_counter() - start), results


def measure(tools: list[str], gold: list[LabelledDocument], step: int, passes: int) -> Figures:
    read = {name: gold[::step] if name.startswith("KeyBERT") else gold for name in tools}
    rates: dict[str, list[float]] = {name: [] for name in tools}
    results = {}
    for name in tools + [name for name in tools if name in _QUICK] * (passes - 1):
        documents = [labelled.document for labelled in read[name]]
        rate, results[name] = in_new_process(_timed_pass, name, documents)
        rates[name].append(rate)
    return {name: (strict_f1(results[name], read[name]), median(rates[name])) for name in tools}


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=list(TOOLS))
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--passes", type=int, default=3)
    arguments = parser.parse_args()
    use_one_core()

    tools = [name for name in TOOLS if name in (*arguments.tools, _REFERENCE)]
    for name in arguments.sets:
        figures = measure(tools, _documents(arguments.data, name), SETS[name], arguments.passes)
        reference = figures[_REFERENCE][1]
        rows = [[t, f1, rate, f"{rate / reference:.3g}"] for t, (f1, rate) in figures.items()]
        print_table(name, ["tool", "F1@10", "documents a second", f"ratio to {_REFERENCE}"], rows)


if __name__ == "__main__":
    main()
