"""Train the multilingual `strata`: python -m recipes.languages.ranker DATA

With --without fr --output FOLDER, it never sees a French keyphrase.
"""

import pickle
import random
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file

from keystrata.evaluation.matching import gold_keys
from keystrata.model_folder import CARD
from keystrata.rankers.strata.multilingual import READS, TOPICS, MultilingualReader
from keystrata.rankers.strata.styles import Outputs
from keystrata.runtime import LANGUAGES_FOLDER
from keystrata.text.languages import TAGGED, load_language
from keystrata.text.multilingual.tagging import shipped_language_tagger
from keystrata.text.words import split_words
from keystrata.training.loop import rise_and_fall
from keystrata.training.strata.examples import Example, collate, grouped, make_example
from keystrata.training.strata.fit import phrase_loss
from keystrata.training.strata.network import Architecture, StrataNetwork
from keystrata.training.strata.storage import model_settings, save_model
from recipes.corpus import command_parser, read_split
from recipes.languages.whole_terms import term_targets

# For each language: its set, how many of its documents are read, and how often in an epoch.
SETS = {
    "fr": ("papyrus_fr", 3000, 1),
    "ru": ("ng_ru", 1000, 1),
    "es": ("cacic_es", 616, 1),
    "pt": ("mst_pt", 800, 1),
    "de": ("dhd_de", 795, 1),
    "zh": ("csl_zh", 1396, 2),
    "fi": ("kirjastonhoitaja_fi", 1200, 1),
    "ko": ("kci_ko", 272, 2),
}
OUTPUTS = Outputs(heads=("author",), kinds=("any",), judges_terms=True)
# Chosen with `python -m benchmarks.languages.accuracy DATA --split validation`.
# The terms: author, mixture, several words, whole, repeats, well formed, term, bias.
STYLES = {
    "blend": (1, 2, 0.2, 0, 0, 0.8, 0, 1),
    "keywords": (1, 2, 0, 0, 0, 0.8, 0, 1),
    "phrases": (1, 2, 0.8, 0.8, 0, 0.8, 0.3, 0.7),
}
_ARCHITECTURE = Architecture(width=48, span_width=48)
_BATCH_WORDS, _RATE = 2500, 5e-3
_TOPIC_DROPOUT = 0.25  # of documents, so that the network does not lean on the sets' subjects


def shipped_reader() -> MultilingualReader:
    topics = load_file(LANGUAGES_FOLDER / TOPICS)["vectors"]
    return MultilingualReader(topics, shipped_language_tagger)


def _examples(data: Path, cache: Path, code: str) -> list[Example]:
    """One for each document in which a keyphrase is a candidate."""
    if (path := cache / f"examples-{code}.pickle").exists():
        return pickle.loads(path.read_bytes())
    (name, most, _), reader, examples = SETS[code], shipped_reader(), []
    for labelled in read_split(data, name, "train")[:most]:
        words = split_words(labelled.document, load_language(code))
        if described := reader.describe(words, None):
            gold = dict.fromkeys(gold_keys(labelled, language=code), 1.0)
            if (example := make_example(words, described, [gold])).targets.any():
                terms = term_targets(described, example.targets > 0)
                example.targets = np.column_stack((example.targets, terms))
                examples.append(example)
    path.write_bytes(pickle.dumps(examples))
    return examples


def _fit(examples: list[Example], reader: MultilingualReader, epochs: int) -> StrataNetwork:
    network, shuffler = StrataNetwork(_ARCHITECTURE, reader, OUTPUTS), random.Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    work = [members for _ in range(epochs) for members in grouped(examples, _BATCH_WORDS, shuffler)]
    for step, members in enumerate(work):
        batch = collate(members, reader)
        shown = torch.rand(batch.document_count, 1) > _TOPIC_DROPOUT
        batch.inputs["meanings"] *= shown[batch.inputs["document_of"]]
        logits = batch.best_of_each_phrase(network(**batch.inputs)[0])
        optimiser.param_groups[0]["lr"] = _RATE * rise_and_fall(step / len(work))
        # Short documents fill a batch in greater numbers, and each counts alike.
        (phrase_loss(logits, batch) * batch.document_count).backward()
        optimiser.step()
        optimiser.zero_grad()
    return network


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--without", nargs="*", default=[], choices=SETS, metavar="CODE")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--output", type=Path, default=LANGUAGES_FOLDER)
    arguments = parser.parse_args()
    torch.manual_seed(0)

    examples = [
        example
        for code, (_, _, repeats) in SETS.items()
        if code not in arguments.without
        for example in _examples(arguments.data, arguments.cache, code) * repeats
    ]
    reader = shipped_reader()
    network = _fit(examples, reader, arguments.epochs)
    styles = {name: np.array([terms], np.float32) for name, terms in STYLES.items()}
    settings = model_settings({"languages": TAGGED, **READS}, network, reader, OUTPUTS, styles)
    paths = [LANGUAGES_FOLDER / TOPICS, *LANGUAGES_FOLDER.glob("*/*")]
    files = {path.relative_to(LANGUAGES_FOLDER).as_posix(): path for path in paths}
    card = (LANGUAGES_FOLDER / CARD).read_text(encoding="utf-8")
    save_model(arguments.output, network, reader, settings, files, card)


if __name__ == "__main__":
    main()
