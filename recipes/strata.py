"""Train `strata`, choose its styles and store it: python -m recipes.strata DATA"""

import dataclasses
import gc
import hashlib
import random
from pathlib import Path
from statistics import mean

import torch
from torch import Tensor

from keystrata.model_folder import CARD
from keystrata.rankers.strata.model import SHIPPED_FOLDER
from keystrata.training.checkpoint import Checkpoint
from keystrata.training.loop import Learner, fit
from keystrata.training.strata.examples import Example, collate, grouped
from keystrata.training.strata.fit import phrase_loss, rise_and_fall
from keystrata.training.strata.network import Architecture, StrataNetwork
from keystrata.training.strata.storage import save_model
from recipes.corpus import command_parser
from recipes.strata_data import HEAD_OF, Corpus, build_corpus, load_sets, make_examples
from recipes.strata_styles import ScoredSet, ValidationSet, choose_styles

_EVEN_STYLE = torch.tensor([0.6, 0.2, 0.2, 1, 0, 0, 0])  # to follow progress by


@dataclasses.dataclass(frozen=True)
class Recipe:
    architecture: Architecture = dataclasses.field(default_factory=Architecture)
    epochs: int = 4
    rate: float = 3e-3
    decay: float = 0.05
    batch_words: int = 3000
    seed: int = 0
    teacher: bool = True


# How many times an epoch shows each document of a set. More of semeval2017 overfits its head.
_SHOWINGS = {
    **{"acm": 0.5, "papyrus": 1, "semeval2010": 1, "semeval2010_short": 2, "semeval2017": 1.5},
    **{"wikinews": 2, "everyday": 2, "wikipedia": 2},
}
ABLATIONS = {
    "no-wide": Recipe(Architecture(wide=False)),
    "no-deep": Recipe(Architecture(deep=False)),
    "no-teacher": Recipe(teacher=False),
}


class Pretraining(Learner):
    measure = "mean F1@10"

    def __init__(
        self, corpus: Corpus, validation: dict[str, ValidationSet], recipe: Recipe
    ) -> None:
        self._corpus, self._validation, self._recipe = corpus, validation, recipe
        torch.manual_seed(recipe.seed)
        self.network = self.parts = StrataNetwork(recipe.architecture)
        self.optimiser = torch.optim.AdamW(
            self.network.parameters(), lr=recipe.rate, weight_decay=recipe.decay, fused=True
        )

    def batches(self, epoch: int, shuffler: random.Random) -> list[list[Example]]:
        """A set that is shown less than once gives each epoch the next part of itself."""
        shown = []
        for name, members in self._corpus.examples.items():
            wanted = self._recipe.teacher or HEAD_OF[name] != "teacher"
            count = round(_SHOWINGS[name] * len(members)) if wanted else 0
            shown += [members[(epoch * count + index) % len(members)] for index in range(count)]
        return list(grouped(shown, self._recipe.batch_words, shuffler))

    def rate(self, done: float) -> float:
        return rise_and_fall(done)

    def loss(self, batch: list[Example]) -> Tensor:
        joined = collate(batch, self._corpus.tables)
        logits = joined.best_of_each_phrase(self.network(**joined.inputs))
        heads = joined.heads[joined.document_of_phrase]
        return phrase_loss(logits.gather(1, heads[:, None])[:, 0], joined)

    def scored(self) -> dict[str, ScoredSet]:
        return {
            name: documents.scored(self.network) for name, documents in self._validation.items()
        }

    def score(self) -> float:
        style = _EVEN_STYLE * torch.tensor([1, 1, self._recipe.teacher, 1, 1, 1, 1])
        return mean(scored.f1(style) for scored in self.scored().values())

    def save(self, path: Path, card: str) -> None:
        chosen = choose_styles(self.scored(), self._recipe.teacher)
        styles = {name: style.tolist() for name, style in chosen.items()}
        save_model(path, self.network, self._corpus.tables, styles, card)


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--output", type=Path, default=SHIPPED_FOLDER)
    parser.add_argument("--ablations", action="store_true", help="train those too, into the cache")
    arguments = parser.parse_args()
    card, cache = (SHIPPED_FOLDER / CARD).read_text(encoding="utf-8"), arguments.cache
    training, held_out = load_sets(arguments.data, cache)
    corpus = build_corpus({name: make_examples(name, training[name]) for name in training}, cache)
    validation = {name: ValidationSet(held_out[name], corpus.tables) for name in held_out}
    gc.freeze()  # or each collection walks all the examples

    runs = {arguments.output: Recipe()}
    if arguments.ablations:
        runs |= {cache / "strata" / name: recipe for name, recipe in ABLATIONS.items()}
    for folder, recipe in runs.items():
        learner = Pretraining(corpus, validation, recipe)
        facts = f"{recipe} {_SHOWINGS}".encode() + corpus.tables.phrase_counts.tobytes()
        digest = hashlib.sha256(facts).hexdigest()
        checkpoint = Checkpoint(cache / f"strata-{digest[:16]}.checkpoint", digest)
        fit(learner, checkpoint, epochs=recipe.epochs, patience=None, seed=recipe.seed, shown=True)
        learner.save(folder, card)


if __name__ == "__main__":
    main()
