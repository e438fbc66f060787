"""Parsed sheets by snapshot id, in front of the store."""

from collections.abc import Mapping
from dataclasses import dataclass
from time import monotonic

from cachetools import LRUCache

from featroll import systems
from featroll.core.characters import BaseSheet, snapshot_id
from featroll.core.errors import FeatrollError
from featroll.snapshots import Store

# A parsed sheet takes up to about this many times the memory of its document.
_SWELLING = 30


@dataclass(slots=True)
class _Entry:
    sheet: BaseSheet
    size: int
    trusted_until: float


class Sheets:
    """Snapshots never change, so a parsed copy is always right.

    A copy stands in for the store only briefly: the next use after that reads the store, which renews the expiry.
    """

    def __init__(self, store: Store, max_bytes: int) -> None:
        self.store = store
        self._trust = min(2.0, store.ttl / 20)
        self._parsed: LRUCache[str, _Entry] = LRUCache(max_bytes, getsizeof=lambda entry: entry.size)

    def recent(self, snapshot: str) -> BaseSheet | None:
        entry = self._parsed.get(snapshot)
        return entry.sheet if entry and monotonic() < entry.trusted_until else None

    async def fetch(self, wanted: Mapping[str, str]) -> dict[str, BaseSheet]:
        """Those of `wanted` (snapshot id to game) that the store has intact, in one round trip."""
        found = {}
        for (snapshot, system), stored in zip(wanted.items(), await self.store.fetch(list(wanted)), strict=True):
            if stored is not None and (sheet := self._open(snapshot, system, stored)):
                found[snapshot] = sheet
        return found

    def _open(self, snapshot: str, system: str, stored: bytes) -> BaseSheet | None:
        document = stored.decode(errors="replace")
        if snapshot_id(system, document) != snapshot:
            return None
        known = self._parsed.get(snapshot)
        try:
            sheet = known.sheet if known else systems.load(system).sheet.from_document(document)
        except FeatrollError:  # stored by a later release
            return None
        entry = _Entry(sheet, 4096 + len(stored) * _SWELLING, monotonic() + self._trust)
        if entry.size <= self._parsed.maxsize:
            self._parsed[snapshot] = entry
        return sheet
