"""Adapting a `strata` model to a user's own labels."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn

from keystrata.arrays import Floats, Ints
from keystrata.errors import KeystrataError
from keystrata.evaluation.matching import gold_keys
from keystrata.rankers.strata import Strata
from keystrata.training.loop import Learner, validation_f1
from keystrata.training.strata.examples import Example, collate, grouped, make_example
from keystrata.training.strata.fit import phrase_loss, rise_and_fall, style_odds
from keystrata.training.strata.storage import restore_network, save_model
from keystrata.types import LabelledDocument

_RATE = 1.5e-3
_BATCH_WORDS = 800


class Adaptation(Learner):
    """The network and one style's weights, trained together from where the base model stands."""

    measure = "F1@10"
    pretrained = True

    def __init__(
        self,
        start: Strata,
        documents: Sequence[LabelledDocument],
        validation: Sequence[LabelledDocument],
    ) -> None:
        self._base, style = start._load(None)
        self._validation = validation
        self._network = restore_network(self._base)
        self._style = nn.Parameter(torch.tensor(style, dtype=torch.float32))
        self.parts = nn.ParameterDict({"network": self._network, "style": self._style})
        self.optimiser = torch.optim.AdamW(self.parts.parameters(), lr=_RATE)

        self._examples = []
        for labelled in documents:
            gold = dict.fromkeys(gold_keys(labelled), 1.0)
            example = make_example(labelled.document, gold, self._base.tagger)
            if example is not None and example.targets.any():
                example.set_corpus_counts(self._base.tables.corpus_counts(example.phrases.hashes))
                self._examples.append(example)
        if not self._examples:
            raise KeystrataError(
                "no training keyphrase is a noun phrase of up to five words in its text; "
                "label such phrases, or train wdrank"
            )

    def batches(self, epoch: int, shuffler: random.Random) -> list[list[Example]]:
        return list(grouped(self._examples, _BATCH_WORDS, shuffler))

    def rate(self, done: float) -> float:
        return rise_and_fall(done)

    def loss(self, batch: list[Example]) -> Tensor:
        joined = collate(batch, self._base.tables)
        logits = joined.best_of_each_phrase(self._network(**joined.inputs))
        return phrase_loss(style_odds(logits, joined.traits, self._style), joined)

    def score(self) -> float:
        self._network.eval()
        model = replace(self._base, network=self._logits)
        scorer = partial(model.rank, style=self._weights())
        return validation_f1(scorer, self._validation, 10, present_only=False)

    def _weights(self) -> Floats:
        weights: Floats = self._style.detach().double().numpy()
        weights[:3] = abs(weights[:3])
        return weights

    @torch.no_grad()
    def _logits(self, inputs: dict[str, Floats | Ints]) -> Floats:
        logits: Floats = self._network(**{n: torch.tensor(a) for n, a in inputs.items()}).numpy()
        return logits

    def save(self, path: Path, card: str) -> None:
        styles = {"blend": self._weights().tolist()}
        save_model(path, self._network, self._base.tables, styles, card, self._base.tagger_file)
