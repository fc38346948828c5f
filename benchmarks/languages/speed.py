"""French beside English, and what detection costs: python -m benchmarks.languages.speed DATA"""

import time

from benchmarks.report import print_table
from benchmarks.timing import use_one_core
from keystrata import Document, Extractor
from recipes.corpus import command_parser, read_split

_SETS = {"en": "papyrus", "fr": "papyrus_fr"}  # the abstracts of one university's theses
_PASSES = 5


def _words_a_second(extractor: Extractor, documents: list[Document]) -> float:
    words = sum(len(f"{each.title or ''} {each.text}".split()) for each in documents)
    start = time.process_time()
    list(extractor.extract_many(documents))
    return words / (time.process_time() - start)


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--documents", type=int, default=1500)
    arguments = parser.parse_args()
    use_one_core()
    speeds: dict[tuple[str, str], list[float]] = {}
    sets = {
        code: [each.document for each in read_split(arguments.data, name, "train")]
        for code, name in _SETS.items()
    }
    # Each pass reads new documents, so that new words cost what they do in use. The first loads.
    size = arguments.documents // _PASSES // 2
    for first in range(0, 2 * size * (_PASSES + 1), 2 * size):
        for code, documents in sets.items():
            for how, language, start in (("named", code, first), ("detected", None, first + size)):
                speed = _words_a_second(Extractor(language=language), documents[start:][:size])
                speeds.setdefault((code, how), []).append(speed)
    medians = {case: sorted(found[1:])[_PASSES // 2] for case, found in speeds.items()}
    rows = (
        [*case, round(speed), f"{speed / medians['en', 'named']:.2f}"]
        for case, speed in medians.items()
    )
    print_table("Speed", ["language", "", "words a second", "of English, named"], rows)


if __name__ == "__main__":
    main()
