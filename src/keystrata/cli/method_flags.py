"""The flags that set a method's own options, and the extractors that they build."""

import argparse
import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from keystrata.encoders import RUNTIMES
from keystrata.errors import OptionError
from keystrata.extractor import Extractor
from keystrata.io.sources import read_list
from keystrata.model_folder import lasting_name
from keystrata.rankers import default_method, ranker_class, stored_class
from keystrata.rankers.base import Ranker
from keystrata.rankers.encoded import POOLINGS, PRESETS, SIMILARITIES, EncodedRanker
from keystrata.rankers.strata import STYLES
from keystrata.rankers.topicrank import REPRESENTATIVES
from keystrata.rankers.wdrank import WDRank
from keystrata.text.candidates import CandidateFinder, Dictionary, MaxSpan, NounPhrases
from keystrata.text.languages import language_code

# Each sets the ranker's option of the same name.
_FLAGS: dict[str, dict[str, Any]] = {
    "style": {"choices": STYLES, "help": "short keywords, fuller phrases, a blend, or statements"},
    "encoder": {"metavar": "NAME", "help": "a Hugging Face encoder, or a local folder"},
    "runtime": {"choices": RUNTIMES, "help": "what runs joint's, pipeline's or ukerank's encoder"},
    "sentence_weight": {"type": float, "metavar": "X", "help": "joint's lambda (default 0.2)"},
    "beta": {"type": float, "metavar": "X", "help": "the similarity threshold; embedrank's MMR"},
    "similarity": {"choices": SIMILARITIES, "help": "how vectors are compared (default dot)"},
    "pooling": {"choices": POOLINGS, "help": "how words make a phrase's vector (default max)"},
    "max_tokens": {"type": int, "metavar": "N", "help": "read only the first N word pieces"},
    "sentence_count": {"type": int, "metavar": "N", "help": "the sentences that pipeline keeps"},
    "sentence_share": {"type": float, "metavar": "X", "help": "the same as a share (default 0.8)"},
    "alpha": {"type": float, "metavar": "X", "help": "ukerank's or multipartiterank's alpha"},
    "inner_weight": {"type": float, "metavar": "X", "help": "ukerank's lambda (default 0.9)"},
    "window": {"type": int, "metavar": "N", "help": "of co-occurrence, in the word graphs"},
    "representative": {"choices": REPRESENTATIVES, "help": "of each of topicrank's topics"},
    "ngram": {"type": int, "metavar": "N", "help": "yake's longest phrase (default 3)"},
}


class Choice(NamedTuple):
    """With no method named, it is the model's, or else the default one."""

    method: str | None = None
    model: str | None = None


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def add(parser: argparse.ArgumentParser, many_models: bool = False) -> None:
    group = parser.add_argument_group("options of the methods")
    group.add_argument(
        "--model",
        action="append" if many_models else "store",
        metavar="FOLDER",
        help=f"a model made by keystrata train, or strata-1{'; repeatable' if many_models else ''}",
    )
    for option, settings in _FLAGS.items():
        aliases = ["--lambda"] if option == "sentence_weight" else []
        group.add_argument(flag(option), *aliases, **settings)
    group.add_argument("--preset", choices=PRESETS, help="the paper's settings for a data set")
    group.add_argument("--spacy", metavar="PIPELINE", help="take tags from this spaCy pipeline")
    group.add_argument("--threads", type=int, metavar="N", help="the most for one document")
    finder = group.add_mutually_exclusive_group()
    finder.add_argument("--pattern", help="candidates by tags, as in '<ADJ>*<NOUN|PROPN>+'")
    finder.add_argument("--max-span", action="store_true", help="candidates by repetition")
    finder.add_argument("--dictionary", metavar="FILE", help="the longest matches of a list")


def _finder(arguments: argparse.Namespace) -> CandidateFinder | None:
    if arguments.pattern is not None:
        return NounPhrases(arguments.pattern)
    if arguments.dictionary is not None:
        return Dictionary(read_list(arguments.dictionary))
    return MaxSpan() if arguments.max_span else None


def build_rankers(kinds: Sequence[type[Ranker]], given: Mapping[str, Any]) -> list[Ranker]:
    """Each method takes the options that it has; one that none of them has is a wrong call."""
    unused = set(given)
    rankers: list[Ranker] = []
    for kind in kinds:
        own = {f.name: given[f.name] for f in dataclasses.fields(kind) if f.name in given}
        unused -= set(own)
        if "preset" in given and issubclass(kind, EncodedRanker | WDRank):
            unused.discard("preset")
            rankers.append(kind.preset(given["preset"], **own))
        else:
            rankers.append(kind(**own))
    if unused:
        name = flag(min(unused)).replace("--candidates", "--pattern, --max-span or --dictionary")
        methods = " or ".join(kind.name for kind in kinds)
        raise OptionError(
            f"{name} is no option of {methods}; leave it out or choose another --method"
        )
    return rankers


def _kind(choice: Choice, language: str | None, own_candidates: bool) -> type[Ranker]:
    if not choice.model:
        code = language_code(language or "en")
        return ranker_class(choice.method or default_method(code, own_candidates))
    kind: type[Ranker] = stored_class(choice.model)
    if choice.method not in (None, kind.name):
        raise OptionError(f"{choice.model} holds a {kind.name} model; leave out --method")
    return kind


def _with_model(ranker: Any, choice: Choice) -> Any:
    return dataclasses.replace(ranker, model=lasting_name(choice.model)) if choice.model else ranker


def extractors(
    choices: Sequence[Choice], arguments: argparse.Namespace, threads: int | None
) -> list[Extractor]:
    options = {option: getattr(arguments, option) for option in _FLAGS}
    options |= {"candidates": _finder(arguments), "preset": arguments.preset}
    given = {option: value for option, value in options.items() if value is not None}
    rankers: list[Any] = [None]  # which leaves the choice to each document's language
    if given or any(map(any, choices)):
        kinds = [_kind(choice, arguments.language, "candidates" in given) for choice in choices]
        built = build_rankers(kinds, given)
        rankers = list(map(_with_model, built, choices))
    shared = {name: getattr(arguments, name) for name in ("language", "spacy", "max_characters")}
    return [Extractor(ranker, threads=threads, **shared) for ranker in rankers]


def extractor_for_workers(arguments: argparse.Namespace) -> Extractor:
    """Unless --threads is given, each worker gets its share of the cores."""
    threads = arguments.threads
    if threads is None and (arguments.workers > 1 or arguments.scheduler):
        from keystrata.batch.pool import threads_for_each

        threads = 1 if arguments.scheduler else threads_for_each(arguments.workers)
    return extractors([Choice(arguments.method, arguments.model)], arguments, threads)[0]
