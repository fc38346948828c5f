"""Adapting the shipped `strata` model to a user's own labels."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from keystrata.arrays import Floats, Ints
from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.evaluation.metrics import document_scores
from keystrata.progress import with_progress
from keystrata.rankers.strata.model import StrataModel
from keystrata.selection import Selection
from keystrata.text.words import split_words
from keystrata.training.strata_examples import Batch, Example, make_example
from keystrata.training.strata_fit import phrase_loss, style_terms, train_epoch
from keystrata.training.strata_storage import restore_network, save_model
from keystrata.types import LabelledDocument

_RATE = 1.5e-3
_BATCH_WORDS = 800


class Adaptation:
    """The network and one style's weights, trained together from where the base model stands."""

    def __init__(self, base: StrataModel) -> None:
        self.base = base
        self.network = restore_network(base)
        self.style = nn.Parameter(torch.tensor(base.styles["blend"], dtype=torch.float32))
        self.parts = nn.ParameterDict({"network": self.network, "style": self.style})

    def examples(self, documents: Sequence[LabelledDocument], progress: bool) -> list[Example]:
        """Documents in which no keyphrase was found are left out."""
        examples = []
        for labelled in with_progress(documents, "reading", progress):
            gold = dict.fromkeys(gold_keys(labelled), 1.0)
            example = make_example(labelled.document, gold, self.base.tagger)
            if example is not None and example.targets.any():
                example.set_corpus_counts(self.base.tables.corpus_counts(example.phrases.hashes))
                examples.append(example)
        return examples

    def _loss(self, batch: Batch) -> Tensor:
        logits = batch.best_of_each_phrase(self.network(**batch.inputs))
        return phrase_loss(style_terms(logits, batch.traits) @ self.style, batch)

    def f1(self, documents: Sequence[LabelledDocument]) -> float:
        """Strict F1@10 of the very lists that users would get."""
        self.network.eval()
        model = replace(self.base, network=self._logits)
        style, selection = self.style.detach().double().numpy(), Selection(10)
        scores = []
        for labelled in documents:
            phrases = selection.apply(model.rank(split_words(labelled.document), style))
            ranked = list(dict.fromkeys(match_key(phrase.text) for phrase in phrases))
            scores.append(document_scores(ranked, gold_keys(labelled))["F1@10"])
        return 100 * float(np.mean(scores))

    @torch.no_grad()
    def _logits(self, inputs: dict[str, Floats | Ints]) -> Floats:
        logits: Floats = self.network(**{n: torch.tensor(a) for n, a in inputs.items()}).numpy()
        return logits

    def fit(
        self,
        examples: Sequence[Example],
        validation: Sequence[LabelledDocument],
        *,
        epochs: int,
        seed: int,
        report: Callable[[str], None],
    ) -> list[float]:
        """Keeps the best epoch. Gives the validation F1 before training and after each epoch."""
        optimiser = torch.optim.AdamW(self.parts.parameters(), lr=_RATE)
        history = [self.f1(validation)]
        report(f"before training: validation F1@10 {history[0]:.1f}")
        best = copy.deepcopy(self.parts.state_dict())
        for epoch in range(epochs):
            self.network.train()
            train_epoch(
                examples,
                self.base.tables,
                self._loss,
                optimiser,
                epoch=epoch,
                epochs=epochs,
                seed=seed,
                batch_words=_BATCH_WORDS,
            )
            history.append(self.f1(validation))
            report(f"epoch {epoch + 1} of {epochs}: validation F1@10 {history[-1]:.1f}")
            if history[-1] >= max(history):
                best = copy.deepcopy(self.parts.state_dict())
        self.parts.load_state_dict(best)
        return history

    def save(self, folder: Path, card: str) -> None:
        styles = {"blend": self.style.tolist()}
        save_model(folder, self.network, self.base.tables, styles, card, self.base.tagger_file)
