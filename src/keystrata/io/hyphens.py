"""Which hyphens of a PDF are the typesetter's, and which belong to their words."""

import re
from collections import Counter
from functools import cache

import Stemmer

from keystrata.common_words import common_words

_HYPHEN = r"[-\u2010\u00ad]"
_HYPHENATED = re.compile(rf"(?<!\w)\w++(?:{_HYPHEN}\n?\w++)++")
# Words by themselves, or in the word list, which far more often join the rest of a word.
_PREFIXES = frozenset(
    "a al an anti as at auto be bi bio co com con counter de di dis em en ex for fore geo hydro "
    "hyper im in inter intra macro mega meta micro mis mono nano out over para per poly "
    "pre pro pseudo re sub super tele trans tri ultra un under".split()
)
_SUFFIXES = frozenset(
    "ability able age al ally ant ate ed en er ers es est ful hood ic ing ion ions ism ist less ly "
    "man men ment ness or ship ted ter ting tion ward wise".split()
)
_SHORT_WORDS = frozenset("a by go in of on to up".split())
_RARELY = 8


@cache
def _common_stems() -> frozenset[str]:
    return frozenset(Stemmer.Stemmer("english").stemWords(list(common_words())))


class _Spelling:
    """How the document writes its words where no line ends in them."""

    def __init__(self, text: str) -> None:
        unbroken = _HYPHENATED.sub(lambda word: "" if "\n" in word[0] else word[0], text)
        self._stem = Stemmer.Stemmer("english").stemWord
        self._as_written = Counter(re.findall(r"\w+", unbroken))
        self._words = Counter[str]()
        for word, count in self._as_written.items():
            self._words[self._stem(word.lower())] += count
        pairs = re.findall(rf"(?<!\w)(\w++){_HYPHEN}(?=(\w+))", unbroken.lower())
        self._pairs = Counter((head, self._stem(tail)) for head, tail in pairs)

    def _counts(self, head: str, tail: str) -> tuple[int, int]:
        """As one word, and with the hyphen."""
        head, tail = head.lower(), tail.lower()
        return self._words[self._stem(head + tail)], self._pairs[head, self._stem(tail)]

    def _is_word(self, word: str) -> bool:
        return word in common_words() or (len(word) > 5 and self._stem(word) in _common_stems())

    def joins_at_line_end(self, head: str, tail: str) -> bool:
        joined, hyphenated = self._counts(head, tail)
        if joined or hyphenated:
            return joined >= hyphenated
        if not (head[-1].isalpha() and tail[0].isalpha()):
            return False
        if (tail[0].isupper() and not (head + tail).isupper()) or (
            head.isupper() and len(head) > 1 and tail.islower()
        ):
            return False  # as in Anglo-Saxon and GPU-based
        head, tail = head.lower(), tail.lower()
        if head in _PREFIXES or tail in _SUFFIXES or head + tail in common_words():
            return True
        is_whole = self._is_word(tail) if len(tail) > 2 else tail in _SHORT_WORDS
        return not (is_whole and head in common_words())

    def joins_within_line(self, head: str, tail: str) -> bool:
        """A break that stayed when the text was set anew, or that the file does not mark."""
        joined, hyphenated = self._counts(head, tail)
        if not (head + tail).isalpha() or min(len(head), len(tail)) < 2 or joined < hyphenated:
            return False
        if tail[0].isupper():
            # Two names, such as Newey-West, may also be written as one in code.
            least = 2 if hyphenated == 1 else _RARELY * hyphenated
            return self._as_written[head + tail] >= least and not tail.isupper()
        is_piece = [not self._is_word(part) for part in (head.lower(), tail)]
        return all(is_piece) or (any(is_piece) and self._is_word(head.lower() + tail))


def rejoined(text: str) -> str:
    """Goes by the document's own spelling, and failing that by a list of English words."""
    spelling = _Spelling(text)

    def mend(word: re.Match[str]) -> str:
        head, *rest = re.split(rf"({_HYPHEN}\n?)", word[0])
        pieces = [head]
        for hyphen, tail in zip(rest[::2], rest[1::2], strict=True):
            joins = spelling.joins_at_line_end if "\n" in hyphen else spelling.joins_within_line
            if hyphen[0] == "\u00ad" or joins(pieces[-1], tail):
                pieces[-1] += tail
            else:
                pieces.append(tail)
        return "-".join(pieces)

    return _HYPHENATED.sub(mend, text)
