"""Whose work runs next, so that small requests overtake large ones and none waits for ever."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import accumulate
from operator import attrgetter
from typing import TypeVar

_OVERTAKING_RATIO = 10  # the spare place is for a part so many times smaller than all that run

_Result = TypeVar("_Result")


@dataclass(eq=False)
class _Turn:
    cost: float
    due: float
    granted: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """Fair queueing (Demers et al. 1989) over the parts of requests, with one spare place.

    The next part is the one that would end first if all requests shared the processors evenly.
    That alone is not enough, because a long document is one part and cannot be interrupted.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._waiting: list[_Turn] = []
        self._running: list[_Turn] = []
        self._requests = 0
        self._clock = 0.0  # the work that each request would have had by now, in an even share

    async def run(
        self, costs: Sequence[float], work: Callable[[int], Awaitable[_Result]]
    ) -> list[_Result]:
        """Awaits ``work(i)`` for each part of one request, in its turn. A failure ends the rest."""
        offered = asyncio.Semaphore(self._places + 1)  # keeps the list of those waiting short

        async def run_part(index: int, due: float) -> _Result:
            async with offered, self._turn(costs[index], due):
                return await work(index)

        self._requests += 1
        try:
            async with asyncio.TaskGroup() as group:
                parts = [
                    group.create_task(run_part(index, self._clock + total))
                    for index, total in enumerate(accumulate(costs))
                ]
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        finally:
            self._requests -= 1
        return [part.result() for part in parts]

    @asynccontextmanager
    async def _turn(self, cost: float, due: float) -> AsyncIterator[None]:
        turn = _Turn(cost, due)
        self._waiting.append(turn)
        try:
            self._grant()
            await turn.granted.wait()
            yield
        finally:
            (self._running if turn.granted.is_set() else self._waiting).remove(turn)
            self._grant()

    def _grant(self) -> None:
        while turn := self._next():
            self._waiting.remove(turn)
            self._running.append(turn)
            self._clock += turn.cost / self._requests
            turn.granted.set()

    def _next(self) -> _Turn | None:
        if not self._waiting or len(self._running) > self._places:
            return None
        if len(self._running) < self._places:
            return min(self._waiting, key=attrgetter("due"))
        smallest = min(self._waiting, key=attrgetter("cost"))
        overtakes = all(_OVERTAKING_RATIO * smallest.cost <= turn.cost for turn in self._running)
        return smallest if overtakes else None
