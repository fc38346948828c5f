"""Train the shipped part-of-speech tagger: python -m recipes.tagger DATA"""

import copy
import itertools
import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from keystrata.onnx_export import export_onnx
from keystrata.text import lexicon
from keystrata.text.pieces import VOCABULARY_SIZE
from keystrata.text.tagger import CONTEXT_WIDTH, TAGGER_FILE, TAGS
from keystrata.training.layers import GAP, ByteTable, Convolution
from recipes.corpus import command_parser, read_rows
from recipes.piece_vectors import piece_vectors, principal_components
from recipes.silver_tags import Tagged, silver_documents

_UNLABELLED = -100
_BATCH_WORDS = 3000
_TREEBANK_REPEATS = 4  # in each epoch, to balance the model-labelled text
_Example = tuple[np.ndarray, np.ndarray]


class LearnedTable(nn.Module):
    """Projected MiniLM vectors plus a free correction, which fold into one table for export."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        spelling_rows = torch.zeros(lexicon.ENDING_COUNT + lexicon.SHAPE_COUNT, vectors.shape[1])
        self.vectors = torch.cat([vectors / 3, spelling_rows])
        self.project = nn.Linear(vectors.shape[1], CONTEXT_WIDTH, bias=False)
        self.correction = nn.Parameter(torch.zeros(len(self.vectors), CONTEXT_WIDTH))

    def forward(self, rows: Tensor) -> Tensor:
        bags = rows.T.contiguous()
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
    def __init__(self, table: nn.Module) -> None:
        super().__init__()
        self.table = table
        offsets = [0, 0, 0, VOCABULARY_SIZE, VOCABULARY_SIZE + lexicon.ENDING_COUNT]
        self.register_buffer("offsets", torch.tensor(offsets)[:, None])
        self.layers = nn.ModuleList(Convolution(CONTEXT_WIDTH, step) for step in (1, 2, 1))
        self.output = nn.Linear(CONTEXT_WIDTH, len(TAGS))

    def forward(self, spelling: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        states = functional.dropout(self.table(spelling + self.offsets), 0.1, self.training)
        for layer in self.layers:
            states = layer(states, mask)
        return self.output(states), states


def treebank(data: Path, split: str) -> list[Tagged]:
    """The treebank's sentences, joined a few at a time as they stand in their documents."""
    verb_forms = {("VERB", "VBG"): "GERUND", ("VERB", "VBN"): "PARTICIPLE"}
    passages: list[Tagged] = []
    for _, sentences in itertools.groupby(read_rows(data, "ud_ewt", split), lambda row: row["doc"]):
        for index, row in enumerate(sentences):
            if index % 4 == 0:
                passages.append(([], []))
            pairs = zip(row["upos"], row["xpos"], strict=True)
            passages[-1][0].extend(row["words"])
            passages[-1][1].extend(verb_forms.get(pair, pair[0]) for pair in pairs)
    return passages


def _example(tagged: Tagged, recase: bool) -> _Example:
    forms, tags = tagged
    chance = random.random() if recase else 1.0
    if chance < 0.08:
        forms = [form.lower() for form in forms]
    elif chance < 0.10:
        forms = [form.upper() for form in forms]
    elif chance < 0.13:
        forms = [form[0].upper() + form[1:] if len(form) > 3 else form for form in forms]
    targets = [TAGS.index(tag) if tag else _UNLABELLED for tag in tags]
    return lexicon.word_table(forms)[:, lexicon.SPELLING], np.array(targets)


def _batches(examples: list[_Example]) -> list[tuple[Tensor, Tensor, Tensor]]:
    batch_of = np.cumsum([len(targets) for _, targets in examples]) // _BATCH_WORDS
    batches = []
    for _, members in itertools.groupby(range(len(examples)), batch_of.__getitem__):
        rows = [np.column_stack([*examples[i], np.ones_like(examples[i][1])]) for i in members]
        gap = np.tile([0, 0, 0, 0, 0, _UNLABELLED, 0], (GAP, 1))
        packed = torch.from_numpy(np.concatenate([part for row in rows for part in (row, gap)]))
        batches.append((packed[:, :5].T, packed[:, 6:].float(), packed[:, 5]))
    return batches


@torch.no_grad()
def _accuracy(network: TaggerNetwork, passages: list[Tagged]) -> float:
    network.eval()
    right = total = 0
    for spelling, mask, targets in _batches([_example(passage, False) for passage in passages]):
        right += int((network(spelling, mask)[0].argmax(dim=1) == targets).sum())
        total += int((targets != _UNLABELLED).sum())
    return 100 * right / total


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--output", type=Path, default=TAGGER_FILE)
    arguments = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)

    silver = silver_documents(arguments.data, arguments.cache)
    passages = silver + treebank(arguments.data, "train") * _TREEBANK_REPEATS
    validation = treebank(arguments.data, "validation")
    table = LearnedTable(principal_components(piece_vectors(arguments.cache)[0], 256))
    network = TaggerNetwork(table)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    for epoch in range(arguments.epochs):
        random.shuffle(passages)
        batches = _batches([_example(passage, True) for passage in passages])
        network.train()
        for step, (spelling, mask, targets) in enumerate(batches):
            done = (epoch + step / len(batches)) / arguments.epochs
            optimiser.param_groups[0]["lr"] = 5e-3 * min(done * 50 + 0.01, 1 - done)
            loss = functional.cross_entropy(network(spelling, mask)[0], targets)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        accuracy = _accuracy(network, validation)
        print(f"epoch {epoch + 1}: validation accuracy {accuracy:.2f}", flush=True)
        torch.save(network.state_dict(), arguments.cache / "tagger-checkpoint.pt")

    shipped = copy.deepcopy(network)
    shipped.table = table.folded()
    example = torch.zeros(5, 9, dtype=torch.int64)
    export_onnx(shipped, {"spelling": (example, 1)}, ["logits", "context"], arguments.output)


if __name__ == "__main__":
    main()
