"""English word lists. The shipped models were trained with them: retrain after a change."""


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
""")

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
