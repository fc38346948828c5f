"""What the capitals of a label demand of a text: "IT" is not "it", nor "Excel" "to excel"."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cached_property

from keystrata.arrays import Ints
from keystrata.common_words import Usage, common_words
from keystrata.text.analysis import analyse
from keystrata.text.languages import ENGLISH, Language
from keystrata.text.lexicon import CAPITAL, CONTENT, STOP
from keystrata.text.tagger import TAGS
from keystrata.text.words import Words

_LONGEST_ACRONYM = 4  # a longer common word in capitals is only shouted
_SAMPLED_LABELS = 2000
_NOUNS = ("NOUN", "PROPN")
_AFTER_VERBS = ("ADP", "ADV", "DET", "PART", "PRON")
_OPEN_AN_OBJECT = ("a", "an", "at", "the", "your", "yourself")
_BEFORE_VERBS = ("PRON", "AUX", "PART", "ADV")


class Case(IntEnum):
    """The strictest first, which is the order in which two labels spelt alike are tried."""

    CAPITALS = auto()  # an acronym that is also a word: IT, LED
    NAME = auto()  # a name that is also a noun: Apple
    NAME_BY_CONTEXT = auto()  # in lower case, it is the name where it is used as one: Excel
    ACRONYM = auto()  # in any case, but not inflected at will: HTTPS is not HTTP
    ANY = auto()


def letters_of(text: str) -> str:
    return text if text.isalnum() else re.sub(r"[-./\s]", "", text)


def capitals_mark_names(labels: Sequence[str], language: Language) -> bool:
    """Whether a list writes its ordinary terms in lower case, rather than in title case."""
    sample = labels[:: len(labels) // _SAMPLED_LABELS + 1]
    lower = sum(label.islower() for label in sample)
    capitalised = [label.lower().split() for label in sample if label[0].isupper()]
    if language is ENGLISH:
        usage = common_words().get
        capitalised = [w for w in capitalised if all(usage(x) is Usage.ORDINARY for x in w)]
    return lower > len(capitalised)


def case_of(spelling: str, language: Language, marks_names: bool) -> Case:
    """Of a label or an alias. Several words tell themselves apart, whatever their case."""
    if " " in spelling:
        return Case.NAME if spelling.startswith("The ") and spelling.istitle() else Case.ANY
    letters = letters_of(spelling)
    word = language.fold(letters)
    if not letters or letters.islower() or word == letters:
        return Case.ANY
    is_english = language is ENGLISH
    usage = common_words().get(word) if is_english else None
    if language.is_stop(word) or len(letters) == 1:
        return Case.CAPITALS if letters.isupper() and len(letters) > 1 else Case.NAME
    if letters.isupper() and (usage is None or len(letters) <= _LONGEST_ACRONYM):
        is_word = usage in (Usage.ORDINARY, Usage.VERB) or (
            usage is Usage.OFTEN_A_NAME and len(word) > 2
        )
        may_be_word = not is_english and len(word) < _LONGEST_ACRONYM  # there is no list to say
        return Case.CAPITALS if is_word or may_be_word else Case.ACRONYM
    if "-" in spelling or not letters[0].isupper():
        return Case.ANY
    if usage in (Usage.VERB, Usage.MOSTLY_A_NAME):
        return Case.NAME_BY_CONTEXT
    is_name = marks_names and (usage is Usage.ORDINARY or not is_english)
    return Case.NAME if is_name or usage is Usage.OFTEN_A_NAME else Case.ANY


class Context:
    """Judges words of one group. It tags them only once a case turns on the grammar."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self.consulted = False  # set once a verdict has turned on more than the word itself

    @cached_property
    def _tags(self) -> Ints:
        return analyse(self._words).tags

    def _tag(self, place: int, offset: int = 0) -> str | None:
        self.consulted = True
        sentence_of, other = self._words.sentence_of, place + offset
        is_near = 0 <= other < len(sentence_of) and sentence_of[other] == sentence_of[place]
        return TAGS[self._tags[other]] if is_near else None

    def is_noun(self, place: int) -> bool:
        return self._words.language is ENGLISH and self._tag(place) in _NOUNS

    def _is_shouted(self, place: int) -> bool:
        words = self._words
        return words.forms[place] != words.spellings[int(words.spelling_of[place])]

    def _may_be_capitalised_anyway(self, place: int) -> bool:
        """It opens a sentence or a quotation, or stands in a title or a headline."""
        self.consulted, words = True, self._words
        first = words.sentence_bounds[words.sentence_of[place]]
        if place == first or words.in_title(place) or words.forms[place - 1] in ('"', "“", ":"):
            return True
        before = words.flags[place - 1]  # as in "How To Excel"
        return bool(place - 1 > first and before & STOP and before & CAPITAL)

    def _is_used_as_a_name(self, place: int, word: str) -> bool:
        """As in "open it in excel" and "a python script", but not "to excel" or "a python"."""
        if not self.is_noun(place):
            return False
        before = self._tag(place, -1)
        if before in ("DET", "NUM") or (before == "ADJ" and self._tag(place, -2) == "DET"):
            return self._tag(place, 1) in _NOUNS
        if before is None or common_words().get(word) is not Usage.VERB:
            return True
        previous = self._words.forms[place - 1].lower()
        return previous in ("my", "our", "your") or not (
            previous == "to" or before in _BEFORE_VERBS
        )

    def _is_used_as_a_word(self, place: int, word: str) -> bool:
        """As in "Go to the settings" and "Swift action is needed"."""
        words = self._words
        if words.flags[place] & STOP:
            return not self.is_noun(place)
        if words.language is not ENGLISH or not words.flags[place] & CONTENT:
            return False
        # The tagger takes a rare verb with a capital for a name.
        may_be_verb = common_words().get(word) is Usage.VERB and self._tag(place, 1) is not None
        if may_be_verb and words.forms[place + 1].lower() in _OPEN_AN_OBJECT:
            return True
        tag = self._tag(place)
        is_led = self._tag(place, -1) in ("PART", "AUX")
        return tag == "ADJ" or (tag == "VERB" and (is_led or self._tag(place, 1) in _AFTER_VERBS))

    def fits(self, case: Case, spelling: str, written: str, place: int) -> bool:
        """Whether what is written from this place on means the label of that spelling."""
        if case is Case.ANY:
            return True
        fold = self._words.language.fold
        if " " in spelling:
            return written.split()[-1][0].isupper()
        own, letters = letters_of(spelling), letters_of(written)
        word = fold(own)
        is_plural = fold(letters) == word + "s" and letters[-1] == "s"
        is_inflected = fold(letters) != word
        if is_inflected and not is_plural and (own.isupper() or self._words.language is ENGLISH):
            return False
        if case is Case.ACRONYM or (not spelling.isalnum() and fold(written) == fold(spelling)):
            return True
        if self._is_shouted(place):
            return not self._words.flags[place] & STOP and self._is_used_as_a_name(place, word)
        if case is Case.CAPITALS:
            return letters.removesuffix("s").isupper()
        if not letters[0].isupper():
            by_context = case is Case.NAME_BY_CONTEXT and not is_inflected
            return by_context and self._is_used_as_a_name(place, word)
        if not self._may_be_capitalised_anyway(place):
            return True
        return not is_inflected and not self._is_used_as_a_word(place, word)
