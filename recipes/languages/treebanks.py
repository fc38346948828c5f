"""Universal Dependencies' sentences, with their tags moved onto our own words."""

import gzip
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from keystrata.text.languages import TAGGED
from keystrata.text.multilingual.loading import splitter

WITHOUT_TREEBANK = ("ca", "hu")
TREEBANKS = tuple(code for code in TAGGED if code not in WITHOUT_TREEBANK)
NOMINAL = ("NOUN", "PROPN", "ADJ")
FUNCTION = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")

Sentence = list[tuple[str, str | None]]  # words and their tags, where the treebank tells
_Gold = tuple[int, int, str, str]  # a start, an end, a tag and a lemma


def read_treebank(data: Path, code: str, split: str) -> list[dict[str, Any]]:
    with gzip.open(data / "ud" / f"{code}.{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def gold_words(row: dict[str, Any]) -> Iterator[_Gold]:
    end = 0
    for word, tag, lemma in zip(row["words"], row["upos"], row["lemmas"], strict=True):
        if (start := row["text"].find(word, end)) >= 0:
            end = start + len(word)
            yield start, end, tag, lemma


def _korean_tag(start: int, gold: _Gold) -> str:
    """The treebank keeps a particle on its noun, and calls some such nouns adverbs or verbs."""
    _, _, tag, lemma = gold
    if start > gold[0]:
        return "ADP"
    return "NOUN" if tag == "ADV" and "+" in lemma and not lemma.endswith(("게", "히")) else tag


def _hebrew_tag(start: int, end: int, gold: _Gold) -> str | None:
    """The treebank gives a word the tag of its first prefix, which says nothing of the rest."""
    if start > gold[0] or (gold[2] == "DET" and gold[3] == "ה"):
        return None
    return None if end < gold[1] and gold[2] not in FUNCTION else gold[2]


def _tag(code: str, word: str, start: int, covered: list[_Gold]) -> str | None:
    if not any(map(str.isalnum, word)):
        return "SYM" if covered[0][2] == "SYM" else "PUNCT"
    covered = [gold for gold in covered if gold[2] != "PUNCT"] or covered
    tags = [tag for _, _, tag, _ in covered]
    if code == "ko":
        return _korean_tag(start, covered[0])
    if code == "he":
        return _hebrew_tag(start, start + len(word), covered[0])
    if code == "zh" and len(tags) > 1 and tags[-1] == "PART" and word[-1] not in "的了地得之着过":
        return "NOUN"  # the treebank sets apart suffixes that make nouns
    if code == "zh" and tags == ["PART"] and word not in "的了地得之着过所等吗呢吧":
        return "NOUN"
    # A word that holds a function word, or opens with a verb, can be no edge of a phrase.
    return next((tag for tag in tags if tag in (*FUNCTION, "VERB")), tags[-1])


def tagged_sentences(data: Path, code: str, split: str) -> list[Sentence]:
    split_text, sentences = splitter(code), []
    for row in read_treebank(data, code, split):
        golds, sentence, end = list(gold_words(row)), [], 0
        for word, gap in zip(*split_text(row["text"]), strict=True):
            start = end + len(gap)
            end = start + len(word)
            covered = [gold for gold in golds if gold[0] < end and gold[1] > start]
            sentence.append((word, _tag(code, word, start, covered) if covered else None))
        sentences.append(_with_greek_contractions(sentence) if code == "el" else sentence)
    return _with_hebrew_guesses(sentences) if code == "he" else sentences


def _with_greek_contractions(sentence: Sentence) -> Sentence:
    """The treebank's text has "σ την" where any other has "στην"."""
    joined: Sentence = []
    for word, tag in sentence:
        if joined and joined[-1][0] in ("σ", "Σ") and word.startswith("τ"):
            joined[-1] = (joined[-1][0] + word, "ADP")
        else:
            joined.append((word, tag))
    return joined


def _with_hebrew_guesses(sentences: list[Sentence]) -> list[Sentence]:
    """A word after a prefix takes the tag that it has elsewhere; after an article, else NOUN."""
    counts = Counter(pair for sentence in sentences for pair in sentence if pair[1])
    usual = dict(pair for pair, _ in reversed(counts.most_common()))

    def guess(word: str) -> str | None:
        bare = word.removeprefix("ה")
        return usual.get(word) if bare == word else usual.get(bare, "NOUN")

    return [[(word, tag or guess(word)) for word, tag in sentence] for sentence in sentences]
