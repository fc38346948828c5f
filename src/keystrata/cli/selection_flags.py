"""The flags that steer the result of every method."""

import argparse

from keystrata.io.sources import read_list
from keystrata.selection import SelectionOptions


def count_or_all(value: str) -> int | None:
    if value == "all":
        return None
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number from 1, or all, not {value!r}")
    return int(value)


def add(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("steering, for every method").add_argument
    add("--min-score", type=float, metavar="X", help="drop phrases that score less")
    add("--min-words", type=int, metavar="N", help="drop shorter phrases")
    add("--max-words", type=int, metavar="N", help="drop longer phrases")
    add("--diversity", type=float, default=0.0, metavar="X", help="from 0 to 1; try 0.5")
    add("--merge-acronyms", action="store_true", help="list a defined acronym under its long form")
    add("--seed-term", action="append", metavar="TERM", help="favour this subject; repeatable")
    add("--stop-phrase", action="append", metavar="TEXT", help="drop all that holds it; repeatable")
    add("--stop-phrases", dest="stop_phrases_file", metavar="FILE", help="the same, one a line")
    add("--stop-alone", action="append", metavar="WORD", help="drop it only when alone; repeatable")
    add("--candidates", metavar="FILE", help="choose among these phrases only, one a line")


def options(arguments: argparse.Namespace) -> SelectionOptions:
    listed = read_list(arguments.stop_phrases_file) if arguments.stop_phrases_file else []
    return {
        "min_score": arguments.min_score,
        "min_words": arguments.min_words,
        "max_words": arguments.max_words,
        "diversity": arguments.diversity,
        "merge_acronyms": arguments.merge_acronyms,
        "seeds": arguments.seed_term,
        "stop_phrases": listed + (arguments.stop_phrase or []),
        "stop_alone": arguments.stop_alone,
        "candidates": read_list(arguments.candidates) if arguments.candidates else None,
    }
