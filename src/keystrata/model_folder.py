"""The folder in which a trained model is stored, whatever its method."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from keystrata.errors import KeystrataError, OptionError
from keystrata.runtime import MODELS_FOLDER

Model = TypeVar("Model")

FORMAT_VERSION = 2  # in which a folder may name what it reads; see `rankers/strata/model.py`
MANIFEST = "manifest.json"
CARD = "CARD.md"  # for people, who may edit it: it has no checksum
_NAMED_MODELS = ("strata-1",)


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    method: str
    settings: Mapping[str, Any]
    checksums: Mapping[str, str]

    def damaged(self, cause: str) -> KeystrataError:
        return _damaged(self.path, cause)

    def file(self, name: str) -> Path:
        """The path of one of the model's files, once it is known to be whole."""
        path = self.path / name
        if not path.is_file():
            raise self.damaged(f"{name} is missing")
        if _checksum(path) != self.checksums.get(name):
            raise self.damaged(f"{name} does not match its checksum")
        return path


def _damaged(path: Path, cause: str) -> KeystrataError:
    return KeystrataError(f"the model in {path} is damaged: {cause}; copy or train it again")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def model_path(model: str | PathLike[str]) -> Path:
    """A folder of the user's, or else a shipped one by its name, such as "strata-1"."""
    return MODELS_FOLDER / model if is_shipped_name(model) else Path(model)


def is_shipped_name(model: str | PathLike[str]) -> bool:
    return str(model) in _NAMED_MODELS and not Path(model, MANIFEST).exists()


def lasting_name(model: str | PathLike[str]) -> str | Path:
    """What still names the model in another process, with another working folder."""
    return str(model) if is_shipped_name(model) else Path(model).absolute()


def open_folder(path: Path) -> ModelFolder:
    if not (path / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if path.is_dir() else "there is no such folder"
        raise OptionError(f"{path} is not a model: {cause}; give a folder made by keystrata train")
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise KeystrataError(
                f"the model in {path} has format version {manifest['format_version']}, newer than "
                f"the {FORMAT_VERSION} that this release reads; upgrade keystrata"
            )
        return ModelFolder(
            path, str(manifest["method"]), dict(manifest["settings"]), dict(manifest["sha256"])
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(path, f"{MANIFEST} cannot be read ({error!r})") from None


def cached_by_folder(
    *methods: str,
) -> Callable[
    [Callable[[ModelFolder, int | None], Model]], Callable[[str | PathLike[str], int | None], Model]
]:
    """Makes a loader take a path and a thread count, and load each model once."""

    def decorate(
        load: Callable[[ModelFolder, int | None], Model],
    ) -> Callable[[str | PathLike[str], int | None], Model]:
        @lru_cache(maxsize=4)
        def load_once(path: Path, manifest: bytes, threads: int | None) -> Model:
            folder = open_folder(path)
            try:
                return load(folder, threads)
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                raise folder.damaged(f"its settings cannot be read ({error!r})") from error

        def load_path(path: str | PathLike[str], threads: int | None) -> Model:
            path = model_path(path)
            if (method := open_folder(path).method) not in methods:
                raise OptionError(f"{path} holds a {method} model; give a {methods[0]} one")
            # Keyed by the manifest's bytes, so that a folder trained anew is loaded anew.
            return load_once(path.resolve(), (path / MANIFEST).read_bytes(), threads)

        return load_path

    return decorate


def check_destination(path: Path, overwrite: bool) -> None:
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    if not (path / MANIFEST).is_file() or b"format_version" not in (path / MANIFEST).read_bytes():
        raise OptionError(f"{path} exists and is not a model; choose a new folder for the output")
    if not overwrite:
        raise OptionError(f"{path} already holds a model; choose another folder, or --overwrite")


@contextmanager
def writing_folder(
    path: Path, method: str, settings: Mapping[str, Any], card: str
) -> Iterator[Path]:
    """Gives a folder to fill, which takes the place of ``path`` only once it is whole."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    work = Path(tempfile.mkdtemp(prefix=f".{path.name}-", dir=path.parent))
    new, old = work / "new", work / "old"
    try:
        new.mkdir()
        yield new
        files = sorted(file for file in new.rglob("*") if file.is_file())
        (new / CARD).write_text(card, encoding="utf-8")
        manifest = {
            "format_version": FORMAT_VERSION if "reads" in settings else 1,
            "method": method,
            "settings": settings,
            "sha256": {file.relative_to(new).as_posix(): _checksum(file) for file in files},
        }
        (new / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
        if path.exists():
            _keep_users_files(path, new)
            path.rename(old)
        new.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        shutil.rmtree(work)


def _keep_users_files(old: Path, new: Path) -> None:
    """Whatever was put beside the model that is being replaced stays."""
    try:
        replaced = {MANIFEST, CARD, *open_folder(old).checksums}
    except KeystrataError:
        replaced = set()
    for item in old.iterdir():
        if item.name not in replaced and not (new / item.name).exists():
            copy = shutil.copytree if item.is_dir() else shutil.copy2
            copy(item, new / item.name)
