"""The processes that extract. Threads could neither use a second core nor be stopped midway."""

import asyncio
import multiprocessing
import signal
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from keystrata.batch.pool import interrupt_held
from keystrata.errors import KeystrataError
from keystrata.server.offer import Menu, Offer
from keystrata.server.parts import Answer, Part, answer

_GRACE_SECONDS = 0.5  # for unwanted work to end by itself, which is cheaper than a new process


class WorkerError(KeystrataError):
    """A failure that is not the client's."""


def _serve(offer: Offer, pipe: Connection) -> None:
    """A worker's life. It sends the menu once its models are loaded, then a reply to each part."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    with suppress(EOFError, OSError):  # the parent has gone
        try:
            pipe.send(offer.load())
        except KeystrataError as error:
            return pipe.send(error)
        while True:
            pipe.send(_reply(offer, pipe.recv()))


def _reply(offer: Offer, part: Part) -> list[Answer] | KeystrataError:
    try:
        return answer(offer, part)
    except KeystrataError as error:
        return error
    except Exception:
        traceback.print_exc()
        return WorkerError("extraction failed unexpectedly; the service's log has the cause")


class _Worker:
    def __init__(self, offer: Offer) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(offer, theirs), daemon=True)
        with interrupt_held(), theirs:
            self.process.start()

    def ask(self, part: Part | None = None) -> Any:
        """Blocks until the reply comes. With no part, that is the menu."""
        try:
            if part is not None:
                self._pipe.send(part)
            reply = self._pipe.recv()
        except (EOFError, OSError):
            self.process.kill()
            self.process.join()
            raise WorkerError(
                "a worker process died, perhaps for want of memory; try again with less text"
            ) from None
        if isinstance(reply, KeystrataError):
            raise reply
        return reply


class Workers:
    """Starts with two, and grows with the load so that one stands ready, up to ``most``."""

    def __init__(self, offer: Offer, most: int) -> None:
        self._offer, self._most = offer, most
        self._threads = ThreadPoolExecutor(2 * most)  # each waits on a pipe
        self._all: set[_Worker] = set()
        self._idle: asyncio.Queue[_Worker | KeystrataError] = asyncio.Queue()
        self._wanted = 0  # parts that have a worker, or wait for one
        self._starting: set[asyncio.Task[None]] = set()
        for _ in range(2):  # in turn, so that a model is downloaded once
            worker = self._start()
            self.menu: Menu = worker.ask()
            self._idle.put_nowait(worker)

    async def run(self, part: Part) -> list[Answer]:
        """If it is cancelled, the work stops too."""
        self._wanted += 1
        try:
            return await self._run_on(await self._take(), part)
        finally:
            self._wanted -= 1

    def close(self) -> None:
        for worker in self._all:
            worker.process.kill()
        self._threads.shutdown()

    async def _take(self) -> _Worker:
        while True:
            self._grow(self._wanted + 1)
            worker = await self._idle.get()
            if isinstance(worker, KeystrataError):
                raise WorkerError(f"a worker process could not start: {worker}")
            if worker.process.is_alive():
                return worker
            self._all.remove(worker)

    async def _run_on(self, worker: _Worker, part: Part) -> list[Answer]:
        reply = self._threads.submit(worker.ask, part)
        try:
            answers: list[Answer] = await asyncio.wrap_future(reply)
            return answers
        except asyncio.CancelledError:
            ending = asyncio.wrap_future(reply)
            await asyncio.wait([ending], timeout=_GRACE_SECONDS)
            ending.cancel()
            raise
        finally:
            if reply.done() and worker.process.is_alive():
                self._idle.put_nowait(worker)
            else:
                worker.process.kill()
                self._all.remove(worker)
                self._grow(max(self._wanted, 2))

    def _grow(self, count: int) -> None:
        while len(self._all) < min(count, self._most):
            starting = asyncio.create_task(self._add_when_ready(self._start()))
            self._starting.add(starting)  # the loop itself keeps no hold on a task
            starting.add_done_callback(self._starting.remove)

    def _start(self) -> _Worker:
        self._all.add(worker := _Worker(self._offer))
        return worker

    async def _add_when_ready(self, worker: _Worker) -> None:
        try:
            await asyncio.wrap_future(self._threads.submit(worker.ask))
            self._idle.put_nowait(worker)
        except KeystrataError as error:
            self._all.remove(worker)
            self._idle.put_nowait(error)  # or a part might wait for ever
