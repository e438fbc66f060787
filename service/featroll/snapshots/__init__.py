"""Where snapshots are cached."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class Store(Protocol):
    """Documents by snapshot id. `fetch` and `put` may raise CacheUnavailable."""

    kind: str
    ttl: float

    async def fetch(self, snapshots: Sequence[str]) -> list[bytes | None]:
        """Each document, or None, renewing the expiry of those found."""

    async def put(self, saved: Mapping[str, bytes], steps: Mapping[str, bytes]) -> None:
        """Keep characters, and what scenes' steps have made. Steps make room only by dropping earlier steps."""

    async def reachable(self) -> bool: ...
