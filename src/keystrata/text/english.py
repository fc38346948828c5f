"""English word lists. Stored models read their effect, so change them only to mend a fault."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


STOP_WORDS = _words("""
    a an the this that these those each every either neither some any no all both few many much
    more most several such other others another own same enough various
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves ones oneself
    who whom whose which what whatever whichever whoever when whenever where wherever whereas
    whereby wherein why how however someone somebody something anyone anybody anything everyone
    everybody everything nobody nothing none
    about above across after against along alongside amid among amongst around as at before
    behind below beneath beside besides between beyond by despite down during except for from in
    inside into of off on onto out over per since than through throughout till to toward towards
    under unlike until up upon versus via with within without
    and or but nor so yet because although though if unless whether while whilst and/or he/she
    his/her
    am is are was were be been being have has had having do does did doing done can cannot could
    may might must shall should will would ought
    ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't needn't
    shouldn't wasn't weren't won't wouldn't 's 're 've 'll 'd 'm n't
    not only also too very just quite rather almost already always again ever never often
    sometimes here there then now once thus hence therefore moreover furthermore nevertheless
    otherwise instead indeed perhaps else further
    e.g. i.e. etc etc. et al al. cf. vs vs. viz. mr mr. mrs mrs. ms.
    yes hi hello dear please thanks regards ok okay
    ah aha eh erm ha haha hahaha hey hm hmm hmmm huh mhm mm-hmm nah nope oh ooh oops ouch uh uh-huh
    uh-oh ugh uhm um umm whoa wow yay yeah yep yup
    afaik btw coz cuz dunno fwiw fyi gimme gonna gotta idk iirc imho imo kinda lemme lmao lmk lol
    nvm omg pls plz rofl smh sorta sry tbh tho thru thx thanx ur wanna wtf y'all
""")

# Contractions typed without the apostrophe, where that makes no other word in common use.
STOP_WORDS |= {word.replace("'", "") for word in STOP_WORDS if word.endswith("n't")} | {
    pronoun + clitic
    for pronouns, clitics in (("i", "m ve"), ("you they", "re ve ll d"), ("he she that what", "s"))
    for pronoun in pronouns.split()
    for clitic in clitics.split()
}

# A full stop after one of these belongs to the word.
ABBREVIATIONS = _words("""
    Mr Mrs Ms Dr Prof St Mt Ft Jr Sr Gen Gov Sen Rep Rev Col Lt Sgt Capt Maj Adm Inc Corp Co Ltd
    Bros Dept Univ Ave Blvd Fig Figs Eq Eqs Ref Refs Sec Sect Vol Proc Jan Feb Aug Sept Oct Nov
    Dec Calif Fla Ph.D approx etc al cf vs viz pp
""")

# Nouns that make a term of the possessive before them, as in "Parkinson's disease".
EPONYM_HEADS = _words("""
    disease syndrome disorder palsy lymphoma sarcoma dementia thyroiditis chorea esophagus law
    rule theorem lemma conjecture principle paradox equation formula inequality constant modulus
    coefficient alpha kappa tau rho criterion razor demon algorithm method dilemma triangle comet
    pendulum degree thesis
""")

# Function words that stand inside names, as in "Isle of Man" and "Centers for Disease Control".
NAME_LINKS = _words("of the and for in on to & de la van von")

# Nouns of time and amount, and others that name nothing until another noun says what.
VAGUE_NOUNS = _words("""
    minute hour day week weekend month year decade morning afternoon evening night today tonight
    tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday
    lot bit couple bunch thing stuff kind sort one way fact guy
""")

# Too general to begin or end a phrase. YAKE, which has no tags to go by, stops these as well.
GENERAL_WORDS = _words("""
    one two three four five six seven eight nine zero first second third fifth twice last next
    former latter least less little lest
    able according accordingly actually ahead allow allows alone anyway apart appear appropriate
    aside ask asking associated available away became become becomes becoming believe best better
    brief came cause causes certain certainly changes clearly come comes concerning consequently
    consider considering contain containing contains corresponding course currently definitely
    described different entirely especially even exactly example far followed following follows
    formerly get gets getting given gives go goes going gone got happens hardly help herein
    hopefully immediate indicate indicated indicates inner keep keeps kept know known knows later
    let like liked likely look looking looks mainly maybe mean meanwhile merely mostly name namely
    near nearly necessary need needs new non normally novel obviously old outside overall
    particular particularly placed plus possible probably provides really reasonably regarding
    regardless relatively respectively right said saw say saying says see seeing seem seemed
    seems seen self sent serious soon sorry specified specify still sure take taken tell tends
    thank thereby therein think thorough together took tried tries truly try trying unfortunately
    unlikely use used useful uses using usually value want wants way welcome well went whole
    willing wish wonder
""")
