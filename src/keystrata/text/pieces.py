"""Words as rows of a model's word-piece tables."""

import re
import struct
import unicodedata
from functools import lru_cache
from pathlib import Path
from zlib import crc32

from tokenizers.models import WordPiece

from keystrata.arrays import Ints
from keystrata.text.lexicon import MAX_WORD_LENGTH, Records, readable
from keystrata.text.normal_form import fold
from keystrata.text.words import Words

# Columns of a spelling's record: its first, second and last piece, its ending, and a count.
PIECES, ENDING, PIECE_COUNT = slice(0, 3), 3, 4
ENDING_COUNT = 2048
_RECORD = struct.Struct("=5q")
_UNKNOWN = "[UNK]"
_PARTS = re.compile(r"[^\W_]+|[^-\s]")


class PieceVocabulary:
    """A lower-case WordPiece vocabulary, such as BERT's."""

    def __init__(self, path: Path) -> None:
        self._model = WordPiece.from_file(str(path), unk_token=_UNKNOWN)
        self.records = Records(self._record, _RECORD)

    def table(self, words: Words) -> Ints:
        """A record for each distinct spelling."""
        return self.records.table(words.spellings)

    def _record(self, word: str) -> bytes:
        is_plain = word.isascii() and len(word) <= MAX_WORD_LENGTH
        folded = word.lower() if is_plain else fold(readable(word))
        ending = crc32(folded[-3:].encode()) % ENDING_COUNT
        if (whole := self._model.token_to_id(folded)) is not None:
            return _RECORD.pack(whole, whole, whole, ending, 1)
        pieces = self._pieces(folded)
        return _RECORD.pack(pieces[0], pieces[len(pieces) > 1], pieces[-1], ending, len(pieces))

    def _pieces(self, folded: str) -> list[int]:
        """Less accents and inner hyphens; never empty."""
        if not folded.isascii():
            letters = unicodedata.normalize("NFD", folded)
            folded = "".join([letter for letter in letters if not unicodedata.combining(letter)])
        parts = [folded] if folded.isalnum() else _PARTS.findall(folded) or [folded]
        found = [piece.id for part in parts for piece in self._model.tokenize(part)]
        return found or [self._model.token_to_id(_UNKNOWN) or 0]


@lru_cache(maxsize=8)
def _load(path: Path, changed: int) -> PieceVocabulary:
    return PieceVocabulary(path)


def load_vocabulary(path: Path) -> PieceVocabulary:
    """Once for each file, so that all who read it share its cache of words."""
    return _load(path.resolve(), path.stat().st_mtime_ns)
