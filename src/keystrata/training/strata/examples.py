"""Labelled documents as batches for the `strata` network."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from keystrata.arrays import Floats, running_total
from keystrata.evaluation.matching import match_key
from keystrata.rankers.strata.features import CORPUS_COUNTS, Features, Phrases, describe
from keystrata.rankers.strata.spans import find_candidates
from keystrata.rankers.strata.tables import Tables
from keystrata.text.tagger import Tagger
from keystrata.text.words import split_words
from keystrata.types import Document


@dataclass(slots=True)
class Example:
    features: Features
    phrases: Phrases
    targets: Floats  # for each phrase, from 0 to 1
    head: int = 0

    def set_corpus_counts(self, counts: np.ndarray[Any, Any]) -> None:
        self.features.spans[CORPUS_COUNTS] = counts[:, self.phrases.of_span]


def make_example(
    document: Document, targets: Mapping[str, float], tagger: Tagger
) -> Example | None:
    """``targets`` are by match key. A document without candidates has nothing to teach."""
    words = split_words(document)
    analysis = tagger.analyse(words)
    candidates = find_candidates(analysis)
    if not len(candidates.spans.starts):
        return None
    features, phrases = describe(analysis, candidates)
    firsts = phrases.order[phrases.begins]
    texts = map(words.written, candidates.spans.starts[firsts], candidates.spans.stops[firsts])
    labels = np.array([targets.get(match_key(text), 0) for text in texts], np.float32)
    compact = features._replace(
        context=features.context.astype(np.float16), pieces=features.pieces.astype(np.int16)
    )
    return Example(compact, phrases, labels)


@dataclass(slots=True)
class Batch:
    inputs: dict[str, Any]
    phrase_of_span: Tensor
    document_of_phrase: Tensor
    targets: Tensor
    traits: Tensor
    heads: Tensor  # for each document

    def best_of_each_phrase(self, span_logits: Tensor) -> Tensor:
        index = self.phrase_of_span[:, None].expand_as(span_logits)
        empty = span_logits.new_zeros(len(self.targets), span_logits.shape[1])
        return empty.scatter_reduce(0, index, span_logits, "amax", include_self=False)


def collate(examples: Sequence[Example], tables: Tables) -> Batch:
    """Lay documents end to end."""
    features = [example.features for example in examples]
    sizes = [len(part.context) for part in features]
    phrase_counts = np.array([len(example.targets) for example in examples])

    def joined(arrays: list[Any], axis: int = -1) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays, axis))

    def shifted(arrays: list[Any], offsets: Any) -> Tensor:
        return joined([array + offset for array, offset in zip(arrays, offsets, strict=False)])

    meanings = tables.meanings(np.concatenate([part.pieces for part in features], axis=1))
    inputs = {
        "context": joined([part.context for part in features], 0).float(),
        "meanings": torch.from_numpy(meanings),
        "words": joined([part.words for part in features]),
        "span_words": shifted([f.span_words for f in features], running_total(np.array(sizes))),
        "spans": joined([part.spans for part in features]),
        "sizes": sizes,
    }
    return Batch(
        inputs,
        shifted([example.phrases.of_span for example in examples], running_total(phrase_counts)),
        torch.arange(len(examples)).repeat_interleave(torch.from_numpy(phrase_counts)),
        joined([example.targets for example in examples]),
        joined([example.phrases.traits for example in examples]).T,
        torch.tensor([example.head for example in examples]),
    )


def grouped(
    examples: Sequence[Example], words: int, shuffler: random.Random | None = None
) -> Iterator[list[Example]]:
    """Groups of about this many words."""
    members: list[Example] = []
    size = 0
    for example in shuffler.sample(examples, len(examples)) if shuffler else examples:
        members.append(example)
        size += len(example.features.context)
        if size >= words:
            yield members
            members, size = [], 0
    if members:
        yield members
