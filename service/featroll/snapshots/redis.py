"""Snapshots in Redis, shared by every worker and replica."""

from collections.abc import Mapping, Sequence

from featroll.core.errors import CacheUnavailable
from featroll.snapshots.link import Link


class RedisStore:
    kind = "redis"

    def __init__(self, link: Link, ttl: float) -> None:
        self.ttl = ttl
        self._link = link
        self._prefix = link.prefix + "snapshot:"
        self._expiry = ("PX", round(ttl * 1000))

    async def fetch(self, snapshots: Sequence[str]) -> list[bytes | None]:
        replies = await self._link.send([("GETEX", self._prefix + each, *self._expiry) for each in snapshots])
        # A key of another type is a corrupt entry. Any other error says nothing about whether it is there.
        if any(isinstance(reply, Exception) and "WRONGTYPE" not in str(reply) for reply in replies):
            raise CacheUnavailable
        return [reply if isinstance(reply, bytes) else None for reply in replies]

    async def put(self, documents: Mapping[str, bytes]) -> None:
        commands = [("SET", self._prefix + each, text, *self._expiry) for each, text in documents.items()]
        if any(isinstance(reply, Exception) for reply in await self._link.send(commands)):
            raise CacheUnavailable  # full, or read-only

    async def reachable(self) -> bool:
        return await self._link.reachable()
