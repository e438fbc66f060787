"""Parsed sheets by snapshot id, in front of the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

from cachetools import LRUCache

from featroll.core.characters import sheet_type, snapshot_id
from featroll.core.errors import FeatrollError
from featroll.core.judge import Stored
from featroll.core.limits import MIB
from featroll.runner.registry import declaration, is_game

# A parsed sheet takes up to about this many times the memory of its document.
_SWELLING = 30


@dataclass(slots=True)
class _Entry:
    sheet: Stored
    size: int
    trusted_until: float


class Sheets:
    """Snapshots never change, so a parsed copy is always right.

    A copy stands in for the store only briefly: the next use after that reads the store, which renews the expiry.
    """

    def __init__(self, ttl: float, max_bytes: int = 8 * MIB) -> None:
        self._trust = min(2.0, ttl / 20)
        self._parsed: LRUCache[str, _Entry] = LRUCache(max_bytes, getsizeof=lambda entry: entry.size)

    def recent(self, snapshot: str) -> Stored | None:
        entry = self._parsed.get(snapshot)
        return entry.sheet if entry and monotonic() < entry.trusted_until else None

    def opened(self, snapshots: Sequence[str], documents: Sequence[bytes | None]) -> dict[str, Stored]:
        """The sheets of those snapshots whose documents the store had intact."""
        found = {}
        for snapshot, stored in zip(snapshots, documents, strict=True):
            if stored is not None and (sheet := self._open(snapshot, stored)):
                found[snapshot] = sheet
        return found

    def _open(self, snapshot: str, stored: bytes) -> Stored | None:
        system = snapshot.partition("_")[0]
        document = stored.decode(errors="replace")
        if snapshot_id(system, document) != snapshot:
            return None
        if not is_game(system):
            return document if system == "scene" else None
        known = self._parsed.get(snapshot)
        try:
            sheet = known.sheet if known else sheet_type(declaration(system)).from_document(document)
        except FeatrollError:  # stored by a later release
            return None
        entry = _Entry(sheet, 4096 + len(stored) * _SWELLING, monotonic() + self._trust)
        if entry.size <= self._parsed.maxsize:
            self._parsed[snapshot] = entry
        return sheet
