"""Make each language's word list and stop list: python -m recipes.languages.word_lists DATA"""

import math
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save
from sklearn.cluster import MiniBatchKMeans
from torch import Tensor
from torch.nn import functional
from wordfreq import get_frequency_dict

from keystrata.rankers.strata.multilingual import TOPIC_WIDTH, TOPICS
from keystrata.runtime import LANGUAGES_FOLDER
from keystrata.text.languages import TAGGED
from keystrata.text.multilingual.folding import folder
from keystrata.text.multilingual.loading import listed_stop_words
from keystrata.text.multilingual.splitting import spaced_splitter
from keystrata.text.multilingual.word_list import (
    CODES,
    FREQUENCY_STEPS,
    STOP_WORDS,
    WORDS,
    WordList,
    write_word_list,
)
from keystrata.text.tagger import TAGS
from recipes.corpus import command_parser, read_rows
from recipes.languages.catalan import mend_verbs
from recipes.languages.treebanks import (
    FUNCTION,
    NOMINAL,
    TREEBANKS,
    read_treebank,
    tagged_sentences,
)
from recipes.languages.word_classes import describe, tag_probabilities
from recipes.languages.word_vectors import MEANING, Pieces, embeddings, mean_vectors, pieces_of

_MEANING_WIDTH, _TOPIC_LENGTH = 128, 500  # the network expects vectors of about this length
_COMMON = 55  # a frequency: about three words in ten thousand


def _steps(share: float) -> int:
    return round(FREQUENCY_STEPS * (9 + math.log10(share)))


def _vietnamese_compounds(data: Path) -> dict[str, float]:
    """Words of two syllables: the treebank's, and pairs that keep together in plain text."""
    fold, split = folder("vi"), spaced_splitter("vi")
    words = [fold(word) for row in read_treebank(data, "vi", "train") for word in row["words"]]
    apart, compounds = Counter(map(" ".join, pairwise(words))), Counter[str]()
    for syllables in map(str.split, words):
        if len(syllables) in (2, 4):
            compounds.update({" ".join(syllables[:2]), " ".join(syllables[-2:])})
    shares = {word: count / len(words) for word, count in compounds.items() if count >= apart[word]}

    texts = [row["text"] for row in read_rows(data, "unlabelled", "xquad_vi")]
    syllables = [fold(syllable) for text in texts for syllable in split(text)[0]]
    alone, stops = Counter(syllables), listed_stop_words("vi")
    for (first, second), count in Counter(pairwise(syllables)).items():
        word = f"{first} {second}"
        bond = count**2 / (alone[first] * alone[second])
        least = 0.2 if {first, second} & stops else 0.03
        native = (first + second).isalpha() and not word.isascii()
        if count >= 2 and bond >= least and native and not apart[word]:
            shares.setdefault(word, bond / len(words))
    return shares


def frequencies(data: Path, code: str) -> dict[str, int]:
    """The words that wordfreq counts once in a million or more, the commonest first."""
    fold, shares = folder(code), Counter[str]()
    for word, share in get_frequency_dict({"no": "nb"}.get(code, code), "small").items():
        if word[0].isalpha():
            shares[fold(word)] += share
    if code == "vi":
        shares.update(_vietnamese_compounds(data))
    return {word: _steps(share) for word, share in shares.most_common()}


def _treebank_tags(data: Path, code: str) -> dict[str, Counter[str]]:
    fold, tags = folder(code), defaultdict(Counter)
    for sentence in tagged_sentences(data, code, "train") if code in TREEBANKS else ():
        for word, tag in sentence:
            if tag and word[0].isalpha():
                tags[fold(word)][tag] += 1
    return tags


def _clusters(points: dict[str, Tensor], weights: dict[str, Tensor]) -> dict[str, np.ndarray]:
    """One set of clusters for all languages, numbered from one."""
    sample = [points[code][weights[code].multinomial(4000, replacement=True)] for code in points]
    model = MiniBatchKMeans(CODES - 1, batch_size=4096, n_init=1, random_state=0)
    model.fit(torch.cat(sample).numpy())
    return {code: 1 + model.predict(own.numpy()) for code, own in points.items()}


def _meanings(pieces: Pieces, weights: Tensor) -> Tensor:
    """Without what is common to the language's nouns, so that translations lie together."""
    vectors = functional.normalize(mean_vectors(embeddings(MEANING, _MEANING_WIDTH), pieces))
    return functional.normalize(vectors - weights @ vectors / weights.sum())


def topic_vectors(cache: Path) -> np.ndarray:
    """The mean meaning of each topic's commonest words, in few dimensions. The first is zeros."""
    sums = torch.zeros(CODES, _MEANING_WIDTH)
    for code in TAGGED:
        words, judged, weights = (part[:4000] for part in torch.load(cache / f"words-{code}.pt"))
        listed = WordList(LANGUAGES_FOLDER / code / WORDS)
        topics = torch.tensor([listed.find(word).topic for word in words])
        sums.index_add_(0, topics, _meanings(pieces_of(words), weights * _share(judged, NOMINAL)))
    centres = functional.normalize(sums)
    reduced = centres @ torch.linalg.svd(centres).Vh[:TOPIC_WIDTH].T
    return (_TOPIC_LENGTH * functional.normalize(reduced)).round().short().numpy()


def _share(probabilities: Tensor, names: tuple[str, ...]) -> Tensor:
    return probabilities[:, list(map(TAGS.index, names))].sum(dim=1)


def _stop_words(code: str, words: list[str], counts: Tensor, judged: Tensor, common: Tensor) -> str:
    """The treebank's function words, and those of stopwords-iso that are no content words."""
    seen = counts.sum(dim=1)
    probabilities = (counts + judged) / (seen[:, None] + 1)
    published = listed_stop_words(code)
    listed = torch.tensor([word in published and not word.isdigit() for word in words])
    function = (_share(probabilities, FUNCTION) > 0.7) & ((seen >= 3) | common)
    stops = function | listed & (_share(probabilities, NOMINAL) < 0.4)
    return "".join(sorted(f"{words[row]}\n" for row in stops.nonzero()[:, 0].tolist()))


def main() -> None:
    parser = command_parser(__doc__)
    arguments = parser.parse_args()
    torch.manual_seed(0)

    listed, words, vocabularies = {}, {}, {}
    for code in TAGGED:
        listed[code] = frequencies(arguments.data, code)
        # Some splitters go by frequencies, so those are written before the treebank is split.
        (LANGUAGES_FOLDER / code).mkdir(parents=True, exist_ok=True)
        codes = np.array([(frequency, 0, 0) for frequency in listed[code].values()])
        write_word_list(LANGUAGES_FOLDER / code / WORDS, list(listed[code]), codes)
        tags, stops = _treebank_tags(arguments.data, code), listed_stop_words(code)
        words[code] = list(dict.fromkeys([*listed[code], *tags, *sorted(stops)]))
        vocabularies[code] = describe(code, words[code], listed[code], stops, tags)

    judged = tag_probabilities(vocabularies)
    steps = {c: torch.tensor([listed[c].get(word, 0) for word in words[c]]) for c in TAGGED}
    weights = {code: 10 ** (steps[code] / FREQUENCY_STEPS / 2) for code in TAGGED}
    classes = _clusters({code: judged[code].sqrt() for code in TAGGED}, weights)
    nominal = {code: weights[code] * _share(judged[code], NOMINAL) for code in TAGGED}
    topics = _clusters({c: _meanings(vocabularies[c].pieces, nominal[c]) for c in TAGGED}, nominal)

    arguments.cache.mkdir(parents=True, exist_ok=True)
    for code in TAGGED:
        counts, count = vocabularies[code].tag_counts, len(listed[code])
        codes = np.column_stack([steps[code], classes[code], topics[code]])[:count]
        write_word_list(LANGUAGES_FOLDER / code / WORDS, words[code][:count], codes)
        stops = _stop_words(code, words[code], counts, judged[code], steps[code] >= _COMMON)
        (LANGUAGES_FOLDER / code / STOP_WORDS).write_text(stops, encoding="utf-8")
        kept = (words[code][:count], judged[code][:count], weights[code][:count])
        torch.save(kept, arguments.cache / f"words-{code}.pt")
        if (seen := counts.sum(dim=1) > 0).any():
            right = judged[code][seen].argmax(dim=1) == counts[seen].argmax(dim=1)
            print(f"{code}: {count} words; commonest tag right for {right.float().mean():.1%}")
    mend_verbs(arguments.cache)
    (LANGUAGES_FOLDER / TOPICS).write_bytes(save({"vectors": topic_vectors(arguments.cache)}))


if __name__ == "__main__":
    main()
