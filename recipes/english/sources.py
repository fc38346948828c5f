"""What the English `strata` learns from. Neither inspec nor duc2001 may ever be listed here."""

import itertools
import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from keystrata.evaluation.matching import match_key
from keystrata.rankers.strata.styles import Outputs
from keystrata.types import Document, LabelledDocument
from recipes.corpus import read_rows, read_split
from recipes.english.silver_tags import silver_sentences

OUTPUTS = Outputs(
    heads=("author", "dense", "teacher", "topics", "tags", "aspects", "skills", "subjects"),
    kinds=(
        *("abstract", "thesis abstract", "paragraph", "paper", "book", "news", "celebrity news"),
        *("health news", "question", "review", "job", "encyclopedia", "general", "sentence"),
    ),
    judges_terms=True,
)


@dataclass(frozen=True)
class Source:
    kind: str
    head: str | None  # that learns its labels
    corpus: str | None  # whose counts it is part of
    showings: float  # of each document, in an epoch
    taught: float = 0  # the share of its documents that the teacher ranks
    has_terms: bool = True  # its labels show where terms begin and end
    most: int | None = None  # documents that are trained on; the others are only counted
    derived: bool = False  # from documents that are counted already


SOURCES = {
    "acm": Source("abstract", "author", "papers", 0.4, taught=0.25, most=40_000),
    "papyrus": Source("thesis abstract", "author", "papers", 0.5, taught=0.15),
    "semeval2010": Source("paper", "author", None, 1.5, taught=1),
    "semeval2010_short": Source("paper", "author", None, 2, taught=1),
    "semeval2017": Source("paragraph", "dense", None, 2, taught=1),
    "wikinews": Source("news", None, "articles", 1.5, taught=1),
    "news_entertainment": Source("celebrity news", "topics", "articles", 0.5, taught=0.4),
    "news_health": Source("health news", "topics", "articles", 1, taught=1),
    "stackexchange": Source("question", "tags", "posts", 0.4, 0.15, has_terms=False, most=28_000),
    "blog_18f": Source("general", "tags", "posts", 0.5, taught=1, has_terms=False),
    "reviews_dmaste": Source("review", "aspects", "posts", 1.5, taught=0.3, has_terms=False),
    "reviews_oats": Source("review", "aspects", "posts", 1.5, taught=0.3, has_terms=False),
    "jobs_skillspan": Source("job", "skills", "posts", 2, taught=1),
    "wikipedia_links": Source("encyclopedia", "topics", "articles", 0.4, taught=0.5, most=2400),
    "wikipedia": Source("encyclopedia", None, "articles", 0.3, taught=0.3, most=1500),
    "web text": Source("general", None, "posts", 1, taught=1),
    "long news": Source("news", None, "articles", 1.5, taught=1, derived=True),
    "books": Source("book", "subjects", None, 0.5, has_terms=False, derived=True),
    "bound papers": Source("book", None, None, 0.5, has_terms=False, derived=True),
    "paper sentences": Source("sentence", "topics", "papers", 0.5, derived=True),
    "article sentences": Source("sentence", "topics", "articles", 0.5, derived=True),
    "named sentences": Source("sentence", None, None, 1, derived=True),
}
# Near copies of test documents.
_LEFT_OUT = ("10.1145/1277741.1277752", "10.1145/500141.500206", "10.1002/asi.23421")
_HELD_OUT = {
    **{"semeval2010": 40, "semeval2010_short": 40, "wikinews": 250, "web text": 100},
    **{"books": 15, "article sentences": 500},
}
_PASSAGE_SENTENCES = 20
_SENTENCES = {"paper sentences": 12_000, "article sentences": 24_000}
_SENTENCE_END = re.compile(r"(?<=[a-z)][.?!])\s+(?=[A-Z])|\n+")
_BOOKS, _BOOK_WORDS, _BOOK_SUBJECTS = 30, (14_000, 30_000), 7

Sets = dict[str, list[LabelledDocument]]


def with_title_as_label(documents: list[LabelledDocument]) -> list[LabelledDocument]:
    """An article's subject is its title. Every other one loses it, as pasted text does."""
    return [
        LabelledDocument(
            replace(each.document, title=each.document.title if number % 2 else None),
            (each.document.title or "", *each.keyphrases),
        )
        for number, each in enumerate(documents)
    ]


def _web_text(data: Path) -> list[LabelledDocument]:
    """The treebank's reviews, emails, questions and blogs."""
    passages = []
    for name, rows in itertools.groupby(read_rows(data, "ud_ewt", "train"), lambda r: r["doc"]):
        sentences = [row["text"] for row in rows]
        for start in range(0, len(sentences), _PASSAGE_SENTENCES):
            text = "\n\n".join(sentences[start : start + _PASSAGE_SENTENCES])
            passages.append(LabelledDocument(Document(text, id=f"{name}:{start}"), ()))
    return passages


def _sentences(documents: list[LabelledDocument], count: int) -> list[LabelledDocument]:
    """Sentences alone, each with the labels that it holds, of which one has several words."""
    found, chance = [], random.Random(0)
    for each in documents:
        holding = []
        for sentence in _SENTENCE_END.split(each.document.text)[:30]:
            labels = tuple(label for label in each.keyphrases if label.lower() in sentence.lower())
            if len(sentence) < 250 and any(" " in label for label in labels):
                holding.append(LabelledDocument(Document(sentence, id=len(found)), labels))
        found += chance.sample(holding, min(len(holding), 5))
    return chance.sample(found, min(count, len(found)))


def _books(documents: list[LabelledDocument]) -> list[LabelledDocument]:
    """Documents that share a label, bound as one text whose subjects are their commonest labels.

    No set of whole theses can be had, so these stand in for texts far longer than a paper.
    """
    sharing = defaultdict(list)
    for each in documents:
        for key in dict.fromkeys(map(match_key, each.keyphrases)):
            sharing[key].append(each)
    chance, books = random.Random(0), []
    for key in chance.sample(sorted(sharing, key=lambda k: -len(sharing[k]))[:100], _BOOKS):
        members, wanted = [], chance.randint(*_BOOK_WORDS)
        # A third are on other subjects, as a thesis's method and background are.
        for own in itertools.cycle(sharing[key]):
            members += [own, chance.choice(documents)][: 1 + chance.randrange(2)]
            if (wanted := wanted - len(own.document.text.split()) * 3 // 2) < 0:
                break
        members = list(dict.fromkeys(members))
        chance.shuffle(members)
        labels = Counter(label.lower() for member in members for label in member.keyphrases)
        subjects = tuple(label for label, count in labels.most_common(_BOOK_SUBJECTS) if count > 1)
        text = "\n\n".join(member.document.text for member in members)
        books.append(LabelledDocument(Document(text, id=key), subjects))
    return books


def _bound(papers: list[LabelledDocument]) -> list[LabelledDocument]:
    """Three papers to a volume, which teach only that length makes a book."""
    volumes = (papers[top : top + 3] for top in range(0, len(papers) // 2, 3))
    texts = ("\n\n".join(paper.document.text for paper in volume) for volume in volumes)
    return [LabelledDocument(Document(text, id=n), ()) for n, text in enumerate(texts)]


def _long_news(articles: list[LabelledDocument]) -> list[LabelledDocument]:
    """Wikinews is brief, so articles are joined, or no long text would be taken for news."""
    joined, remaining = [], iter(articles)
    for count in itertools.cycle((2, 3, 4, 6)):
        if not (texts := [each.document.text for each in itertools.islice(remaining, count)]):
            break
        joined.append(LabelledDocument(Document("\n\n".join(texts), id=len(joined)), ()))
    return joined


def load_sets(data: Path, cache: Path) -> tuple[Sets, Sets]:
    """The documents of each source, shuffled; and those held out where it has no validation."""
    training: Sets = {}
    held_out: Sets = {}

    def add(name: str, documents: list[LabelledDocument]) -> None:
        # Sorted first, so that both versions of a SemEval paper fall on the same side.
        documents = sorted(documents, key=lambda labelled: str(labelled.document.id))
        random.Random(0).shuffle(documents)
        count = _HELD_OUT.get(name, 0)
        held_out[name], training[name] = documents[:count], documents[count:]

    for name in SOURCES.keys() - {"wikipedia"}:
        if (data / name).is_dir():
            documents = read_split(data, name, "train")
            add(name, [d for d in documents if not str(d.document.id).endswith(_LEFT_OUT)])
    training["wikipedia_links"] = with_title_as_label(training["wikipedia_links"])
    articles = (
        LabelledDocument(Document(r["text"], r["title"], r["id"]), tuple(r.get("anchors", ())))
        for r in read_rows(data, "wikipedia", "train")
    )
    add("wikipedia", list(articles))
    add("web text", _web_text(data))
    add("books", [b for n in ("acm", "papyrus", "stackexchange") for b in _books(training[n])])
    for sets in (training, held_out):
        sets["long news"] = _long_news(sets["wikinews"])
    add("bound papers", _bound(training["semeval2010"]))
    for name, parents in (
        ("paper sentences", ("papyrus", "acm")),
        (
            "article sentences",
            ("wikipedia", "wikipedia_links", "news_entertainment", "news_health"),
        ),
    ):
        add(name, _sentences([d for p in parents for d in training[p][:8000]], _SENTENCES[name]))
    named = (sentence for sentence in silver_sentences(data, cache) if sentence.names)
    add(
        "named sentences",
        [
            LabelledDocument(
                Document(s.text, id=s.text), tuple(n.removeprefix("the ") for n in s.names)
            )
            for s in named
        ],
    )
    return {name: training[name] for name in SOURCES}, held_out
