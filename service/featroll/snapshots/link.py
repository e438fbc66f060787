"""One worker's link to Redis, which gives up quickly and recovers by itself."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ClusterError
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import TimeoutError as RedisTimeoutError

from featroll.core.errors import BadConfiguration, CacheUnavailable

logger = logging.getLogger("featroll")

Command = tuple[Any, ...]
_Waiter = tuple[Sequence[Command], "asyncio.Future[list[Any] | None]"]

_PROBE_INTERVAL = 0.2


class Link:
    """Sends single-key commands. Those that arrive while a pipeline is out go together in the next one.

    So a burst of any size needs one connection a node, and there is no pool to exhaust.
    """

    def __init__(self, url: str, *, prefix: str, timeout: float, cluster: bool = False) -> None:
        self.prefix = prefix
        self.healthy = True
        self._url, self._timeout, self._cluster = url, timeout, cluster
        self._hung = False
        self._waiting: list[_Waiter] = []
        self._sender: asyncio.Task[None] | None = None
        self._prober: asyncio.Task[None] | None = None
        try:
            self._client = self._connect()
        except Exception as error:  # its message may quote the password
            raise BadConfiguration(f"FEATROLL_REDIS_URL: Redis refuses it ({type(error).__name__}).") from None

    def _connect(self) -> Any:
        kind: Any = RedisCluster if self._cluster else Redis
        # One retry replaces a connection that died while idle.
        return kind.from_url(self._url, retry=Retry(NoBackoff(), 1))

    async def send(self, commands: Sequence[Command]) -> list[Any]:
        """Each command's reply, or the error that Redis gave for it. Raises CacheUnavailable."""
        # A refused connection costs nothing to try again. Waiting on a hung one would slow every caller.
        replies = None if self._hung else await self._enqueue(commands)
        if replies is None:
            raise CacheUnavailable
        return replies

    async def reachable(self) -> bool:
        return not self._hung and await self._enqueue(self._probe()) is not None

    def _probe(self) -> list[Command]:
        return [("EXISTS", self.prefix + "probe")]

    def _enqueue(self, commands: Sequence[Command]) -> "asyncio.Future[list[Any] | None]":
        replies = asyncio.get_running_loop().create_future()
        self._waiting.append((commands, replies))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_waiting())
        return replies

    async def _send_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                replies = iter(await self._round_trip([command for commands, _ in batch for command in commands]))
            except Exception as error:  # whatever went wrong, callers must get their answer
                self._went_down(error)
                _answer([(future, None) for _, future in batch + self._waiting])
                self._waiting = []
                await self._start_afresh()
            else:
                if not self.healthy:
                    logger.info("Redis is back.")
                self.healthy, self._hung = True, False
                _answer([(future, [next(replies) for _ in commands]) for commands, future in batch])

    async def _round_trip(self, commands: list[Command]) -> list[Any]:
        async with asyncio.timeout(self._timeout):
            pipeline = self._client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            replies: list[Any] = await pipeline.execute(raise_on_error=False)
        # A cluster reports a lost node reply by reply.
        for reply in replies:
            if isinstance(reply, ClusterError | RedisConnectionError | RedisTimeoutError):
                raise reply
        return replies

    def _went_down(self, error: Exception) -> None:
        if self.healthy:
            # Only the kind of error is logged: a message could hold the URL.
            logger.warning("Redis is unavailable (%s). Snapshots are off until it is back.", type(error).__name__)
        self.healthy, self._hung = False, isinstance(error, TimeoutError | RedisTimeoutError)
        if self._prober is None or self._prober.done():
            self._prober = asyncio.create_task(self._probe_until_healthy())

    async def _start_afresh(self) -> None:
        """A new client, so that no late reply is read as another command's, and a cluster's map is read again."""
        old, self._client = self._client, self._connect()
        await self._close(old)

    async def _probe_until_healthy(self) -> None:
        while await self._enqueue(self._probe()) is None:  # noqa: ASYNC110
            await asyncio.sleep(_PROBE_INTERVAL)

    async def _close(self, client: Any) -> None:
        with suppress(Exception):
            await asyncio.wait_for(client.aclose(), 0.1)

    async def close(self) -> None:
        tasks = [task for task in (self._prober, self._sender) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._close(self._client)


def _answer(answers: list[tuple["asyncio.Future[list[Any] | None]", list[Any] | None]]) -> None:
    for future, replies in answers:
        if not future.done():  # its caller may have stopped waiting
            future.set_result(replies)
