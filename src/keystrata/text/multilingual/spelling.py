"""The rows of a tagger's table that stand for a word.

Stored models were trained on these very rows: a change needs a new name for the vocabulary.
"""

import re
from collections.abc import Callable
from zlib import crc32

from keystrata.text.multilingual.folding import folder
from keystrata.text.multilingual.word_list import CODES, UNLISTED, Listing, WordList

# A word's columns. The first four have rows that mean the same in every language.
FREQUENCY, WORD_CLASS, TOPIC, SHAPE, WHOLE_WORD = range(5)
COLUMNS = 12
FIRST_ROWS = (0, 96, 96 + 2 * CODES, 96 + 3 * CODES)
SHARED_ROWS = FIRST_ROWS[SHAPE] + 64
TABLE_ROWS = 10_240

_LONGEST = 80
_PRONOUN = 60  # a frequency that only function words reach
_BEFORE_ENDING = re.compile("[':\u200c ]")
# An unlisted compound is judged by its last part, which has at least so many letters.
_SHORTEST_HEAD = {
    **dict.fromkeys(("da", "de", "fi", "hu", "nl", "no", "sv"), 4),
    **dict.fromkeys(("ja", "ko", "zh"), 1),
}


def shape_of(word: str) -> int:
    if not any(map(str.isalnum, word)):
        return 32
    several_capitals = word[1:] != word[1:].lower()
    traits = (
        word[0].isupper(),
        several_capitals,
        any(map(str.isdigit, word)),
        "-" in word or "/" in word,
        len(word) <= 3,
    )
    return sum(trait << bit for bit, trait in enumerate(traits))


def _dictionary_tagger(code: str) -> Callable[[str], str]:
    """The segmenters' dictionaries know the usual tags of far more words than a treebank."""
    if code == "zh":
        from keystrata.text.multilingual import chinese

        return chinese.dictionary_tag
    if code == "ja":
        from keystrata.text.multilingual import japanese

        return japanese.dictionary_tag
    return lambda word: word[:1]


def speller(code: str, listed: WordList) -> Callable[[str], list[int]]:
    fold, dictionary_tag = folder(code), _dictionary_tagger(code)
    shortest_head = _SHORTEST_HEAD.get(code, _LONGEST)

    def listing_of_part(folded: str) -> Listing:
        if not folded.isalpha():
            first, _, last = folded.rpartition("-")
            head = first if listed.frequency(last) >= _PRONOUN else last  # as in "dit-il"
            for part in (_BEFORE_ENDING.split(folded)[0], head):
                if (found := listed.find(part)) is not UNLISTED:
                    return found
        for start in range(max(1, len(folded) - 14), len(folded) - shortest_head + 1):
            if (found := listed.find(folded[start:])) is not UNLISTED:
                return found
        return UNLISTED

    def rows(word: str) -> list[int]:
        word = word[:_LONGEST]
        folded = fold(word)
        frequency, word_class, topic = listed.find(folded)
        if not frequency:
            _, word_class, topic = listing_of_part(folded)
            word_class += CODES
        codes = (frequency, word_class, topic, shape_of(word))
        views = (folded, *(folded[-n:] for n in (1, 2, 3, 4)), folded[:2], folded[:4])
        return [
            *(first + code for first, code in zip(FIRST_ROWS, codes, strict=True)),
            *(
                SHARED_ROWS + crc32(view.encode(), salt) % (TABLE_ROWS - SHARED_ROWS)
                for salt, view in enumerate((*views, dictionary_tag(folded)))
            ),
        ]

    return rows
