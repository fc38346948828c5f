"""Labelled documents as batches for a `strata` network."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

from keystrata.arrays import Floats, owners_of, running_total
from keystrata.evaluation.matching import match_key
from keystrata.rankers.strata.inputs import Description, Features, Phrases, Reader
from keystrata.text import hashing
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import Records, readable
from keystrata.text.words import Words


@dataclass(slots=True)
class Example:
    """One or more documents."""

    features: Features
    phrases: Phrases
    document_count: int
    targets: Floats  # from 0 to 1: a row for each phrase, perhaps with a column for each head


AnyExample = TypeVar("AnyExample", bound=Example)


def compact(features: Features) -> Features:
    """At half the size, to keep many in memory."""
    return features._replace(
        context=features.context.astype(np.float16), pieces=features.pieces.astype(np.int32)
    )


@cache
def _match_records(language: str) -> Records:
    def record(word: str) -> bytes:
        stems = match_key(readable(word), language=language).split()
        return hashing.TERMS.pack(*hashing.stem_terms(stems))

    return Records(record, hashing.TERMS)


def targets_of(words: Words, spans: Spans, wanted: Sequence[Mapping[str, float]]) -> Floats:
    """For each span, what its document's mapping gives for its match key, or else zero."""
    terms = _match_records(words.language.code).table(words.spellings)
    hashes = hashing.SpanHasher(terms, words.spelling_of)(*spans).view(np.uint64)
    known = {
        (document, hashing.stem_terms(key.split())[0]): target
        for document, targets in enumerate(wanted)
        for key, target in targets.items()
    }
    keys = zip(words.document_of[spans.starts].tolist(), hashes.tolist(), strict=True)
    return np.array([known.get(key, 0) for key in keys], np.float32)


def make_example(
    words: Words, described: Description, wanted: Sequence[Mapping[str, float]]
) -> Example:
    targets = targets_of(words, described.phrases.firsts, wanted)
    return Example(compact(described.features), described.phrases, words.document_count, targets)


@dataclass(slots=True)
class Batch:
    inputs: dict[str, Tensor]
    phrase_of_span: Tensor
    document_of_phrase: Tensor
    targets: Tensor
    traits: Tensor  # a row for each phrase

    @property
    def document_count(self) -> int:
        return len(self.inputs["documents"])

    def best_of_each_phrase(self, span_logits: Tensor) -> Tensor:
        index = self.phrase_of_span[:, None].expand_as(span_logits)
        empty = span_logits.new_zeros(len(self.targets), span_logits.shape[1])
        return empty.scatter_reduce(0, index, span_logits, "amax", include_self=False)


def collate(examples: Sequence[Example], reader: Reader) -> Batch:
    """Lay examples end to end."""
    features = [example.features for example in examples]
    phrases = [example.phrases for example in examples]
    word_counts = [len(part.context) for part in features]
    span_counts = [part.spans.shape[1] for part in features]
    document_counts = [example.document_count for example in examples]

    def joined(arrays: list[Any], axis: int = -1) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays, axis))

    def shifted(arrays: list[Any], sizes: list[int]) -> Tensor:
        offsets = running_total(np.array(sizes))
        return joined([array + offset for array, offset in zip(arrays, offsets, strict=False)])

    pieces = np.concatenate([part.pieces for part in features])
    inputs = {
        "context": joined([part.context for part in features], 0).float(),
        "meanings": torch.from_numpy(reader.meanings(pieces)),
        "words": joined([part.words for part in features]).float(),
        "document_of": shifted([part.document_of for part in features], document_counts),
        "span_words": shifted([part.span_words for part in features], word_counts),
        "spans": joined([part.spans for part in features]).float(),
        "documents": torch.zeros(sum(document_counts), 1),
    }
    begins = shifted([part.begins for part in phrases], span_counts).numpy()
    return Batch(
        inputs,
        torch.from_numpy(owners_of(np.append(begins, sum(span_counts)))).long(),
        shifted([part.documents for part in phrases], document_counts),
        joined([example.targets for example in examples], 0).float(),
        joined([part.traits for part in phrases]).T,
    )


def grouped(
    examples: Sequence[AnyExample], words: int, shuffler: random.Random | None = None
) -> Iterator[list[AnyExample]]:
    """Groups in which the network reads about this many words."""
    members: list[AnyExample] = []
    size = 0
    for example in shuffler.sample(examples, len(examples)) if shuffler else examples:
        members.append(example)
        size += len(example.features.context)
        if size >= words:
            yield members
            members, size = [], 0
    if members:
        yield members
