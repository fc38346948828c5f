"""Tags and names for our words, model-labelled by spaCy: python -m recipes.english.silver_tags DATA

A quick pipeline labels all the text. A transformer, fifty times slower, labels again the short
sentences where that matters most: everyday ones in which the quick pipeline and the tagger of
`strata-1` disagree about a verb, and those with a name that may hold a function word.
"""

import json
import random
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from keystrata.text.lexicon import CONTENT
from keystrata.text.tagger import TAGS
from keystrata.text.words import Words, split_words
from keystrata.types import Document
from keystrata.version1.tagger import first_tagger
from recipes.corpus import command_parser, read_split

_QUICK, _CAREFUL = "en_core_web_md", "en_core_web_trf"
_EDITED = {
    **{"acm": 6000, "papyrus": 1800, "wikinews": 1500, "wikipedia_links": 500},
    **{"news_entertainment": 400, "news_health": 400},
}
_EVERYDAY = {
    **{"stackexchange": 11000, "reviews_dmaste": 3265, "reviews_oats": 3509},
    **{"jobs_skillspan": 140, "blog_18f": 150},
}
_DISPUTED_SENTENCES, _NAME_SENTENCES = 8000, 2000
_LONGEST_DISPUTED, _LONGEST_NAMED = 16, 24
_LINKED_NAME = re.compile(r"\w [A-Z][a-z]+ (?:(?:of|and|for|the|in|on|to|&) ){1,2}[A-Z][a-z]")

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
    "UH": "INTJ",
}
_NOMINAL = ("NOUN", "PROPN", "ADJ")
_NO_NAMES = ("CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME")


class Labelled(NamedTuple):
    """One sentence."""

    text: str
    forms: list[str]
    tags: list[str | None]
    names: list[str] | None = None  # where the transformer read it


def _tags(words: Words, parsed: Any) -> list[str | None]:
    """Each word takes the tag of the last spaCy token inside it."""
    token_starts = np.array([token.idx for token in parsed])
    firsts = token_starts.searchsorted(words.starts, "right") - 1
    lasts = token_starts.searchsorted(words.ends, "left") - 1
    found = [_FROM_PENN.get(token.tag_) for token in parsed] + [None]
    tags: list[str | None] = []
    for form, first, last, content in zip(
        words.forms, firsts, lasts, words.has(CONTENT), strict=True
    ):
        if form.endswith(("'s", "’s")):
            last = first
        tags.append(found[last] if content else None)
        if content and last > first and tags[-1] not in _NOMINAL:  # "rule-based", "set-up"
            modifies = found[last + 1] in _NOMINAL or tags[-1] == "PARTICIPLE"
            tags[-1] = ("ADJ" if modifies else "NOUN") if "-" in form else None
    return tags


def _in_sentence_case(words: Words) -> str:
    """spaCy takes a Title In Capitals for one long name, so it is shown a plain one."""
    title = words.source[: words.body_offsets[0]]
    body = words.source[words.body_offsets[0] :]
    if sum(word[0].isupper() for word in title.split()) <= 0.6 * len(title.split()):
        return words.source
    names = {word for word in body.split() if word.istitle() and word.lower() not in body}
    plain = [w.lower() if w.istitle() and w.isascii() and w not in names else w
             for w in title[:-2].split(" ")]  # fmt: skip
    return " ".join(plain) + ". " + body


def _quickly_labelled(data: Path, counts: dict[str, int]) -> Iterator[tuple[Labelled, bool]]:
    """Each sentence, and whether one of its verbs is disputed."""
    import spacy

    pipeline = spacy.load(_QUICK, enable=["tok2vec", "tagger"])
    for name, count in counts.items():
        sample = random.Random(0).sample(read_split(data, name, "train"), count)
        texts = [split_words(labelled.document) for labelled in sample]
        shown = (_in_sentence_case(words).replace("\n", " ") for words in texts)
        parses = pipeline.pipe(shown, batch_size=16)
        for words, parsed in zip(tqdm(texts, name, mininterval=30), parses, strict=True):
            tags = _tags(words, parsed)
            second = [TAGS[tag] for tag in first_tagger().analyse(words).tags]
            disputed = [
                "VERB" in pair and (pair[0] in _NOMINAL or pair[1] in _NOMINAL) and None not in pair
                for pair in zip(tags, second, strict=True)
            ]
            for a, b in pairwise(words.sentence_bounds.tolist()):
                yield Labelled(words.written(a, b), words.forms[a:b], tags[a:b]), any(disputed[a:b])


def _carefully_labelled(sentences: list[Labelled]) -> Iterator[Labelled]:
    import spacy

    pipeline = spacy.load(_CAREFUL, enable=["transformer", "tagger", "ner"])
    texts = sorted((sentence.text for sentence in sentences), key=len)
    for parsed in pipeline.pipe(tqdm(texts, _CAREFUL, mininterval=30), batch_size=48):
        words = split_words(Document(parsed.text))
        names = [name.text for name in parsed.ents if name.label_ not in _NO_NAMES]
        yield Labelled(parsed.text, words.forms, _tags(words, parsed), names)


def silver_sentences(data: Path, cache: Path) -> list[Labelled]:
    """Of everyday text, a disputed sentence that the transformer did not read is left out."""
    path = cache / "silver-sentences.json"
    if not path.exists():
        edited = [sentence for sentence, _ in _quickly_labelled(data, _EDITED)]
        everyday = list(_quickly_labelled(data, _EVERYDAY))
        disputed = [s for s, doubt in everyday if doubt and len(s.forms) <= _LONGEST_DISPUTED]
        named = [
            s for s in edited if len(s.forms) <= _LONGEST_NAMED and _LINKED_NAME.search(s.text)
        ]
        shuffler = random.Random(0)
        again = shuffler.sample(disputed, min(len(disputed), _DISPUTED_SENTENCES))
        again += shuffler.sample(named, min(len(named), _NAME_SENTENCES))
        agreed = [sentence for sentence, doubt in everyday if not doubt]
        cache.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps([*edited, *agreed, *_carefully_labelled(again)]))
    return [Labelled(*row) for row in json.loads(path.read_text())]


if __name__ == "__main__":
    arguments = command_parser(__doc__).parse_args()
    silver_sentences(arguments.data, arguments.cache)
