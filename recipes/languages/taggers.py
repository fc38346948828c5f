"""Train a part-of-speech tagger for each language: python -m recipes.languages.taggers DATA

They learn together. The layers are shared, and so are the rows for a word's frequency, class,
topic and shape; each language has its own rows for spellings, and a correction to the shared ones.
"""

import random
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from keystrata.onnx_export import export_onnx
from keystrata.runtime import LANGUAGES_FOLDER
from keystrata.text.languages import TAGGED
from keystrata.text.multilingual import spelling
from keystrata.text.tagger import TAGGER, TAGS, window
from keystrata.training.layers import ByteTable, Convolution
from recipes.corpus import command_parser
from recipes.languages.tagger_data import UNLABELLED, Example, batches, examples
from recipes.languages.treebanks import TREEBANKS

_ROW_WIDTH, _WIDTH = 20, 48
_DISTANCES = (1, 2, 1)
# How often each column is hidden, so that the tagger copes with words that it has not seen.
_DROPOUT = torch.tensor([0.1, 0.05, 0.3, 0.0, 0.45, 0.1, 0.1, 0.3, 0.4, 0.4, 0.5, 0.1])


class Trunk(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.widen = nn.Linear(_ROW_WIDTH, _WIDTH)
        self.layers = nn.ModuleList(Convolution(_WIDTH, dropout=0.05) for _ in _DISTANCES)
        self.output = nn.Linear(_WIDTH, len(TAGS))

    def forward(self, sums: Tensor, window_1: Tensor, window_2: Tensor) -> tuple[Tensor, Tensor]:
        states = self.widen(sums)
        for layer, distance in zip(self.layers, _DISTANCES, strict=True):
            states = layer(states, window_1 if distance == 1 else window_2)
        return self.output(states), states


class Taggers(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shared = nn.Parameter(torch.randn(spelling.SHARED_ROWS, _ROW_WIDTH) / 10)
        self.own = nn.ParameterList(torch.zeros(spelling.TABLE_ROWS, _ROW_WIDTH) for _ in TAGGED)
        self.trunk = Trunk()

    def table(self, code: str) -> Tensor:
        unshared = spelling.TABLE_ROWS - spelling.SHARED_ROWS
        return self.own[TAGGED.index(code)] + functional.pad(self.shared, (0, 0, 0, unshared))

    def forward(self, code: str, rows: Tensor, sentences: Tensor) -> Tensor:
        hidden = _DROPOUT * self.training
        kept = (torch.rand(rows.shape) >= hidden) / (1 - hidden)
        sums = functional.embedding_bag(
            rows.contiguous(), self.table(code), mode="sum", per_sample_weights=kept
        )
        windows = (torch.from_numpy(window(sentences.numpy(), distance)) for distance in (1, 2))
        return self.trunk(sums, *windows)[0]


class ShippedTagger(nn.Module):
    def __init__(self, taggers: Taggers, code: str) -> None:
        super().__init__()
        self.table, self.trunk = ByteTable(taggers.table(code).detach()), taggers.trunk

    def forward(
        self, spellings: Tensor, window_1: Tensor, window_2: Tensor
    ) -> tuple[Tensor, Tensor]:
        return self.trunk(self.table(spellings), window_1, window_2)


def _export(taggers: Taggers, template: Path) -> None:
    """The graphs differ only in their tables, so one is exported and the rest are copies."""
    columns = {"spellings": spelling.COLUMNS, "window_1": 3, "window_2": 3}
    inputs = {name: (torch.zeros(9, n, dtype=torch.int64), 0) for name, n in columns.items()}
    export_onnx(ShippedTagger(taggers, TAGGED[0]), inputs, ["logits", "context"], template)
    model = onnx.load(template)
    stored = {array.name: array for array in model.graph.initializer}
    for code in TAGGED:
        for name, array in ShippedTagger(taggers, code).table.named_buffers(prefix="table"):
            stored[name].CopyFrom(onnx.numpy_helper.from_array(array.numpy(), name))
        onnx.save(model, LANGUAGES_FOLDER / code / TAGGER)


@torch.no_grad()
def _accuracy(network: Taggers, code: str, sentences: list[Example]) -> float:
    network.eval()
    right = total = 0
    for rows, parts, tags in batches(sentences, training=False):
        right += int((network(code, rows, parts).argmax(dim=1) == tags).sum())
        total += int((tags != UNLABELLED).sum())
    return 100 * right / total


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--epochs", type=int, default=5)
    arguments = parser.parse_args()
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)

    sets = {code: examples(arguments.data, arguments.cache, code) for code in TAGGED}
    network = Taggers()
    groups = [
        {"params": [network.shared, *network.trunk.parameters()], "peak": 4e-3},
        {"params": network.own.parameters(), "peak": 1.5e-2},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    for epoch in range(arguments.epochs):
        work = [(code, *batch) for code in TAGGED for batch in batches(sets[code][0], True)]
        random.shuffle(work)
        network.train()
        for step, (code, rows, sentences, tags) in enumerate(work):
            done = (epoch + step / len(work)) / arguments.epochs
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(done * 50 + 0.01, 1 - done)
            functional.cross_entropy(network(code, rows, sentences), tags).backward()
            optimiser.step()
            optimiser.zero_grad()
        scores = {code: round(_accuracy(network, code, sets[code][1]), 1) for code in TREEBANKS}
        print(f"epoch {epoch + 1}: validation accuracy {np.mean([*scores.values()]):.2f}", scores)
    torch.save(network.state_dict(), arguments.cache / "taggers.pt")
    _export(network, arguments.cache / "tagger-template.onnx")


if __name__ == "__main__":
    main()
