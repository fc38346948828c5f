"""Other languages' keyphrases: python -m benchmarks.languages.accuracy DATA [--split NAME]

A method is one of ours, a model's folder, "yake-package", or "jieba" for its TF-IDF extractor.
"""

import logging
from pathlib import Path

from benchmarks.report import print_table
from benchmarks.scoring import strict_f1
from keystrata import Extractor
from keystrata.types import Document
from recipes.corpus import command_parser, read_split

SETS = (
    *("papyrus_fr", "ng_ru", "cacic_es", "mst_pt", "dhd_de", "csl_zh", "kirjastonhoitaja_fi"),
    *("irnews_fa", "kci_ko", "abeja_ja"),
)


def _peer(method: str, language: str, documents: list[Document]) -> list[list[str]]:
    texts = [f"{each.title}. {each.text}" if each.title else each.text for each in documents]
    if method == "jieba":
        import jieba.analyse

        jieba.setLogLevel(logging.WARNING)
        return [jieba.analyse.extract_tags(text, topK=10) for text in texts]
    import yake

    extractor = yake.KeywordExtractor(lan=language, top=10)
    return [[phrase for phrase, _ in extractor.extract_keywords(text)] for text in texts]


def _lists(method: str, language: str, documents: list[Document]) -> list[list[str]]:
    if method in ("yake-package", "jieba"):
        return _peer(method, language, documents)
    named = {"model" if Path(method).is_dir() else "method": method}
    extractor = Extractor(**named, language=language, max_characters=10**6)
    return [[phrase.text for phrase in result] for result in extractor.extract_many(documents)]


def _row(data: Path, name: str, split: str, methods: list[str]) -> list[object]:
    gold, language = read_split(data, name, split), name[-2:]
    documents = [labelled.document for labelled in gold]
    return [name, *(strict_f1(_lists(m, language, documents), gold, language) for m in methods)]


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--split", default="test", choices=("validation", "test"))
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--methods", nargs="+", default=["strata"])
    arguments = parser.parse_args()
    data, split, methods = arguments.data, arguments.split, arguments.methods
    names = [name for name in arguments.sets if (data / name / f"{split}.jsonl.gz").exists()]
    rows = (_row(data, name, split, methods) for name in names)
    print_table(f"Strict F1@10, {split}", ["set", *methods], rows)


if __name__ == "__main__":
    main()
