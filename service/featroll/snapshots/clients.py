"""Making redis-py clients from the settings: for one server, a cluster, or the primary that Sentinel names."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import ConnectionPool, Redis, RedisCluster, Sentinel, SSLConnection
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import SentinelManagedSSLConnection
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError

from featroll.core.errors import BadConfiguration
from featroll.settings import Settings
from featroll.snapshots.tls import also_trusting

Client = Redis | RedisCluster

_CLOSING_SECONDS = 0.5


class Clients:
    """Makes a new client each time, and remembers between them where a cluster's nodes are."""

    def __init__(self, url: str, settings: Settings) -> None:
        self._cluster = settings.redis_cluster
        self._sentinel_hosts = [host for host, _ in settings.redis_sentinels]
        self._nodes: list[tuple[str, int]] = []
        self._closing: set[asyncio.Task[None]] = set()
        # Taken from the URL as typed, because a host is lower-cased and Sentinel's names have case.
        self._primary_name = unquote(urlsplit(url).netloc.rpartition("@")[2])
        try:
            self._options = _options(url, max(settings.redis_connect_timeout, settings.redis_timeout))
            self._sentinel = _sentinel(settings, self._options) if settings.redis_sentinels else None
            if isinstance(client := self.make(), Redis):
                # This opens nothing, but checks the URL's options.
                client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        except Exception as error:  # its message may quote the password
            raise BadConfiguration(f"FEATROLL_REDIS_URL: Redis refuses it ({type(error).__name__}).") from None

    def make(self) -> Client:
        options = dict(self._options)
        if not self._cluster and not self._sentinel:
            return Redis.from_pool(ConnectionPool(**options))
        options["ssl"] = options.pop("connection_class", None) is SSLConnection
        if self._sentinel:
            del options["host"]
            if options["ssl"]:
                options["connection_class"] = also_trusting(self._sentinel_hosts, SentinelManagedSSLConnection)
            primary: Redis = self._sentinel.master_for(self._primary_name, **options)
            return primary
        cluster = RedisCluster(startup_nodes=[ClusterNode(host, port) for host, port in self._nodes], **options)
        if options["ssl"] and "host" in options:
            kind = cluster.get_connection_kwargs()["connection_class"] = also_trusting([options["host"]], SSLConnection)
            for node in cluster.startup_nodes:
                node.connection_class = kind
        return cluster

    async def connect(self, client: Client) -> None:
        """Read a cluster's map and connect to each of its primaries, so that no caller has to wait for that."""
        if isinstance(client, RedisCluster):
            await client.initialize()
            self._learn(client)
            with suppress(NoPermissionError):  # connected all the same
                await client.execute_command("PING", target_nodes=RedisCluster.PRIMARIES)

    def discard(self, client: Client) -> None:
        """Close it in the background, since a hung server is slow to let go."""
        self._learn(client)
        self._close_later(client)

    def _close_later(self, closable: Client | Sentinel) -> None:
        async def close() -> None:
            with suppress(Exception):
                await closable.aclose()

        self._closing.add(task := asyncio.create_task(close()))
        task.add_done_callback(self._closing.discard)

    def _learn(self, client: Client) -> None:
        if isinstance(client, RedisCluster) and (nodes := client.get_nodes()):
            self._nodes = [(node.host, int(node.port)) for node in nodes]

    async def close(self) -> None:
        if self._sentinel:
            self._close_later(self._sentinel)
        await finish(self._closing)
        if self._options.get("connection_class") is SSLConnection:
            await asyncio.sleep(0.1)  # redis-py does not wait for the goodbye of a TLS connection that has failed


async def finish(tasks: Iterable[asyncio.Task[None]]) -> None:
    """Give the tasks a moment to end by themselves. One that is cancelled may leave a socket half open."""
    if running := set(tasks):
        _, late = await asyncio.wait(running, timeout=_CLOSING_SECONDS)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)


def _options(url: str, step_seconds: float) -> dict[str, Any]:
    ours = {
        "socket_connect_timeout": step_seconds,
        "socket_timeout": step_seconds,
        "retry": Retry(NoBackoff(), 1),  # replaces a connection that died while idle
    }
    theirs = parse_url(re.sub("^valkey", "redis", url, flags=re.IGNORECASE))
    # A URL shared with another program may ask for text, but a snapshot is checked as bytes.
    return {**ours, **theirs, "decode_responses": False}


def _sentinel(settings: Settings, options: dict[str, Any]) -> Sentinel:
    """Sentinels share the primary's TLS and timeouts, and have a password of their own."""
    password = settings.redis_sentinel_password
    shared = {name: value for name, value in options.items() if name.startswith(("ssl_", "socket_"))}
    own = {
        "ssl": options.get("connection_class") is SSLConnection,
        "password": password and password.get_secret_value(),
    }
    return Sentinel(settings.redis_sentinels, sentinel_kwargs=shared | own)
