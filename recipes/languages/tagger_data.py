"""The taggers' training batches."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from keystrata.text.multilingual import spelling
from keystrata.text.multilingual.loading import stop_words
from keystrata.text.multilingual.word_list import CODES, shipped_word_list
from keystrata.text.tagger import TAGS
from recipes.languages.treebanks import Sentence, tagged_sentences

UNLABELLED = -100
# A language without a treebank borrows the sentence patterns of these.
_DONORS = {"ca": ("es", "fr"), "hu": ("de", "fi", "cs")}
_BORROWED_SENTENCES = 700  # from each
_HELD_OUT = 16  # every so many sentences, for validation
_BATCH_WORDS = 700

Example = np.ndarray  # a row for each word: its spelling, its shape in three casings, its tag
_LOWER, _UPPER, _TITLE, _TAG = range(spelling.COLUMNS, spelling.COLUMNS + 4)


def _borrowed(data: Path, cache_folder: Path, code: str) -> list[Sentence]:
    """Other languages' sentences, with each word changed for a listed one of the same tag."""
    words, probabilities, weights = torch.load(cache_folder / f"words-{code}.pt")
    is_stop = torch.tensor([word in stop_words(code) for word in words])

    @cache
    def supply(tag: str) -> Iterator[int]:
        chances = probabilities[:, TAGS.index(tag)] ** 3
        open_class = tag in ("NOUN", "PROPN", "ADJ", "VERB")
        chances *= weights * ~is_stop if open_class else weights**2
        return iter(chances.multinomial(100_000, replacement=True).tolist())

    def changed(place: int, word: str, tag: str | None) -> str:
        if tag is None or tag == "X" or not word[0].isalpha():
            return word
        own = words[next(supply(tag))]
        return own.capitalize() if tag == "PROPN" or not place else own

    return [
        [(changed(place, word, tag), tag) for place, (word, tag) in enumerate(sentence)]
        for donor in _DONORS[code]
        for sentence in tagged_sentences(data, donor, "train")[:_BORROWED_SENTENCES]
    ]


def examples(data: Path, cache_folder: Path, code: str) -> tuple[list[Example], list[Example]]:
    """For training and for validation."""
    spell = spelling.speller(code, shipped_word_list(code))
    first_shape = spelling.FIRST_ROWS[spelling.SHAPE]

    @cache
    def rows(word: str) -> list[int]:
        casings = (word.lower(), word.upper(), word[0].upper() + word[1:])
        return [*spell(word), *(first_shape + spelling.shape_of(form) for form in casings)]

    if code in _DONORS:
        sentences = _borrowed(data, cache_folder, code)
    else:
        sentences = tagged_sentences(data, code, "train")
    found = [
        np.array([[*rows(word), TAGS.index(tag) if tag else UNLABELLED] for word, tag in sentence])
        for sentence in sentences
    ]
    return [each for i, each in enumerate(found) if i % _HELD_OUT], found[::_HELD_OUT]


def _varied(example: Example) -> Example:
    """As people also write: in another letter case, with no full stop, or with rarer words."""
    example, chance = example.copy(), random.random()
    if chance < 0.1:
        casing = _LOWER if chance < 0.05 else _UPPER if chance < 0.08 else _TITLE
        example[:, spelling.SHAPE] = example[:, casing]
    if random.random() < 0.1 and len(example) > 1 and example[-1, _TAG] == TAGS.index("PUNCT"):
        example = example[:-1]
    rare = (example[:, spelling.FREQUENCY] < 45) & (np.random.random(len(example)) < 0.07)
    unlisted = (0, spelling.FIRST_ROWS[spelling.WORD_CLASS] + CODES)
    example[rare, : spelling.SHAPE] = (*unlisted, spelling.FIRST_ROWS[spelling.TOPIC])
    return example


def batches(sentences: list[Example], training: bool) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Spellings, sentences and tags. Some sentences run together, as when a split is missed."""
    if training:
        sentences = list(map(_varied, random.sample(sentences, len(sentences))))
    lengths = [len(sentence) for sentence in sentences]
    parts = np.repeat((np.random.random(len(lengths)) < 0.85).cumsum(), lengths)
    table = np.column_stack([np.concatenate(sentences), parts])
    for batch in torch.from_numpy(table).tensor_split(1 + len(table) // _BATCH_WORDS):
        yield batch[:, : spelling.COLUMNS], batch[:, -1], batch[:, _TAG]
