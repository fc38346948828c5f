"""The public `train` function."""

import sys
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from keystrata.errors import (
    KeystrataError,
    OptionError,
    check_choice,
    check_count,
    check_whole,
    require_extra,
)
from keystrata.evaluation.metrics import Estimate
from keystrata.io.labelled import LabelledData, UnlabelledData, read_unlabelled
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
from keystrata.training import cards, labels
from keystrata.training.plan import Defaults, Plan, Request, make_plan

TRAINABLE = ("strata", "wdrank", "bilstm", "bilstm-crf", "tfidf")


@dataclass(frozen=True, slots=True)
class Training:
    """What a training run made. Shares and scores are in percent.

    Attributes:
        folder: The stored model.
        not_found: The share of training keyphrases that are not in their document's text.
        validation_f1: After each epoch: for `strata`, F1 at as many phrases as a document has
            labels in its text; for a tagger, F1@M on present gold.
        best_epoch: The epoch that was kept, from 1; 0 if none beat the starting model.
        gain: In F1 at that many phrases, on documents that were not learned from. It is over the
            starting model, or for a tagger over the default one.
        verdict: The same in plain words.
    """

    folder: Path
    not_found: float = 0.0
    validation_f1: tuple[float, ...] = ()
    best_epoch: int = 0
    gain: Estimate | None = None
    verdict: str = ""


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
        method: A method's name, or a ranker with its options, such as ``WDRank(lstm=False)``.
        validation: Documents on which the best epoch is chosen. If None, a part of ``data``;
            under 300 documents are cross-validated.
        epochs: The most passes over the data. If None, 8 for `strata`, 4 for a tagger with an
            encoder, and 12 for one without.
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

    documents = labels.with_labels(data, "training")
    not_found = labels.share_not_found(documents, "training", language)
    held_out = None if validation is None else labels.with_labels(validation, "validation")
    if held_out:
        labels.share_not_found(held_out, "validation", language)
    request = Request(ranker, documents, held_out, epochs, patience, language, seed)
    return _learn(request, folder, not_found, progress)


def _learn(request: Request, folder: Path, not_found: float, shown: bool) -> Training:
    place = folder.resolve()
    unfinished = place.with_name(f"{place.name}.checkpoint")
    if not unfinished.exists():
        labels.refuse_categories(request.documents, not_found, request.language)
    defaults = Defaults.current(request.ranker)
    plan = make_plan(request, defaults)
    require_extra("train", "training", "torch", "transformers", "onnx", "onnxscript")
    from keystrata.training.checkpoint import Checkpoint
    from keystrata.training.run import carry_out

    if earlier := Checkpoint.left_at(unfinished):
        recorded = earlier.defaults
        defaults = Defaults(**recorded) if recorded else Defaults.of_version_1(request.ranker)
        plan = make_plan(request, defaults, earlier.fingerprint)
    folds = earlier.folds if earlier else ()
    checkpoint = Checkpoint(unfinished, plan.fingerprint, defaults._asdict(), folds)
    checkpoint.progress()
    place.parent.mkdir(parents=True, exist_ok=True)
    if shown:
        print(
            f"{not_found:.1f}% of the keyphrases are not in their text, and cannot be learned\n"
            f"training on {len(plan.training)} documents, validating on {_validators(plan)}",
            file=sys.stderr,
        )
    facts = {
        "Training documents": len(plan.training),
        "Their keyphrases not found in the text": f"{not_found:.1f}%",
        "Validation documents": _validators(plan),
        "Language": plan.language,
        "Seed": plan.seed,
    }
    run, comparison = carry_out(plan, checkpoint, folder, facts, shown)
    unfinished.unlink(missing_ok=True)
    scores = tuple(run.scores[1:])
    return Training(folder, not_found, scores, run.best_epoch, comparison.gain, str(comparison))


def _validators(plan: Plan) -> str:
    if plan.cross_validates:
        return f"the same, in {len(plan.splits)} folds"
    return str(len(plan.validation))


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
