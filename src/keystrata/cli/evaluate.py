"""Score methods against the gold keyphrases in tables."""

import argparse
import dataclasses
import json

from keystrata.cli import input_flags, method_flags, selection_flags
from keystrata.evaluation.evaluate import Evaluation, evaluate
from keystrata.evaluation.metrics import CUTOFFS
from keystrata.io.labelled import read_labelled
from keystrata.output.terminal import aligned, printable

_MEASURES = ("P", "R", "F1")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", nargs="+", metavar="DATA", help="a table with text and keyphrases")
    add("--method", nargs="+", action="extend", metavar="NAME", help="see: keystrata methods")
    add("--present", action="store_true", help="count only the gold that occurs in the text")
    add("--count-repeats", action="store_true", help="not strict: each occurrence is ranked")
    add("--format", choices=("table", "jsonl"), default="table", help="default table")
    input_flags.add(parser, labelled=True)
    selection_flags.add(parser)
    method_flags.add(parser)


def _table(path: str, result: Evaluation) -> str:
    rows = [["", "at", *_MEASURES]]
    rows += [["", k, *(str(result.scores[f"{m}@{k}"]) for m in _MEASURES)] for k in CUTOFFS]
    return (
        f"{result.method} on {printable(path)}\n{aligned(rows)}"
        f"  candidate recall: {result.scores['candidate recall']}\n"
        f"  protocol: {result.protocol}\n"
    )


def run(arguments: argparse.Namespace) -> int:
    reading, steering = input_flags.options(arguments), selection_flags.options(arguments)
    sets = {path: read_labelled(path, reading) for path in arguments.data}
    names = arguments.method or [None]
    for extractor in method_flags.extractors(names, arguments, arguments.threads):
        for path, documents in sets.items():
            result = evaluate(
                documents,
                extractor,
                present_only=arguments.present,
                count_repeats=arguments.count_repeats,
                progress=True,
                **steering,
            )
            record = {"data": path, **dataclasses.asdict(result)}
            as_jsonl = arguments.format == "jsonl"
            print(json.dumps(record) if as_jsonl else _table(path, result), flush=True)
    return 0
