"""Score methods and model folders against the gold keyphrases in tables."""

import argparse
import dataclasses
import json
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from keystrata.cli import input_flags, method_flags, selection_flags
from keystrata.cli.method_flags import Choice
from keystrata.cli.output import report
from keystrata.evaluation.comparison import Contender, differences, signed
from keystrata.evaluation.evaluate import evaluate_each
from keystrata.evaluation.metrics import CUTOFFS
from keystrata.extractor import Extractor
from keystrata.io.labelled import read_labelled
from keystrata.model_folder import model_path
from keystrata.output.terminal import aligned, printable
from keystrata.progress import with_progress
from keystrata.rankers import METHODS, stored_class
from keystrata.selection import Selection

_MEASURES = ("P", "R", "F1")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", nargs="+", metavar="DATA", help="a table with text and keyphrases")
    add(
        "--method",
        nargs="+",
        action="extend",
        metavar="NAME",
        help="methods or model folders; each is compared with the first",
    )
    add("--present", action="store_true", help="count only the gold that occurs in the text")
    add("--count-repeats", action="store_true", help="not strict: each occurrence is ranked")
    add("--format", choices=("table", "jsonl"), default="table", help="default table")
    input_flags.add(parser, labelled=True)
    selection_flags.add(parser)
    method_flags.add(parser, many_models=True)


def _names(arguments: argparse.Namespace) -> list[str]:
    """Of methods and of folders. A --model stands in for the named method of its kind."""
    names: list[str] = list(arguments.method or [])
    for model in arguments.model or []:
        kind = stored_class(model).name
        if kind not in names:
            names.append(model)
            continue
        if len(names) > 1:
            report(
                f"{model} stands in for {kind}; to compare the two, give --method {kind} {model}"
            )
        names[names.index(kind)] = model
    return list(dict.fromkeys(names))


def _is_folder(name: str, arguments: argparse.Namespace) -> bool:
    return name in (arguments.model or []) or (name not in METHODS and model_path(name).is_dir())


def _extractors(arguments: argparse.Namespace) -> dict[str | None, Extractor]:
    """By name, or under None for the default method."""
    names = _names(arguments)
    choices = [
        Choice(model=name) if _is_folder(name, arguments) else Choice(name) for name in names
    ]
    built = method_flags.extractors(choices or [Choice()], arguments, arguments.threads)
    return dict(zip_longest(names, built))


def _table(path: str, only: Contender) -> str:
    result = only.evaluation
    rows = [["", "at", *_MEASURES]]
    rows += [["", k, *(str(result.scores[f"{m}@{k}"]) for m in _MEASURES)] for k in CUTOFFS]
    return (
        f"{printable(only.name)} on {printable(path)}\n{aligned(rows)}"
        f"  candidate recall: {result.scores['candidate recall']}\n"
        f"  protocol: {result.protocol}\n"
    )


def _comparison(path: str, contenders: Sequence[Contender]) -> str:
    baseline = contenders[0]
    gains = [{}, *(differences(each, baseline) for each in contenders[1:])]
    rows = [["", "at", "method", *_MEASURES, f"F1 against {printable(baseline.name)}"]]
    for k in CUTOFFS:
        for each, gain in zip(contenders, gains, strict=True):
            scores = [str(each.evaluation.scores[f"{m}@{k}"]) for m in _MEASURES]
            difference = signed(gain[f"F1@{k}"]) if gain else ""
            rows.append(
                ["", k if each is baseline else "", printable(each.name), *scores, difference]
            )
    recalls = (f"{each.name} {each.evaluation.scores['candidate recall']}" for each in contenders)
    protocols = dict.fromkeys(each.evaluation.protocol for each in contenders)
    notes = [
        f"candidate recall: {', '.join(recalls)}",
        *(f"protocol: {protocol}" for protocol in protocols),
        "differences are paired by document; where an interval holds 0, either may be the better",
    ]
    return f"{printable(path)}\n{aligned(rows)}" + "".join(f"  {printable(n)}\n" for n in notes)


def _record(path: str, contender: Contender, baseline: Contender) -> dict[str, Any]:
    record = {"data": path, "name": contender.name, **dataclasses.asdict(contender.evaluation)}
    if contender is baseline:
        return record
    gains = {m: dataclasses.asdict(gain) for m, gain in differences(contender, baseline).items()}
    return {**record, "baseline": baseline.name, "differences": gains}


def run(arguments: argparse.Namespace) -> int:
    reading = input_flags.options(arguments)
    selection = Selection(None, **selection_flags.options(arguments))
    sets = {path: read_labelled(path, reading) for path in arguments.data}
    extractors = _extractors(arguments)
    scored: dict[str, list[Contender]] = {path: [] for path in sets}
    for name, extractor in extractors.items():
        for path, contenders in scored.items():
            documents = with_progress(sets[path], "evaluating")
            evaluation, by_document = evaluate_each(
                documents, extractor, selection, arguments.present, arguments.count_repeats
            )
            contenders.append(Contender(name or evaluation.method, evaluation, by_document))
            if arguments.format == "jsonl":
                print(json.dumps(_record(path, contenders[-1], contenders[0])), flush=True)
            elif len(extractors) == 1:
                print(_table(path, contenders[0]), flush=True)
            elif len(contenders) == len(extractors):
                print(_comparison(path, contenders), flush=True)
    return 0
