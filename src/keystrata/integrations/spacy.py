"""The spaCy component "keystrata", which puts keyphrases in ``doc.spans["keyphrases"]``."""

from dataclasses import dataclass
from typing import Any

from keystrata.errors import require_extra
from keystrata.extractor import Extractor
from keystrata.selection import Selection
from keystrata.types import Document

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
        """A span for each occurrence, best phrase first, labelled with the phrase."""
        spans, scores = [], []
        for phrase in self.extractor._extract(Document(doc.text), self.selection):
            for start, end in phrase.spans:
                span = doc.char_span(start, end, label=phrase.text, alignment_mode="expand")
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
