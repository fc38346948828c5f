"""The data folder: one `<set>/<split>.jsonl.gz` for each split."""

import argparse
import gzip
import json
from pathlib import Path
from typing import Any

from keystrata.types import Document, LabelledDocument


def command_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--cache", type=Path, default=Path("cache"), help="for reusable work")
    return parser


def read_rows(data: Path, name: str, split: str) -> list[dict[str, Any]]:
    with gzip.open(data / name / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_split(data: Path, name: str, split: str) -> list[LabelledDocument]:
    return [
        LabelledDocument(
            Document(row["text"], row.get("title"), row["id"]),
            tuple(row.get("keyphrases", ())),
            row.get("gold_stemmed", False),
        )
        for row in read_rows(data, name, split)
    ]
