"""Snapshots in this process, for a single worker with nothing else installed."""

from collections.abc import Callable, Mapping, Sequence
from time import monotonic

from cachetools import TTLCache

from featroll.core.errors import CacheUnavailable
from featroll.core.limits import MIB

_OVERHEAD = 500  # the key, and the cache's own books


class MemoryStore:
    """Saved characters have `max_bytes`, and scenes' steps as much again. Each drops what was used least recently."""

    kind = "memory"

    def __init__(self, ttl: float, max_bytes: int = 32 * MIB, clock: Callable[[], float] = monotonic) -> None:
        self.ttl = ttl
        self._saved, self._steps = (
            TTLCache[str, bytes](max_bytes, ttl, clock, lambda text: len(text) + _OVERHEAD) for _ in range(2)
        )

    def read(self, snapshots: Sequence[str]) -> list[bytes | None]:
        return [self._renewed(snapshot) for snapshot in snapshots]

    def _renewed(self, snapshot: str) -> bytes | None:
        for cache in (self._saved, self._steps):
            if text := cache.get(snapshot):
                cache[snapshot] = text
                return text
        return None

    def write(self, saved: Mapping[str, bytes], steps: Mapping[str, bytes]) -> None:
        try:
            self._saved.update(saved)
            self._steps.update(steps)
        except ValueError:  # one document is larger than the whole cache
            raise CacheUnavailable from None

    async def fetch(self, snapshots: Sequence[str]) -> list[bytes | None]:
        return self.read(snapshots)

    async def put(self, saved: Mapping[str, bytes], steps: Mapping[str, bytes]) -> None:
        self.write(saved, steps)

    async def reachable(self) -> bool:
        return True
