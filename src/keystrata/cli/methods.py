"""List the methods, and what each needs."""

import argparse

from keystrata.output.terminal import aligned
from keystrata.rankers import DEFAULT_METHOD, METHODS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This subcommand has none."""


def run(arguments: argparse.Namespace) -> int:
    rows = [("method", "needs", "what it does")]
    for name, ranker in METHODS.items():
        default = " (the default)" if name == DEFAULT_METHOD else ""
        rows.append((name, ranker._needs, ranker._summary + default))
    print(aligned(rows), end="")
    return 0
