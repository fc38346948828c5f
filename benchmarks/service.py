"""The service under load on loopback, beside the library: python -m benchmarks.service DATA"""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count

import numpy as np
import psutil

from benchmarks.report import print_table
from benchmarks.timing import COMMAND
from keystrata import Document, Extractor
from recipes.corpus import command_parser, read_rows

_CLIENTS, _BATCH, _SECONDS = 32, 16, 60
_LIBRARY_DOCUMENTS = 8000


def _client(port: int, bodies: list[bytes], turns: count, until: float) -> list[tuple[float, int]]:
    connection, answers = HTTPConnection("127.0.0.1", port), []
    while (start := time.perf_counter()) < until:
        body = bodies[next(turns) % len(bodies)]
        connection.request("POST", "/extract/batch", body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        response.read()
        answers.append((time.perf_counter() - start, response.status))
    return answers


def main() -> None:
    rows = read_rows(command_parser(__doc__).parse_args().data, "acm", "train")
    records = [{"title": row["title"], "text": row["text"]} for row in rows]
    bodies = [
        json.dumps({"documents": records[top : top + _BATCH]}).encode()
        for top in range(0, len(records) - _BATCH, _BATCH)
    ]
    documents, extractor = (
        [Document(**r) for r in records[:_LIBRARY_DOCUMENTS]],
        Extractor(threads=1),
    )
    start = time.perf_counter()
    library = sum(1 for _ in extractor.extract_many(documents)) / (time.perf_counter() - start)

    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE) as server:
        try:
            port, turns = int(server.stderr.readline().rpartition(b":")[2]), count()
            start = time.perf_counter()
            with ThreadPoolExecutor(_CLIENTS) as clients:
                running = [
                    clients.submit(_client, port, bodies, turns, start + _SECONDS)
                    for _ in range(_CLIENTS)
                ]
                memory = []
                for _ in range(4):
                    time.sleep(_SECONDS / 4)
                    memory.append(f"{psutil.Process(server.pid).memory_info().rss / 1e6:.0f}")
                waits, statuses = np.array([answer for c in running for answer in c.result()]).T
            rate = _BATCH * len(waits) / (time.perf_counter() - start)
        finally:
            server.terminate()
    figures = {
        "requests": len(waits),
        "errors": int((statuses != 200).sum()),
        "documents a second": round(rate),
        "against the library on one core": f"{rate / library:.2f}",
        "p50 / p99, ms": "{:.0f} / {:.0f}".format(*np.percentile(waits, [50, 99]) * 1000),
        "MB, each quarter minute": ", ".join(memory),
    }
    print_table(f"{_CLIENTS} clients, batches of {_BATCH}", list(figures), [figures.values()])


if __name__ == "__main__":
    main()
