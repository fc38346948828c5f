"""Which tags a word takes, judged from the word alone, for words that no treebank holds.

One network serves all languages. It reads a word's pieces, its endings, and the other endings
that its stem takes in the language's word list: Spanish "temen" stands beside "temer", so it is a
verb. Each word is judged by a copy that was not trained on it, so that the tagger learns how far
to trust the judgement.
"""

from collections import Counter, defaultdict
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from keystrata.text.tagger import TAGS
from recipes.languages.word_vectors import GRAMMAR, Pieces, embeddings, mean_vectors, pieces_of

_FOLDS, _EPOCHS, _BATCH = 4, 4, 512
_RATES = (4e-3, 10.0)  # of the layers, and of the cues
_CUE_ROWS, _MOST_CUES = 1 << 19, 40
_PIECE_WIDTH, _WIDTH, _CUE_WIDTH = 256, 128, 16
_LONGEST_ENDING, _COMMON_ENDINGS, _MOST_RELATIVES = 4, 120, 8
_PREFIXES = {
    "ar": "ال لل ب س ي ت ن",
    "fa": "می\u200c نمی\u200c ن ب",
    "he": "ה ב ל ש מ כש",
    "id": "di ber ter me ke",
}


class Vocabulary(NamedTuple):
    pieces: Pieces
    cues: Tensor  # a row of hashed cues for each word, filled up with zeros
    folds: Tensor
    tag_counts: Tensor  # in the treebank

    def rows(self, chosen: Tensor) -> "Vocabulary":
        return Vocabulary(self.pieces.rows(chosen), *(part[chosen] for part in self[1:]))


def _cuts(word: str) -> list[tuple[str, str]]:
    places = range(len(word), max(len(word) - _LONGEST_ENDING - 1, 1 + (len(word) > 3)), -1)
    return [(word[:place], word[place:]) for place in places]


def _endings_by_stem(frequencies: dict[str, int]) -> dict[str, list[str]]:
    """Each stem's endings, in the order of the words, of those that many stems share."""
    found = defaultdict(list)
    for word in frequencies:
        for stem, ending in _cuts(word):
            found[stem].append(ending)
    shared = Counter(ending for endings in found.values() if len(endings) > 1 for ending in endings)
    common = {ending for ending, _ in shared.most_common(_COMMON_ENDINGS)}
    return {
        stem: [ending for ending in endings if ending in common][:_MOST_RELATIVES]
        for stem, endings in found.items()
        if len(endings) > 1
    }


def _cues(code: str, words: list[str], frequencies: dict[str, int], stops: set[str]) -> Tensor:
    endings_of = _endings_by_stem(frequencies)
    table = np.zeros((len(words), _MOST_CUES), np.int32)
    for row, word in enumerate(words):
        frequency = frequencies.get(word, 0)
        shared = [f"f{frequency // 4}", f"s{word in stops}{frequency // 10}", f"e{word[-3:]}"]
        own = ["", *(f"e{word[-n:]}" for n in range(1, 5)), *(f"b{word[:n]}" for n in (1, 2, 3))]
        for prefix in _PREFIXES.get(code, "").split():
            longer, shorter = frequencies.get(prefix + word), word.removeprefix(prefix)
            own.append(f"+{prefix}{longer and (longer - frequency) // 5}")
            if shorter != word:
                own.append(f"-{prefix}{(frequencies.get(shorter, 0) - frequency) // 5}")
        for stem, ending in _cuts(word):
            own += [f"{ending}>{other}" for other in endings_of.get(stem, ()) if other != ending]
        cues = [*shared, *(code + cue for cue in own)][:_MOST_CUES]
        table[row, : len(cues)] = [1 + crc32(cue.encode()) % (_CUE_ROWS - 1) for cue in cues]
    return torch.from_numpy(table)


def describe(
    code: str,
    words: list[str],
    frequencies: dict[str, int],
    stops: set[str],
    tags: dict[str, Counter[str]],
) -> Vocabulary:
    counts = np.zeros((len(words), len(TAGS)), np.float32)
    for row, word in enumerate(words):
        for tag, count in tags.get(word, {}).items():
            counts[row, TAGS.index(tag)] = count
    folds = torch.tensor([crc32(word.encode()) % _FOLDS for word in words])
    cues = _cues(code, words, frequencies, stops)
    return Vocabulary(pieces_of(words), cues, folds, torch.from_numpy(counts))


class _Classifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cues = nn.EmbeddingBag(_CUE_ROWS, _CUE_WIDTH, mode="sum", sparse=True, padding_idx=0)
        nn.init.zeros_(self.cues.weight)
        self.hidden = nn.Linear(3 * _PIECE_WIDTH + 3 + _CUE_WIDTH, _WIDTH)
        self.output = nn.Linear(_WIDTH + _CUE_WIDTH, len(TAGS))

    def forward(self, words: Vocabulary) -> Tensor:
        table, (ids, counts, capitalised) = embeddings(GRAMMAR, _PIECE_WIDTH), words.pieces
        ends = ids.gather(1, torch.stack([counts * 0, counts - 1], dim=1))
        vectors = torch.cat([table[ends].flatten(1), mean_vectors(table, words.pieces)], dim=1)
        cues = self.cues(words.cues)
        more = torch.stack([capitalised, (counts == 1).float(), counts.log()], dim=1)
        hidden = self.hidden(torch.cat([vectors / 3, more, cues], dim=1)).relu()
        return self.output(torch.cat([functional.dropout(hidden, 0.25, self.training), cues], 1))


def _fit(words: Vocabulary) -> _Classifier:
    network = _Classifier()
    dense = [*network.hidden.parameters(), *network.output.parameters()]
    optimisers = [
        torch.optim.AdamW(dense, weight_decay=0.1, fused=True),
        torch.optim.SGD(network.cues.parameters()),
    ]
    batches = torch.cat([torch.randperm(len(words.folds)) for _ in range(_EPOCHS)]).split(_BATCH)
    for step, rows in enumerate(batches):
        batch = words.rows(rows)
        totals = batch.tag_counts.sum(dim=1)
        targets = batch.tag_counts / totals[:, None]
        losses = functional.cross_entropy(network(batch), targets, reduction="none")
        (losses * (1 + totals.log() / 2)).mean().backward()
        for optimiser, rate in zip(optimisers, _RATES, strict=True):
            optimiser.param_groups[0]["lr"] = rate * (1 - step / len(batches))
            optimiser.step()
            optimiser.zero_grad()
    return network.eval()


def tag_probabilities(vocabularies: dict[str, Vocabulary]) -> dict[str, Tensor]:
    parts = [words.rows(words.tag_counts.sum(dim=1) > 0) for words in vocabularies.values()]
    pieces, *others = zip(*parts, strict=True)
    tagged = Vocabulary(Pieces(*map(torch.cat, zip(*pieces, strict=True))), *map(torch.cat, others))
    found = {code: torch.zeros_like(words.tag_counts) for code, words in vocabularies.items()}
    for fold in range(_FOLDS):
        network = _fit(tagged.rows(tagged.folds != fold))
        with torch.no_grad():
            for code, words in vocabularies.items():
                for rows in (words.folds == fold).nonzero()[:, 0].split(4096):
                    found[code][rows] = network(words.rows(rows)).softmax(dim=1)
    return found
