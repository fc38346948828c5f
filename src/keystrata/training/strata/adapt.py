"""Adapting a `strata` model to a user's own labels."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import torch
from torch import Tensor, nn

from keystrata.arrays import Floats, Ints
from keystrata.errors import KeystrataError
from keystrata.evaluation.matching import gold_keys
from keystrata.rankers.base import Scorer
from keystrata.rankers.strata.model import NETWORK, WEIGHTS, StrataModel
from keystrata.text.languages import Language
from keystrata.text.words import split_words
from keystrata.training.loop import rise_and_fall
from keystrata.training.strata.examples import Example, collate, grouped, make_example
from keystrata.training.strata.fit import document_weights, phrase_loss, style_odds
from keystrata.training.strata.storage import restore_network, save_model
from keystrata.training.validation import ValidatedLearner, f1_of_each
from keystrata.types import LabelledDocument
from keystrata.version1.model import KIND

_RATE = 1.5e-3
_BATCH_WORDS = 800


class Adaptation(ValidatedLearner):
    """The network and one style's weights, trained together from where the base model stands."""

    pretrained = True

    def __init__(
        self,
        base: StrataModel,
        style: Floats,
        documents: Sequence[LabelledDocument],
        validation: Sequence[LabelledDocument],
        language: Language,
        cutoff: int,
    ) -> None:
        self.measure, self._cutoff = f"F1@{cutoff}", cutoff
        self._base, self._validation, self._language = base, validation, language
        self._network = restore_network(base)
        self._style = nn.Parameter(torch.tensor(style.ravel()))
        self.parts = nn.ParameterDict({"network": self._network, "style": self._style})
        self.optimiser = torch.optim.AdamW(self.parts.parameters(), lr=_RATE)

        self._examples = []
        for labelled in documents:
            words = split_words(labelled.document, language)
            if described := base.reader.describe(words, None):
                gold = dict.fromkeys(gold_keys(labelled, language=language.code), 1.0)
                if (example := make_example(words, described, [gold])).targets.any():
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
        joined, heads = collate(batch, self._base.reader), len(self._base.outputs.heads)
        logits, kinds = self._network(**joined.inputs)
        weights = document_weights(kinds, self._style, heads)[joined.document_of_phrase]
        odds = style_odds(joined.best_of_each_phrase(logits), joined.traits, weights, heads)
        return phrase_loss(odds, joined)

    def scorer(self) -> Scorer:
        self._network.eval()
        return replace(self._base, network=self._run).scorer(self._weights())

    def trials(self) -> list[float]:
        scores = f1_of_each(self.scorer(), self._validation, self._cutoff, self._language)
        return [100 * mean(scores)]

    def _weights(self) -> Floats:
        outputs = self._base.outputs
        weights: Floats = self._style.detach().numpy().reshape(len(outputs.kinds), -1).copy()
        weights[:, : len(outputs.heads)] = abs(weights[:, : len(outputs.heads)])
        return weights

    @torch.no_grad()
    def _run(self, inputs: dict[str, Floats | Ints]) -> tuple[Floats, Floats]:
        logits, kinds = self._network(**{n: torch.tensor(array) for n, array in inputs.items()})
        return logits.numpy(), kinds.numpy()

    def save(self, path: Path, card: str) -> None:
        base, folder = self._base, self._base.folder
        style = base.outputs.written_style(self._weights(), base.reader.traits)
        settings = {
            **folder.settings,
            "styles": {"blend": style[KIND] if base.is_first_version else style},
        }
        names = folder.checksums.keys() - {NETWORK, WEIGHTS}
        if (code := self._language.code) != "en":  # other languages' own folders are left behind
            settings |= {"language": code, "reads": {**settings["reads"], "languages": [code]}}
            names = {name for name in names if "/" not in name or name.startswith(f"{code}/")}
        files = {name: folder.file(name) for name in names}
        save_model(path, self._network, base.reader, settings, files, card)
