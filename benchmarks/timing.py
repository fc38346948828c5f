"""What the timed benchmarks share. They need Linux, and a machine that does nothing else."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from recipes.corpus import read_split

COMMAND = [sys.executable, "-m", "keystrata"]
EXAMPLE = Path(__file__).parents[1] / "examples" / "heat-pumps.txt"


def use_one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ.update(OMP_NUM_THREADS="1", RAYON_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")


def in_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def long_text(data: Path, words: int) -> str:
    papers = (labelled.document.text for labelled in read_split(data, "semeval2010", "train"))
    return " ".join(" ".join(papers).split()[:words])


def timed_command(*arguments: object) -> tuple[float, float]:
    """Seconds, and peak memory in MB.

    GNU time measures it, since a child of this process would inherit this one's peak.
    """
    command = ["/usr/bin/time", "--format", "%M", *COMMAND, *map(str, arguments)]
    start = time.perf_counter()
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - start, int(result.stderr.split()[-1]) / 1000
