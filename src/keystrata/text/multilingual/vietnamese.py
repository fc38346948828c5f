"""Vietnamese writes a space after each syllable. Those of a known word are joined again."""

from collections.abc import Callable

from keystrata.text.multilingual.splitting import Splitter, spaced_splitter
from keystrata.text.multilingual.word_list import shipped_word_list
from keystrata.text.tokens import Tokens


def splitter(fold: Callable[[str], str]) -> Splitter:
    split, frequency = spaced_splitter("vi"), shipped_word_list("vi").frequency

    def split_words(text: str) -> Tokens:
        syllables, spaces = split(text)
        folded = list(map(fold, syllables))
        # How common each syllable and the next are as one word, with zeros past the end.
        pairs = [
            frequency(f"{first} {second}") if space == " " else 0
            for first, second, space in zip(folded, folded[1:], spaces[1:], strict=False)
        ] + [0, 0, 0]
        forms, gaps, place = [], [], 0
        while place < len(syllables):
            # Of two words that overlap, the commoner wins, unless both syllables find a partner.
            joined = pairs[place] and (pairs[place] >= pairs[place + 1] or pairs[place + 2])
            stop = place + (2 if joined else 1)
            forms.append(" ".join(syllables[place:stop]))
            gaps.append(spaces[place])
            place = stop
        return forms, gaps

    return split_words
