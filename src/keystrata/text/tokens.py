"""Where one word ends and the next begins."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from keystrata.text.english import ABBREVIATIONS, EPONYM_HEADS, STOP_WORDS

Tokens = tuple[list[str], list[str]]  # the tokens, and the white space before each one


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words))) + ")"


# \w leaves out combining marks and the soft hyphen, which belong to the word they are in.
_MARKS = (
    r"\u00ad\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0900-\u0963"
    r"\u0966-\u0dff\u0e31-\u0e3a\u0e47-\u0e4e\u1ab0-\u1aff\u1dc0-\u1dff\u3099\u309a"
)
_RUN = rf"[^\W_](?:[^\W_]++|[{_MARKS}]++)*+"
_CLITIC = r"(?i:s|re|ve|ll|d|m)\b"
LEFTOVER = r"&(?:nbsp|amp|quot|lt|gt|\#\d{1,6});|\x1b\[[\d;]{0,20}m"  # of HTML or a terminal
DOMAIN_ENDING = r"(?:com|org|net|edu|gov|info|io|co|ly|me|be|[a-z]{2,3}\.(?:uk|au|nz|jp|in))"
_OPENER = _any_of(word.capitalize() for word in STOP_WORDS if word.isalpha())

# Every repeat is possessive or bounded, so that the time stays linear on any input.
_TOKEN = rf"""(?=\S)(?:                                 # or every rule is tried at each space
      [A-Za-z][a-z]*+(?=[ ,\n]) | [,()] | \.(?=\s)      # most tokens: try them first
    | {LEFTOVER}
    | (?<![\w.])@\w{{1,40}}+                            # a handle
    | (?:(?i:https?://|www\.)|(?=[\w.-]{{3,50}}+/)[\w.-]{{1,40}}\.{DOMAIN_ENDING}(?=/))
      (?:[.,;:!?)\]]{{0,3}}+[^\s<>"'.,;:!?)\]]++)++
    | (?:[A-Za-z]\.){{2,8}}+(?!\w)(?:-{_RUN})*+         # U.S., e.g., U.S.-led
    | (?=[A-Za-z.]{{2,6}}\.){_any_of(ABBREVIATIONS)}\.
    | (?<!\bin\ )[A-Z]\.(?=\s(?!{_OPENER}\b)[A-Z][a-z.])  # an initial
    | (?:(?<![\w.])\.(?=NET\b))?{_RUN}
      (?:
        (?: [-\u2010\u2011/@] | (?!{LEFTOVER})& | _++
          | \.(?![A-Z][a-z]|[AI]\s)                     # Node.js, but not a missing space
          | (?<=\d)[,:](?=\d)
          | (?<=[^\W\d])–(?!\d|{_any_of(STOP_WORDS)}\b)    # Navier–Stokes
          | ['’´](?!{_CLITIC})                           # O'Brien, don't
          | (?:\+\+|\#)[-/]?+(?=\d|(?<=[-/])[^\W_])     # C++17, C++-based
        ){_RUN}
      )*+
      (?: \+{{1,2}}+(?![\w+]) | (?<=\b[A-Za-z])\#(?!\w)   # C++, C#
        | ['’´]s(?=\s{{1,9}}(?i:{_any_of(EPONYM_HEADS)}s?)\b)
      )?
    | (?<=\w)['’´]{_CLITIC}
    | \.{{2,}}+ | -{{2,}}+ | `` | '' | \S
)"""


def splitter(*own_words: str) -> Callable[[str], Tokens]:
    """A language's own patterns are tried before those that all share."""
    pattern = "\n|".join([*own_words, _TOKEN])
    compiled = cache(lambda: re.compile(f"({pattern})", re.VERBOSE))

    def split(text: str) -> Tokens:
        parts = compiled().split(text)
        return parts[1::2], parts[:-1:2]

    return split


split_tokens = splitter()
