"""The service under mixed load: the order of work, clients that go, and workers that die."""

import asyncio
import json
import select
import signal
from contextlib import contextmanager, suppress

import pytest
from conftest import ARTICLE, wait_until
from serving import connect, request_head, serving

from keystrata.server.turns import Turns


def order_of_work(places, requests):
    """The requests arrive in order; a part takes as many turns of the loop as it costs."""
    started, ended = [], []

    async def request(turns, name, costs):
        async def work(index):
            started.append(name)
            for _ in range(costs[index]):
                await asyncio.sleep(0)

        await turns.run(costs, work)
        ended.append(name)

    async def run():
        turns = Turns(places)
        await asyncio.gather(*(request(turns, *each) for each in requests.items()))

    asyncio.run(run())
    return started, ended


def test_a_small_request_overtakes_one_that_cannot_be_cut():
    started, ended = order_of_work(1, {"long": [1000], "longer": [1100], "small": [10]})
    assert (started, ended) == (["long", "small", "longer"], ["small", "long", "longer"])


def test_a_batch_shares_its_time_with_later_requests():
    started, _ = order_of_work(1, {"batch": [100] * 9, "few": [60, 60]})
    assert "few" not in started[5:]


def test_a_large_request_is_not_put_off_for_ever():
    started, _ = order_of_work(1, {"stream": [20] * 50, "large": [100]})
    assert started.index("large") < 10


def test_one_batch_fills_every_place_and_a_failure_ends_it():
    started = []

    async def work(index):
        started.append(index)
        await asyncio.sleep(0 if index == 2 else 60)
        raise ValueError(index)

    with pytest.raises(ValueError, match="2"):
        asyncio.run(Turns(3).run([10] * 50, work))
    assert started[:3] == [0, 1, 2]
    assert len(started) < 6


@pytest.fixture(scope="module")
def client():
    with serving("--method", "yake", "--max-characters", 15_000_000) as client:
        yield client


def workers_of(client):
    import psutil

    found = []
    for child in psutil.Process(client.process.pid).children():
        with suppress(psutil.Error):
            found += [child] if "--multiprocessing-fork" in child.cmdline() else []
    return found


@contextmanager
def long_request(client):
    """Gives its connection, and the worker that is well into it."""
    wait_until(lambda: len(workers_of(client)) == 2)
    body = json.dumps({"text": ARTICLE * (14_000_000 // len(ARTICLE))}).encode()

    def busy():
        return [worker for worker in workers_of(client) if worker.memory_info().rss > 250e6]

    with connect(client) as connection:
        connection.sendall(f"{request_head(len(body))}\r\n".encode() + body)
        wait_until(busy)
        yield connection, busy()[0]


def answers(client):
    return client.post("/extract", json={"text": "Solar power"}).status_code == 200


@pytest.mark.heavy
def test_a_sentence_overtakes_a_book_and_the_book_is_dropped_when_its_client_goes(client):
    with long_request(client) as (connection, worker):
        worker.suspend()  # so that it never ends by itself, however fast the machine
        assert answers(client)
        assert not select.select([connection], [], [], 0)[0]
    wait_until(lambda: not worker.is_running())
    assert answers(client)


@pytest.mark.heavy
def test_a_worker_that_dies_fails_only_its_own_request(client):
    with long_request(client) as (connection, worker):
        worker.kill()
        assert b" 500 " in connection.recv(20)
    assert answers(client)
    for worker in workers_of(client):
        worker.kill()
    wait_until(lambda: answers(client))


@pytest.mark.heavy
def test_connections_that_stall_before_their_headers_end_are_closed(client):
    with connect(client) as silent, connect(client) as dripping, connect(client) as reused:
        reused.sendall(b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n")
        assert b" 200 " in reused.recv(1000)
        for connection in (dripping, reused):
            connection.sendall(b"POST /extract HTTP/1.1\r\nHost: ")
        for _ in range(30):
            if select.select([dripping], [], [], 1)[0]:
                break
            dripping.sendall(b"x")
        else:
            pytest.fail("the connection is still open")
        assert silent.recv(100) == b""
        assert b"HTTP" not in reused.makefile("rb").read()


@pytest.mark.heavy
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_service(ending):
    with serving("--method", "yake") as client:
        workers = workers_of(client)
        client.process.send_signal(ending)
    assert len(workers) == 2
    wait_until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
