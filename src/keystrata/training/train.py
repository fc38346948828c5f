"""The public `train` function."""

import hashlib
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keystrata.errors import (
    KeystrataError,
    OptionError,
    check_choice,
    check_count,
    check_whole,
    require_extra,
)
from keystrata.evaluation.matching import gold_keys
from keystrata.io.labelled import LabelledData, UnlabelledData, read_labelled, read_unlabelled
from keystrata.model_folder import check_destination
from keystrata.progress import with_progress
from keystrata.rankers import as_ranker
from keystrata.rankers.base import Ranker
from keystrata.rankers.maths.counts import count_documents, save_counts
from keystrata.rankers.strata import Strata
from keystrata.rankers.tfidf import TfIdf
from keystrata.rankers.wdrank import WDRank
from keystrata.text.candidates import MAX_MATCH_WORDS
from keystrata.text.languages import NAMES, TAGGED, language_code, load_language
from keystrata.text.words import split_words
from keystrata.training import cards
from keystrata.types import LabelledDocument

if TYPE_CHECKING:
    from keystrata.training.checkpoint import Checkpoint
    from keystrata.training.loop import Learner

TRAINABLE = ("strata", "wdrank", "bilstm", "bilstm-crf", "tfidf")
_HELD_OUT_SHARE = 0.15


@dataclass(frozen=True, slots=True)
class Training:
    """What a training run made. Shares and scores are in percent.

    Attributes:
        folder: The stored model.
        not_found: The share of training keyphrases that are not in their document's text.
        validation_f1: After each epoch: F1@10 for `strata`, F1@M on present gold for a tagger.
        best_epoch: The epoch that was kept, from 1; 0 if none beat the starting model.
    """

    folder: Path
    not_found: float = 0.0
    validation_f1: tuple[float, ...] = ()
    best_epoch: int = 0


def train(
    data: LabelledData | UnlabelledData,
    output: str | PathLike[str],
    *,
    method: str | Ranker = "strata",
    validation: LabelledData | None = None,
    epochs: int | None = None,
    patience: int | None = None,
    language: str = "en",
    seed: int = 0,
    overwrite: bool = False,
    progress: bool = False,
) -> Training:
    """Train a model, and store it for ``Extractor(model=output)``.

    An interrupted run leaves a checkpoint beside ``output``, and the same call resumes it.

    Args:
        data: A file, or pairs of a document and its keyphrases. `tfidf` needs no keyphrases.
        output: The folder to make.
        method: A method's name, or a ranker with its options, such as ``WDRank(crf=True)``.
        validation: Documents on which the best epoch is chosen; a part of ``data`` if None.
        epochs: The most passes over the data: 8 if None, or 20 over static word vectors.
        patience: Stop after this many epochs without a gain; 3 for the taggers if None.
        language: Of the documents. `wdrank` and the LSTM taggers learn English alone.
        seed: The same seed gives the same model on the same machine.
        overwrite: Replace a model that is already in ``output``.
        progress: Report on standard error.
    """
    check_choice("trainable method", getattr(method, "name", method), TRAINABLE)
    ranker, folder, language = as_ranker(method), Path(output), language_code(language)
    check_count("epochs", epochs)
    check_count("patience", patience)
    check_whole("seed", seed, 0, 2**32)
    check_destination(folder, overwrite)
    if isinstance(ranker, TfIdf):
        return _fit_counts(data, folder, language, progress)
    if language != "en" and not (isinstance(ranker, Strata) and language in TAGGED):
        other = "strata or tfidf" if language in TAGGED else "tfidf"
        raise OptionError(f"{ranker.name} cannot learn {NAMES[language]}; train {other}")
    ranker._check_language(language)
    if isinstance(ranker, WDRank) and ranker.model is not None:
        raise OptionError(f"{ranker.name} cannot go on from a stored model; leave out the model")

    documents = _with_labels(data, "training")
    not_found = _share_not_found(documents, "training", language)
    if validation is None:
        documents, held_out = _hold_out(documents, seed, language)
    else:
        held_out = _with_labels(validation, "validation")
        _share_not_found(held_out, "validation", language)
    require_extra("train", "training", "torch", "transformers", "onnx", "onnxscript")
    import torch

    from keystrata.training.checkpoint import Checkpoint, earlier_defaults
    from keystrata.training.loop import fit

    place = folder.resolve()
    place.parent.mkdir(parents=True, exist_ok=True)
    unfinished = place.with_name(f"{place.name}.checkpoint")
    defaults = _defaults(ranker) | earlier_defaults(unfinished)
    epochs, patience = epochs or defaults["epochs"], patience or defaults["patience"]
    options = {name: value for name, value in asdict(ranker).items() if value is not None}
    languages = [language] * (language != "en")  # older checkpoints name none
    settings = [ranker.name, *map(str, options.items()), epochs, seed, *languages]
    checkpoint = Checkpoint(unfinished, _fingerprint(settings, documents, held_out), defaults)
    checkpoint.progress()
    if progress:
        print(
            f"{not_found:.1f}% of the keyphrases are not in their text, and cannot be learned\n"
            f"training on {len(documents)} documents, validating on {len(held_out)}",
            file=sys.stderr,
        )
    facts = {
        "Training documents": len(documents),
        "Their keyphrases not found in the text": f"{not_found:.1f}%",
        "Validation documents": len(held_out),
        "Language": language,
        "Seed": seed,
    }
    torch.manual_seed(seed)
    with _learner(ranker, documents, held_out, language, checkpoint) as (learner, checkpoint):
        run = fit(learner, checkpoint, epochs=epochs, patience=patience, seed=seed, shown=progress)
        card = cards.trained(ranker, facts, learner.measure, run.scores, run.best_epoch)
        learner.save(folder, card)
    checkpoint.path.unlink(missing_ok=True)
    return Training(folder, not_found, tuple(run.scores[1:]), run.best_epoch)


def _defaults(ranker: Ranker) -> dict[str, Any]:
    """Checkpoints of version 1 do not record these, so they must go on getting these very ones."""
    if isinstance(ranker, WDRank):
        return {"epochs": 20 if ranker.encoder is None else 8, "patience": 3}
    return {"epochs": 8, "patience": None}


@contextmanager
def _learner(
    ranker: Ranker,
    documents: list[LabelledDocument],
    held_out: list[LabelledDocument],
    language: str,
    checkpoint: "Checkpoint",
) -> Iterator[tuple["Learner", "Checkpoint"]]:
    """The learner, and the checkpoint with all that the learner needs to be made again."""
    if isinstance(ranker, WDRank):
        from keystrata.training.wdrank.learner import WDRankLearner

        yield WDRankLearner(ranker, documents, held_out), checkpoint
        return
    from keystrata.training.checkpoint import packed, starting_model
    from keystrata.training.strata.adapt import Adaptation

    assert isinstance(ranker, Strata)
    with tempfile.TemporaryDirectory() as scratch:
        base, style = starting_model(checkpoint.path, ranker, Path(scratch))._load(None, language)
        learner = Adaptation(base, style, documents, held_out, load_language(language))
        yield learner, replace(checkpoint, base=packed(base.folder))


def _fit_counts(
    data: LabelledData | UnlabelledData, folder: Path, language: str, shown: bool
) -> Training:
    documents = with_progress(read_unlabelled(data), "counting", shown)
    words = (split_words(document, load_language(language)) for document in documents)
    counts = count_documents(words, MAX_MATCH_WORDS)
    if not len(counts.hashes):
        raise KeystrataError("there is no text to count; check the input")
    save_counts(folder, counts, {"language": language}, cards.counted(counts, language))
    return Training(folder)


def _fingerprint(settings: object, *splits: Sequence[LabelledDocument]) -> str:
    digest = hashlib.sha256(ascii(settings).encode())
    for split in splits:
        for labelled in split:
            parts = labelled.document.title, labelled.document.text, labelled.keyphrases
            digest.update(ascii(parts).encode())
        digest.update(b"|")
    return digest.hexdigest()


def _with_labels(data: LabelledData | UnlabelledData, role: str) -> list[LabelledDocument]:
    documents = [labelled for labelled in read_labelled(data) if gold_keys(labelled)]
    if not documents:
        raise KeystrataError(f"no {role} document has keyphrases; give each a list of them")
    return documents


def _share_not_found(documents: Sequence[LabelledDocument], role: str, language: str) -> float:
    found = sum(len(gold_keys(labelled, True, language)) for labelled in documents)
    if not found:
        raise KeystrataError(
            f"no {role} keyphrase occurs in its document's text; label phrases that it contains"
        )
    return 100 * (1 - found / sum(len(gold_keys(each, False, language)) for each in documents))


def _hold_out(
    documents: list[LabelledDocument], seed: int, language: str
) -> tuple[list[LabelledDocument], list[LabelledDocument]]:
    useful = [labelled for labelled in documents if gold_keys(labelled, True, language)]
    if len(useful) < 2:
        raise OptionError("one document leaves none to validate on; give more, or --validation")
    random.Random(seed).shuffle(useful)
    count = max(1, round(_HELD_OUT_SHARE * len(useful)))
    return useful[count:], useful[:count]
