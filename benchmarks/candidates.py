"""Tagging accuracy and candidate recall: python -m benchmarks.candidates DATA"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import mean

from benchmarks.report import print_table
from keystrata import Dictionary, MaxSpan, NounPhrases
from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.text.candidates import CandidateFinder
from keystrata.text.languages import ENGLISH
from keystrata.text.tagger import TAGS, VERB_FORMS, Analysis, shipped_tagger
from keystrata.text.tokens import Tokens
from keystrata.text.words import split_words
from keystrata.types import Document, LabelledDocument
from recipes.corpus import command_parser, read_rows, read_split

SETS = ("inspec", "duc2001", "semeval2010_short")


def tagger_accuracy(data: Path) -> float:
    """On the treebank's own words, a sentence at a time."""
    coarse = ["VERB" if tag in VERB_FORMS else tag for tag in TAGS]
    rows = read_rows(data, "ud_ewt", "test")
    as_given = replace(ENGLISH, split=_split_at_spaces)
    words = split_words([Document(" ".join(row["words"])) for row in rows], as_given)
    gold = [tag for row in rows for tag in row["upos"]]
    tags = shipped_tagger().analyse(words).tags
    return 100 * mean(coarse[tag] == right for tag, right in zip(tags, gold, strict=True))


def _split_at_spaces(text: str) -> Tokens:
    forms = text.split()
    return forms, ["", *[" "] * (len(forms) - 1)]


def recall(
    finder: CandidateFinder, analyses: Iterable[Analysis], documents: list[LabelledDocument]
) -> float:
    shares = []
    for analysis, gold in zip(analyses, map(gold_keys, documents), strict=True):
        found = map(match_key, map(analysis.words.written, *finder.find(analysis)))
        shares.append(len(gold.intersection(found)) / len(gold))
    return 100 * mean(shares)


def report(data: Path) -> None:
    print_table("Coarse tags", ["set", "accuracy"], [["ud_ewt test", tagger_accuracy(data)]])

    anchors = {a for row in read_rows(data, "wikipedia", "train") for a in row.get("anchors", ())}
    finders = (NounPhrases(), MaxSpan(), Dictionary(anchors))
    rows = []
    for name in SETS:
        documents = read_split(data, name, "test")
        analyses = [shipped_tagger().analyse(split_words(each.document)) for each in documents]
        rows.append([name, *(recall(each, analyses, documents) for each in finders)])
    header = ["noun phrases", "MaxSpan"]
    print_table("Candidate recall", ["set", *header, f"{len(anchors):,} Wikipedia anchors"], rows)


if __name__ == "__main__":
    report(command_parser(__doc__).parse_args().data)
