"""What the English `strata` reads: tags, candidates, and what its corpus knows of them."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from keystrata.arrays import Floats, Ints
from keystrata.model_folder import ModelFolder
from keystrata.rankers.base import Ranking, Thinning
from keystrata.rankers.strata import occurrences
from keystrata.rankers.strata.english_spans import find_candidates
from keystrata.rankers.strata.english_terms import known_terms
from keystrata.rankers.strata.forms import with_labels_lowered
from keystrata.rankers.strata.inputs import Description, Features, Phrases
from keystrata.rankers.strata.occurrences import Columns, Occurrences, logarithms
from keystrata.rankers.strata.tables import MEANING_WIDTH, Tables
from keystrata.rankers.strata.whole_terms import lifted, with_own_subjects
from keystrata.text.acronyms import Definitions
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import BASE_FORM
from keystrata.text.pieces import PIECE_COUNT, PIECES, PieceVocabulary, load_vocabulary
from keystrata.text.tagger import CONTEXT_WIDTH, TAGGER, VOCABULARY, Tagger, piece_rows
from keystrata.text.word_vectors import TABLES
from keystrata.text.words import Words

READS = {
    "languages": ["en"],
    "tagger": TAGGER,
    "vocabulary": VOCABULARY,
    "candidates": "english-2",
    "features": "english-2",
}

# The columns of the corpus counts: how many documents hold a phrase, and how many list it.
CORPORA = ("papers", "posts", "articles")
CORPUS_COUNTS = tuple(f"{corpus} {verb}" for corpus in CORPORA for verb in ("holding", "listing"))
WORD_FEATURES = (*occurrences.WORD_FEATURES, "pieces", "corpus holding")
SPAN_FEATURES = (*occurrences.SPAN_FEATURES, "acronym's count", "has long form", *CORPUS_COUNTS)


@dataclass
class EnglishReader:
    tagger: Tagger
    vocabulary: PieceVocabulary
    tables: Tables

    word_features: tuple[str, ...] = WORD_FEATURES
    span_features: tuple[str, ...] = SPAN_FEATURES
    traits: tuple[str, ...] = occurrences.TRAITS
    context_width: int = CONTEXT_WIDTH
    meaning_width: int = MEANING_WIDTH

    def meanings(self, pieces: Ints) -> Ints:
        return self.tables.meanings(pieces)

    def describe(self, words: Words, given: Spans | None) -> Description | None:
        analysis = self.tagger.analyse(words)
        candidates = find_candidates(analysis, given)
        if not len(candidates.spans.starts):
            return None
        found = Occurrences.of(words, candidates.spans)
        of_words, of_spans, traits = found.features(candidates.cut_left, candidates.cut_right)

        spellings = words.spelling_of[found.read]
        pieces = self.vocabulary.table(words).take(spellings, axis=0)
        holding = self.tables.corpus_counts(words.table[:, BASE_FORM])[::2].sum(axis=0)
        of_words |= {"pieces": pieces[:, PIECE_COUNT], "corpus holding": holding[spellings]}

        firsts, counts = found.firsts, np.diff(found.bounds)
        hashes = words.entries(*firsts)
        acronyms = _acronym_phrases(words, firsts, candidates.definitions)
        corpus = self.tables.corpus_counts(hashes)
        of_phrases = dict(zip(CORPUS_COUNTS, corpus, strict=True))
        of_spans |= found.for_scored_spans(of_phrases | _acronym_features(acronyms, counts))

        features = Features(
            context=analysis.context.take(found.read, axis=0),
            pieces=pieces[:, PIECES],
            words=logarithms(WORD_FEATURES, of_words, len(found.read)),
            document_of=words.document_of[found.read].astype(np.int64),
            span_words=found.span_words(),
            spans=logarithms(SPAN_FEATURES, of_spans, len(found.scored)),
        )
        documents = words.document_of[firsts.starts]
        phrases = Phrases(found.scored_bounds[:-1], firsts, hashes, counts, documents, traits)
        known = known_terms(analysis, firsts, corpus, holding)
        return Description(*found.in_text_order(), phrases, features, known, acronyms)

    def ranking(
        self, words: Words, described: Description, scores: Floats, wholeness: Floats | None
    ) -> Ranking:
        if wholeness is not None:
            scores = lifted(described, with_own_subjects(words, described, scores), wholeness)
            scores = with_labels_lowered(words, described, scores)
        return Ranking(words, described.spans, scores[described.phrase_of], Thinning.VARIANTS)


def _acronym_phrases(words: Words, firsts: Spans, definitions: Definitions) -> Ints:
    """Two rows: the phrase of each defined acronym, and that of its long form."""
    acronyms, long_forms = definitions
    if not len(acronyms):
        return np.zeros((2, 0), np.int64)
    known = words.local_entries(*firsts)  # rising, as the phrases are numbered by them
    wanted = np.array(
        [words.local_entries(acronyms, acronyms + 1), words.local_entries(*long_forms)]
    )
    phrases = known.searchsorted(wanted)
    pairs: Ints = phrases[:, (known.take(phrases, mode="clip") == wanted).all(axis=0)]
    return pairs


def _acronym_features(acronyms: Ints, counts: Ints) -> Columns:
    shorts, longs = acronyms
    acronym_counts, has_long_form = np.zeros((2, len(counts)), np.float32)
    acronym_counts[longs], has_long_form[shorts] = counts[shorts], 1
    return {"acronym's count": acronym_counts, "has long form": has_long_form}


def open_reader(folder: ModelFolder) -> EnglishReader:
    reads = folder.settings["reads"]
    vocabulary = load_vocabulary(folder.file(reads["vocabulary"]))
    tagger = Tagger(folder.file(reads["tagger"]), partial(piece_rows, vocabulary))
    return EnglishReader(tagger, vocabulary, Tables.read(folder.file(TABLES)))
