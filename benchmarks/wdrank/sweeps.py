"""The paper's two dimension sweeps: python -m benchmarks.wdrank.sweeps DATA

They run on a frozen encoder's cached output, and score on Inspec validation.
"""

from pathlib import Path

import torch

from benchmarks.report import print_table
from benchmarks.store import Store
from keystrata import WDRank
from keystrata.training.loop import fit
from keystrata.training.wdrank.learner import WDRankLearner
from recipes.corpus import command_parser, read_split

_SIZES = (0, 5, 10, 20, 40)
_EPOCHS = 3


def sweeps(data: Path, store: Store, plot: Path | None) -> None:
    training, validation = (read_split(data, "inspec", split) for split in ("train", "validation"))
    outputs: dict[bytes, torch.Tensor] = {}

    def train(tags: int, positions: int) -> float:
        options = WDRank(freeze_encoder=True, tag_size=tags, position_size=positions, tfidf=False)
        torch.manual_seed(0)
        learner = WDRankLearner(options, training, validation, outputs)
        return max(fit(learner, None, epochs=_EPOCHS, patience=None, seed=0, shown=True).scores)

    def f1(tags: int, positions: int) -> float:
        return float(store.get(f"sweep {tags} {positions}", train, tags, positions))

    curves = {
        "part of speech, with no position": [f1(size, 0) for size in _SIZES],
        "position, with 5 for part of speech": [f1(5, size) for size in _SIZES],
    }
    rows = [[name, *scores] for name, scores in curves.items()]
    print_table("Validation F1@M by dimensions", ["feature", *map(str, _SIZES)], rows)
    if plot:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(8, 2.8), layout="constrained")
        for axes, name in zip(figure.subplots(1, 2, sharey=True), curves, strict=True):
            axes.plot(_SIZES, curves[name], marker="o")
            axes.set(title=name, xlabel="dimensions", xticks=_SIZES)
            axes.grid(alpha=0.25)
        figure.axes[0].set_ylabel("validation F1@M")
        figure.savefig(plot, dpi=100)


if __name__ == "__main__":
    parser = command_parser(__doc__)
    parser.add_argument("--plot", type=Path, help="a picture of the sweeps to write")
    arguments = parser.parse_args()
    sweeps(arguments.data, Store(arguments.cache / "wdrank", arguments.data), arguments.plot)
