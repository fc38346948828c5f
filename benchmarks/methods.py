"""Each unsupervised method's accuracy and speed on Inspec: python -m benchmarks.methods DATA

The first part scores, and keeps its results in the cache. `--speed` times instead, on one core.
"""

import time
from collections.abc import Callable
from statistics import mean, median

from benchmarks.report import print_table
from benchmarks.scoring import distinct_keys
from benchmarks.store import Store
from benchmarks.timing import in_new_process, long_text, use_one_core
from benchmarks.tools import TOOLS
from keystrata import Document, Extractor, KeystrataError, evaluate
from keystrata.rankers import METHODS
from keystrata.rankers.wdrank import WDRank
from keystrata.types import LabelledDocument
from recipes.corpus import command_parser, read_split

UNSUPERVISED = [name for name, kind in METHODS.items() if not issubclass(kind, WDRank)]
_SLOW = ("joint", "pipeline", "ukerank", "promptrank")
_PEERS = {"yake": "the yake package", "textrank": "pytextrank"}
_SLOW_DOCUMENTS, _DOCUMENTS = 15, 200


def _accuracy(method: str, test: list[LabelledDocument]) -> str:
    return str(evaluate(test, method, progress=True).scores["F1@10"])


def _overlap(documents: list[Document]) -> float:
    ours = Extractor("yake").extract_many(documents)
    pairs = zip(ours, TOOLS["yake"]()(documents), strict=True)
    keys = [(distinct_keys([p.text for p in own]), distinct_keys(theirs)) for own, theirs in pairs]
    return 100 * mean(len(set(own) & set(theirs)) / len(own) for own, theirs in keys if own)


def _loaded(name: str) -> Callable[[list[Document]], object]:
    if name == "pytextrank":
        import pytextrank  # noqa: F401 - registers the component
        import spacy

        pipeline = spacy.load("en_core_web_sm")
        pipeline.add_pipe("textrank")
        return lambda documents: [
            doc._.phrases[:10] for doc in pipeline.pipe(f"{d.title}. {d.text}" for d in documents)
        ]
    if name == "the yake package":
        return TOOLS["yake"]()
    extractor = Extractor(name, threads=1)
    return lambda documents: list(extractor.extract_many(documents))


def _rate(name: str, documents: list[Document]) -> float:
    """Documents a second. Run it in a new process, so that no word is known beforehand."""
    run, own = _loaded(name), documents[: _SLOW_DOCUMENTS if name in _SLOW else _DOCUMENTS]
    run(documents[-1:])
    start = time.perf_counter()
    run(own)
    return len(own) / (time.perf_counter() - start)


def _growth(name: str, short: str, long: str) -> str:
    """How many times as long the longer text takes."""
    extractor = Extractor(name, threads=1)

    def seconds(text: str) -> float:
        start = time.perf_counter()
        extractor.extract(text)
        return time.perf_counter() - start

    base = median(seconds(short) for _ in range(3))
    try:
        return f"{min(seconds(long) for _ in range(2 if base < 0.2 else 1)) / base:.1f}"
    except KeystrataError:
        return "refused"


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--speed", action="store_true", help="on a machine that does nothing else")
    parser.add_argument("--methods", nargs="+", choices=UNSUPERVISED, default=UNSUPERVISED)
    parser.add_argument("--slow-growth", action="store_true", help="for BERT and T5 too: long")
    arguments = parser.parse_args()
    test = read_split(arguments.data, "inspec", "test")
    documents = [labelled.document for labelled in test]
    if not arguments.speed:
        store = Store(arguments.cache / "methods", arguments.data)
        rows = ([name, store.get(name, _accuracy, name, test)] for name in arguments.methods)
        print_table("Strict F1@10", ["method", "inspec"], rows)
        print(f"\nyake shares {_overlap(documents):.1f}% of its top ten with the yake package's")
        return

    use_one_core()
    names = [*arguments.methods, *_PEERS.values()]
    rates = {name: in_new_process(_rate, name, documents) for name in names}
    texts = long_text(arguments.data, 8_000), long_text(arguments.data, 80_000)
    rows = (
        [
            name,
            *(f"{rates[name] / rates[peer]:.3g}" for peer in _PEERS.values()),
            _growth(name, *texts) if name not in _SLOW or arguments.slow_growth else "",
        ]
        for name in arguments.methods
    )
    header = [f"speed against {peer} ({rates[peer]:.0f} a second)" for peer in _PEERS.values()]
    print_table("Speed", ["method", *header, "time for 80,000 words against 8,000"], rows)


if __name__ == "__main__":
    main()
