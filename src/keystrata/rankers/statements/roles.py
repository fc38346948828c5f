"""Each word's part in a statement: from a list if it is a function word, or else from its tag."""

from enum import IntEnum, auto
from functools import lru_cache

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.text.tagger import TAGS, Analysis


class Role(IntEnum):
    BREAK = 0  # punctuation, and any word that no statement holds
    NOUN, NUMBER, ADJECTIVE, ADVERB = auto(), auto(), auto(), auto()
    VERB, GERUND, PARTICIPLE = auto(), auto(), auto()
    THINK = auto()  # passes its negation on to a clause: "don't think it works"
    WISH = auto()  # denies what follows: "wish it worked"
    BE, HAVE, MODAL = auto(), auto(), auto()  # HAVE is "do" too, and both only as auxiliaries
    CLITIC = auto()  # 's, 're, 've, 'll: no statement can open on one
    NOT, DONT, ISNT, NO, NOTHING, WITHOUT = auto(), auto(), auto(), auto(), auto(), auto()
    ASIDE = auto()  # an adverb that adds nothing at a statement's edge
    DETERMINER, POSSESSIVE = auto(), auto()
    WE, IT = auto(), auto()  # pronouns that are only subjects, and all the others
    TO, OF, PREPOSITION, PARTICLE = auto(), auto(), auto(), auto()
    AND, OR, COMMA, THAT, WHEN, HOW = auto(), auto(), auto(), auto(), auto(), auto()
    IF = auto()  # what follows is not said to be so
    NEITHER, QUOTE = auto(), auto()


NEGATORS = (
    *(Role.NOT, Role.DONT, Role.ISNT, Role.NO, Role.NOTHING),
    *(Role.NEITHER, Role.WITHOUT, Role.WISH),
)


def _negated(auxiliaries: str) -> str:
    return " ".join(f"{verb}n't {verb}nt {verb}'nt" for verb in auxiliaries.split())


_LISTED = {
    Role.NOT: "not n't never hardly barely scarcely rarely seldom nor nowhere",
    Role.NEITHER: "neither",
    Role.DONT: "cannot " + _negated("do does did ca could wo would should must need sha"),
    Role.ISNT: _negated("is are was were ai has have had"),
    Role.NO: "no zero",
    Role.NOTHING: "nothing nobody none noone no-one",
    Role.WITHOUT: "without w/o",
    Role.WISH: "wish wishes wished hope hoped hoping thought assumed doubt "
    "lack lacks lacked lacking",
    Role.THINK: "think thinks believe say said guess suppose know knew sure",
    Role.BE: "am is are was were be been being",
    Role.MODAL: "can could may might must shall should will would",
    Role.CLITIC: "'re 'm 've 'll 'd",
    Role.ASIDE: "also just then now actually still even already however though therefore thus "
    "basically currently here there anyway yet else maybe perhaps please overall",
    Role.DETERMINER: "a an the my your our their its every each another",
    Role.WE: "i we he she they im ive",
    Role.IT: "it me us him them you",
    Role.NUMBER: "$ £ €",
    Role.NOUN: "%",
    Role.PARTICIPLE: "worth",  # which takes an object
    Role.OF: "of",
    Role.PARTICLE: "up out off down away back apart",
    Role.AND: "and &",
    Role.OR: "or /",
    Role.COMMA: ",",
    Role.WHEN: "when whenever while until",
    Role.IF: "if unless",
    Role.HOW: "how what where why whether",
    Role.BREAK: "but because which who whose although whereas thanks thank regards cheers dear hi",
    Role.QUOTE: "\" ' ` “ ” ‘ * _",
}
# Two words that act as one. Some only look like negations.
_PAIRS = {
    **dict.fromkeys(["no longer", "far from", "anything but"], (Role.NOT, Role.ADVERB)),
    **dict.fromkeys(["instead of", "rather than"], (Role.WITHOUT, Role.ADVERB)),
    **dict.fromkeys(["at all", "less than", "at least"], (Role.ADVERB, Role.ADVERB)),
    **dict.fromkeys(["so far", "as well", "of course", "not only"], (Role.ASIDE, Role.ASIDE)),
    **dict.fromkeys(
        ["no doubt", "a doubt", "no matter", "or not", "as soon"], (Role.BREAK, Role.BREAK)
    ),
    **dict.fromkeys(["this one", "that one", "this thing"], (Role.DETERMINER, Role.IT)),
    **{f"good {time}": (Role.BREAK, Role.BREAK) for time in ("morning", "afternoon", "evening")},
    # Phrasal verbs whose second word would pass for a preposition.
    **{
        f"{verb} {particle}": (Role.VERB, Role.PARTICLE)
        for particle, verbs in (("on", "turn turns turned turning"), ("in", "log logs logged"))
        for verb in verbs.split()
    },
    "no one": (Role.NO, Role.NOUN),
    "no ,": (Role.BREAK, Role.COMMA),
    "out of": (Role.PREPOSITION, Role.OF),
}
_OF_TAG = {
    **{"NOUN": Role.NOUN, "PROPN": Role.NOUN, "NUM": Role.NUMBER, "ADJ": Role.ADJECTIVE},
    **{"ADV": Role.ADVERB, "VERB": Role.VERB, "GERUND": Role.GERUND, "AUX": Role.HAVE},
    **{"PARTICIPLE": Role.PARTICIPLE, "DET": Role.DETERMINER, "PRON": Role.IT},
    "ADP": Role.PREPOSITION,
}
# Words whose role depends on their tag: the role under the named tags, and under any other.
_BY_TAG = {
    "to": ({"PART": Role.TO}, Role.PREPOSITION),
    "'s": ({"PART": Role.POSSESSIVE}, Role.CLITIC),
    "that": ({"DET": Role.DETERMINER}, Role.THAT),
    "her": ({}, Role.DETERMINER),
    "his": ({}, Role.DETERMINER),
    **dict.fromkeys(
        "as like than after before since for with by from about".split(),
        ({"VERB": Role.VERB, "ADV": Role.ADVERB}, Role.PREPOSITION),
    ),
}


def _role_table() -> tuple[dict[str, int], Ints]:
    """A row for each listed word and a column for each tag. The first two rows are for the rest."""
    usual = [_OF_TAG.get(tag, Role.BREAK) for tag in TAGS]
    rows = {word: usual for pair in _PAIRS for word in pair.split()}
    rows |= {w: [role] * len(TAGS) for role, words in _LISTED.items() for w in words.split()}
    rows |= {w: [roles.get(tag, other) for tag in TAGS] for w, (roles, other) in _BY_TAG.items()}
    return {word: row for row, word in enumerate(rows, 2)}, np.array([usual, usual, *rows.values()])


_PLAIN, _INFLECTED = 0, 1
_ROWS, _ROLES = _role_table()
_PAIR_ROLES = np.full((len(_ROLES), len(_ROLES), 2), -1, np.int8)
for _pair, _roles in _PAIRS.items():
    _PAIR_ROLES[tuple(_ROWS[word] for word in _pair.split())] = _roles


@lru_cache(maxsize=50_000)
def _row(form: str) -> int:
    word = form.lower().replace("’", "'")
    return _ROWS.get(word, _INFLECTED if word.endswith(("s", "ed")) else _PLAIN)


def role_mask(*roles: Role) -> Bools:
    """A table to index with roles: true for the named ones."""
    return np.isin(np.arange(len(Role)), roles)


_BEFORE_VERB = role_mask(Role.DONT, Role.MODAL, Role.TO, Role.WE)
_OPENS_OBJECT = role_mask(Role.DETERMINER, Role.NO, Role.NOTHING)
_BEFORE_CLAUSE = role_mask(Role.BREAK, Role.COMMA, Role.AND)
_FINITE = role_mask(Role.BE, Role.HAVE, Role.MODAL, Role.DONT, Role.ISNT)


def find_roles(analysis: Analysis) -> Ints:
    words = analysis.words
    rows = np.fromiter(map(_row, words.spellings), np.intp).take(words.spelling_of)
    roles: Ints = _ROLES[rows, analysis.tags].astype(np.uint8)
    joined = words.sentence_of[:-1] == words.sentence_of[1:]
    paired = _PAIR_ROLES[rows[:-1], rows[1:]]
    firsts = ((paired[:, 0] >= 0) & joined).nonzero()[0]
    roles[firsts], roles[firsts + 1] = paired[firsts].T
    return _corrected(roles, rows, joined)


def _corrected(roles: Ints, rows: Ints, joined: Bools) -> Ints:
    """Where its neighbours leave a word one reading, they overrule the tagger."""
    before, after = np.zeros((2, len(roles)), np.uint8)
    before[1:], after[:-1] = roles[:-1] * joined, roles[1:] * joined
    noun, verb, adjective = (roles == role for role in (Role.NOUN, Role.VERB, Role.ADJECTIVE))
    determined, precedes_verb = before == Role.DETERMINER, _FINITE[after] | (after == Role.VERB)
    roles[noun & _BEFORE_VERB[before]] = Role.VERB  # "won't sync"
    takes_object = (before == Role.NOUN) & (rows == _INFLECTED) & _OPENS_OBJECT[after]
    roles[noun & takes_object] = Role.VERB  # "search returns nothing"
    roles[determined & (roles == Role.MODAL)] = Role.NOUN  # "a must"
    roles[determined & adjective & precedes_verb] = Role.NOUN  # "the remote is"
    roles[verb & _BEFORE_CLAUSE[before] & _FINITE[after]] = Role.NOUN  # "and support won't"

    # One negation governs both verbs of "can't send and receive", as it does across an "or".
    joins_verbs = (roles == Role.AND) & (before == Role.VERB) & (after == Role.VERB)
    roles[:-1][joins_verbs[:-1] & (roles[1:] == Role.VERB) & (rows[1:] == _PLAIN)] = Role.OR
    return roles
