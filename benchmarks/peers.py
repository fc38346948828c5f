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
SETS = {"20 words": 10, "reviews_dmaste": 5, "inspec": 2, "duc2001": 12, "semeval2010": 20}
_PLOTTED = ("reviews_dmaste", "inspec", "duc2001", "semeval2010")
_QUICK, _PASSES = ("strata", "yake-rust", "rapid-textrank"), 5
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


def measure(tools: list[str], gold: list[LabelledDocument], step: int) -> Figures:
    read = {name: gold[::step] if name.startswith("KeyBERT") else gold for name in tools}
    rates: dict[str, list[float]] = {name: [] for name in tools}
    results = {}
    for name in tools + [name for name in tools if name in _QUICK] * (_PASSES - 1):
        documents = [labelled.document for labelled in read[name]]
        rate, results[name] = in_new_process(_timed_pass, name, documents)
        rates[name].append(rate)
    return {name: (strict_f1(results[name], read[name]), median(rates[name])) for name in tools}


def plot(figures: dict[str, Figures], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter

    figure = Figure(figsize=(10, 3.6), layout="constrained")
    for axes, (name, tools) in zip(
        figure.subplots(1, len(figures), sharey=True, squeeze=False)[0],
        figures.items(),
        strict=True,
    ):
        for (tool, (f1, rate)), marker in zip(tools.items(), "*so^Dv", strict=False):
            axes.scatter(rate, f1, s=260 if tool == "strata" else 55, marker=marker, label=tool)
        axes.set(xscale="log", title=name, xlabel="documents a second, one core", ylim=(0, 50))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
        axes.margins(x=0.12)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set_ylabel("strict F1@10")
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower center", ncols=6, frameon=False
    )
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=list(TOOLS))
    parser.add_argument("--plot", type=Path, help="a picture to write")
    arguments = parser.parse_args()
    use_one_core()

    figures = {}
    tools = [name for name in TOOLS if name in (*arguments.tools, _REFERENCE)]
    for name, step in SETS.items():
        figures[name] = measure(tools, _documents(arguments.data, name), step)
        reference = figures[name][_REFERENCE][1]
        rows = [[t, f1, rate, f"{rate / reference:.3g}"] for t, (f1, rate) in figures[name].items()]
        print_table(name, ["tool", "F1@10", "documents a second", f"ratio to {_REFERENCE}"], rows)
    if arguments.plot:
        plot({name: figures[name] for name in _PLOTTED}, arguments.plot)


if __name__ == "__main__":
    main()
