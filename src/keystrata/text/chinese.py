"""Chinese words, as jieba segments them."""

import re

import rjieba

from keystrata.text.tokens import Tokens, split_tokens

_HAN = re.compile(r"([\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+)")
# The initials of jieba's tags for conjunctions, adverbs, numerals, particles and the like.
_FUNCTION_CLASSES = "cdefmopqrtuyz"


def split(text: str) -> Tokens:
    """Whatever is not in Chinese characters is split as in any other language."""
    forms: list[str] = []
    gaps: list[str] = []
    pending = ""
    for index, part in enumerate(_HAN.split(text)):
        if index % 2:
            words = rjieba.cut(part)
            spaces = [""] * len(words)
        else:
            words, spaces = split_tokens(part)
        if words:
            spaces[0], pending = pending + spaces[0], ""
        forms += words
        gaps += spaces
        pending += part[len(part.rstrip()) :]
    return forms, gaps


def is_function(word: str) -> bool:
    if not _HAN.fullmatch(word):
        return False
    tag = rjieba.tag(word)[-1][1]
    return tag[0] in _FUNCTION_CLASSES or (len(word) == 1 and tag == "v")
