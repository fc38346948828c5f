"""From the sources to corpus counts, and to examples with a target for each head."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from keystrata import Strata
from keystrata.arrays import Floats, Ints, group, span_sums
from keystrata.evaluation.matching import gold_keys
from keystrata.rankers.strata.english import CORPORA, CORPUS_COUNTS, EnglishReader
from keystrata.rankers.strata.english_spans import find_candidates
from keystrata.rankers.strata.inputs import Description
from keystrata.rankers.strata.tables import MEANING_WIDTH, Tables, short_hashes
from keystrata.selection.entries import Entries
from keystrata.text.tagger import Tagger, piece_rows
from keystrata.text.word_vectors import TABLES
from keystrata.text.words import Words, split_words
from keystrata.training.strata.examples import Example, compact, targets_of
from keystrata.types import LabelledDocument
from keystrata.version1.tagger import first_vocabulary
from recipes.english.piece_vectors import piece_vectors, principal_components
from recipes.english.sources import OUTPUTS, SOURCES, Sets, Source

# The first model, which `joint` taught on news, passes that on at a thousandth of the cost.
TEACHER = Strata(model="strata-1", style="phrases")
_LEAST_HOLDING, _LEAST_LISTING = 5, 2  # either makes a phrase worth a row of the table
_EXAMPLE_CHARACTERS, _COUNTED_CHARACTERS = 4000, 30_000


@dataclass(slots=True)
class KindExample(Example):
    kind: int


def in_groups(
    documents: list[LabelledDocument], characters: int, label: str
) -> Iterator[tuple[Words, list[dict[str, float]]]]:
    """Each group's words, and its documents' labels by their match keys."""
    members, size = [], 0
    for number, each in enumerate(tqdm(documents, label, mininterval=60), 1):
        members.append(each)
        if (size := size + len(each.document.text)) >= characters or number == len(documents):
            words = split_words([member.document for member in members])
            yield words, [dict.fromkeys(gold_keys(member), 1.0) for member in members]
            members, size = [], 0


def _own_counts(source: Source, listed: Floats) -> Ints:
    """What a document adds to the corpus counts of its phrases."""
    counts = np.zeros((len(CORPUS_COUNTS), len(listed)), np.int32)
    if source.corpus:
        row = 2 * CORPORA.index(source.corpus)
        counts[row], counts[row + 1] = 1, listed
    return counts


def _is_kept(counts: Ints) -> Ints:
    return (counts[::2].sum(0) >= _LEAST_HOLDING) | (counts[1::2].sum(0) >= _LEAST_LISTING)


def _meaning_table(cache: Path) -> Ints:
    halves = [functional.normalize(v - v.mean(dim=0), dim=1) for v in piece_vectors(cache)]
    vectors = functional.normalize(principal_components(torch.cat(halves, dim=1), MEANING_WIDTH))
    return (vectors * 1024 / 3).round().clamp(-127, 127).to(torch.int8).numpy()


def _counted(training: Sets, tagger: Tagger, cache: Path) -> Tables:
    hashes, added = [], []
    for name, source in SOURCES.items():
        if source.corpus and not source.derived:
            for words, gold in in_groups(training[name], _COUNTED_CHARACTERS, f"counting {name}"):
                spans = find_candidates(tagger.analyse(words)).spans
                _, order, bounds = group(words.local_entries(*spans))
                firsts = spans.where(order[bounds[:-1]])
                hashes.append(short_hashes(words.entries(*firsts)))
                added.append(_own_counts(source, targets_of(words, firsts, gold)).astype(np.int8))
    distinct, rows = np.unique(np.concatenate(hashes), return_inverse=True)
    counts = np.array([np.bincount(rows, column) for column in np.concatenate(added, axis=1)])
    kept = _is_kept(counts)
    table = np.ascontiguousarray(counts.T[kept].clip(max=65535), np.uint16)
    return Tables(_meaning_table(cache), distinct[kept], table)


def make_reader(training: Sets, tagger_file: Path, cache: Path) -> EnglishReader:
    tagger = Tagger(tagger_file, partial(piece_rows, first_vocabulary()))
    if not (cache / TABLES).exists():
        _counted(training, tagger, cache).write(cache / TABLES)
    return EnglishReader(tagger, first_vocabulary(), Tables.read(cache / TABLES))


def _taught(words: Words, described: Description) -> Floats:
    """The teacher's score for each phrase, or zero where it is none of its candidates."""
    ranking = TEACHER._scorer(1)(words, None)
    if not len(ranking.scores):
        return np.zeros(len(described.phrases.counts))
    entries = Entries(ranking)
    found = entries.at(described.phrases.firsts)
    return np.where(found >= 0, entries.scores[found], 0)


def _term_targets(words: Words, described: Description, listed: Floats) -> Floats:
    """Where a label stands, which of the overlapping phrases it is. Elsewhere nothing is known."""
    labelled = described.spans.where(listed[described.phrase_of] > 0).cover(len(words))
    return np.where(span_sums(labelled, *described.phrases.firsts) > 0, listed, np.nan)


def make_examples(
    name: str, documents: list[LabelledDocument], reader: EnglishReader
) -> list[KindExample]:
    """Each has the corpus counts that it would have if its documents were new."""
    source, examples = SOURCES[name], []
    count_rows = [reader.span_features.index(count) for count in CORPUS_COUNTS]
    groups = in_groups(documents[: source.most], _EXAMPLE_CHARACTERS, name)
    for number, (words, gold) in enumerate(groups):
        if (described := reader.describe(words, None)) is None:
            continue
        phrases, features = described.phrases, described.features
        listed = targets_of(words, phrases.firsts, gold)
        targets = np.full((len(listed), len(OUTPUTS.heads) + 1), np.nan, np.float16)
        if source.head:
            # A document none of whose labels is a candidate would only teach that there are none.
            useful = np.bincount(phrases.documents, listed)[phrases.documents] > 0
            targets[useful, OUTPUTS.heads.index(source.head)] = listed[useful]
        if int((number + 1) * source.taught) > int(number * source.taught):
            targets[:, OUTPUTS.heads.index("teacher")] = _taught(words, described)
        if source.has_terms:
            targets[:, -1] = _term_targets(words, described, listed)

        others = (reader.tables.corpus_counts(phrases.hashes) - _own_counts(source, listed)).clip(0)
        others *= _is_kept(others)
        if source.kind == "book":  # whose labels are those of many counted documents
            others[1::2] //= 4 ** (number % 4 + 1)
        scored = np.diff(phrases.begins, append=features.spans.shape[1])
        features.spans[count_rows] = np.log1p(others).repeat(scored, axis=1)
        small = compact(features)._replace(
            words=features.words.astype(np.float16), spans=features.spans.astype(np.float16)
        )
        kind = OUTPUTS.kinds.index(source.kind)
        examples.append(KindExample(small, phrases, words.document_count, targets, kind))
    return examples
