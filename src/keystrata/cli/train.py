"""Train a model on your own documents."""

import argparse
from typing import Any

from keystrata.cli import input_flags
from keystrata.cli.method_flags import build_rankers, flag
from keystrata.io.labelled import read_labelled, read_unlabelled
from keystrata.output.terminal import printable
from keystrata.rankers import DEFAULT_METHOD, ranker_class
from keystrata.rankers.strata import SUBJECT_STYLES
from keystrata.rankers.wdrank import PRESETS
from keystrata.training.train import TRAINABLE, train

_SWITCH: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
# Each but the preset sets the ranker's option of the same name.
_FLAGS: dict[str, dict[str, Any]] = {
    "model": {"metavar": "FOLDER", "help": "strata: start from this model, not the shipped one"},
    "style": {"choices": SUBJECT_STYLES, "help": "strata: the style to start from"},
    "preset": {"choices": PRESETS, "help": "wdrank: the paper's literal setting"},
    "encoder": {"metavar": "NAME", "help": "a Hugging Face encoder; default all-MiniLM-L6-v2"},
    "word_vectors": {"metavar": "FILE", "help": "static vectors in GloVe's format"},
    "lstm": {**_SWITCH, "help": "the Bi-LSTM"},
    "tag_size": {"type": int, "metavar": "N", "help": "part-of-speech dimensions; 0 for none"},
    "position_size": {"type": int, "metavar": "N", "help": "position dimensions; 0 for none"},
    "tfidf": {**_SWITCH, "help": "the TF-IDF feature"},
    "crf": {**_SWITCH, "help": "a CRF over the labels"},
    "freeze_encoder": {**_SWITCH, "help": "train only the layers above the encoder"},
    "learning_rate": {"type": float, "metavar": "X", "help": "the encoder's; default 1e-4"},
    "head_learning_rate": {"type": float, "metavar": "X", "help": "that of the other layers"},
    "batch_size": {"type": int, "metavar": "N", "help": "windows in a step; default 4"},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="TRAIN", help="a table with text and keyphrases; any input for tfidf")
    add("--output", required=True, metavar="FOLDER", help="where to store the model")
    add("--method", choices=TRAINABLE, default=DEFAULT_METHOD, help="default strata")
    add("--validation", metavar="FILE", help="to choose the best epoch; default parts of TRAIN")
    add("--epochs", type=int, metavar="N", help="the most passes over the data")
    add("--patience", type=int, metavar="N", help="stop after so many epochs without a gain")
    add("--seed", type=int, default=0, metavar="N", help="default 0")
    add("--overwrite", action="store_true", help="replace a model already in FOLDER")
    group = parser.add_argument_group("options of the methods")
    for option, settings in _FLAGS.items():
        group.add_argument(flag(option), **settings)
    group.add_argument("--no-encoder", action="store_true", help="static word vectors instead")
    input_flags.add(parser, labelled=True)


def run(arguments: argparse.Namespace) -> int:
    given = {name: value for name in _FLAGS if (value := getattr(arguments, name)) is not None}
    given |= {"encoder": None} if arguments.no_encoder else {}
    (ranker,) = build_rankers([ranker_class(arguments.method)], given)
    reading, held_out = input_flags.options(arguments), arguments.validation
    read = read_unlabelled if arguments.method == "tfidf" else read_labelled
    result = train(
        read(arguments.data, reading),
        arguments.output,
        method=ranker,
        validation=None if held_out is None else read_labelled(held_out, reading),
        epochs=arguments.epochs,
        patience=arguments.patience,
        language=reading.language or "en",
        seed=arguments.seed,
        overwrite=arguments.overwrite,
        progress=True,
    )
    kept = "the starting model, which no epoch beat," if result.validation_f1 else "the counts"
    if epoch := result.best_epoch:
        kept = f"epoch {epoch} (validation F1 {result.validation_f1[epoch - 1]:.1f})"
    print(f"saved {kept} to {printable(arguments.output)}")
    if result.verdict:
        print(result.verdict)
    return 0
