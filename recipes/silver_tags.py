"""Part-of-speech tags for our words, model-labelled by a spaCy pipeline."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from keystrata.text.lexicon import CONTENT
from keystrata.text.words import Words, split_words
from keystrata.types import Document
from recipes.corpus import read_split

PIPELINE = "en_core_web_md"
DOCUMENT_COUNTS = {"acm": 9000, "papyrus": 3500, "wikinews": 2574}

# Open classes only: spaCy and the treebank disagree about some function words.
_FROM_PENN = {
    **dict.fromkeys(["NN", "NNS"], "NOUN"),
    **dict.fromkeys(["NNP", "NNPS"], "PROPN"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "ADJ"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "ADV"),
    **dict.fromkeys(["VB", "VBD", "VBP", "VBZ"], "VERB"),
    "VBG": "GERUND",
    "VBN": "PARTICIPLE",
    "CD": "NUM",
}
_NOMINAL = ("NOUN", "PROPN", "ADJ")

Tagged = tuple[list[str], list[str | None]]


def pipeline_tags(all_words: list[Words], texts: list[str]) -> Iterator[list[str | None]]:
    """Each word takes the tag of the last spaCy token inside it; `texts` align with sources."""
    import spacy

    pipeline = spacy.load(PIPELINE, enable=["tok2vec", "tagger"])
    flattened = (text.replace("\n", " ") for text in texts)
    for words, parsed in zip(all_words, pipeline.pipe(flattened, batch_size=16), strict=True):
        token_starts = np.array([token.idx for token in parsed])
        firsts = token_starts.searchsorted(words.starts, "right") - 1
        lasts = token_starts.searchsorted(words.ends, "left") - 1
        tags: list[str | None] = []
        for form, first, last, content in zip(
            words.forms, firsts, lasts, words.has(CONTENT), strict=True
        ):
            if form.endswith(("'s", "’s")):
                last = first
            tags.append(_FROM_PENN.get(parsed[last].tag_) if content else None)
            if content and last > first and tags[-1] not in _NOMINAL:  # "rule-based", "set-up"
                following = _FROM_PENN.get(parsed[min(last + 1, len(parsed) - 1)].tag_)
                modifies = following in _NOMINAL or tags[-1] == "PARTICIPLE"
                tags[-1] = "ADJ" if modifies else "NOUN"
        yield tags


def _in_sentence_case(words: Words) -> str:
    """spaCy takes a Title In Capitals for one long name, so it is shown a plain one."""
    title = words.source[: words.body_offset]
    body = words.source[words.body_offset :]
    if sum(word[0].isupper() for word in title.split()) <= 0.6 * len(title.split()):
        return words.source
    names = {word for word in body.split() if word.istitle() and word.lower() not in body}
    plain = [w.lower() if w.istitle() and w.isascii() and w not in names else w
             for w in title[:-2].split(" ")]  # fmt: skip
    return " ".join(plain) + ". " + body


def silver_documents(data: Path, cache: Path) -> list[Tagged]:
    path = cache / "silver-tags.json"
    if not path.exists():
        documents: list[Document] = []
        for name, count in DOCUMENT_COUNTS.items():
            sample = random.Random(0).sample(read_split(data, name, "train"), count)
            documents += [labelled.document for labelled in sample]
        all_words = [split_words(document) for document in documents]
        tags = pipeline_tags(all_words, [_in_sentence_case(words) for words in all_words])
        forms = [words.forms for words in all_words]
        rows = list(zip(tqdm(forms, desc="labelling", mininterval=10), tags, strict=True))
        cache.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(rows))
    return [(forms, tags) for forms, tags in json.loads(path.read_text())]
