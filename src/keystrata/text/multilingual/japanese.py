"""Japanese words, as Sudachi segments them."""

import re
import threading
from functools import cache

from sudachipy import Dictionary

from keystrata.text.multilingual.splitting import segmenting, spaced_splitter

_LETTERS = (
    r"\u3005-\u3007\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff"
    r"\uff66-\uff9f\U00020000-\U0003ffff"
)
_RUNS = re.compile(f"([{_LETTERS}]{{1,2000}}+)")  # Sudachi refuses over 49,149 bytes at once


@cache
def _dictionary() -> Dictionary:
    return Dictionary(dict="small")


class _PerThread(threading.local):
    """A tokenizer must not be used by two threads at once."""

    def __init__(self) -> None:
        self.tokenizer = _dictionary().tokenizer()


_own = _PerThread()


def _segment(run: str) -> list[str]:
    return [word for morpheme in _own.tokenizer.tokenize(run) if (word := morpheme.surface())]


split = segmenting(spaced_splitter("ja"), _RUNS, _segment)


def dictionary_tag(word: str) -> str:
    if not _RUNS.fullmatch(word):
        return ""
    morphemes = _own.tokenizer.tokenize(word)
    return "-".join(morphemes[len(morphemes) - 1].part_of_speech()[:3])
