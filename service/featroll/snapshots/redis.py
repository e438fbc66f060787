"""Snapshots in Redis, shared by every worker and replica."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain

from featroll.core.errors import CacheUnavailable
from featroll.snapshots.link import Command, Link

_OVERHEAD = 400  # a key, and its place among the steps

# A full Redis drops keys of any kind, so scenes' steps are kept to half of it. Each step is scored by the bytes of all
# the steps up to it. This adds the new ones, as pairs of key and size, and returns the keys that no longer fit.
_ADD_STEPS = """
local room = tonumber(string.match(redis.call('INFO', 'memory'), 'maxmemory:(%d+)') or 0) / 2
if room == 0 then return {} end
local total = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] or 0
for n = 2, #ARGV, 2 do
    total = total + ARGV[n + 1]
    redis.call('ZADD', KEYS[1], total, ARGV[n])
end
local oldest = redis.call('ZRANGE', KEYS[1], 0, total - room, 'BYSCORE')
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, total - room)
redis.call('PEXPIRE', KEYS[1], ARGV[1])
return oldest
"""


class RedisStore:
    """A step has a key of its own, so that dropping it leaves the same character where it was also saved."""

    kind = "redis"

    def __init__(self, link: Link, ttl: float) -> None:
        self.ttl = ttl
        self._link = link
        self._saved, self._step, self._steps = (link.prefix + name for name in ("snapshot:", "step:", "steps"))
        self._milliseconds = round(ttl * 1000)

    async def fetch(self, snapshots: Sequence[str]) -> list[bytes | None]:
        keys = [prefix + each for each in snapshots for prefix in (self._saved, self._step)]
        # GETEX would do both, but some managed servers lack it.
        commands = [("GET", key) for key in keys] + [("PEXPIRE", key, self._milliseconds) for key in keys]
        replies = (await self._link.send(commands))[: len(keys)]
        # A key of another type is a corrupt entry. Any other error says nothing about whether it is there.
        if any(isinstance(reply, Exception) and "WRONGTYPE" not in str(reply) for reply in replies):
            raise CacheUnavailable
        found = [reply if isinstance(reply, bytes) else None for reply in replies]
        return [saved or step for saved, step in zip(found[::2], found[1::2], strict=True)]

    async def put(self, saved: Mapping[str, bytes], steps: Mapping[str, bytes]) -> None:
        by_key = {self._step + each: text for each, text in steps.items()}
        sizes = [(key, len(text) + _OVERHEAD) for key, text in by_key.items()]
        by_key |= {self._saved + each: text for each, text in saved.items()}
        commands: list[Command] = [("SET", key, text, "PX", self._milliseconds) for key, text in by_key.items()]
        if steps:
            commands.append(("EVAL", _ADD_STEPS, 1, self._steps, self._milliseconds, *chain(*sizes)))
        replies = await self._link.send(commands)
        if steps and isinstance(oldest := replies.pop(), list) and oldest:
            with suppress(CacheUnavailable):  # what was put is there all the same
                await self._link.send([("PEXPIRE", key, 0) for key in oldest])
        if any(isinstance(reply, Exception) for reply in replies):
            raise CacheUnavailable  # full, most likely

    async def reachable(self) -> bool:
        return await self._link.reachable()
