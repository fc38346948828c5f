"""Count the shipped English background for tfidf and sifrank: python -m recipes.background DATA"""

import random
from pathlib import Path

import numpy as np

from keystrata.model_folder import CARD, writing_folder
from keystrata.rankers.maths.counts import BACKGROUND_FOLDER, COUNTS, Counts, count_documents, tally
from keystrata.rankers.sifrank import WORD_COUNTS
from keystrata.text.lexicon import CONTENT, STOP
from keystrata.text.words import split_words
from recipes.corpus import command_parser, read_split

# Neither inspec nor duc2001 may ever be listed.
_DOCUMENTS = {"wikipedia": 2515, "wikinews": 2574, "papyrus": 6000, "acm": 9000}
_LONGEST = 4
_LEAST_DOCUMENTS, _LEAST_OCCURRENCES = 3, 10


def _compact(counts: Counts, least: int, dtype: type[np.unsignedinteger]) -> Counts:
    kept = counts.frequencies >= least
    halves = (counts.hashes[kept] >> 32).astype(np.int32)
    return Counts(counts.documents, halves, counts.frequencies[kept].astype(dtype))


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--output", type=Path, default=BACKGROUND_FOLDER)
    arguments = parser.parse_args()
    documents = [
        labelled.document
        for name, count in _DOCUMENTS.items()
        for labelled in random.Random(0).sample(read_split(arguments.data, name, "train"), count)
    ]
    phrases = count_documents(map(split_words, documents), _LONGEST)
    texts = [w.stems[w.has(CONTENT | STOP)] for w in map(split_words, documents)]
    counted = tally(texts)
    words = Counts(sum(map(len, texts)), counted.hashes, counted.frequencies)
    card = (BACKGROUND_FOLDER / CARD).read_text(encoding="utf-8")
    with writing_folder(arguments.output, "tfidf", {"language": "en"}, card) as folder:
        _compact(phrases, _LEAST_DOCUMENTS, np.uint16).write(folder / COUNTS)
        _compact(words, _LEAST_OCCURRENCES, np.uint32).write(folder / WORD_COUNTS.name)


if __name__ == "__main__":
    main()
