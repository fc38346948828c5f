"""List the methods, and what each needs."""

import argparse

from keystrata.io.writers import aligned
from keystrata.rankers import DEFAULT_METHOD, METHODS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This subcommand has none."""


def run(arguments: argparse.Namespace) -> int:
    rows = [("method", "needs", "what it does")]
    for name, ranker in METHODS.items():
        needs = f"keystrata[{ranker.extra}]" if ranker.extra else "nothing more"
        default = " (the default)" if name == DEFAULT_METHOD else ""
        rows.append((name, needs, ranker.summary + default))
    print(aligned(rows), end="")
    return 0
