"""Results kept on disk, so that a benchmark goes on from where it stopped."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import keystrata

_ROOT = Path(__file__).parents[1]
_CODE = (Path(keystrata.__file__).parent, _ROOT / "benchmarks", _ROOT / "recipes")
_NO_EFFECT = (".pyc", ".md")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # in an object's repr, and new in each run


def _digest(folders: Iterable[Path]) -> str:
    """Of the code and the shipped models."""
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted(folder.rglob("*")):
            if file.is_file() and file.suffix not in _NO_EFFECT:
                digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()


def _listing(data: Path) -> list[tuple[str, int]]:
    return [(str(f.relative_to(data)), f.stat().st_size) for f in sorted(data.glob("*/*.jsonl.gz"))]


class Store:
    """A result is used again only for the same code, shipped models, data and arguments."""

    def __init__(self, folder: Path, data: Path, code: Iterable[Path] = _CODE) -> None:
        self.folder = folder
        self._version = _digest(code), _listing(data)
        folder.mkdir(parents=True, exist_ok=True)

    def path(self, name: str, *settings: object) -> Path:
        key = _ADDRESS.sub("", repr((self._version, name, settings)))
        readable = re.sub(r"[^\w+=-]+", "_", name)
        return self.folder / f"{readable}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"

    def get(self, name: str, compute: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        path = self.path(name, arguments, options).with_suffix(".json")
        if not path.exists():
            partial = path.with_suffix(".partial")
            partial.write_text(json.dumps(compute(*arguments, **options)))
            partial.replace(path)
        return json.loads(path.read_text())
