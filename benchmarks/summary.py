"""How well and how quickly `summarize` works: python -m benchmarks.summary DATA [PART...]

Parts: terms, groups, growth and report; and million, which takes minutes, only if it is named.
"""

import csv
import json
import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

import keystrata
from benchmarks.report import print_table
from benchmarks.timing import timed_command
from keystrata.evaluation.matching import match_key
from recipes.corpus import command_parser, read_rows, read_split

_TRIALS = 3
_PLANTED, _SENTENCE = "hinge bracket", "The hinge bracket is the thing."


def terms(data: Path, folder: Path) -> None:
    def row(split: str) -> list[object]:
        listed = (data / "terms_acter" / f"{split}_terms.txt").read_text(encoding="utf-8")
        gold = set(map(match_key, listed.splitlines()))
        documents = [each.document for each in read_split(data, "terms_acter", split)]
        hits = [match_key(p.phrase) in gold for p in keystrata.summarize(documents, top_k=1000)]
        return [split, len(documents), *(100 * sum(hits[:k]) / k for k in (100, 1000))]

    header = ["split", "documents", "% of the first 100", "% of the first 1,000"]
    print_table("Terms of terms_acter", header, map(row, ("validation", "test")))


def _collections(data: Path) -> dict[str, list[str]]:
    with (data / "collections" / "speaker_reviews.tsv").open(encoding="utf-8-sig") as file:
        reviews = [row["verified_reviews"] for row in csv.DictReader(file, delimiter="\t")]
    questions = [row["text"] for row in read_rows(data, "stackexchange", "train")[:4000]]
    return {"speaker_reviews": reviews, "stackexchange": questions}


def groups(data: Path, folder: Path) -> None:
    """Rows are dealt into groups at random, and 1% of the first group's get one more sentence."""

    def trial(texts: list[str], count: int, seed: int) -> tuple[bool, int]:
        chance = random.Random(seed)
        dealt = [chance.randrange(count) for _ in texts]
        first = [at for at, group in enumerate(dealt) if group == 0]
        chosen = set(chance.sample(first, round(len(first) / 100)))
        changed = [f"{text} {_SENTENCE}" if at in chosen else text for at, text in enumerate(texts)]
        summary = keystrata.summarize(changed, groups=dealt, top_k=None)
        leaders = [each.phrase for each in summary if each.group == 0][:3]
        return _PLANTED in leaders, sum(each.phrase not in _SENTENCE for each in summary)

    def rows() -> Iterator[list[object]]:
        for (name, texts), count in product(_collections(data).items(), (2, 5)):
            found, false = zip(*(trial(texts, count, s) for s in range(_TRIALS)), strict=True)
            yield [name, len(texts), count, f"{sum(found)} of {_TRIALS}", sum(false) / _TRIALS]

    header = [
        "rows of",
        "rows",
        "groups",
        "planted phrase in the first three",
        "other phrases a run",
    ]
    print_table("Groups drawn at random", header, rows())


def _write_rows(data: Path, path: Path, count: int) -> None:
    """Distinct short texts with a group and a date: questions' titles, alone and then in pairs."""
    titles = [row["title"] or row["text"][:80] for row in read_rows(data, "stackexchange", "train")]
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            text = " ".join(chance.sample(titles, 2))
            day = f"2024-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
            file.write(json.dumps({"text": text, "group": number % 5, "date": day}) + "\n")


def _timed(data: Path, folder: Path, count: int) -> list[object]:
    _write_rows(data, folder / "rows.jsonl", count)
    flags = ["--group-by", "group", "--date-column", "date"]
    seconds, megabytes = timed_command("summarize", folder / "rows.jsonl", *flags)
    return [f"{count:,}", seconds, round(megabytes)]


_TIMED = "Short texts, in five groups and twelve months", ["documents", "seconds", "peak MB"]


def growth(data: Path, folder: Path) -> None:
    small, large = (_timed(data, folder, count) for count in (5_000, 50_000))
    print_table(*_TIMED, [small, large])
    print(f"\nten times the documents: {large[1] / small[1]:.1f} times the time")


def million(data: Path, folder: Path) -> None:
    print_table(*_TIMED, [_timed(data, folder, 1_000_000)])


def report(data: Path, folder: Path) -> None:
    from playwright.sync_api import sync_playwright

    _write_rows(data, folder / "rows.jsonl", 20_000)
    page_file, rows = folder / "report.html", []
    calls = {"extract": [], "summarize": ["--group-by", "group", "--date-column", "date"]}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for command, flags in calls.items():
            timed_command(command, folder / "rows.jsonl", "--output", page_file, *flags)
            page, start = browser.new_page(), time.perf_counter()
            page.goto(page_file.as_uri())
            page.locator(".documents li").first.wait_for()
            opened = time.perf_counter()
            page.get_by_role("searchbox").fill("time")
            page.locator(".documents mark:not(.soft)").first.wait_for()
            seconds = f"{opened - start:.2f}", f"{time.perf_counter() - opened:.2f}"
            rows.append([command, page_file.stat().st_size / 1e6, *seconds])
    header = ["report of", "MB", "seconds to open", "to search"]
    print_table("20,000 short texts in Chromium", header, rows)


PARTS = {part.__name__: part for part in (terms, groups, growth, report, million)}

if __name__ == "__main__":
    parser = command_parser(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(islice(PARTS, 4)))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        for name in arguments.parts:
            PARTS[name](arguments.data, Path(work))
