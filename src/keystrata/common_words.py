"""The English words that edited text writes in lower case, and which of them are names too."""

from enum import StrEnum
from functools import cache

from keystrata.runtime import MODELS_FOLDER

WORDS_FILE = MODELS_FOLDER / "common-words" / "words.txt"


class Usage(StrEnum):
    """The file has a line for each: the value, and then its words."""

    ORDINARY = "ordinary"  # printer
    VERB = "verb"  # excel: in lower case it is seldom a noun
    OFTEN_A_NAME = "often-a-name"  # apple
    MOSTLY_A_NAME = "mostly-a-name"  # python


@cache
def common_words() -> dict[str, Usage]:
    usages: dict[str, Usage] = {}
    for usage, *words in map(str.split, WORDS_FILE.read_text("utf-8").splitlines()):
        usages |= dict.fromkeys(words, Usage(usage))
    return usages
