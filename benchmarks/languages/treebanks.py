"""Tags, edges and detection, by treebanks: python -m benchmarks.languages.treebanks DATA"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.report import print_table
from keystrata import Document, Extractor
from keystrata.text.analysis import analyse
from keystrata.text.detection import detect_languages
from keystrata.text.languages import load_language
from keystrata.text.tagger import TAGS
from keystrata.text.words import split_words
from recipes.corpus import command_parser, read_rows
from recipes.languages.treebanks import TREEBANKS, gold_words, read_treebank, tagged_sentences

_SENTENCES, _PHRASES, _LONG_SENTENCE = 5, 5, 10
_BETWEEN = "\n\n"
_HEADS = {"NOUN", "PROPN", "X"}
_EDGES = {*_HEADS, "ADJ", "NUM", "SYM"}
_ENGLISH = {"reviews_dmaste": "product reviews", "reviews_oats": "other reviews", "ud_ewt": "web"}

Rows = list[dict[str, Any]]


def _tag_accuracy(data: Path, code: str, rows: Rows) -> float:
    """On our own words, to which the treebank's tags are moved as for training."""
    words = split_words([Document(row["text"]) for row in rows], load_language(code))
    tags, bounds, right = analyse(words).tags, words.document_bounds, []
    for index, sentence in enumerate(tagged_sentences(data, code, "test")):
        if len(own := tags[bounds[index] : bounds[index + 1]]) == len(sentence):
            right += [
                TAGS[tag] == gold for tag, (_, gold) in zip(own, sentence, strict=True) if gold
            ]
    return 100 * sum(right) / len(right)


def _tags_under(code: str, passage: Rows, start: int, end: int) -> Iterator[str]:
    for row in passage:
        for first, last, tag, lemma in gold_words(row):
            if first < end and last > start:
                # The Korean treebank calls a noun with an adverbial particle an adverb.
                yield "NOUN" if code == "ko" and tag == "ADV" and "+" in lemma else tag
        start, end = (place - len(row["text"] + _BETWEEN) for place in (start, end))


def _is_malformed(tags: list[str]) -> bool:
    return _HEADS.isdisjoint(tags) or not {tags[0], tags[-1]} <= _EDGES


def _detected(texts: list[str], code: str) -> float:
    return 100 * detect_languages(texts).count(code) / len(texts)


def _row(data: Path, code: str) -> list[object]:
    rows = read_treebank(data, code, "test")
    passages = [rows[first : first + _SENTENCES] for first in range(0, len(rows), _SENTENCES)]
    texts = [_BETWEEN.join(row["text"] for row in passage) for passage in passages]
    lists = list(Extractor(language=code).extract_many(texts, _PHRASES))
    malformed = [
        _is_malformed(list(_tags_under(code, passage, *phrase.spans[0])))
        for passage, phrases in zip(passages, lists, strict=True)
        for phrase in phrases
    ]
    long = [r["text"] for r in rows if len(r["upos"]) - r["upos"].count("PUNCT") >= _LONG_SENTENCE]
    edges = [100.0 * mean(malformed), float(mean(map(len, lists)))]
    detection = [_detected(texts, code), _detected(long, code)]
    return [code, _tag_accuracy(data, code, rows), *edges, *detection]


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--languages", nargs="+", default=TREEBANKS)
    arguments = parser.parse_args()
    header = ["language", "tags right", "malformed", "phrases", "passages found", "sentences found"]
    print_table("Treebanks", header, (_row(arguments.data, code) for code in arguments.languages))
    english = (
        [kind, _detected([row["text"] for row in read_rows(arguments.data, name, "test")], "en")]
        for name, kind in _ENGLISH.items()
    )
    print_table("English that stays English", ["texts", "share"], english)


if __name__ == "__main__":
    main()
