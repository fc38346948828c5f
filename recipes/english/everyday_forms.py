"""Tagged sentences rewritten as people type them, and cut into imperatives and lists."""

import random
from collections.abc import Iterator

Tagged = list[tuple[str, str | None]]  # a sentence's words, each with its tag if that is known

_NOUNS = ("NOUN", "PROPN")
_NOMINAL = (*_NOUNS, "ADJ")
_BEFORE_A_BARE_VERB = frozenset("to can should will must please could would".split())
_ARTICLES = frozenset({"a", "an", "the"})
_EMOJI = "🙂😂❤🎉👎✨🙏💡⭐🚀"
_COMMA, _AND, _FULL_STOP = (",", "PUNCT"), ("and", "CCONJ"), (".", "PUNCT")


def _capitalised(sentence: Tagged) -> Tagged:
    (first, tag), *rest = sentence
    return [(first[0].upper() + first[1:], tag), *rest]


def _without_apostrophes(sentence: Tagged) -> Tagged:
    typed: Tagged = []
    for word, tag in sentence:
        bare = word.replace("'", "").replace("’", "")
        if typed and bare and word[0] in "'’":  # a clitic joins its word
            typed[-1] = typed[-1][0] + bare, typed[-1][1]
        elif bare:
            typed.append((bare, tag))
    return typed or sentence


def as_typed(sentence: Tagged, chance: random.Random) -> Tagged:
    draw = chance.random
    if draw() < 0.1:
        sentence = _without_apostrophes(sentence)
    if draw() < 0.08 and (terse := [pair for pair in sentence if pair[0].lower() not in _ARTICLES]):
        sentence = _capitalised(terse)
    if draw() < 0.15 and len(sentence) > 1 and sentence[-1][0] in ".?!":
        sentence = sentence[:-1]
    if draw() < 0.02:
        place = chance.randint(0, len(sentence))
        sentence = [*sentence[:place], (chance.choice(_EMOJI), "SYM"), *sentence[place:]]
    case = draw()
    if case < 0.12:
        return [(word.lower(), tag) for word, tag in sentence]
    if case < 0.15:
        return [(w[0].upper() + w[1:] if len(w) > 3 else w, tag) for w, tag in sentence]
    return sentence


def _noun_phrases(sentence: Tagged) -> Iterator[tuple[int, int]]:
    start = 0
    for place, (_, tag) in enumerate([*sentence, ("", None)]):
        if tag not in _NOMINAL:
            if place > start and sentence[place - 1][1] in _NOUNS:
                yield start, place
            start = place + 1


def _listed(items: list[Tagged]) -> Tagged:
    *firsts, last = items
    return [*(pair for item in firsts for pair in (*item, _COMMA)), _AND, *last, _FULL_STOP]


def imperatives_and_lists(
    sentences: list[Tagged], count: int, chance: random.Random
) -> list[Tagged]:
    """What follows "to" or a modal is an imperative, and a noun phrase an item of a list."""
    orders: list[Tagged] = []
    tasks: list[tuple[Tagged, Tagged]] = []  # what leads up to a verb; the verb and its object
    items: list[Tagged] = []
    for sentence in sentences:
        phrases = list(_noun_phrases(sentence))
        items += [sentence[start:stop] for start, stop in phrases]
        for verb in range(1, len(sentence) - 1):
            if sentence[verb][1] == "VERB" and sentence[verb - 1][0].lower() in _BEFORE_A_BARE_VERB:
                orders.append(sentence[verb : verb + 12])
                objects = [stop for start, stop in phrases if verb < start <= verb + 2]
                tasks += [(sentence[:verb][-5:], sentence[verb:stop]) for stop in objects[:1]]

    made = [_capitalised(order) for order in chance.choices(orders, k=count)]
    made += [_capitalised(item) for item in chance.choices(items, k=count)]
    for _ in range(count // 6):
        several = chance.choices(tasks, k=3)
        made.append(several[0][0] + _listed([task for _, task in several]))
        lead, task = chance.choice(tasks)
        made.append(
            _capitalised(
                _listed(
                    [lead[: len(lead) * chance.randrange(2)] + task, *chance.choices(items, k=2)]
                )
            )
        )
    return made
