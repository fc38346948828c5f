"""Score methods against the gold keyphrases in JSONL files."""

import argparse
import dataclasses
import json

from keystrata.cli import options
from keystrata.evaluation.evaluate import Evaluation, evaluate
from keystrata.evaluation.metrics import CUTOFFS
from keystrata.extractor import Extractor
from keystrata.io.labelled import read_labelled
from keystrata.io.writers import aligned, printable
from keystrata.rankers import DEFAULT_METHOD

_MEASURES = ("P", "R", "F1")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", nargs="+", metavar="DATA", help='JSONL with "text" and "keyphrases" on each line')
    add("--method", nargs="+", action="extend", metavar="NAME", help="see: keystrata methods")
    add("--present", action="store_true", help="count only the gold that occurs in the text")
    add("--count-repeats", action="store_true", help="not strict: each occurrence is ranked")
    add("--format", choices=("table", "jsonl"), default="table", help="default table")
    options.add_run_flags(parser)
    options.add_selection_flags(parser)
    options.add_method_flags(parser)


def _table(path: str, result: Evaluation) -> str:
    rows = [["", "at", *_MEASURES]]
    rows += [["", k, *(str(result.scores[f"{m}@{k}"]) for m in _MEASURES)] for k in CUTOFFS]
    return (
        f"{result.method} on {printable(path)}\n{aligned(rows)}"
        f"  candidate recall: {result.scores['candidate recall']}\n"
        f"  protocol: {result.protocol}\n"
    )


def run(arguments: argparse.Namespace) -> int:
    rankers = options.build_rankers(arguments.method or [DEFAULT_METHOD], arguments)
    sets = {path: read_labelled(path, arguments.encoding) for path in arguments.data}
    for ranker in rankers:
        extractor = Extractor(ranker, threads=arguments.threads)
        for path, documents in sets.items():
            result = evaluate(
                documents,
                extractor,
                present_only=arguments.present,
                count_repeats=arguments.count_repeats,
                progress=True,
                **options.selection_options(arguments),
            )
            record = {"data": path, **dataclasses.asdict(result)}
            as_jsonl = arguments.format == "jsonl"
            print(json.dumps(record) if as_jsonl else _table(path, result), flush=True)
    return 0
