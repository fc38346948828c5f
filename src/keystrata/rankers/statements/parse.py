"""The spans of an English text that could be statements, none of which sheds a negation."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Ints, running_total, span_sums
from keystrata.rankers.statements.grammar import compiled
from keystrata.rankers.statements.roles import NEGATORS, Role, role_mask
from keystrata.text.spans import Spans

LONGEST = 12  # words in a statement
_LONGEST_SUBJECT = 4

_OPENS = ~role_mask(Role.BE, Role.HAVE, Role.CLITIC, Role.ASIDE, Role.DETERMINER, Role.IT)
_AUXILIARY_BEFORE = role_mask(Role.VERB, Role.PARTICIPLE, Role.BE, Role.ADVERB, Role.ASIDE)
_NEGATES = role_mask(*NEGATORS)
_VERBS = role_mask(Role.VERB, Role.GERUND, Role.PARTICIPLE, Role.THINK, Role.WISH)
_OPENS_CLAUSE = role_mask(Role.THAT, Role.HOW, Role.DETERMINER, Role.IT, Role.WE)
_CLOSES = _VERBS | role_mask(Role.NOUN, Role.ADJECTIVE, Role.ADVERB, Role.IT, Role.PARTICLE)


class Candidates(NamedTuple):
    """Ranges of words. A subject, if any, runs from the start to the core."""

    starts: Ints
    cores: Ints
    stops: Ints
    kinds: Ints  # 0 to 2: how many additions follow the core; 3: a described thing; 4: a negation

    def where(self, chosen: Bools | Ints | slice) -> "Candidates":
        return Candidates(*(column[chosen] for column in self))

    def of_sound_length(self) -> "Candidates":
        return self.where((self.stops > self.starts) & (self.stops <= self.starts + LONGEST))

    def and_also(self, other: "Candidates") -> "Candidates":
        return Candidates(*map(np.concatenate, zip(self, other, strict=True)))


def plain_candidates(starts: Ints, stops: Ints, kind: int = 0) -> Candidates:
    """With no subject."""
    return Candidates(starts, starts, stops, np.full(len(starts), kind))


class Parse:
    """The roles of any number of sentences, read at once with a break put after each."""

    def __init__(self, roles: Ints, sentence_of: Ints) -> None:
        places = np.arange(len(roles)) + sentence_of
        line = np.zeros(places[-1] + 2 if len(roles) else 1, np.uint8)
        line[places] = roles
        # Quotation marks and emphasis must not part a word from its negation.
        read = (line != Role.QUOTE).nonzero()[0]
        self.roles, self._sentence_of, self._line = roles, sentence_of, line[read].tobytes()
        self._word_at = places.searchsorted(read)
        self._negators = running_total(_NEGATES[roles])
        self._scopes = self._matches("scope")[0]

    def candidates(self) -> Candidates:
        """In text order."""
        found = self._statements().of_sound_length()
        found = found.and_also(self._described_things(found).of_sound_length())
        found = found.where(~self.sheds_negation(found.starts, found.stops))
        found = found.and_also(self._unparsed_negations(found).of_sound_length())
        found = found.where(self.roles[found.stops - 1] != Role.THINK)  # "not sure" of what?
        found = self._with_quotes_closed(found)
        cells = found.starts * (len(self.roles) + 1) + found.stops
        return found.where(np.unique(cells, return_index=True)[1])

    def negated(self, starts: Ints, stops: Ints) -> Bools:
        """Whether each span holds a negation."""
        return self._negators[stops] > self._negators[starts]

    def sheds_negation(self, starts: Ints, stops: Ints) -> Bools:
        """Whether a negation, an "if" or a question governs a span with no negation in it."""
        openers, ends = self._scopes
        reach = np.append(0, ends)[openers.searchsorted(starts)]
        sheds: Bools = (starts < reach) & ~self.negated(starts, stops)
        return sheds

    def _statements(self) -> Candidates:
        _, subjects, cores, near, far = self._matches("statement", having="core")
        opens = _OPENS[self.roles]  # "was charged" drops its first word, but not "does not work"
        opens[:-1] |= (self.roles[:-1] == Role.HAVE) & ~_AUXILIARY_BEFORE[self.roles[1:]]
        opening = opens.nonzero()[0]
        bare = np.append(opening, len(self.roles))[opening.searchsorted(cores[0])]
        short = (subjects[1] - subjects[0] <= _LONGEST_SUBJECT) & (
            cores[1] - subjects[0] <= LONGEST
        )
        with_subject = (subjects[1] > 0) & (short | self.negated(*subjects))
        starts = np.where(with_subject, subjects[0], bare)
        middles = np.where(with_subject, cores[0], bare)
        # "comes" says nothing without "with a charger", nor "don't like" without "that it hums".
        wants_more = (cores[1] - starts == 1) | _OPENS_CLAUSE[self.roles[near[0]]]
        dangles = _VERBS[self.roles[cores[1] - 1]] & (near[1] > 0) & wants_more
        return Candidates(
            np.tile(starts, 3),
            np.tile(middles, 3),
            np.concatenate([np.where(dangles, 0, cores[1]), near[1], far[1]]),
            np.arange(3).repeat(len(starts)),
        )

    def _described_things(self, found: Candidates) -> Candidates:
        """But not "cheap strap" of "cheap strap didn't break", nor of "could be a cheap strap"."""
        described = plain_candidates(*Spans(*self._matches("described")[0]), kind=3)
        is_modal = span_sums(self.roles == Role.MODAL, found.starts, found.stops) > 0
        barred = Spans(found.starts, np.where(is_modal, found.stops, found.cores))
        return described.where(~barred.cover(len(self.roles))[described.starts])

    def _unparsed_negations(self, found: Candidates) -> Candidates:
        """Where no rule fits a negation, the candidate is all that it governs."""
        starts, stops = self._scopes
        covered = Spans(found.starts, found.stops).cover(len(self.roles))
        unparsed = ~covered[starts] & _NEGATES[self.roles[starts]]
        whole = _CLOSES[self.roles[stops - 1]]
        return plain_candidates(starts, stops, kind=4).where(unparsed & whole)

    def _with_quotes_closed(self, found: Candidates) -> Candidates:
        """A span that holds one quotation mark takes in its partner, if that stands next to it."""
        is_quote = np.append(self.roles == Role.QUOTE, False)
        unpaired = span_sums(is_quote, found.starts, found.stops) % 2 == 1
        joined = np.append(np.diff(self._sentence_of) == 0, False)  # to the next word
        closes = unpaired & is_quote[found.stops] & joined[found.stops - 1]
        opens = unpaired & ~closes & is_quote[found.starts - 1] & joined[found.starts - 1]
        return found._replace(starts=found.starts - opens, stops=found.stops + closes)

    def _matches(self, rule: str, having: str | int = 0) -> Ints:
        """For each group of the rule, its first words and its stops; 0 and 0 where it is absent."""
        pattern = compiled(rule)
        found = [match.regs for match in pattern.finditer(self._line) if match[having]]
        places = np.fromiter(chain.from_iterable(chain.from_iterable(found)), np.intp)
        begins, ends = places.reshape(-1, pattern.groups + 1, 2).T
        spans = np.stack([self._word_at[begins], self._word_at[ends - 1] + 1], axis=1)
        present: Ints = spans * (begins >= 0)[:, None]
        return present
