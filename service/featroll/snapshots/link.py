"""One worker's link to Redis, which gives up quickly and recovers by itself."""

import asyncio
import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cachetools import TTLCache
from redis.asyncio import RedisCluster
from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import AskError, ClusterError, ReadOnlyError, RedisClusterException, ResponseError
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import TimeoutError as RedisTimeoutError

from featroll.core.errors import CacheUnavailable
from featroll.settings import Settings
from featroll.snapshots.clients import Client, Clients, finish

logger = logging.getLogger("featroll")

Command = tuple[Any, ...]
_Replies = asyncio.Future[list[Any] | None]

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 1.0
_QUIET_SECONDS = 3600
_PROBE_KEYS = 16  # enough to fall on more than one node of a cluster

# Replies that say that this is the wrong server, or none. A cluster reports a lost node reply by reply.
_NEEDS_NEW_CLIENT = (ReadOnlyError, AskError, ClusterError, RedisConnectionError, RedisTimeoutError)


class Link:
    """Sends single-key commands. Those that arrive while a pipeline is out go together in the next one.

    So a burst of any size needs one connection a node, and there is no pool to exhaust. Connecting takes several round
    trips, so it is done in the background, and callers are refused at once until it is done.
    """

    def __init__(self, url: str, settings: Settings) -> None:
        self.prefix = settings.redis_prefix
        self._timeout = settings.redis_timeout
        self._clients = Clients(url, settings)
        self._client: Client | None = None
        # Only a write shows whether this is the primary. XX makes it write nothing.
        self._probe = [("SET", f"{self.prefix}probe:{each}", "", "PX", 1, "XX") for each in range(_PROBE_KEYS)]
        self._waiting: list[tuple[Sequence[Command], _Replies]] = []
        self._sender: asyncio.Task[None] | None = None
        self._connector: asyncio.Task[None] | None = None
        self._first_try = asyncio.Event()
        self._closed = asyncio.Event()
        self._causes: set[str] = set()  # of the present outage
        self._refusals: TTLCache[str, bool] = TTLCache(100, _QUIET_SECONDS)

    @property
    def healthy(self) -> bool:
        return not self._causes

    async def send(self, commands: Sequence[Command]) -> list[Any]:
        """Each command's reply, or the error that Redis gave for it. Raises CacheUnavailable."""
        loop = asyncio.get_running_loop()
        if self._connector is None:
            self._connector = loop.create_task(self._connect())
            loop.call_later(self._timeout, self._first_try.set)
        await self._first_try.wait()
        future: _Replies = loop.create_future()
        self._waiting.append((commands, future))
        if self._sender is None or self._sender.done():
            self._sender = loop.create_task(self._send_waiting())
        if (replies := await future) is None:
            raise CacheUnavailable
        return replies

    async def reachable(self) -> bool:
        """Whether a snapshot could be saved now."""
        try:
            replies = await self.send(self._probe)
        except CacheUnavailable:
            return False
        return self.healthy and not any(isinstance(reply, Exception) for reply in replies)

    async def _send_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            replies = await self._try([command for commands, _ in batch for command in commands])
            unread = iter(replies or ())
            for commands, future in batch:
                own = None if replies is None else [next(unread) for _ in commands]
                if not future.done():  # its caller may have stopped waiting
                    future.set_result(own)

    async def _try(self, commands: list[Command]) -> list[Any] | None:
        if (client := self._client) is None:
            return None
        try:
            async with asyncio.timeout(self._timeout):
                return await self._round_trip(client, commands)
        except Exception as error:  # whatever went wrong, callers must get their answer
            if client is self._client:
                self._went_down(client, error)
            return None

    async def _round_trip(self, client: Client, commands: Sequence[Command]) -> list[Any]:
        pipeline = client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        replies: list[Any] = await pipeline.execute(raise_on_error=False)
        for command, reply in zip(commands, replies, strict=True):
            if isinstance(reply, _NEEDS_NEW_CLIENT):
                raise reply
            if isinstance(reply, ResponseError):
                self._report_refusal(command[0], reply)
        return replies

    def _went_down(self, client: Client, error: Exception) -> None:
        self._report_outage(error)
        # A cluster's other nodes can still serve, unless waiting on a hung one would slow every caller.
        if not isinstance(client, RedisCluster) or isinstance(error, TimeoutError | RedisTimeoutError):
            self._client = None
            self._clients.discard(client)
        if not self._closed.is_set() and (self._connector is None or self._connector.done()):
            self._connector = asyncio.create_task(self._connect())

    async def _connect(self) -> None:
        """Try until it works. A new client looks the name up again, and can read no late reply as another's."""
        pause = _FIRST_PAUSE
        while (client := await self._new_client()) is None:
            self._first_try.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closed.wait(), pause)
                return
            pause = min(pause * 2, _LONGEST_PAUSE)
        if self._client:
            self._clients.discard(self._client)
        if self._causes:
            logger.info("Redis is back.")
        self._client, self._causes = client, set()
        self._first_try.set()

    async def _new_client(self) -> Client | None:
        client = self._clients.make()
        try:
            await self._clients.connect(client)
            await self._round_trip(client, self._probe)
            # The first opened the connection. A server that is still too slow is not back.
            async with asyncio.timeout(self._timeout):
                await self._round_trip(client, self._probe)
        except BaseException as error:
            self._clients.discard(client)
            if not isinstance(error, Exception):
                raise
            self._report_outage(error)
            return None
        return client

    def _report_outage(self, error: Exception) -> None:
        if (cause := _cause(error)) not in self._causes:
            self._causes.add(cause)
            logger.warning("Redis is unavailable (%s). Snapshots are off until it is back.", cause)

    def _report_refusal(self, command: str, error: ResponseError) -> None:
        refusal = f"{command} ({error.status_code or type(error).__name__})"
        if error.status_code != "WRONGTYPE" and refusal not in self._refusals:
            self._refusals[refusal] = True
            logger.warning("Redis refuses %s. This is logged once an hour at most.", refusal)

    async def close(self) -> None:
        self._closed.set()
        await finish(task for task in (self._connector, self._sender) if task)
        if self._client:
            self._clients.discard(self._client)
        await self._clients.close()


def _cause(error: Exception) -> str:
    """What to log. An error's own message is never used whole, since it could hold the URL."""
    if isinstance(error, RedisClusterException) and isinstance(error.__cause__, Exception):
        return _cause(error.__cause__)  # what the last node that it tried did
    if refusal := re.search(r"certificate verify failed: ([A-Za-z -]*[a-z])", str(error)):
        if "mismatch" in refusal[1]:
            return "TLS: a server's certificate names neither its own address nor a host in the settings"
        return f"TLS: {refusal[1]}. Your own authority goes in FEATROLL_REDIS_URL, as ?ssl_ca_certs=FILE"
    if isinstance(error, ReadOnlyError):
        return "READONLY: the server is a replica, and FEATROLL_REDIS_URL must lead to the primary"
    if isinstance(error, AskError):
        return "MOVED: the server is a node of a cluster, so set FEATROLL_REDIS_CLUSTER=true"
    if isinstance(error, MasterNotFoundError):
        return "no Sentinel gave a working primary of the name in FEATROLL_REDIS_URL"
    if "Cluster mode is not enabled" in str(error):
        return "the server is no node of a cluster, so unset FEATROLL_REDIS_CLUSTER"
    return type(error).__name__
