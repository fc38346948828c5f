"""Choosing on validation sets how each style weighs the heads, and calibrating its scores."""

from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from keystrata import Extractor
from keystrata.arrays import Floats
from keystrata.evaluation.matching import match_key
from keystrata.rankers.strata.english import EnglishReader
from keystrata.rankers.strata.model import network_inputs
from keystrata.rankers.strata.styles import phrase_scores
from keystrata.selection import Selection
from keystrata.training.strata.examples import targets_of
from keystrata.training.strata.fit import document_weights, style_odds
from keystrata.training.strata.network import StrataNetwork
from keystrata.types import LabelledDocument
from recipes.corpus import read_split
from recipes.english.examples import TEACHER, in_groups
from recipes.english.sources import OUTPUTS, Sets, with_title_as_label

_SCIENCE = ("inspec", "kp20k_sample", "papyrus", "semeval2017")
_EVERYDAY = (
    *("news_entertainment", "news_health", "stackexchange", "reviews_dmaste", "reviews_oats"),
    *("blog_18f", "jobs_skillspan", "wikipedia_links"),
)
_AT_FIVE = (*_EVERYDAY[:-2], "article sentences")
_MOST_DOCUMENTS = 600


@dataclass(frozen=True)
class Aim:
    """How much a validation set counts at first. With a goal, its weight follows the shortfall."""

    weight: float = 1.0
    goal: float | None = None


# A set "as taught" has the teacher's ten phrases as its labels, which stand for a reader's.
_OTHER_KINDS = {
    **dict.fromkeys(["books", "article sentences", "jobs_skillspan", "wikipedia_links"], Aim(0.5)),
    "blog_18f": Aim(0.3),
}
AIMS = {
    "blend": {
        **{"inspec": Aim(2, 42), "kp20k_sample": Aim(1, 20), "papyrus": Aim(1, 26)},
        **{"semeval2017": Aim(1, 43), "semeval2010": Aim(0.5), "semeval2010_short": Aim(0.5)},
        **{"news_entertainment": Aim(0.5, 36.5), "news_health": Aim(0.8, 22.5)},
        **{"stackexchange": Aim(1), "reviews_dmaste": Aim(1), "reviews_oats": Aim(1)},
        **{"wikinews as taught": Aim(3), "long news as taught": Aim(3)},
        **{"web text as taught": Aim(0.3), "wikipedia_links as taught": Aim(1)},
        **{"news_entertainment as taught": Aim(0.3), "news_health as taught": Aim(0.3)},
        **{"stackexchange as taught": Aim(0.5), "reviews_dmaste as taught": Aim(0.3)},
        **{"jobs_skillspan as taught": Aim(0.15), "article sentences as taught": Aim(0.3)},
        **_OTHER_KINDS,
        "wikipedia_links": Aim(0.15),  # a list of links is a poor list of subjects
    },
    "keywords": {
        **dict.fromkeys(["kp20k_sample", "papyrus", "semeval2010", "semeval2010_short"], Aim()),
        **dict.fromkeys(_EVERYDAY[:5], Aim()),
        **_OTHER_KINDS,
    },
    "phrases": {
        **{"inspec": Aim(2), "semeval2017": Aim(), "wikinews as taught": Aim(2)},
        **{"web text as taught": Aim(), "news_entertainment as taught": Aim()},
        **{"news_health as taught": Aim(), "stackexchange as taught": Aim()},
        **{"reviews_dmaste as taught": Aim(), "jobs_skillspan as taught": Aim(0.5)},
        **{"long news as taught": Aim(), "wikipedia_links as taught": Aim()},
        **{"semeval2010 as taught": Aim(0.5), "books": Aim(0.2), "article sentences": Aim(0.3)},
    },
}
_CONTENDERS = 50  # no style lifts any other phrase into the top ten
_CALIBRATED_RANKS = 15
_ROUNDS, _STEPS = 4, 60
_TOWARDS_MEAN = 0.004  # keeps the kinds alike, as a text from elsewhere may be taken for any


def validation_documents(data: Path, held_out: Sets) -> Sets:
    sets = {name: documents for name, documents in held_out.items() if documents}
    sets |= {n: read_split(data, n, "validation")[:_MOST_DOCUMENTS] for n in _SCIENCE + _EVERYDAY}
    sets["wikipedia_links"] = with_title_as_label(sets["wikipedia_links"][:200])
    wanted = dict.fromkeys(name for aims in AIMS.values() for name in aims)
    teacher = Extractor(TEACHER, language="en")
    for name in wanted.keys() - sets.keys():
        documents = [each.document for each in sets[name.removesuffix(" as taught")][:250]]
        lists = (tuple(p.text for p in found) for found in teacher.extract_many(documents))
        sets[name] = list(map(LabelledDocument, documents, lists))
    return {name: sets[name] for name in wanted}


class ValidationSet:
    """Documents that are read once, and scored by the network as often as it changes."""

    def __init__(self, name: str, documents: list[LabelledDocument], reader: EnglishReader) -> None:
        self._reader, self._selection = reader, Selection(5 if name in _AT_FIVE else 10)
        self._groups = [
            (words, described, gold)
            for words, gold in in_groups(documents, 30_000, name)
            if (described := reader.describe(words, None))
        ]

    @torch.no_grad()
    def run(self, network: StrataNetwork) -> None:
        """Keeps the outputs; and as padded tensors, those of each document's contenders."""
        self._outputs, rows, kinds = [], [], []
        for words, described, gold in self._groups:
            inputs = network_inputs(self._reader, described, words)
            outputs = network.eval()(**{n: torch.from_numpy(a) for n, a in inputs.items()})
            logits, kind_logits = (output.numpy() for output in outputs)
            self._outputs.append((logits, kind_logits))
            phrases = described.phrases
            best = np.maximum.reduceat(logits, phrases.begins)
            table = np.column_stack(
                (best, phrases.traits.T, targets_of(words, phrases.firsts, gold))
            )
            for document in np.unique(phrases.documents):
                own = torch.from_numpy(table[phrases.documents == document])
                promise = own[:, : len(OUTPUTS.heads)].log_softmax(dim=0).amax(dim=1)
                rows.append(own[promise.argsort(descending=True)[:_CONTENDERS]])
                kinds.append(torch.from_numpy(kind_logits[document]))
        padded = pad_sequence(rows, batch_first=True, padding_value=torch.nan)
        self._real, padded = padded[..., 0].isfinite(), padded.nan_to_num()
        self._logits, self._traits = padded[..., :-1].tensor_split([len(OUTPUTS.heads) + 1], -1)
        self._targets, self.kinds = padded[..., -1], torch.stack(kinds)

    def f1(self, style: Floats) -> float:
        """Of the very lists that users would get."""
        scores = []
        for (words, described, gold), outputs in zip(self._groups, self._outputs, strict=True):
            chances = phrase_scores(OUTPUTS, *outputs, described.phrases, style)
            lists = self._selection.apply(self._reader.ranking(words, described, *chances))
            for phrases, labels in zip(lists, gold, strict=True):
                keys = {match_key(phrase.text) for phrase in phrases}
                if labels:
                    scores.append(2 * len(keys & labels.keys()) / (len(keys) + len(labels)))
        return 100 * mean(scores)

    def _odds(self, style: Tensor) -> Tensor:
        weights = document_weights(self.kinds, style, len(OUTPUTS.heads))[:, None]
        odds = style_odds(self._logits, self._traits, weights, len(OUTPUTS.heads))
        return odds.masked_fill(~self._real, -1e4)

    def ranking_loss(self, style: Tensor) -> Tensor:
        shares = self._targets / self._targets.sum(dim=1, keepdim=True).clamp(min=1)
        return -(self._odds(style).log_softmax(dim=1) * shares).sum(dim=1).mean()

    def calibration_loss(self, style: Tensor) -> Tensor:
        odds, leading = self._odds(style).topk(min(_CALIBRATED_RANKS, self._real.shape[1]))
        real, targets = (each.gather(1, leading) for each in (self._real, self._targets))
        return functional.binary_cross_entropy_with_logits(odds[real], targets[real])


def even_style(reader: EnglishReader) -> Tensor:
    terms = OUTPUTS.terms(reader.traits)
    row = [(term in OUTPUTS.heads) / len(OUTPUTS.heads) + 2 * (term == "mixture") for term in terms]
    return torch.tensor(row).repeat(len(OUTPUTS.kinds), 1)


def _ranking_style(sets: dict[str, ValidationSet], aims: dict[str, Aim], start: Tensor) -> Tensor:
    heads = len(OUTPUTS.heads)
    free = torch.cat([torch.zeros(len(start), heads), start[:, heads:]], dim=1).requires_grad_()
    optimiser = torch.optim.Adam([free], lr=0.08)
    weights = {name: aim.weight for name, aim in aims.items()}

    def style() -> Tensor:
        return torch.cat([free[:, :heads].softmax(dim=1), free[:, heads:]], dim=1)

    for _ in range(_ROUNDS):
        for _ in range(_STEPS):
            spread = (free - free.mean(dim=0)).square()
            loss = sum(
                weight * sets[name].ranking_loss(style()) for name, weight in weights.items()
            )
            optimiser.zero_grad()
            (
                loss + _TOWARDS_MEAN * (spread[:, :heads].sum() / 10 + spread[:, heads:].sum())
            ).backward()
            optimiser.step()
        for name, aim in aims.items():
            if aim.goal:
                shortfall = 1 - sets[name].f1(style().detach().numpy()) / aim.goal
                weights[name] *= float(np.exp(np.clip(12 * shortfall, -0.7, 0.7)))
    return style().detach()


def _calibrated(style: Tensor, sets: list[ValidationSet]) -> Tensor:
    """Scale and shift each kind, so that a score is the chance of being among the labels."""
    heads = len(OUTPUTS.heads)
    lines = torch.zeros(len(style), 2, requires_grad=True)
    shared = torch.zeros(2, requires_grad=True)
    optimiser = torch.optim.Adam([lines, shared], lr=0.1)

    def calibrated() -> Tensor:
        scale, bias = (lines + shared).split(1, dim=1)
        return torch.cat([style[:, :heads], style[:, heads:-1] * (scale / 4).exp(), bias], dim=1)

    for _ in range(2 * _STEPS):
        loss = sum(each.calibration_loss(calibrated()) for each in sets)
        optimiser.zero_grad()
        (loss + _TOWARDS_MEAN * lines.square().sum()).backward()
        optimiser.step()
    return calibrated().detach()


def choose_style(name: str, sets: dict[str, ValidationSet], reader: EnglishReader) -> Floats:
    aims = AIMS[name]
    style = _ranking_style(sets, aims, even_style(reader))
    chosen = _calibrated(style, [sets[each] for each in aims]).numpy()
    print(name, {each: round(sets[each].f1(chosen), 1) for each in aims}, flush=True)
    return chosen
