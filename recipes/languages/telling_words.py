"""List words that tell English from the rest: python -m recipes.languages.telling_words"""

from wordfreq import get_frequency_dict

from keystrata.text.detection import ENGLISH_WORDS, FOREIGN_WORDS

_LATIN_SCRIPT = "ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
_COMMON_ENGLISH, _COMMON_ELSEWHERE = 3e-6, 6e-5  # shares of all words
_ENGLISH_RATIO, _FOREIGN_RATIO = 1.5, 40
_QUOTES_ENGLISH = "fil"  # its speakers write so much English that it says nothing against a word


def main() -> None:
    english = get_frequency_dict("en", "small")
    highest: dict[str, float] = {}
    foreign = set()
    for code in _LATIN_SCRIPT.split():
        for word, share in get_frequency_dict(code, "small").items():
            if code != _QUOTES_ENGLISH:
                highest[word] = max(share, highest.get(word, 0))
            if share >= max(_COMMON_ELSEWHERE, _FOREIGN_RATIO * english.get(word, 0)):
                foreign.add(word)
    foreign -= {word for word, share in english.items() if share >= _COMMON_ELSEWHERE}
    own = {
        word
        for word, share in english.items()
        if share >= max(_COMMON_ENGLISH, _ENGLISH_RATIO * highest.get(word, 0))
    }
    for path, words in ((ENGLISH_WORDS, own), (FOREIGN_WORDS, foreign)):
        plain = sorted(word for word in words if word.isascii() and word.isalpha() and word[1:])
        path.write_text("".join(f"{word}\n" for word in plain), encoding="utf-8")


if __name__ == "__main__":
    main()
