"""Lower case and one spelling for each letter, by each language's own rules."""

from collections.abc import Callable

from keystrata.text.normal_form import fold

# Other scripts' punctuation stands for the Latin mark that does the same work.
_PUNCTUATION = dict(zip("।॥۔։؟،、؛", "....?,,;", strict=True))
_INVISIBLE = dict.fromkeys("\u200d\u200e\u200f", "")


def _without(first: int, last: int) -> dict[str, str]:
    return dict.fromkeys(map(chr, range(first, last + 1)), "")


_ARABIC_VOWELS = {**_without(0x064B, 0x065F), "\u0670": "", "\u0640": ""}
_PERSIAN = {**_ARABIC_VOWELS, "ي": "ی", "ى": "ی", "ك": "ک", "ۀ": "ه", "أ": "ا", "إ": "ا"}
_CYRILLIC = {"\u0301": "", "ʼ": "'"}
_LETTERS = {
    "ar": {**_ARABIC_VOWELS, **dict.fromkeys("أإآٱ", "ا")},
    "ca": {"•": "·", "‧": "·"},
    # Greek capitals are written without their accents.
    "el": {**dict(zip("άέήίόύώϊϋ", "αεηιουωιυ", strict=True)), "\u0301": "", "\u0308": ""},
    "fa": _PERSIAN,
    "he": {**_without(0x0591, 0x05C7), "\u05be": "-", "״": '"', "׳": "'"},
    "hi": {"\u093c": "", "\u0901": "\u0902"},
    "ro": {"ş": "ș", "ţ": "ț"},
    "ru": {**_CYRILLIC, "ё": "е"},
    "tr": {"\u0307": ""},
    "uk": _CYRILLIC,
}


def folder(code: str) -> Callable[[str], str]:
    letters = str.maketrans({**_PUNCTUATION, **_INVISIBLE, **_LETTERS.get(code, {})})

    def folded(word: str) -> str:
        if word.isascii():
            return word.lower()
        return fold(word).translate(letters) or word

    if code == "tr":  # the capital of ı is I, and that of i is İ
        return lambda word: folded(word.replace("I\u0307", "i").replace("I", "ı"))
    return folded
