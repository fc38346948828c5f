"""Choosing on validation sets how each style weighs the heads, and calibrating its scores."""

import itertools
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from keystrata.evaluation.matching import gold_keys
from keystrata.rankers.strata.tables import Tables
from keystrata.text.tagger import shipped_tagger
from keystrata.training.strata_examples import collate, grouped, make_example
from keystrata.training.strata_fit import style_terms
from keystrata.training.strata_network import StrataNetwork
from keystrata.types import LabelledDocument

_BY_AUTHORS = ("kp20k_sample", "papyrus", "semeval2010", "semeval2010_short")
_DESCRIPTIVE = ("inspec", "semeval2017", "wikinews")
STYLE_SETS = {
    "blend": (*_BY_AUTHORS, *_DESCRIPTIVE),
    "keywords": _BY_AUTHORS,
    "phrases": _DESCRIPTIVE,
}
_BONUSES = (0.0, 0.3, 0.6, 1.0, 1.5)
_CALIBRATED_RANKS = 20
_CUTOFF = 10
_CONTENDERS = 80  # for each head: no style lifts any other phrase into the top ten


class ValidationSet:
    def __init__(self, documents: list[LabelledDocument], tables: Tables) -> None:
        self._tables = tables
        self._examples, gold_counts = [], []
        for labelled in documents:
            gold = dict.fromkeys(gold_keys(labelled), 1.0)
            if gold and (example := make_example(labelled.document, gold, shipped_tagger())):
                example.set_corpus_counts(tables.corpus_counts(example.phrases.hashes))
                self._examples.append(example)
                gold_counts.append(len(gold))
        self._gold_counts = torch.tensor(gold_counts)

    @torch.no_grad()
    def scored(self, network: StrataNetwork) -> "ScoredSet":
        network.eval()
        documents = []
        for members in grouped(self._examples, 8000):
            batch = collate(members, self._tables)
            terms = style_terms(batch.best_of_each_phrase(network(**batch.inputs)), batch.traits)
            rows = torch.cat([terms, batch.targets[:, None]], dim=1)
            for part in rows.split([len(example.targets) for example in members]):
                documents.append(
                    part[part[:, :3].argsort(0, descending=True)[:_CONTENDERS].unique()]
                )
        padded = torch.nn.utils.rnn.pad_sequence(documents, batch_first=True)
        return ScoredSet(padded[..., :-1], padded[..., -1], self._gold_counts)


@dataclass
class ScoredSet:
    terms: Tensor  # document, phrase, term; the bias term is zero in the padding
    targets: Tensor
    gold_counts: Tensor

    def leading(self, weights: Tensor, count: int) -> tuple[Tensor, Tensor]:
        scores = (self.terms @ weights).masked_fill(self.terms[..., -1] == 0, -torch.inf)
        top = scores.topk(min(count, scores.shape[1]))
        return top.values, self.targets.gather(1, top.indices)

    def f1(self, weights: Tensor) -> float:
        """F1@10 without the thinning of variants, which is quick enough to search with."""
        scores, hits = self.leading(weights, _CUTOFF)
        return 200 * float((hits.sum(1) / (scores.isfinite().sum(1) + self.gold_counts)).mean())


def _search(sets: list[ScoredSet]) -> Tensor:
    """The grid point that comes nearest, on average, to each set's own best."""
    shares = [(a, b, 10 - a - b) for a in range(11) for b in range(11 - a)]
    grid = torch.tensor(
        [
            [*(share / 10 for share in heads), several_words, whole, 0.0]
            for heads, several_words, whole in itertools.product(shares, _BONUSES, _BONUSES)
        ]
    )
    f1 = torch.tensor([[scored.f1(weights) for weights in grid] for scored in sets])
    return grid[(f1 / f1.amax(dim=1, keepdim=True)).mean(dim=0).argmax()]


def _calibrated(weights: Tensor, sets: list[ScoredSet]) -> Tensor:
    """Scale and shift, so that a score is the chance that a leading phrase is in the gold."""
    leading = [scored.leading(weights, _CALIBRATED_RANKS) for scored in sets]
    pairs = [(scores[scores.isfinite()], hits[scores.isfinite()]) for scores, hits in leading]
    line = torch.tensor([1.0, 0.0], requires_grad=True)
    optimiser = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        losses = [binary_cross_entropy_with_logits(line[0] * x + line[1], y) for x, y in pairs]
        total = torch.stack(losses).mean()
        total.backward()
        return total.detach()

    optimiser.step(loss)
    scale, bias = line.detach()
    return torch.cat([weights[:-1] * scale, bias[None]])


def choose_styles(scored: dict[str, ScoredSet]) -> dict[str, Tensor]:
    members = {style: [scored[name] for name in names] for style, names in STYLE_SETS.items()}
    return {style: _calibrated(_search(sets), sets) for style, sets in members.items()}
