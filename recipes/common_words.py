"""List the common English words: python -m recipes.common_words DATA"""

import re
from collections import Counter

from keystrata.common_words import WORDS_FILE, Usage
from recipes.corpus import command_parser, read_rows

_GENERAL = ("wikipedia", "wikipedia_links", "wikinews", "papyrus")
# These write products' names, but too often in lower case to say which words are common.
_TECHNICAL = ("blog_18f", "jobs_skillspan")
_LOWER = re.compile(r"(?<![^ ])(?=(\w+),? ([a-z]+)(?:[ ,;]|\.\s))")
_ALONE_WITH_A_CAPITAL = re.compile(r" (?!the |an? )[a-z]+,? ([A-Z][A-Za-z]+)(?= [a-z(]|[,;]|\.\s)")
_BEFORE_NOUNS = frozenset("a an the of its his her their".split())
_BEFORE_VERBS = frozenset("to can could will would may might must should not they we".split())
_HYPHENATED = re.compile(r"(?<![a-z])(?=([a-z]+)-([a-z]+))")
# Names of products and firms, which these texts are too old or too general to show.
_BRANDS = frozenset(
    """
    acrobat alphabet angular ant bamboo beam bing blender chef confluence consul cypress dart
    discord eclipse edge electron elixir elm ember envoy flask flutter helm hive illustrator
    jaguar jest kindle meta meteor mocha mustang nest nomad notion opera oracle outlook pandas pixel
    polars postman premiere puppet rails rust scratch selenium sentry shell sketch
    snowflake spark splunk square steam stripe swift tableau teams telegram
    threads unity vagrant vault windows word workday yarn
    """.split()
)
_THE_SAME_IN_EITHER_CASE = ("internet", "earth")
_LEAST_DOCUMENTS = 2
_OFTEN, _MOSTLY = 0.3, 0.8


def _usage(word: str, lower: int, named: int, as_noun: int, as_verb: int) -> Usage:
    share = 0 if word in _THE_SAME_IN_EITHER_CASE else named / (named + lower)
    if share >= _MOSTLY:
        return Usage.MOSTLY_A_NAME
    if as_verb >= 3 and as_verb >= 8 * as_noun:
        return Usage.VERB
    return Usage.OFTEN_A_NAME if share >= _OFTEN or word in _BRANDS else Usage.ORDINARY


def main() -> None:
    data = command_parser(__doc__).parse_args().data
    lower, named, as_noun, as_verb, hyphenated = (Counter[str]() for _ in range(5))  # of documents
    for name in (*_GENERAL, *_TECHNICAL):
        for row in read_rows(data, name, "train"):
            named.update({word.lower() for word in _ALONE_WITH_A_CAPITAL.findall(row["text"])})
            pairs = _LOWER.findall(row["text"]) if name in _GENERAL else []
            lower.update({word for _, word in pairs})
            as_noun.update({word for before, word in pairs if before in _BEFORE_NOUNS})
            as_verb.update({word for before, word in pairs if before in _BEFORE_VERBS})
            hyphenated.update(set(map("".join, _HYPHENATED.findall(row["text"]))))
    # Some texts came from PDFs, and lost the hyphen of "long-term" at a line's end.
    common = [w for w in lower if lower[w] >= max(_LEAST_DOCUMENTS, hyphenated[w] / 2)]
    lines = {usage: [usage.value] for usage in Usage}
    for word in sorted(common):
        lines[_usage(word, lower[word], named[word], as_noun[word], as_verb[word])].append(word)
    WORDS_FILE.write_text("".join(" ".join(line) + "\n" for line in lines.values()), "utf-8")


if __name__ == "__main__":
    main()
