"""Where a request's work runs, and the store and the metrics around it."""

import asyncio
import copyreg
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from featroll.api import logs
from featroll.api.bodies import BodyLimit, large_body, read_body
from featroll.api.metrics import Metrics
from featroll.api.pool import Pool
from featroll.api.room import Room
from featroll.api.work import SWELLING, Desk, Done, Job, NeedsSnapshots, TooLong, Work
from featroll.core.errors import CacheUnavailable, FeatrollError
from featroll.core.limits import KIB
from featroll.core.operation import Operation
from featroll.runner.house_rules import Houses
from featroll.runner.registry import find_operation
from featroll.settings import Settings
from featroll.snapshots import Store
from featroll.snapshots.memory import MemoryStore

if TYPE_CHECKING:
    from featroll.snapshots.link import Link

# Seconds on the event loop. A small request has more, so that a first roll, which loads its rules, never queues behind
# long work. Now and then one has more before its first call, or a large new query would never be validated here.
_FOR_LARGE, _FOR_SMALL, _NOW_AND_THEN, _REST_BETWEEN = 0.015, 0.1, 0.25, 2
_FETCHED_AT_ONCE = 100
_SMALL_BODY = 2 * KIB
_SENT_TO_THE_POOL = ("type", "method", "headers", "query_string", logs.REQUEST_ID)

copyreg.pickle(Operation, lambda operation: (find_operation, (operation.id,)))


class Engine:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.ordinary_body, self.large_body = BodyLimit(settings), large_body(settings)
        self.metrics = Metrics()
        self.store, self.link = open_store(settings)
        self.houses = Houses(settings.house_rules)
        self.room = Room(settings.max_bytes_in_flight)
        self.pool = Pool(settings.pool_size, settings.pool_queue, partial(_set_up_process, settings, self.houses))
        self._desk = Desk(settings, self.houses)
        self._rest_until = 0.0
        self._line = asyncio.Lock()

    async def read_and_answer(
        self, handler: Callable[[Request, bytes, Work], Response], limit: BodyLimit, request: Request
    ) -> Response:
        return await self.answer(handler, request, await read_body(request, self.room, limit))

    async def answer(
        self, handler: Callable[[Request, bytes, Work], Response], request: Request, body: bytes = b""
    ) -> Response:
        """Try a handler until it has an answer: here if it is short, and else in the pool."""
        job, is_long = Job(handler, request, body), len(body) > self.settings.max_body_bytes
        while True:
            if len(body) > _SMALL_BODY:
                async with self._line:  # they go one at a time, so that a small request never waits for them all
                    await asyncio.sleep(0)
            try:
                done = await self._in_the_pool(job) if is_long else Work(job, self._desk, self._is_patient).attempt()
                if done.documents:
                    await self.store.put(*done.documents)
                break
            except TooLong:
                is_long = True
            except NeedsSnapshots as needed:
                await self._fetch(job, list(dict.fromkeys(needed.args)))
            except CacheUnavailable:
                job.can_store = False
        for labels, count in done.outcomes.items():
            self.metrics.operations(*labels).inc(count)
        if isinstance(done.answer, FeatrollError):
            raise done.answer
        # Long work is not thrown away for want of room. Instead no more of it begins until there is some.
        self.room.hold(request.scope, len(done.answer.body), insist=is_long)
        return done.answer

    def _is_patient(self, work: Work, seconds: float) -> bool:
        if seconds < (_FOR_LARGE if len(work.job.body) > _SMALL_BODY else _FOR_SMALL):
            return True
        if work.calls:
            return False
        if monotonic() > self._rest_until:
            work.favored, self._rest_until = True, monotonic() + _REST_BETWEEN
        return work.favored and seconds < _NOW_AND_THEN

    async def _fetch(self, job: Job, wanted: list[str]) -> None:
        for start in range(0, len(wanted), _FETCHED_AT_ONCE):
            some = wanted[start : start + _FETCHED_AT_ONCE]
            try:
                job.documents.update(zip(some, await self.store.fetch(some), strict=True))
            except CacheUnavailable:
                job.can_fetch = False
                return
            size = sum(len(each) for each in job.documents.values() if each)
            if size * SWELLING > self.settings.max_bytes_in_flight:
                raise self.settings.exceeded("max_bytes_in_flight", "The request needs too many bytes of memory")
            self.room.hold(job.request.scope, len(job.body) + size)

    async def _in_the_pool(self, job: Job) -> Done:
        working, leaving = asyncio.create_task(self._hand_over(job)), asyncio.create_task(_until_left(job.request))
        try:
            await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise ClientDisconnect
            if isinstance(outcome := working.result(), NeedsSnapshots):
                raise outcome
            return outcome
        finally:
            working.cancel()
            leaving.cancel()

    async def _hand_over(self, job: Job) -> Done | NeedsSnapshots:
        async with self.pool.process() as process:
            if self.room.overfull:
                raise self.room.refusal()
            scope = {key: job.request.scope[key] for key in _SENT_TO_THE_POOL}
            return await process.run(_attempt, replace(job, request=Request(scope)))

    async def close(self) -> None:
        self.pool.close()
        if self.link:
            await self.link.close()


async def _until_left(request: Request) -> None:
    for _ in range(2):  # a GET's empty body has not been read, and comes first
        if (await request.receive())["type"] == "http.disconnect":
            return
    await asyncio.Event().wait()  # a GET with a long body: nothing is known of its client


_pool_desk: Desk


def _set_up_process(settings: Settings, houses: Houses) -> None:
    global _pool_desk
    logs.configure(settings.log_level)
    _pool_desk = Desk(settings, houses)


def _attempt(job: Job) -> Done | NeedsSnapshots:
    try:
        return Work(job, _pool_desk).attempt()
    except NeedsSnapshots as needed:
        return needed


def open_store(settings: Settings) -> tuple[Store, "Link | None"]:
    if settings.redis_url is None:
        return MemoryStore(settings.snapshot_ttl, settings.memory_store_bytes), None
    # redis is slow to import, so only those who use it wait for it.
    from featroll.snapshots.link import Link
    from featroll.snapshots.redis import RedisStore

    link = Link(settings.redis_url.get_secret_value(), settings)
    return RedisStore(link, settings.snapshot_ttl), link
