"""Korean joins a particle to its noun. Here it becomes a word of its own."""

import re

from keystrata.text.multilingual.splitting import cutting, spaced_splitter
from keystrata.text.multilingual.word_list import FREQUENCY_STEPS, shipped_word_list

# Many particles have one form after a consonant and another after a vowel.
_AFTER_CONSONANT = (
    "은 이 을 과 과는 과의 과도 이나 이란 이라는 이라고 이라 이며 이고 이자 이었다 이랑"
)
_AFTER_VOWEL = "는 가 를 와 와는 와의 와도 란 라는 라고 였다 랑"
_CASES = "의 에 에서 에게 에게서 한테 께서 로 로서 로써 로부터 으로 으로서 으로써 으로부터 에서부터"
_LIMITS = "부터 까지 보다 처럼 마다 조차 마저 만큼 만 도 뿐 뿐만"
_COPULAS = "이다 입니다 이지만 인데 이에요 예요 임을"
_PARTICLES = "|".join(
    [
        *f"{_AFTER_CONSONANT} {_AFTER_VOWEL} {_COPULAS}".split(),
        f"(?:{'|'.join(f'{_CASES} {_LIMITS}'.split())})(?:는|은|도|의|만|을|이)?",
    ]
)
_ENDING = re.compile(f"들?(?:{_PARTICLES})|들")
_NEEDS_CONSONANT = tuple("은이을과으")
_NEEDS_VOWEL = tuple(_AFTER_VOWEL.split())
_HANGUL = re.compile("[가-힣]+")
_FINALS = 28  # Unicode orders syllables by their last consonant, with none first
_LONGEST_ENDING = 6

# Costs are in the word list's steps of frequency, so that they add as probabilities multiply.
_CERTAIN = 9 * FREQUENCY_STEPS
_UNKNOWN_SYLLABLE = 55
_PARTICLE = 10
_DOUBTFUL_PARTICLE = 25  # for those whose syllable often ends a noun
_LONE_SYLLABLE = 8  # such a noun is frequent in the list, but rare in a compound


def _cost(letters: str) -> int:
    """That of the likeliest way to make these letters of listed words."""
    frequency = shipped_word_list("ko").frequency
    best = [0]
    for stop in range(1, len(letters) + 1):
        costs = [best[-1] + _UNKNOWN_SYLLABLE]
        for start in range(max(0, stop - 6), stop):
            if known := frequency(letters[start:stop]):
                lone = _LONE_SYLLABLE * (stop - start == 1)
                costs.append(best[start] + _CERTAIN - known + lone)
        best.append(min(costs))
    return best[-1]


def _agrees(noun: str, ending: str) -> bool:
    if not _HANGUL.match(noun[-1]) or ending in _COPULAS:
        return True
    closed = (ord(noun[-1]) - ord("가")) % _FINALS > 0
    return ending not in _NEEDS_VOWEL if closed else not ending.startswith(_NEEDS_CONSONANT)


def _cut(word: str) -> list[str]:
    """The likeliest reading, since the last syllable of "국가" or "결과" only looks like one."""
    readings = []
    for place in range(max(1, len(word) - _LONGEST_ENDING), len(word)):
        noun, ending = word[:place], word[place:]
        if _ENDING.fullmatch(ending) and _agrees(noun, ending):
            own = _DOUBTFUL_PARTICLE if ending[0] in "도만란랑" else _PARTICLE
            readings.append((_cost(noun) + own, [noun, ending]))
    if not readings:
        return [word]
    return min([*readings, (_cost(word), [word])])[1]


split = cutting(spaced_splitter("ko"), _cut)
