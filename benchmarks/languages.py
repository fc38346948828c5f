"""Other languages, beside YAKE and jieba: python -m benchmarks.languages DATA [--split NAME]"""

import logging

from benchmarks.report import print_table
from benchmarks.scoring import strict_f1
from keystrata import Extractor
from keystrata.rankers import default_method
from keystrata.types import Document
from recipes.corpus import command_parser, read_split

SETS = {"papyrus_fr": "fr", "csl_zh": "zh", "cyberleninka_ru": "ru"}
METHODS = ("prominence", "yake", "singlerank", "positionrank", "topicrank", "multipartiterank")


def _ours(method: str, language: str, documents: list[Document]) -> list[list[str]]:
    extractor = Extractor(method, language=language, max_characters=10**6)
    return [[phrase.text for phrase in result] for result in extractor.extract_many(documents)]


def _peer(language: str, documents: list[Document]) -> list[list[str]]:
    texts = [f"{each.title}. {each.text}" if each.title else each.text for each in documents]
    if language == "zh":
        import jieba.analyse

        jieba.setLogLevel(logging.WARNING)
        return [jieba.analyse.extract_tags(text, topK=10) for text in texts]
    import yake

    extractor = yake.KeywordExtractor(lan=language, top=10)
    return [[phrase for phrase, _ in extractor.extract_keywords(text)] for text in texts]


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--split", default="test", choices=("validation", "test"))
    arguments = parser.parse_args()
    methods = METHODS if arguments.split == "validation" else [default_method("fr")]
    rows = []
    for name, language in SETS.items():
        if (arguments.data / name / f"{arguments.split}.jsonl.gz").exists():
            gold = read_split(arguments.data, name, arguments.split)
            documents = [labelled.document for labelled in gold]
            results = [
                *(_ours(m, language, documents) for m in methods),
                _peer(language, documents),
            ]
            rows.append([name, *(strict_f1(lists, gold) for lists in results)])
    header = ["set", *methods, "the yake package, or jieba's TF-IDF"]
    print_table(f"Strict F1@10, {arguments.split}", header, rows)


if __name__ == "__main__":
    main()
