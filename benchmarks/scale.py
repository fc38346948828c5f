"""The command's start, growth and workers: python -m benchmarks.scale DATA"""

import json
import tempfile
import time
from pathlib import Path
from statistics import median

import keystrata
from benchmarks.report import print_table
from benchmarks.timing import EXAMPLE, in_new_process, long_text, timed_command, use_one_core
from recipes.corpus import command_parser, read_rows


def _collection(data: Path, folder: Path) -> None:
    rows = read_rows(data, "acm", "train")
    figures = {}
    for count, workers in ((5_000, 1), (50_000, 1), (50_000, 2)):
        path, output = folder / f"{count}.jsonl", folder / f"out-{count}-{workers}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows[:count]))
        figures[count, workers] = timed_command(
            "extract", path, "--output", output, "--workers", workers
        )
    table = [
        [f"{n:,}", w, seconds, round(n / seconds), round(mb)]
        for (n, w), (seconds, mb) in figures.items()
    ]
    header = ["documents", "workers", "seconds", "documents a second", "peak MB of one process"]
    print_table("ACM abstracts", header, table)
    small, large, shared = figures.values()
    same = len({path.read_bytes() for path in folder.glob("out-50000-*")}) == 1
    print(
        f"\nten times the text: {large[0] / small[0]:.1f} times the time, "
        f"{large[1] / small[1]:.2f} times the memory; two workers: {large[0] / shared[0]:.2f} "
        f"times one, with {'the same' if same else 'OTHER'} bytes"
    )


def _library_seconds(rows: list[dict]) -> float:
    """With the model loaded, and the documents in memory."""
    documents = [keystrata.Document(row["text"], row.get("title")) for row in rows]
    extractor = keystrata.Extractor()
    extractor.extract(EXAMPLE.read_text(encoding="utf-8"))
    start = time.perf_counter()
    for _ in extractor.extract_many(documents):
        pass
    return time.perf_counter() - start


def _against_the_library(data: Path, folder: Path, count: int) -> None:
    """The whole command, from its start to its last line of JSONL."""
    use_one_core()
    rows, path = read_rows(data, "stackexchange", "train")[:count], folder / "questions.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    library = in_new_process(_library_seconds, rows)
    command = timed_command("extract", path, "--output", folder / "phrases.jsonl")[0]
    table = [
        [name, seconds, round(len(rows) / seconds)]
        for name, seconds in (("`extract_many`", library), ("`keystrata extract`", command))
    ]
    title = f"{len(rows):,} stackexchange questions on one core"
    print_table(title, ["", "seconds", "documents a second"], table)
    print(f"\nthe command has {library / command:.2f} of the library's speed")


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--joint", action="store_true", help="only joint's memory on 100,000 words")
    parser.add_argument(
        "--library",
        type=int,
        nargs="?",
        const=20_000,
        metavar="QUESTIONS",
        help="only the command's speed against the library's",
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        text = Path(work, "text.txt")
        if arguments.joint:
            text.write_text(long_text(arguments.data, 100_000), encoding="utf-8")
            print(f"peak: {timed_command('extract', text, '--method', 'joint')[1]:.0f} MB")
            return
        if arguments.library:
            _against_the_library(arguments.data, Path(work), arguments.library)
            return
        seconds, memory = zip(*(timed_command("extract", EXAMPLE) for _ in range(5)), strict=True)
        print(f"first result: {median(seconds):.2f} s, {max(memory):.0f} MB")
        _collection(arguments.data, Path(work))


if __name__ == "__main__":
    main()
