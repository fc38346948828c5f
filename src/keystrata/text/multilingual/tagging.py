"""The tagger of one language, which is opened only when that language is met."""

import struct
from functools import cache
from pathlib import Path

from keystrata.arrays import Ints
from keystrata.runtime import LANGUAGES_FOLDER
from keystrata.text.lexicon import Records
from keystrata.text.multilingual.spelling import COLUMNS, speller
from keystrata.text.multilingual.word_list import WORDS, WordList
from keystrata.text.tagger import TAGGER, Tagger
from keystrata.text.words import Words

_ROWS = struct.Struct(f"={COLUMNS}q")


class LanguageTagger(Tagger):
    def __init__(self, code: str, network: Path, word_list: Path) -> None:
        super().__init__(network, self.rows)
        spell = speller(code, WordList(word_list))
        self._records = Records(lambda word: _ROWS.pack(*spell(word)), _ROWS)

    def rows(self, words: Words) -> Ints:
        """The columns of `spelling` for each distinct spelling."""
        return self._records.table(words.spellings)


@cache
def shipped_language_tagger(code: str) -> LanguageTagger:
    return LanguageTagger(code, LANGUAGES_FOLDER / code / TAGGER, LANGUAGES_FOLDER / code / WORDS)
