"""Adapt a model to your own labelled documents."""

import argparse

from keystrata.cli import options
from keystrata.io.labelled import read_labelled
from keystrata.io.writers import printable
from keystrata.rankers import DEFAULT_METHOD
from keystrata.training.train import TRAINABLE, train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="TRAIN", help='JSONL with "text" and "keyphrases" on each line')
    add("--output", required=True, metavar="FOLDER", help="where to store the model")
    add("--method", choices=TRAINABLE, default=DEFAULT_METHOD, help="the method to train")
    add("--validation", metavar="FILE", help="to choose the best epoch; default 15%% of TRAIN")
    add("--epochs", type=int, metavar="N", help="passes over the data")
    add("--seed", type=int, default=0, metavar="N", help="default 0")
    add("--overwrite", action="store_true", help="replace a model already in FOLDER")
    options.add_encoding_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    held_out = arguments.validation
    result = train(
        read_labelled(arguments.data, arguments.encoding),
        arguments.output,
        method=arguments.method,
        validation=None if held_out is None else read_labelled(held_out, arguments.encoding),
        epochs=arguments.epochs,
        seed=arguments.seed,
        overwrite=arguments.overwrite,
        progress=True,
    )
    scores = result.validation_f1
    print(
        f"saved epoch {result.best_epoch} to {printable(arguments.output)}: "
        f"validation F1@10 {scores[result.best_epoch]:.1f}, from {scores[0]:.1f} before training"
    )
    return 0
