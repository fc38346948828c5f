"""Results kept on disk, so that a benchmark goes on from where it stopped."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Store:
    """Delete its folder to measure anew."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def path(self, name: str) -> Path:
        return self.folder / re.sub(r"[^\w+=-]+", "_", name)

    def get(self, name: str, compute: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        path = self.path(name).with_suffix(".json")
        if not path.exists():
            partial = path.with_suffix(".partial")
            partial.write_text(json.dumps(compute(*arguments, **options)))
            partial.replace(path)
        return json.loads(path.read_text())
