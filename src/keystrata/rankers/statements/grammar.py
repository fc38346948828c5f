"""The grammar of statements."""

import re
from functools import cache

from keystrata.rankers.statements.roles import NEGATORS, Role

# Regular expressions over the words' roles (in capitals) and each other (in lower case).
# Every repeat is bounded or possessive, so the time is linear in the text.
_RULES = {
    "adverb": "[ADVERB ASIDE NOT]",
    "adjective": "ADVERB{0,2} ADJECTIVE",
    "modifier": """adjective ([COMMA AND] (?= adjective NOUN))? | NOUN POSSESSIVE? | NUMBER
        | ADVERB? PARTICIPLE (?= NOUN) | (?<= [DETERMINER ADJECTIVE NO]) GERUND""",
    "nominal": "(?> modifier{0,4} NOUN NUMBER?)",
    "determiners": "([ASIDE ADVERB] (?= NUMBER NOUN))? [DETERMINER NO]{0,2}+",
    "thing": """(?> determiners nominal (OF determiners (nominal | IT))?
        | (NOTHING | DETERMINER? (NUMBER{1,2} | IT)) (OF determiners (nominal | IT))?
        | DETERMINER (adjective | GERUND))""",
    "finite": "[BE HAVE MODAL DONT ISNT CLITIC]",
    "verb": "[VERB GERUND PARTICIPLE THINK WISH]",
    # A thing that a finite verb follows is the next clause's subject.
    "object": """(thing | THAT (?= [BREAK COMMA AND])) (?! finite)
        | HOW [WE IT] finite{0,2} ADVERB? [VERB THINK] (?= [BREAK COMMA AND])""",
    "particle": """PARTICLE
        | (?<= [VERB GERUND PARTICIPLE IT]) PREPOSITION
            (?= [BREAK COMMA AND OR WHEN IF PREPOSITION TO]
                | [ADVERB ASIDE]{1,2} [BREAK COMMA AND])""",
    "quality": "adverb{0,3} ADJECTIVE (?! NOUN) (OR adjective)? manner?",
    "manner": "(ASIDE? [ADVERB NOT]){1,3} (?! verb | finite | ADJECTIVE)",
    "complements": """particle? (OF? object){0,2} particle?
        ((?<! NOUN) quality | quality (?! PREPOSITION NUMBER))? manner?""",
    "infinitive": "(HOW | NOT)? TO adverb? (BE adverb{0,2} verb? | HAVE? verb) complements",
    "action": "verb (particle? adverb? [GERUND PARTICIPLE] (?! NOUN) | GERUND)? complements",
    "place": "([PREPOSITION PARTICLE]? [PREPOSITION OF] | WITHOUT ADVERB?)",
    "state": "thing (?! finite) quality? | quality | particle | place object",
    # "Why doesn't it work" has its subject inside.
    "auxiliaries": "([DONT ISNT] ([WE IT] | thing (?= verb)) | finite | adverb){1,5}",
    "predicate": """(auxiliaries? action | auxiliaries? quality
        | adverb{0,2} (finite adverb{0,2}){1,3} state | NOT adverb{0,2} state) infinitive{0,2}""",
    "clause": "([WE IT THAT] | thing) predicate",
    "denial": """(finite | adverb){0,2} ([DONT NOT ISNT] adverb{0,2} (THINK | ADJECTIVE) | WISH)
        [THAT IF HOW]? clause""",
    "subject": """(NO? nominal | NOTHING) ([OF PREPOSITION] DETERMINER? (nominal | IT))?
        | NEITHER (thing NOT)? OF? thing?""",
    "fragment": """(WITHOUT ADVERB? determiners | NO ADVERB?)? nominal (OF thing)?
        | NOTHING quality | NEITHER state NOT state""",
    "addition": """place (object | GERUND complements | PARTICIPLE | adjective)
        | (AND | OR) quality (?! TO) | OR (action | thing)
        | [WHEN IF HOW PREPOSITION] (clause | GERUND complements)
        | (?<= [VERB THINK]) THAT? clause | (?<= [ADJECTIVE NOUN IT NOTHING]) THAT? WE predicate""",
    # The groups are the subject, the core, and two additions that a statement may go on to.
    "statement": """(?= [^ BREAK COMMA AND DETERMINER WE IT])
        (   [PREPOSITION OF] DETERMINER{0,2} nominal
        |   (<subject> subject (?= adverb{0,2} (finite | [VERB PARTICIPLE GERUND THINK WISH])))?
            (<core> denial | (?! adjective{1,3} NOUN) predicate | fragment infinitive?)
            (?= (<near> addition) (<far> addition)? | )
        )""",
    "described": """adjective ([COMMA AND]? adjective){0,2} [PARTICIPLE GERUND]? NOUN{1,4}
        (OF thing)?""",
    # What a negation governs: the rest of its clause, with any list or clause that hangs on it.
    "negator": f"[{' '.join(role.name for role in NEGATORS)}]",
    "governed": """[THINK ADJECTIVE] IF | ADJECTIVE AND (?= adjective [BREAK COMMA])
        | COMMA (?= ([ADVERB ADJECTIVE NOUN VERB DETERMINER]{1,3} COMMA?){0,3} OR)
        | [^ BREAK COMMA AND WHEN IF]""",
    "question": "(?<! [^ BREAK COMMA]) [BE HAVE MODAL] [WE IT]",
    "interruption": "COMMA [^ BREAK COMMA]{1,5} COMMA",
    "scope": "(negator | IF | question) ((?<= [NOT DONT ISNT]) interruption)? governed*+",
}


def _expanded(rule: str) -> str:
    def symbol(name: re.Match[str]) -> str:
        return f"\\x{Role[name[0]]:02x}" if name[0].isupper() else f"(?:{_expanded(name[0])})"

    pattern = re.sub(r"\((?![?<])", "(?:", _RULES[rule])
    pattern = re.sub(r"(?<!<)\b[A-Za-z]+\b", symbol, pattern).replace("(<", "(?P<")
    return "".join(pattern.split())


@cache
def compiled(rule: str) -> re.Pattern[bytes]:
    """To match against roles, a byte for each word."""
    return re.compile(_expanded(rule).encode())
