"""The public `train` function."""

import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from keystrata.errors import (
    KeystrataError,
    OptionError,
    check_choice,
    check_count,
    check_range,
    require_extra,
)
from keystrata.evaluation.matching import gold_keys
from keystrata.io.labelled import LabelledData, read_labelled
from keystrata.model_folder import check_destination
from keystrata.rankers.strata.model import SHIPPED_FOLDER, load_model
from keystrata.types import LabelledDocument

TRAINABLE = ("strata",)
_DEFAULT_EPOCHS = 8
_HELD_OUT_SHARE = 0.15


@dataclass(frozen=True, slots=True)
class Training:
    """What a training run made. Shares and scores are in percent.

    Attributes:
        folder: The stored model.
        not_found: The share of training keyphrases that are not in their document's text.
        validation_f1: Strict F1@10 before training, and then after each epoch.
        best_epoch: The epoch that was kept; 0 if none did as well as the starting model.
    """

    folder: Path
    not_found: float
    validation_f1: tuple[float, ...]
    best_epoch: int


def train(
    data: LabelledData,
    output: str | PathLike[str],
    *,
    method: str = "strata",
    validation: LabelledData | None = None,
    epochs: int | None = None,
    seed: int = 0,
    overwrite: bool = False,
    progress: bool = False,
) -> Training:
    """Adapt a model to labelled documents, and store it for ``Extractor(model=output)``.

    Args:
        data: A JSONL file, or pairs of a document and its keyphrases.
        output: The folder to make.
        method: The method to train.
        validation: Documents on which the best epoch is chosen; a part of ``data`` if None.
        epochs: Passes over the data.
        seed: The same seed gives the same model on the same machine.
        overwrite: Replace a model that is already in ``output``.
        progress: Report on standard error.
    """
    check_choice("trainable method", method, TRAINABLE)
    check_count("epochs", epochs)
    check_range("seed", seed, 0, 2**32)
    folder = Path(output)
    check_destination(folder, overwrite)
    documents = _with_labels(data, "training")
    not_found = _share_not_found(documents)
    if validation is None:
        documents, held_out = _hold_out(documents, seed)
    else:
        held_out = _with_labels(validation, "validation")
    require_extra("train", "training", "torch", "onnx", "onnxscript")
    from keystrata.training.strata_adapt import Adaptation

    def report(message: str) -> None:
        if progress:
            print(message, file=sys.stderr)

    adaptation = Adaptation(load_model(SHIPPED_FOLDER, 1))
    examples = adaptation.examples(documents, progress)
    if not examples:
        raise KeystrataError(
            "no training keyphrase is a noun phrase of up to five words in its text; "
            "label such phrases, or more documents"
        )
    report(f"{not_found:.1f}% of the keyphrases are not in their text, and cannot be learned")
    report(f"training on {len(examples)} documents, validating on {len(held_out)}")
    history = adaptation.fit(
        examples, held_out, epochs=epochs or _DEFAULT_EPOCHS, seed=seed, report=report
    )
    best_epoch = max(range(len(history)), key=lambda epoch: (history[epoch], epoch))
    result = Training(folder, not_found, tuple(history), best_epoch)
    adaptation.save(folder, _card(result, len(examples), len(held_out), seed))
    return result


def _with_labels(data: LabelledData, role: str) -> list[LabelledDocument]:
    documents = [labelled for labelled in read_labelled(data) if gold_keys(labelled)]
    if not documents:
        raise KeystrataError(f"no {role} document has keyphrases; give each a list of them")
    return documents


def _share_not_found(documents: Sequence[LabelledDocument]) -> float:
    found = sum(len(gold_keys(labelled, present_only=True)) for labelled in documents)
    if not found:
        raise KeystrataError(
            "no keyphrase occurs in its document's text; label phrases that the text contains"
        )
    return 100 * (1 - found / sum(len(gold_keys(labelled)) for labelled in documents))


def _hold_out(
    documents: list[LabelledDocument], seed: int
) -> tuple[list[LabelledDocument], list[LabelledDocument]]:
    if len(documents) < 2:
        raise OptionError("one document leaves none to validate on; give more, or --validation")
    shuffled = random.Random(seed).sample(documents, len(documents))
    count = max(1, round(_HELD_OUT_SHARE * len(documents)))
    return shuffled[count:], shuffled[:count]


def _card(result: Training, trained_on: int, validated_on: int, seed: int) -> str:
    return f"""# An adapted `strata` model

Use it with `keystrata extract --model FOLDER`.

| | |
|---|---|
| Training documents | {trained_on} |
| Their keyphrases not found in the text | {result.not_found:.1f}% |
| Validation documents | {validated_on} |
| Epochs | {len(result.validation_f1) - 1}, of which epoch {result.best_epoch} was kept |
| Seed | {seed} |
| Validation F1@10 before training | {result.validation_f1[0]:.1f} |
| Validation F1@10 of this model | {result.validation_f1[result.best_epoch]:.1f} |

F1 is strict and over all gold. The validation documents chose the epoch, so the last figure is
a little optimistic.

The weights derive from Keystrata's shipped `strata` model and tagger. The terms in their cards
apply, together with those of the documents that this model was adapted on.
"""
