"""Where snapshots are cached."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class Store(Protocol):
    """Documents by snapshot id. `fetch` and `put` each take one round trip, or raise CacheUnavailable."""

    kind: str
    ttl: float

    async def fetch(self, snapshots: Sequence[str]) -> list[bytes | None]:
        """Each document, or None, renewing the expiry of those found."""

    async def put(self, documents: Mapping[str, bytes]) -> None: ...

    async def reachable(self) -> bool: ...
