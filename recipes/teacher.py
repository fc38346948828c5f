"""Cache how `joint` ranks unlabelled text, to teach `strata`: python -m recipes.teacher DATA"""

import itertools
import json
import random
from pathlib import Path

from tqdm import tqdm

from keystrata import Document, Extractor, Joint
from keystrata.text.words import split_words
from keystrata.types import LabelledDocument
from recipes.cached_encoder import CachedEncoder
from recipes.corpus import command_parser, read_rows, read_split

SOURCES = ("wikinews", "everyday", "wikipedia")
_RANKS_KEPT = 40
_WIKIPEDIA_ARTICLES = 800
_OPENING_WORDS = 380
_PASSAGE_SENTENCES = 20


def _opening(document: Document) -> Document:
    words = split_words(document)
    stop = words.sentence_bounds[words.sentence_bounds <= _OPENING_WORDS].max()
    end = words.span(stop - 1, stop)[1] if stop > words.title_length else 0
    return Document(document.text[:end], document.title, document.id)


def unlabelled(data: Path, source: str) -> list[Document]:
    if source == "everyday":  # the treebank's reviews, emails, questions and blogs
        passages = []
        for name, rows in itertools.groupby(read_rows(data, "ud_ewt", "train"), lambda r: r["doc"]):
            sentences = [row["text"] for row in rows]
            for start in range(0, len(sentences), _PASSAGE_SENTENCES):
                text = "\n\n".join(sentences[start : start + _PASSAGE_SENTENCES])
                passages.append(Document(text, id=f"{name}:{start}"))
        return passages
    documents = [labelled.document for labelled in read_split(data, source, "train")]
    if source == "wikipedia":
        return list(map(_opening, random.Random(0).sample(documents, _WIKIPEDIA_ARTICLES)))
    return documents


def taught(data: Path, cache: Path, source: str) -> list[LabelledDocument]:
    """Documents with the teacher's phrases, best first. These are model-labelled."""
    documents = unlabelled(data, source)
    path = cache / f"teacher-{source}.json"
    if not path.exists():
        teacher = Extractor(Joint(encoder=CachedEncoder(cache)))
        results = teacher.extract_many(tqdm(documents, source, mininterval=10), _RANKS_KEPT)
        path.write_text(json.dumps([[phrase.text for phrase in result] for result in results]))
    rankings = map(tuple, json.loads(path.read_text()))
    return list(itertools.starmap(LabelledDocument, zip(documents, rankings, strict=True)))


if __name__ == "__main__":
    arguments = command_parser(__doc__).parse_args()
    for source in SOURCES:
        taught(arguments.data, arguments.cache, source)
