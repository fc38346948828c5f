"""What `strata` learns from, and what is held out to choose its settings."""

import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.rankers.strata.tables import MEANING_WIDTH, Tables, short_hashes
from keystrata.text.tagger import shipped_tagger
from keystrata.training.strata.examples import Example, make_example
from keystrata.training.strata.network import HEADS
from keystrata.types import LabelledDocument
from recipes.corpus import read_split
from recipes.piece_vectors import piece_vectors, principal_components
from recipes.teacher import SOURCES, taught

# The sets that each head learns from. Neither inspec nor duc2001 may ever be listed.
HEAD_OF = {
    **dict.fromkeys(["acm", "papyrus", "semeval2010", "semeval2010_short"], "author"),
    "semeval2017": "dense",
    **dict.fromkeys(SOURCES, "teacher"),
}
_COUNTED_AS_LABELLED = ("acm", "papyrus")
_HELD_OUT = {"semeval2010": 40, "semeval2010_short": 40, "wikinews": 250}
_VALIDATION_SPLITS = ("inspec", "kp20k_sample", "papyrus", "semeval2017")
_LEAST_DOCUMENTS = 4  # for a phrase to be worth a row of the table
_TEACHER_TOP = 10

Sets = dict[str, list[LabelledDocument]]


def load_sets(data: Path, cache: Path) -> tuple[Sets, Sets]:
    """Training and validation sets. Held-out news has the teacher's top ten as its gold."""
    training, validation = {}, {}
    for name in HEAD_OF:
        documents = (
            taught(data, cache, name) if name in SOURCES else read_split(data, name, "train")
        )
        # Sorted first, so that both versions of a SemEval paper fall on the same side.
        documents.sort(key=lambda labelled: str(labelled.document.id))
        random.Random(0).shuffle(documents)
        held_out = _HELD_OUT.get(name, 0)
        training[name] = documents[held_out:]
        if held_out:
            validation[name] = documents[:held_out]
    validation["wikinews"] = [
        LabelledDocument(labelled.document, labelled.keyphrases[:_TEACHER_TOP])
        for labelled in validation["wikinews"]
    ]
    return training, validation | {n: read_split(data, n, "validation") for n in _VALIDATION_SPLITS}


def _targets(labelled: LabelledDocument, head: str) -> dict[str, float]:
    if head != "teacher":
        return dict.fromkeys(gold_keys(labelled), 1.0)
    ranked = reversed(list(enumerate(labelled.keyphrases)))
    return {match_key(phrase): 1 / (1 + (rank / 6) ** 2) for rank, phrase in ranked}


def make_examples(name: str, documents: list[LabelledDocument]) -> list[Example]:
    head = HEAD_OF[name]
    examples = []
    for labelled in tqdm(documents, name, mininterval=30):
        example = make_example(labelled.document, _targets(labelled, head), shipped_tagger())
        if example is not None and example.targets.any():
            example.head = HEADS.index(head)
            examples.append(example)
    return examples


def _own_counts(name: str, example: Example) -> np.ndarray:
    """What one document adds to the corpus counts of its phrases."""
    counts = np.zeros((3, len(example.targets)), np.int64)
    if name in _COUNTED_AS_LABELLED:
        counts[0], counts[1] = 1, example.targets
    elif name in SOURCES:
        counts[2] = 1
    return counts


def _meaning_table(cache: Path) -> np.ndarray:
    halves = [functional.normalize(v - v.mean(dim=0), dim=1) for v in piece_vectors(cache)]
    vectors = functional.normalize(principal_components(torch.cat(halves, dim=1), MEANING_WIDTH))
    return (vectors * 1024 / 3).round().clamp(-127, 127).to(torch.int8).numpy()


@dataclass
class Corpus:
    examples: dict[str, list[Example]]
    tables: Tables


def build_corpus(examples: dict[str, list[Example]], cache: Path) -> Corpus:
    """Count the phrases, and give each example the counts that it would have if it were new."""
    named = [(name, example) for name, members in examples.items() for example in members]
    hashes = short_hashes(np.concatenate([example.phrases.hashes for _, example in named]))
    added = np.concatenate([_own_counts(*pair) for pair in named], axis=1)
    distinct, rows = np.unique(hashes, return_inverse=True)
    counts = np.stack([np.bincount(rows, column) for column in added], axis=1)
    kept = counts[:, 0] + counts[:, 2] >= _LEAST_DOCUMENTS
    tables = Tables(
        _meaning_table(cache), distinct[kept], counts[kept].clip(max=65535).astype(np.uint16)
    )
    for name, example in named:
        others = tables.corpus_counts(example.phrases.hashes) - _own_counts(name, example)
        example.set_corpus_counts(others * (others[0] + others[2] >= _LEAST_DOCUMENTS))
    return Corpus(examples, tables)
