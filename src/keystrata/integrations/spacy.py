"""The spaCy component "keystrata", which puts keyphrases in ``doc.spans["keyphrases"]``."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from keystrata.engine import GROUP_DOCUMENTS, groups
from keystrata.errors import require_extra
from keystrata.extractor import Extractor, engine_of, phrases_or_raise
from keystrata.selection import Selection
from keystrata.types import Document, Keyphrase

require_extra("spacy", "the spaCy component", "spacy")

from spacy.language import Language  # noqa: E402
from spacy.tokens import Doc, SpanGroup  # noqa: E402

__all__: list[str] = []


@dataclass
class _Component:
    extractor: Extractor
    selection: Selection
    spans_key: str

    def __call__(self, doc: Doc) -> Doc:
        (result,) = engine_of(self.extractor).run([Document(doc.text)], self.selection)
        return self._marked(doc, phrases_or_raise(result))

    def pipe(self, docs: Iterable[Doc], batch_size: int = GROUP_DOCUMENTS) -> Iterator[Doc]:
        for group in groups(docs, lambda doc: len(doc.text), batch_size):
            documents = [Document(doc.text) for doc in group]
            results = engine_of(self.extractor).run(documents, self.selection)
            yield from map(self._marked, group, map(phrases_or_raise, results))

    def _marked(self, doc: Doc, phrases: list[Keyphrase]) -> Doc:
        """A span for each occurrence, best phrase first, labelled with the phrase or its term."""
        spans, scores = [], []
        for phrase in phrases:
            label, kb_id = phrase.label or phrase.text, phrase.id or 0
            for start, end in phrase.spans:
                span = doc.char_span(start, end, label, kb_id, alignment_mode="expand")
                if span is not None:
                    spans.append(span)
                    scores.append(phrase.score)
        group = SpanGroup(doc, name=self.spans_key, spans=spans, attrs={"scores": scores})
        doc.spans[self.spans_key] = group
        return doc


@Language.factory(
    "keystrata",
    default_config={
        "method": None,
        "model": None,
        "top_k": 10,
        "options": {},
        "spans_key": "keyphrases",
    },
    assigns=["doc.spans"],
)
def _make_component(
    nlp: Language,
    name: str,
    method: str | None,
    model: str | None,
    top_k: int | None,
    options: dict[str, Any],
    spans_key: str,
) -> _Component:
    extractor = Extractor(method, model=model, language=nlp.lang)
    return _Component(extractor, Selection(top_k, **options), spans_key)
