"""The service under load on loopback, beside the library: python -m benchmarks.service DATA"""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count

import numpy as np
import psutil

from benchmarks.report import print_table
from benchmarks.timing import COMMAND
from keystrata import Document, Extractor
from recipes.corpus import command_parser, read_rows

_CLIENTS, _BATCH = 32, 16
_LIBRARY_DOCUMENTS = 4000
_LARGE_CHARACTERS = 4_000_000
_SENTENCE = json.dumps({"text": "Heat pumps are replacing gas boilers."}).encode()


@contextmanager
def _service(cores: list[int]) -> Iterator[tuple[int, psutil.Process]]:
    """With its defaults, on these cores. The clients may run on any."""
    command = ["taskset", "-c", ",".join(map(str, cores)), *COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            yield int(server.stderr.readline().rpartition(b":")[2]), psutil.Process(server.pid)
        finally:
            server.terminate()


def _post(connection: HTTPConnection, path: str, body: bytes) -> tuple[float, int]:
    """Seconds, and the status."""
    start = time.perf_counter()
    connection.request("POST", path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    response.read()
    return time.perf_counter() - start, response.status


def _client(port: int, bodies: list[bytes], turns: count, until: float) -> list[tuple[float, int]]:
    connection, answers = HTTPConnection("127.0.0.1", port), []
    while time.perf_counter() < until:
        answers.append(_post(connection, "/extract/batch", bodies[next(turns) % len(bodies)]))
    return answers


def _usage(server: psutil.Process) -> tuple[float, float]:
    """Processor seconds and MB, of the service with its workers. Shared pages count once."""
    processes = [server, *server.children()]
    seconds = sum(sum(process.cpu_times()[:2]) for process in processes)
    return seconds, sum(process.memory_full_info().pss for process in processes) / 1e6


def _load(port: int, server: psutil.Process, bodies: list[bytes], seconds: float) -> dict:
    turns, start, used = count(), time.perf_counter(), _usage(server)[0]
    with ThreadPoolExecutor(_CLIENTS) as clients:
        until = start + seconds
        running = [clients.submit(_client, port, bodies, turns, until) for _ in range(_CLIENTS)]
        memory = []
        for _ in range(4):
            time.sleep(seconds / 4)
            memory.append(f"{_usage(server)[1]:.0f}")
        waits, statuses = np.array([answer for c in running for answer in c.result()]).T
    elapsed, used = time.perf_counter() - start, _usage(server)[0] - used
    return {
        "requests": len(waits),
        "errors": int((statuses != 200).sum()),
        "documents a second": round(_BATCH * len(waits) / elapsed),
        "cores kept busy": f"{used / elapsed:.2f}",
        "p50 / p99, ms": "{:.0f} / {:.0f}".format(*np.percentile(waits, [50, 99]) * 1000),
        "MB, each quarter": ", ".join(memory),
    }


def _fairness(port: int, large: bytes, copies: int) -> list[object]:
    """Sentences are sent one after another for as long as the large requests last."""
    connection, waits = HTTPConnection("127.0.0.1", port), []
    with ThreadPoolExecutor(copies) as clients:
        running = [
            clients.submit(_post, HTTPConnection("127.0.0.1", port), "/extract", large)
            for _ in range(copies)
        ]
        while not all(request.done() for request in running):
            waits.append(_post(connection, "/extract", _SENTENCE))
            time.sleep(0.05)
    answers = [request.result() for request in running]
    assert {status for _, status in answers + waits} == {200}
    quickest, longest = min(answers)[0], max(waits)[0]
    return [copies, quickest, len(waits), round(1000 * longest), f"{longest / quickest:.3f}"]


def _library_rate(records: list[dict]) -> float:
    documents, extractor = [Document(**record) for record in records], Extractor(threads=1)
    start = time.perf_counter()
    return sum(1 for _ in extractor.extract_many(documents)) / (time.perf_counter() - start)


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--seconds", type=float, default=24, help="of load on each service")
    arguments = parser.parse_args()
    rows = read_rows(arguments.data, "acm", "train")
    records = [{"title": row["title"], "text": row["text"]} for row in rows]
    bodies = [
        json.dumps({"documents": records[top : top + _BATCH]}).encode()
        for top in range(0, len(records) - _BATCH, _BATCH)
    ]
    large = json.dumps({"text": " ".join(r["text"] for r in records)[:_LARGE_CHARACTERS]}).encode()
    library, loads, fairness = _library_rate(records[:_LIBRARY_DOCUMENTS]), [], []
    for cores in (1, 2):
        with _service(sorted(os.sched_getaffinity(0))[:cores]) as (port, server):
            load = _load(port, server, bodies, arguments.seconds)
            ratio = f"{load['documents a second'] / library:.2f}"
            loads.append({"cores": cores, **load, "against the library on one core": ratio})
            fairness.append([cores, *_fairness(port, large, copies=cores)])

    print_table(f"{_CLIENTS} clients, batches of {_BATCH}", list(loads[0]), map(dict.values, loads))
    one, two = (load["documents a second"] for load in loads)
    print(f"\nTwo cores give {two / one:.2f} times one.")
    header = [
        "cores",
        "large requests",
        "the quickest, s",
        "sentences",
        "longest wait, ms",
        "ratio",
    ]
    print_table(f"Sentences beside {_LARGE_CHARACTERS:,} characters", header, fairness)


if __name__ == "__main__":
    main()
