"""Choosing on validation sets how each style weighs the heads, and calibrating its scores."""

import itertools
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from keystrata.evaluation.matching import gold_keys
from keystrata.rankers.strata.tables import Tables
from keystrata.text.tagger import shipped_tagger
from keystrata.training.strata.examples import collate, grouped, make_example
from keystrata.training.strata.fit import style_odds
from keystrata.training.strata.network import StrataNetwork
from keystrata.types import LabelledDocument

# The F1@10 that each style aims at on each validation set. On news, the gold is the teacher's.
GOALS = {
    "blend": {
        **{"inspec": 42, "semeval2017": 45, "wikinews": 60},
        **{"kp20k_sample": 21, "papyrus": 24, "semeval2010": 26, "semeval2010_short": 24},
    },
    "keywords": {"kp20k_sample": 25, "papyrus": 30, "semeval2010": 30, "semeval2010_short": 30},
    "phrases": {"inspec": 45, "semeval2017": 45, "wikinews": 60},
}
_SURPLUS_WEIGHT = 0.05  # passing a goal counts for little beside reaching another
_BONUSES = (0.0, 0.25, 0.5)
_CALIBRATED_RANKS = 20
_CUTOFF = 10
_CONTENDERS = 50  # no style lifts any other phrase into the top ten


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
            logits = batch.best_of_each_phrase(network(**batch.inputs))
            rows = torch.cat([logits, batch.traits, batch.targets[:, None]], dim=1)
            for part in rows.split([len(example.targets) for example in members]):
                documents.append(part[(-part[:, :3].sigmoid().sum(1)).argsort()[:_CONTENDERS]])
        padded = torch.nn.utils.rnn.pad_sequence(documents, True, padding_value=torch.nan)
        return ScoredSet(padded[..., :3], padded[..., 3:5], padded[..., 5], self._gold_counts)


@dataclass
class ScoredSet:
    """By document and phrase, padded with NaN."""

    logits: Tensor
    traits: Tensor
    targets: Tensor
    gold_counts: Tensor

    def leading(self, style: Tensor, count: int) -> tuple[Tensor, Tensor]:
        scores = style_odds(self.logits, self.traits, style).nan_to_num(
            -torch.inf, neginf=-torch.inf
        )
        top = scores.topk(min(count, scores.shape[1]))
        return top.values, self.targets.gather(1, top.indices).nan_to_num()

    def f1(self, style: Tensor) -> float:
        """F1@10 without the thinning of variants, which is quick enough to search with."""
        scores, hits = self.leading(style, _CUTOFF)
        return 200 * float((hits.sum(1) / (scores.isfinite().sum(1) + self.gold_counts)).mean())


def _search(sets: list[ScoredSet], goals: list[int], teacher: bool) -> Tensor:
    """The grid point that falls least short of the goals."""
    shares = [
        (a, b, 10 - a - b) for a in range(11) for b in range(11 - a) if teacher or a + b == 10
    ]
    grid = torch.tensor(
        [
            [*(share / 10 for share in heads), 1.0, several_words, whole, 0.0]
            for heads, several_words, whole in itertools.product(shares, _BONUSES, _BONUSES)
        ]
    )
    f1 = torch.tensor([[scored.f1(style) for style in grid] for scored in sets])
    reached = f1 / torch.tensor(goals)[:, None]
    return grid[(reached.clamp(max=1) + _SURPLUS_WEIGHT * reached).mean(dim=0).argmax()]


def _calibrated(style: Tensor, sets: list[ScoredSet]) -> Tensor:
    """Scale and shift, so that a score is the chance that a leading phrase is in the gold."""
    leading = [scored.leading(style, _CALIBRATED_RANKS) for scored in sets]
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
    return torch.cat([style[:3], style[3:6] * scale, bias[None]])


def choose_styles(scored: dict[str, ScoredSet], teacher: bool) -> dict[str, Tensor]:
    styles = {}
    for style, goals in GOALS.items():
        sets = [scored[name] for name in goals]
        styles[style] = _calibrated(_search(sets, list(goals.values()), teacher), sets)
    return styles
