"""Train `strata`, choose its styles and store it: python -m recipes.strata DATA --output FOLDER"""

import dataclasses
import hashlib
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

from keystrata.training.strata_examples import Batch, Example
from keystrata.training.strata_fit import phrase_loss, train_epoch
from keystrata.training.strata_network import Architecture, StrataNetwork
from keystrata.training.strata_storage import save_model
from recipes.corpus import command_parser
from recipes.strata_data import Corpus, build_corpus, load_sets, make_examples
from recipes.strata_styles import ValidationSet, choose_styles


@dataclasses.dataclass(frozen=True)
class Recipe:
    architecture: Architecture = dataclasses.field(default_factory=Architecture)
    epochs: int = 4
    rate: float = 3e-3
    decay: float = 0.05
    batch_words: int = 3000
    seed: int = 0
    # How many times an epoch shows each document of a set.
    showings: tuple[tuple[str, float], ...] = (
        ("acm", 0.5),
        ("papyrus", 1),
        ("semeval2010", 2),
        ("semeval2010_short", 2),
        ("semeval2017", 3),
        ("wikinews", 3),
        ("everyday", 2),
        ("wikipedia", 2),
    )


def _epoch_examples(corpus: Corpus, recipe: Recipe, epoch: int) -> list[Example]:
    """A set shown less than once gives each epoch the next part of itself."""
    shown = []
    for name, showings in recipe.showings:
        members = corpus.examples.get(name, [])
        count = round(showings * len(members))
        shown += [members[(epoch * count + index) % len(members)] for index in range(count)]
    return shown


def _head_loss(network: StrataNetwork) -> Callable[[Batch], Tensor]:
    def loss(batch: Batch) -> Tensor:
        logits = batch.best_of_each_phrase(network(**batch.inputs))
        heads = batch.heads[batch.document_of_phrase]
        return phrase_loss(logits.gather(1, heads[:, None])[:, 0], batch)

    return loss


def fit(corpus: Corpus, recipe: Recipe, cache: Path) -> StrataNetwork:
    """Goes on from the last finished epoch of the same recipe on the same data."""
    torch.manual_seed(recipe.seed)
    network = StrataNetwork(recipe.architecture)
    optimiser = torch.optim.AdamW(
        network.parameters(), lr=recipe.rate, weight_decay=recipe.decay, fused=True
    )
    digest = hashlib.sha256(repr(recipe).encode() + corpus.tables.phrase_counts.tobytes())
    checkpoint, done = cache / f"strata-{digest.hexdigest()[:16]}.pt", 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for epoch in range(done, recipe.epochs):
        loss = train_epoch(
            _epoch_examples(corpus, recipe, epoch),
            corpus.tables,
            _head_loss(network.train()),
            optimiser,
            epoch=epoch,
            epochs=recipe.epochs,
            seed=recipe.seed,
            batch_words=recipe.batch_words,
        )
        print(f"epoch {epoch + 1} of {recipe.epochs}: loss {loss:.4f}", flush=True)
        partial = checkpoint.with_suffix(".partial")
        torch.save((epoch + 1, network.state_dict(), optimiser.state_dict()), partial)
        partial.replace(checkpoint)
    return network
