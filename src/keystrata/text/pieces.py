"""Words as rows of the shipped networks' word-piece tables."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from tokenizers.models import WordPiece

VOCABULARY_FILE = Path(__file__).parents[1] / "models" / "tagger" / "vocabulary.txt"
VOCABULARY_SIZE = 30522
_UNKNOWN = 100
_PARTS = re.compile(r"[^\W_]+|[^-\s]")


@cache
def _word_piece() -> WordPiece:
    return WordPiece.from_file(str(VOCABULARY_FILE), unk_token="[UNK]")


def piece_ids(folded: str) -> list[int]:
    """BERT's word pieces for a lower-case word, less inner hyphens; never empty."""
    model = _word_piece()
    whole = model.token_to_id(folded)
    if whole is not None:
        return [whole]
    if not folded.isascii():
        decomposed = unicodedata.normalize("NFD", folded)
        folded = "".join([letter for letter in decomposed if not unicodedata.combining(letter)])
    parts = [folded] if folded.isalnum() else _PARTS.findall(folded) or [folded]
    return [piece.id for part in parts for piece in model.tokenize(part)] or [_UNKNOWN]
