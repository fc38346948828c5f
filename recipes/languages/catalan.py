"""Catalan's verb forms, which the shared classifier takes for nouns, having seen none of them."""

from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from keystrata.runtime import LANGUAGES_FOLDER
from keystrata.text.multilingual.word_list import CODES, WORDS, WordList, write_word_list
from keystrata.text.tagger import TAGS

# For each conjugation: its infinitive and gerund, the endings that only a verb takes, and those
# that nouns and adjectives share.
_SECOND = "en em eu ia ien íem rà ran rem ria rien és essin i in"
_CONJUGATIONS = (
    ("ar", "ant", "en em eu ava aven àvem arà aran arem aria arien és essin in", "a i o es"),
    ("er", "ent", _SECOND, ""),
    ("re", "ent", _SECOND, ""),
    ("ir", "int", "eix eixen eixi eixin eixo en im iu ien irà iran irem iria irien ís in", "ia"),
)
_BEFORE_FRONT_VOWEL = {"c": "qu", "g": "gu", "ç": "c", "j": "g"}


def _form(stem: str, ending: str, infinitive: str) -> str:
    if infinitive == "ar" and ending[0] in "eéi":
        stem = stem[:-1] + _BEFORE_FRONT_VOWEL.get(stem[-1], stem[-1])
    return stem + ending


def _verb_chances(words: list[str], listed: WordList) -> dict[str, float]:
    chances = {}
    for infinitive, gerund, own, shared in _CONJUGATIONS:
        for stem in (word[:-2] for word in words if word.endswith(infinitive) and word[4:]):
            if listed.frequency(stem + gerund) or listed.frequency(stem + "en"):
                usual = listed.frequency(stem + infinitive)
                for form in (_form(stem, ending, infinitive) for ending in shared.split()):
                    # A form far commoner than its infinitive is mostly a noun, as "casa" is.
                    chances[form] = float(
                        np.clip((usual - listed.frequency(form) + 6) / 10, 0, 0.9)
                    )
                for ending in (infinitive, gerund, *own.split()):
                    form = _form(stem, ending, infinitive)
                    if listed.frequency(form) <= usual + 6:
                        chances[form] = 0.95
    return chances


def mend_verbs(cache: Path) -> None:
    """Move each verb form to the class nearest to its new tags, in the word list and the cache."""
    words, judged, weights = torch.load(cache / "words-ca.pt")
    listed = WordList(path := LANGUAGES_FOLDER / "ca" / WORDS)
    codes, chances = np.array(list(map(listed.find, words))), _verb_chances(words, listed)

    spanish, its_tags, _ = torch.load(cache / "words-es.pt")
    its_list = WordList(LANGUAGES_FOLDER / "es" / WORDS)
    its_classes = torch.tensor([its_list.find(word).word_class for word in spanish])
    centres = torch.zeros(CODES, len(TAGS)).index_add(0, its_classes, its_tags.sqrt())

    verb = functional.one_hot(torch.tensor(TAGS.index("VERB")), len(TAGS))
    share = torch.tensor([chances.get(word, 0.0) for word in words])[:, None]
    judged = (1 - share) * judged + share * verb
    nearest = (judged.sqrt() @ functional.normalize(centres).T).argmax(dim=1)
    codes[:, 1] = np.where(share[:, 0] > 0, nearest, codes[:, 1])
    write_word_list(path, words, codes)
    torch.save((words, judged, weights), cache / "words-ca.pt")
