"""The flags that several subcommands share, and the objects that they build."""

import argparse
import dataclasses
from typing import Any

from keystrata.errors import OptionError
from keystrata.io.sources import check_readable, open_text
from keystrata.rankers import ranker_class
from keystrata.rankers.base import Ranker
from keystrata.rankers.encoded import POOLINGS, PRESETS, SIMILARITIES, EncodedRanker
from keystrata.rankers.strata import STYLES
from keystrata.selection import SelectionOptions
from keystrata.text.candidates import CandidateFinder, Dictionary, MaxSpan, NounPhrases

# Each sets the ranker's option of the same name.
_METHOD_FLAGS: dict[str, dict[str, Any]] = {
    "model": {"metavar": "FOLDER", "help": "a model made by keystrata train"},
    "style": {"choices": STYLES, "help": "strata's short keywords, fuller phrases, or a blend"},
    "encoder": {"metavar": "NAME", "help": "a Hugging Face encoder, or a local folder"},
    "sentence_weight": {"type": float, "metavar": "X", "help": "joint's lambda (default 0.2)"},
    "beta": {"type": float, "metavar": "X", "help": "the threshold on similarities, from 0 to 1"},
    "similarity": {"choices": SIMILARITIES, "help": "how vectors are compared (default dot)"},
    "pooling": {"choices": POOLINGS, "help": "how words make a phrase's vector (default max)"},
    "max_tokens": {"type": int, "metavar": "N", "help": "read only the first N word pieces"},
    "sentence_count": {"type": int, "metavar": "N", "help": "the sentences that pipeline keeps"},
    "sentence_share": {"type": float, "metavar": "X", "help": "the same as a share (default 0.8)"},
    "alpha": {"type": float, "metavar": "X", "help": "ukerank's scale on distance from the end"},
    "inner_weight": {"type": float, "metavar": "X", "help": "ukerank's lambda (default 0.9)"},
}


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def count_or_all(value: str) -> int | None:
    if value == "all":
        return None
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number from 1, or all, not {value!r}")
    return int(value)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}; try utf-8") from None
    return name


def add_encoding_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", type=_encoding, help="of the input; detected if left out")


def add_run_flags(parser: argparse.ArgumentParser) -> None:
    add_encoding_flag(parser)
    parser.add_argument("--threads", type=int, metavar="N", help="the most processor threads")


def add_selection_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("selection, for every method")
    group.add_argument("--min-score", type=float, metavar="X", help="drop phrases that score less")
    group.add_argument(
        "--merge-acronyms", action="store_true", help="list a defined acronym under its long form"
    )


def selection_options(arguments: argparse.Namespace) -> SelectionOptions:
    return {"min_score": arguments.min_score, "merge_acronyms": arguments.merge_acronyms}


def add_method_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("options of the methods")
    for option, settings in _METHOD_FLAGS.items():
        aliases = ["--lambda"] if option == "sentence_weight" else []
        group.add_argument(_flag(option), *aliases, **settings)
    group.add_argument("--preset", choices=PRESETS, help="the paper's settings for a data set")
    finder = group.add_mutually_exclusive_group()
    finder.add_argument("--pattern", help="candidates by tags, as in '<ADJ>*<NOUN|PROPN>+'")
    finder.add_argument("--max-span", action="store_true", help="candidates by repetition")
    finder.add_argument("--dictionary", metavar="FILE", help="candidates from a list, one a line")


def _candidates(arguments: argparse.Namespace) -> CandidateFinder | None:
    if arguments.pattern is not None:
        return NounPhrases(arguments.pattern)
    if arguments.dictionary is not None:
        check_readable(arguments.dictionary)
        with open_text(arguments.dictionary) as file:
            return Dictionary(file.read().splitlines())
    return MaxSpan() if arguments.max_span else None


def build_rankers(names: list[str], arguments: argparse.Namespace) -> list[Ranker]:
    """Each method takes the options that it has; one that none of them has is a wrong call."""
    options = {option: getattr(arguments, option) for option in _METHOD_FLAGS}
    options |= {"candidates": _candidates(arguments), "preset": arguments.preset}
    given = {option: value for option, value in options.items() if value is not None}
    unused = set(given)
    rankers: list[Ranker] = []
    for kind in map(ranker_class, names):
        own = {f.name: given[f.name] for f in dataclasses.fields(kind) if f.name in given}
        unused -= set(own)
        if arguments.preset and issubclass(kind, EncodedRanker):
            unused.discard("preset")
            rankers.append(kind.preset(arguments.preset, **own))
        else:
            rankers.append(kind(**own))
    if unused:
        flag = _flag(min(unused)).replace("--candidates", "--pattern, --max-span or --dictionary")
        raise OptionError(
            f"{flag} is no option of {' or '.join(names)}; leave it out or choose another --method"
        )
    return rankers
