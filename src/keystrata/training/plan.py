"""What a training run will do: the user's choices, and defaults for the rest.

A run that is resumed keeps the defaults that it began with, whatever they are today.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields, replace
from itertools import product
from typing import Any, NamedTuple

from keystrata.rankers.base import Ranker
from keystrata.rankers.wdrank import WDRank
from keystrata.training.labels import Documents, Split, fitting_cutoff, splits


class Defaults(NamedTuple):
    epochs: int
    patience: int | None
    cutoff: int | None  # None for one that fits the labels
    folds_under: int  # fewer documents than this are cross-validated
    options: dict[str, Any]  # of the ranker

    @classmethod
    def current(cls, ranker: Ranker) -> "Defaults":
        if not isinstance(ranker, WDRank):
            return cls(8, None, None, 300, {})
        options = {option.name: option.default for option in fields(ranker)}
        return cls(12 if ranker.encoder is None else 4, 3, None, 300, options)

    @classmethod
    def of_version_1(cls, ranker: Ranker) -> "Defaults":
        """Its checkpoints do not record them, so these must never change."""
        if not isinstance(ranker, WDRank):
            return cls(8, None, 10, 0, {})
        return cls(20 if ranker.encoder is None else 8, 3, 10, 0, ranker._literal_options)


class Request(NamedTuple):
    ranker: Ranker
    documents: Documents
    validation: Documents | None
    epochs: int | None
    patience: int | None
    language: str
    seed: int


@dataclass(frozen=True)
class Plan:
    ranker: Ranker
    splits: list[Split]
    epochs: int
    patience: int | None
    cutoff: int
    language: str
    seed: int

    @property
    def cross_validates(self) -> bool:
        return len(self.splits) > 1

    @property
    def validation(self) -> Documents:
        """Fold by fold, if there are folds."""
        return [labelled for _, held_out in self.splits for labelled in held_out]

    @property
    def training(self) -> Documents:
        """What the stored model learns from."""
        return self.validation if self.cross_validates else self.splits[0][0]

    @property
    def fingerprint(self) -> str:
        """Version 1 knew neither `refine` nor other languages, and its runs must get their own."""
        options = [
            str((name, value))
            for name, value in asdict(self.ranker).items()
            if value is not None and (name, value) != ("refine", False)
        ]
        languages = [self.language] * (self.language != "en")
        settings = [self.ranker.name, *options, self.epochs, self.seed, *languages]
        digest = hashlib.sha256(ascii(settings).encode())
        for documents in (self.training, self.validation):
            for labelled in documents:
                parts = labelled.document.title, labelled.document.text, labelled.keyphrases
                digest.update(ascii(parts).encode())
            digest.update(b"|")
        return digest.hexdigest()


def make_plan(request: Request, defaults: Defaults, fingerprint: str | None = None) -> Plan:
    """With a checkpoint's ``fingerprint``, the plan of its run, if this is a request for that."""
    ranker, documents, validation, epochs, patience, language, seed = request
    plan = Plan(
        ranker,
        splits(documents, seed, language, defaults.folds_under)
        if validation is None
        else [(documents, validation)],
        epochs or defaults.epochs,
        patience or defaults.patience,
        defaults.cutoff or fitting_cutoff(documents, language),
        language,
        seed,
    )
    earlier = (replace(plan, ranker=each) for each in _readings(ranker, defaults.options))
    return next((each for each in earlier if fingerprint and each.fingerprint == fingerprint), plan)


def _readings(ranker: Ranker, earlier_defaults: dict[str, Any]) -> Iterator[Ranker]:
    """An option that has today's default was either given so, or had the earlier default."""
    values = {
        option.name: {option.default, earlier_defaults[option.name]}
        for option in fields(ranker)
        if option.name in earlier_defaults and getattr(ranker, option.name) == option.default
    }
    for choice in product(*values.values()):
        yield replace(ranker, **dict(zip(values, choice, strict=True)))
