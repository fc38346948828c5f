"""Train the default English model and store it: python -m recipes.strata DATA

Each step keeps its result in the cache: the model-labelled tags, the tagger, the corpus counts and
the network's checkpoint.
"""

import dataclasses
import gc
import hashlib
import random
from functools import cached_property
from pathlib import Path
from statistics import mean

import torch
from torch import Tensor
from torch.nn import functional

from keystrata.model_folder import CARD
from keystrata.rankers.strata.english import READS, EnglishReader
from keystrata.runtime import ENGLISH_FOLDER
from keystrata.text.tagger import TAGGER, VOCABULARY
from keystrata.text.word_vectors import TABLES
from keystrata.training.checkpoint import Checkpoint
from keystrata.training.loop import Learner, fit, rise_and_fall
from keystrata.training.strata.examples import collate, grouped
from keystrata.training.strata.fit import phrase_loss
from keystrata.training.strata.network import Architecture, StrataNetwork
from keystrata.training.strata.storage import model_settings, save_model
from keystrata.version1.tagger import FIRST_FOLDER
from recipes.corpus import command_parser
from recipes.english.examples import KindExample, make_examples, make_reader
from recipes.english.sources import OUTPUTS, SOURCES, Sets, load_sets
from recipes.english.styles import (
    AIMS,
    ValidationSet,
    choose_style,
    even_style,
    validation_documents,
)
from recipes.english.tagger import trained_tagger

_KIND_WEIGHT, _KIND_SMOOTHING = 0.3, 0.05


@dataclasses.dataclass(frozen=True)
class Recipe:
    architecture: Architecture = dataclasses.field(default_factory=Architecture)
    epochs: int = 5
    rate: float = 3e-3
    decay: float = 0.05
    batch_words: int = 3000
    seed: int = 0


class Pretraining(Learner):
    measure = "mean F1, with the heads mixed evenly"

    def __init__(
        self, training: Sets, validation: Sets, reader: EnglishReader, recipe: Recipe, cache: Path
    ) -> None:
        self._training, self._reader, self._recipe, self._cache = training, reader, recipe, cache
        self.sets = {name: ValidationSet(name, validation[name], reader) for name in validation}
        torch.manual_seed(recipe.seed)
        self.network = self.parts = StrataNetwork(recipe.architecture, reader, OUTPUTS)
        self.optimiser = torch.optim.AdamW(
            self.network.parameters(), lr=recipe.rate, weight_decay=recipe.decay, fused=True
        )

    @cached_property
    def _examples(self) -> dict[str, list[KindExample]]:
        examples = {n: make_examples(n, self._training[n], self._reader) for n in SOURCES}
        gc.freeze()  # or each collection walks them all
        return examples

    def batches(self, epoch: int, shuffler: random.Random) -> list[list[KindExample]]:
        """A source that is shown less than once gives each epoch the next part of itself."""
        shown = []
        for name, members in self._examples.items():
            count = round(SOURCES[name].showings * len(members))
            shown += [members[(epoch * count + index) % len(members)] for index in range(count)]
        return list(grouped(shown, self._recipe.batch_words, shuffler))

    def rate(self, done: float) -> float:
        return rise_and_fall(done)

    def loss(self, batch: list[KindExample]) -> Tensor:
        joined = collate(batch, self._reader)
        logits, kind_logits = self.network(**joined.inputs)
        kinds = torch.tensor([each.kind for each in batch for _ in range(each.document_count)])
        # Many short documents in one example must not outweigh a long one.
        shares = torch.tensor(
            [e.document_count**-0.5 for e in batch for _ in range(e.document_count)]
        )
        kind_losses = functional.cross_entropy(
            kind_logits, kinds, reduction="none", label_smoothing=_KIND_SMOOTHING
        )
        kind_loss = _KIND_WEIGHT * (kind_losses * shares).sum() / shares.sum()
        return phrase_loss(joined.best_of_each_phrase(logits), joined, shares) + kind_loss

    def score(self) -> float:
        followed = [self.sets[name] for name in ("kp20k_sample", "news_health", "reviews_dmaste")]
        for each in followed:
            each.run(self.network)
        return mean(each.f1(even_style(self._reader).numpy()) for each in followed)

    def save(self, path: Path, card: str) -> None:
        for each in self.sets.values():
            each.run(self.network)
        styles = {name: choose_style(name, self.sets, self._reader) for name in AIMS}
        files = {name: self._cache / name for name in (TAGGER, TABLES)}
        files[VOCABULARY] = FIRST_FOLDER / VOCABULARY
        settings = model_settings(READS, self.network, self._reader, OUTPUTS, styles)
        save_model(path, self.network, self._reader, settings, files, card)


def trained(data: Path, cache: Path, recipe: Recipe) -> Pretraining:
    tagger_file = trained_tagger(data, cache)
    training, held_out = load_sets(data, cache)
    reader = make_reader(training, tagger_file, cache)
    learner = Pretraining(training, validation_documents(data, held_out), reader, recipe, cache)
    facts = f"{recipe} {SOURCES}".encode() + reader.tables.phrase_counts.tobytes()
    digest = hashlib.sha256(facts).hexdigest()
    checkpoint = Checkpoint(cache / f"strata-{digest[:16]}.checkpoint", digest)
    fit(learner, checkpoint, epochs=recipe.epochs, patience=None, seed=recipe.seed, shown=True)
    return learner


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--output", type=Path, default=ENGLISH_FOLDER)
    arguments = parser.parse_args()
    card = (ENGLISH_FOLDER / CARD).read_text(encoding="utf-8")
    trained(arguments.data, arguments.cache, Recipe()).save(arguments.output, card)


if __name__ == "__main__":
    main()
