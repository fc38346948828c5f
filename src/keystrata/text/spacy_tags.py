"""Tags for our words from the user's own spaCy pipeline."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from keystrata.errors import KeystrataError, OptionError, first_line, require_extra
from keystrata.text.tagger import TAGS
from keystrata.text.words import Words

_TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
_PART_CHARACTERS = 100_000  # spaCy's memory grows with the length of one text


@lru_cache(maxsize=4)
def load_pipeline(name: str) -> Any:
    require_extra("spacy", "tagging with spaCy", "spacy")
    import spacy

    try:
        return spacy.load(name, exclude=["parser", "ner", "lemmatizer"])
    except (OSError, ValueError) as error:
        raise KeystrataError(
            f"cannot load the spaCy pipeline {name}: {first_line(error)}; "
            f"run python -m spacy download {name}"
        ) from error


def with_spacy_tags(words: Words, pipeline: Any) -> Words:
    """spaCy is given our words, so that its tags line up with them."""
    from spacy.tokens import Doc

    forms = [form.encode(errors="replace").decode() for form in words.forms]
    spaced = np.append(words.starts[1:] > words.ends[:-1], False).tolist()
    openers = words.sentence_bounds[:-1]
    documents = words.document_of[openers].astype(np.int64)
    parts = (words.starts[openers] - words.title_offsets[documents]) // _PART_CHARACTERS
    firsts = np.unique(documents << 32 | parts, return_index=True)[1]
    bounds = [*words.sentence_bounds[firsts].tolist(), len(words)]
    tags = [
        token.pos_
        for start, stop in pairwise(bounds)
        for token in pipeline(Doc(pipeline.vocab, forms[start:stop], spaced[start:stop]))
    ]
    if len(tags) != len(words) or (tags and not any(tags)):
        raise OptionError(
            "the spaCy pipeline gives no part of speech for each word; "
            "choose one with a tagger or morphologizer that does not merge tokens"
        )
    numbers = [_TAG_NUMBERS.get(tag, _TAG_NUMBERS["X"]) for tag in tags]
    return replace(words, given_tags=np.array(numbers, np.int64))
