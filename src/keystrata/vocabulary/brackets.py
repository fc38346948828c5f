"""What a label with brackets stands for."""

import re

_BRACKETED = re.compile(r"([^()]*[^()\s])\s+\(([^()]+)\)([^()]*)")
_LONGEST_ABBREVIATION = 10


def _abbreviates(short: str, long: str) -> bool:
    marks = sum(letter.isupper() or letter.isdigit() for letter in short)
    if len(short) > min(_LONGEST_ABBREVIATION, len(long) - 1) or len(short.split()) > 2:
        return False
    letters = [letter for letter in short.lower() if letter.isalpha()]
    rest = iter(long.lower())
    in_order = all(letter in rest for letter in letters)
    same_initial = short[0].lower() == long[0].lower()
    initials = [word[0] for word in re.findall(r"\w+", long.lower())]
    if not letters or (not marks and not short.islower()):
        return False
    if short.isalpha() and (short.islower() or short.istitle()):  # or it is a qualifier
        return letters == initials and len(letters) > 1
    # "UK" in "Tax (UK)" is none, yet "XML" leaves out its first letter and "UX" most of a word.
    return (in_order and (same_initial or len(short) > 2)) or (same_initial and len(initials) > 1)


def spellings_of(name: str) -> tuple[str, ...]:
    """ "Continuous Integration (CI)" gives both forms, and "Mercury (planet)" only the name."""
    if "(" not in name or not (match := _BRACKETED.fullmatch(name)):
        return (name,)
    outside, inside, after = match[1], match[2].strip(), match[3]
    if inside and (_abbreviates(inside, outside) or _abbreviates(outside, inside)):
        return outside + after, inside + after
    return (outside + after,)
