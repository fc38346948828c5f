"""Train the English tagger into the cache: python -m recipes.english.tagger DATA"""

import copy
import random
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from keystrata.onnx_export import export_onnx
from keystrata.text import lexicon
from keystrata.text.languages import ENGLISH
from keystrata.text.pieces import ENDING, ENDING_COUNT
from keystrata.text.tagger import CONTEXT_WIDTH, TAGGER, TAGS, window
from keystrata.training.layers import ByteTable, Convolution
from keystrata.version1.tagger import first_vocabulary
from recipes.corpus import command_parser, read_rows
from recipes.english.everyday_forms import Tagged, as_typed, imperatives_and_lists
from recipes.english.piece_vectors import piece_vectors, principal_components
from recipes.english.silver_tags import silver_sentences

_UNLABELLED = -100
_TAG_NUMBERS = {None: _UNLABELLED} | {tag: number for number, tag in enumerate(TAGS)}
_DISTANCES = (1, 2, 1)
_EPOCHS, _BATCH_SENTENCES = 6, 240
# How often an epoch shows each sentence: by people, by the transformer, and by the quick pipeline.
_TREEBANK_SHOWINGS, _CAREFUL_SHOWINGS, _QUICK_SHARE = 3, 4, 0.5
_DERIVED_SENTENCES = 12_000


class LearnedTable(nn.Module):
    """Projected MiniLM vectors plus a free correction, which fold into one table for export."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        spelling_rows = torch.zeros(ENDING_COUNT + lexicon.SHAPE_COUNT, vectors.shape[1])
        self.vectors = torch.cat([vectors / 3, spelling_rows])
        self.project = nn.Linear(vectors.shape[1], CONTEXT_WIDTH, bias=False)
        self.correction = nn.Parameter(torch.zeros(len(self.vectors), CONTEXT_WIDTH))

    def forward(self, bags: Tensor) -> Tensor:
        # Dropping corrections teaches the projection to cope with pieces never seen in training.
        kept = (torch.rand(len(bags), 1) > 0.15 * self.training).float()
        weights = torch.cat([kept.expand(-1, 3), torch.ones(len(bags), 2)], dim=1)
        learned = functional.embedding_bag(
            bags, self.correction, mode="sum", per_sample_weights=weights
        )
        return learned + self.project(functional.embedding_bag(bags, self.vectors, mode="sum"))

    def folded(self) -> ByteTable:
        return ByteTable((self.project(self.vectors) + self.correction).detach())


class TaggerNetwork(nn.Module):
    def __init__(self, table: nn.Module, pieces: int) -> None:
        super().__init__()
        self.table = table
        self.register_buffer("offsets", torch.tensor([0, 0, 0, pieces, pieces + ENDING_COUNT]))
        self.layers = nn.ModuleList(Convolution(CONTEXT_WIDTH) for _ in _DISTANCES)
        self.output = nn.Linear(CONTEXT_WIDTH, len(TAGS))

    def forward(
        self, spellings: Tensor, window_1: Tensor, window_2: Tensor
    ) -> tuple[Tensor, Tensor]:
        states = functional.dropout(self.table(spellings + self.offsets), 0.1, self.training)
        for layer, distance in zip(self.layers, _DISTANCES, strict=True):
            states = layer(states, window_1 if distance == 1 else window_2)
        return self.output(states), states


def treebank(data: Path, split: str) -> list[Tagged]:
    """The treebank's sentences, with "do" and "n't" as the one word that they are to us."""
    verb_forms = {("VERB", "VBG"): "GERUND", ("VERB", "VBN"): "PARTICIPLE"}
    sentences: list[Tagged] = []
    for row in read_rows(data, "ud_ewt", split):
        sentences.append(sentence := [])
        for word, coarse, fine in zip(row["words"], row["upos"], row["xpos"], strict=True):
            if sentence and word.lower() in ("n't", "n’t", "nt"):
                sentence[-1] = sentence[-1][0] + word, sentence[-1][1]
            else:
                sentence.append((word, verb_forms.get((coarse, fine), coarse)))
    return sentences


def _batch(sentences: list[Tagged]) -> tuple[list[Tensor], Tensor]:
    """The network's inputs, and the tags."""
    forms, tags = zip(*chain.from_iterable(sentences), strict=True)
    pieces = first_vocabulary().records.table(forms)[:, : ENDING + 1]
    shapes = lexicon.word_records(ENGLISH).table(forms)[:, lexicon.SHAPE]
    sentence_of = np.arange(len(sentences)).repeat(list(map(len, sentences)))
    inputs = np.column_stack((pieces, shapes)), window(sentence_of, 1), window(sentence_of, 2)
    return list(map(torch.from_numpy, inputs)), torch.tensor([_TAG_NUMBERS[tag] for tag in tags])


@torch.no_grad()
def _accuracy(network: TaggerNetwork, sentences: list[Tagged]) -> float:
    inputs, targets = _batch(sentences)
    return 100 * float((network.eval()(*inputs)[0].argmax(dim=1) == targets).float().mean())


def _train(network: TaggerNetwork, data: Path, cache: Path) -> None:
    silver = silver_sentences(data, cache)
    quick, careful = (
        [list(zip(s.forms, s.tags, strict=True)) for s in silver if (s.names is None) == wanted]
        for wanted in (True, False)
    )
    trusted = treebank(data, "train") * _TREEBANK_SHOWINGS + careful * _CAREFUL_SHOWINGS
    validation, chance = treebank(data, "validation"), random.Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    for epoch in range(_EPOCHS):
        shown = trusted + chance.sample(quick, round(_QUICK_SHARE * len(quick)))
        shown += imperatives_and_lists(shown, _DERIVED_SENTENCES, chance)
        chance.shuffle(shown)
        network.train()
        for top in range(0, len(shown), _BATCH_SENTENCES):
            inputs, targets = _batch(
                [as_typed(s, chance) for s in shown[top : top + _BATCH_SENTENCES]]
            )
            done = (epoch + top / len(shown)) / _EPOCHS
            optimiser.param_groups[0]["lr"] = 5e-3 * min(done * 50 + 0.01, 1 - done)
            loss = functional.cross_entropy(network(*inputs)[0], targets)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        print(
            f"tagger, epoch {epoch + 1}: accuracy {_accuracy(network, validation):.2f}", flush=True
        )
        torch.save(network.state_dict(), cache / "tagger-checkpoint.pt")


def trained_tagger(data: Path, cache: Path) -> Path:
    path = cache / TAGGER
    if not path.exists():
        torch.manual_seed(0)
        vectors = principal_components(piece_vectors(cache)[0], 256)
        table = LearnedTable(vectors)
        network = TaggerNetwork(table, len(vectors))
        _train(network, data, cache)
        shipped = copy.deepcopy(network)
        shipped.table = table.folded()
        columns = {"spellings": 5, "window_1": 3, "window_2": 3}
        examples = {name: (torch.zeros(9, n, dtype=torch.int64), 0) for name, n in columns.items()}
        export_onnx(shipped, examples, ["logits", "context"], path)
    return path


if __name__ == "__main__":
    arguments = command_parser(__doc__).parse_args()
    trained_tagger(arguments.data, arguments.cache)
