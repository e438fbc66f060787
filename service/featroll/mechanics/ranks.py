"""A ladder of named ranks, and reading a rank the way people write it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Positive, Written
from featroll.core.operation import Input
from featroll.core.tables import Row, check_ranges
from featroll.core.text import nearest, quoted

HIGHEST_NUMBER = 1_000_000

_NUMBER = r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"(?P<name>.+?) ?(?:\( ?{_NUMBER} ?\))",
        rf"(?P<name>.+?) ?(?:\[ ?{_NUMBER} ?\])",
        rf"(?P<name>.+?)(?:(?<=[a-z])-?| ?[/:] ?| ){_NUMBER}",
        rf"{_NUMBER} ?[ /(\[] ?(?P<name>[a-z].*?) ?[)\]]?",
    )
)


class BaseRank(Model):
    """A rank, with its own number."""

    name: str
    """The rank's full name."""
    abbreviation: str
    """The rank's short form."""
    number: int | None
    """The rank number: the one given, or else the standard one. Null for Beyond."""
    index: int
    """How many ranks it stands above the lowest."""
    text: str
    """The rank as a sheet holds it. Any rank input takes this unchanged."""

    def __str__(self) -> str:
        return self.text


class RankRow(Row):
    abbreviation: str
    number: int | None = None
    low: int | None = None
    high: int | None = None
    spellings: list[str] = []
    shifts: bool = True


def check_ladder(rows: Mapping[str, RankRow]) -> None:
    check_ranges({name: (row.low, row.high) for name, row in rows.items() if row.low is not None})


class RankSearch(Input):
    search: Name | None = None
    """Part of a name, or any way of writing one rank. Without it, every rank is listed."""
    limit: Positive | None = None
    """The most ranks to return."""


K = TypeVar("K", bound=BaseRank)


class Ladder(Generic[K]):
    """A game's ranks from lowest to highest. Indexing and iterating give each at its standard number."""

    def __init__(self, rank: type[K], rows: Mapping[str, RankRow]) -> None:
        self._rank = rank
        self.rows = list(rows.values())
        self.names = list(rows)
        self._standard = [self._make(index, row.number) for index, row in enumerate(self.rows)]
        self._lows = [row.low for row in self.rows if row.low is not None]
        self._top_shift = max(index for index, row in enumerate(self.rows) if row.shifts)
        self.spellings = {
            _squeeze(spelling): index
            for index, (name, row) in enumerate(rows.items())
            for spelling in (name, row.abbreviation, *row.spellings)
        }
        self.parse = lru_cache(maxsize=2048)(self._parse)
        self.written = Written(rank, self.parse, "rank", "Excellent", takes_integers=True)

    def __getitem__(self, index: int) -> K:
        return self._standard[index]

    def __iter__(self) -> Iterator[K]:
        return iter(self._standard)

    def __len__(self) -> int:
        return len(self._standard)

    def named(self, text: str) -> K | None:
        """The rank that `text` spells, with no number beside it."""
        index = self.spellings.get(_squeeze(text))
        return None if index is None else self[index]

    def of(self, number: int) -> K:
        """The rank that holds `number`, keeping it as its own."""
        if not 0 <= number <= HIGHEST_NUMBER:
            raise InvalidInput(f"Rank numbers run from 0 to {HIGHEST_NUMBER:,}.")
        return self._make(bisect_right(self._lows, number) - 1, number)

    def search(self, text: str) -> list[K]:
        """The rank that `text` is, then those whose names hold it; failing both, those it may be a slip for."""
        try:
            exact = [self[self.parse(text).index]]
        except InvalidInput:
            exact = []
        part = _squeeze(text.strip())
        found = exact + [rank for rank in self if part in _squeeze(rank.name) and rank not in exact]
        return found or [self.parse(name) for name in nearest(text, self.names)]

    def listed(self, judge: Judge, asked: RankSearch) -> list[K]:
        """The ranks that a search asks for."""
        found = self.search(asked.search) if asked.search else list(self)
        judge.note("{} of the {} ranks fit.", len(found), len(self))
        return found[: asked.limit]

    def explained(self, judge: Judge, rank: K, steps: int) -> K:
        """As `shift_noted`, after a step that says where `rank` stands."""
        judge.note("{} is rank {}, counting {} as 0.", rank, rank.index, self.names[0])
        return self.shift_noted(judge, rank, steps)

    def shifts(self, rank: K) -> bool:
        return rank.index <= self._top_shift

    def shift(self, rank: K, steps: int) -> K:
        """`rank` moved by `steps`, as far as the stops allow. A rank that moves takes its standard number."""
        index = min(max(rank.index + steps, 0), self._top_shift)
        return self[index] if index != rank.index and self.shifts(rank) else rank

    def shift_noted(self, judge: Judge, rank: K, steps: int) -> K:
        """As `shift`, with a step that says what happened."""
        shifted = self.shift(rank, steps)
        if steps and not self.shifts(rank):
            judge.note("{} does not shift.", rank.name)
        elif steps:
            judge.note(
                "{} shifted {:+} {} {}.",
                rank,
                steps,
                "is" if shifted.index == rank.index + steps else "stops at",
                shifted,
            )
        return shifted

    def _make(self, index: int, number: int | None) -> K:
        name, abbreviation = self.names[index], self.rows[index].abbreviation
        text = name if number is None else f"{name} ({number})"
        return self._rank(name=name, abbreviation=abbreviation, number=number, index=index, text=text)

    def _parse(self, text: str) -> K:
        typed = " ".join(unicodedata.normalize("NFKC", text).lower().split())
        if re.fullmatch(f"-?{_NUMBER}", typed):
            return self.of(int(typed.replace(",", "")))
        if rank := self.named(typed):
            return rank
        for form in _FORMS:
            if (match := form.fullmatch(typed)) and (rank := self.named(match["name"])):
                numbered = self.of(int(match["number"].replace(",", "")))
                if numbered.index != rank.index:
                    detail = f"{quoted(text)} names {rank.name}, but {numbered.number} is {numbered.name}."
                    raise InvalidInput(detail, suggestions=[rank.text, numbered.text])
                return numbered
        raise InvalidInput(f"{quoted(text)} is not a rank.", suggestions=self._near(typed))

    def _near(self, typed: str) -> list[str]:
        word = typed.partition("(")[0].strip()
        started = [name for name in self.names if word and name.lower().startswith(word)]
        return started[:5] or nearest(word, self.names)


def _squeeze(text: str) -> str:
    # A leading minus stays, so that `-1K` is no rank.
    return re.sub(r"(?<=.)[ _\-\u2010-\u2015]|\.$|,(?=000)", "", text.lower())
