"""How well base forms join a word's inflections: python -m benchmarks.languages.inflection DATA

Pairs of distinct nouns are judged by a treebank's lemmas, each pair once.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from keystrata.text.multilingual.folding import folder
from keystrata.text.multilingual.inflection import base_former
from keystrata.text.multilingual.loading import stemmer
from recipes.corpus import command_parser
from recipes.languages.treebanks import TREEBANKS, read_treebank

_UNINFLECTED = ("ja", "ko", "vi", "zh")


def _pairs(keys: Iterable[Hashable]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(keys).values())


def _agreement(lemmas: dict[str, str], reduce: Callable[[str], str]) -> str:
    """Precision and recall of the pairs that are joined."""
    bases = list(map(reduce, lemmas))
    right = 100 * _pairs(zip(bases, lemmas.values(), strict=True))
    return f"{right / max(_pairs(bases), 1):.0f} / {right / max(_pairs(lemmas.values()), 1):.0f}"


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    print("| Language | Snowball | Base forms |\n|---|---|---|")
    for code in sorted(set(TREEBANKS) - set(_UNINFLECTED)):
        fold, stem = folder(code), stemmer(code)
        lemmas = {
            fold(word): fold(lemma)
            for row in read_treebank(arguments.data, code, arguments.split)
            for word, tag, lemma in zip(row["words"], row["upos"], row["lemmas"], strict=True)
            if tag == "NOUN" and lemma != "_"
        }
        own = _agreement(lemmas, base_former(code, fold, stem))
        print(f"| {code} | {_agreement(lemmas, stem)} | {own} |")


if __name__ == "__main__":
    main()
