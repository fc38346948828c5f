"""Texts at the limit on length, and many seed terms: python -m benchmarks.limits DATA"""

import random
import string
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.report import print_table
from benchmarks.timing import in_new_process, long_text, timed_command, use_one_core
from keystrata import Document, Extractor
from keystrata.types import MAX_CHARACTERS
from recipes.corpus import command_parser, read_split


def _random_words(letters: int) -> str:
    chance, count = random.Random(0), MAX_CHARACTERS // (letters + 1)
    return " ".join(
        "".join(chance.choices(string.ascii_lowercase, k=letters)) for _ in range(count)
    )


_AWKWARD: dict[str, Callable[[], str]] = {
    "one enormous word": lambda: "a" * MAX_CHARACTERS,
    "one word repeated": lambda: "sun " * MAX_CHARACTERS,
    "one letter repeated": lambda: "X " * MAX_CHARACTERS,
    "one-letter words": lambda: _random_words(1),
    "random four-letter words": lambda: _random_words(4),
    "letters and commas": lambda: _random_words(1).replace(" ", ","),
    "a letter on each line": lambda: _random_words(1).replace(" ", "\n"),
}


def _seconds(documents: list[Document], seeds: list[str] | None) -> float:
    extractor = Extractor(threads=1)
    extractor.extract("Heat pumps.", seeds=["heat"])
    start = time.perf_counter()
    for _ in extractor.extract_many(documents, seeds=seeds):
        pass
    return time.perf_counter() - start


def _seed_terms(data: Path) -> None:
    use_one_core()
    questions = read_split(data, "stackexchange", "test")
    documents = [each.document for each in questions]
    seeds = sorted({tag for each in questions for tag in each.keyphrases})[:100]
    plain, seeded = (in_new_process(_seconds, documents, given) for given in (None, seeds))
    print(f"100 seed terms take {seeded / plain:.2f} times as long as none")


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--seeds", action="store_true", help="only the time of 100 seed terms")
    arguments = parser.parse_args()
    data = arguments.data
    if arguments.seeds:
        _seed_terms(data)
        return
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        for name, make in {"papers": lambda: long_text(data, MAX_CHARACTERS), **_AWKWARD}.items():
            path.write_text(make()[:MAX_CHARACTERS], encoding="utf-8")
            _, memory = timed_command("extract", path, "--language", "en", "--format", "jsonl")
            rows.append([name, round(memory)])
    print_table(f"{MAX_CHARACTERS:,} characters", ["text", "peak MB"], rows)


if __name__ == "__main__":
    main()
