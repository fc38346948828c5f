"""Word vectors in GloVe's text format, which word2vec and fastText share but for a header."""

import numpy as np

from keystrata.arrays import Floats
from keystrata.errors import KeystrataError
from keystrata.io.sources import check_exists, open_text


def read_word_vectors(path: str) -> tuple[Floats, dict[str, int]]:
    """The vectors with a last row of zeros, and each word's row."""
    check_exists(path)
    rows: dict[str, int] = {}
    vectors: list[Floats] = []
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            fields = line.rstrip("\r\n\t ").replace("\t", " ").split(" ")
            is_header = not vectors and len(fields) == 2 and all(map(str.isdecimal, fields))
            if is_header or not line.strip():
                continue
            width = len(vectors[0]) if vectors else max(len(fields) - 1, 1)
            try:
                vector = np.array(fields[-width:], np.float32)
                if len(fields) <= width or not (np.abs(vector) < np.finfo(np.float16).max).all():
                    raise ValueError(line)
            except ValueError:
                raise KeystrataError(
                    f"{path}, line {number}: not a word and {width} numbers; "
                    "give a text file in GloVe's format"
                ) from None
            rows.setdefault(" ".join(fields[:-width]), len(vectors))
            vectors.append(vector.astype(np.float16))
    if not vectors:
        raise KeystrataError(f"{path} holds no vectors; give a text file in GloVe's format")
    return np.array([*vectors, np.zeros_like(vectors[0])]), rows
