"""What every handler shares: the runner, its store, and the metrics on what it runs."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pydantic_core import to_json
from starlette.requests import Request
from starlette.types import Receive

from featroll.api.bodies import BodyLimit, large_body
from featroll.api.endpoint import WORK
from featroll.api.logs import report_bug
from featroll.api.metrics import Metrics
from featroll.runner.calls import Call
from featroll.runner.house_rules import Houses
from featroll.runner.lanes import Lanes
from featroll.runner.runner import Runner
from featroll.runner.stored import Render, StoredRunner
from featroll.runner.work import Work
from featroll.settings import Settings
from featroll.snapshots import Store
from featroll.snapshots.memory import MemoryStore

if TYPE_CHECKING:
    from featroll.snapshots.link import Link


def render_whole(call: Call, work: Work) -> None:
    """A result with all its fields, as REST gives it."""
    rendered = to_json(call.answer)
    work.add_to_answer(len(rendered))
    work.hold(len(rendered))
    call.settle(rendered)


async def _until_left(receive: Receive) -> None:
    for _ in range(2):  # a GET's empty body has not been read, and comes first
        if (await receive())["type"] == "http.disconnect":
            return
    await asyncio.Event().wait()  # a GET with a long body: nothing is known of its client


class Engine:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.ordinary_body, self.large_body = BodyLimit(settings), large_body(settings)
        self.metrics = Metrics()
        self.store, self.link = open_store(settings)
        self.houses = Houses(settings.house_rules)
        self.lanes = Lanes(settings.max_bytes_in_flight)
        self._runner = StoredRunner(Runner(settings, self.houses), self.store, settings.sheet_cache_bytes)

    def begin(self, request: Request) -> Work:
        """The request's budget. Its endpoint finishes it."""
        work = request.scope[WORK] = Work(self.settings, self.lanes, partial(_until_left, request.receive))
        return work

    async def run(self, calls: Sequence[Call], request: Request, work: Work, render: Render = render_whole) -> None:
        await self._runner.run(calls, work, render)
        if len(calls) == 1 and calls[0].rendered:
            self.metrics.operations(calls[0].operation.id, "OK").inc()
            return
        tally: dict[tuple[str, str], int] = {}
        for call in calls:
            code = "OK"
            if refusal := call.refusal:
                code = refusal.code
                report_bug(refusal, request)
            labels = call.operation.id, code
            tally[labels] = tally.get(labels, 0) + 1
        for labels, count in tally.items():
            self.metrics.operations(*labels).inc(count)

    async def close(self) -> None:
        self.lanes.threads.shutdown(wait=False, cancel_futures=True)
        if self.link:
            await self.link.close()


def open_store(settings: Settings) -> tuple[Store, "Link | None"]:
    if settings.redis_url is None:
        return MemoryStore(settings.snapshot_ttl, settings.memory_store_bytes), None
    # redis is slow to import, so only those who use it wait for it.
    from featroll.snapshots.link import Link
    from featroll.snapshots.redis import RedisStore

    link = Link(settings.redis_url.get_secret_value(), settings)
    return RedisStore(link, settings.snapshot_ttl), link
