"""Tagging accuracy and candidate recall: python -m benchmarks.candidates DATA"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.report import print_table
from keystrata import Dictionary, MaxSpan, NounPhrases
from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.text.candidates import CandidateFinder
from keystrata.text.lexicon import word_table
from keystrata.text.tagger import TAGS, VERB_FORMS, Analysis, shipped_tagger
from keystrata.text.words import split_words
from keystrata.types import LabelledDocument
from recipes.corpus import command_parser, read_rows, read_split
from recipes.english.silver_tags import PIPELINE, pipeline_tags

SETS = ("inspec", "duc2001", "semeval2010_short")


def tagger_accuracy(data: Path) -> float:
    """On the treebank's own words, a sentence at a time."""
    coarse = ["VERB" if tag in VERB_FORMS else tag for tag in TAGS]
    right = [
        coarse[tag] == gold
        for row in read_rows(data, "ud_ewt", "test")
        for tag, gold in zip(
            shipped_tagger().run(word_table(row["words"]))[0], row["upos"], strict=True
        )
    ]
    return 100 * sum(right) / len(right)


def with_spacy_tags(analyses: list[Analysis]) -> list[Analysis]:
    words = [analysis.words for analysis in analyses]
    tagged = pipeline_tags(words, [each.source for each in words])
    return [
        replace(analysis, tags=np.array([TAGS.index(tag or "X") for tag in tags]))
        for analysis, tags in zip(analyses, tagged, strict=True)
    ]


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
        by_spacy = recall(NounPhrases(), with_spacy_tags(analyses), documents)
        rows.append([name, by_spacy, *(recall(each, analyses, documents) for each in finders)])
    header = [f"noun phrases, {PIPELINE} tags", "noun phrases", "MaxSpan"]
    print_table("Candidate recall", ["set", *header, f"{len(anchors):,} Wikipedia anchors"], rows)


if __name__ == "__main__":
    report(command_parser(__doc__).parse_args().data)
