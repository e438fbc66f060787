"""The Universal Table: which color a roll is on each rank's column, and the odds of each."""

from collections.abc import Mapping
from enum import auto
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Choice, Model
from featroll.core.operation import Input, Result, query
from featroll.core.tables import Row, Table, check_keys, check_rising
from featroll.systems.faserip import GAME
from featroll.systems.faserip.ranks import RANKS, Rank

HIGHEST_ROLL = 100


class Color(Choice):
    """A FEAT's outcome, from worst to best."""

    WHITE = auto()
    GREEN = auto()
    YELLOW = auto()
    RED = auto()

    def reaches(self, needed: "Color") -> bool:
        return COLORS.index(self) >= COLORS.index(needed)


COLORS = list(Color)
Roll = Annotated[int, Field(ge=1, le=HIGHEST_ROLL)]


class ColumnRow(Row):
    green: Roll
    yellow: Roll
    red: Roll


def _check(rows: Mapping[str, ColumnRow]) -> None:
    check_keys(rows, RANKS.names)
    for key, row in rows.items():
        if not row.green < row.yellow < row.red:
            raise InvalidInput("The colors overlap: they must run green, yellow, red.", key)
    check_rising({key: -row.green for key, row in rows.items()}, "the chance of a color", strictly=False)


UNIVERSAL_TABLE = Table(GAME, "universal-table", ColumnRow, _check)


class Thresholds(Model):
    """The lowest total, a d100 plus any Karma, of each color. Below Green is White."""

    green: int
    """The lowest that is Green."""
    yellow: int
    """The lowest that is Yellow."""
    red: int
    """The lowest that is Red."""

    def color_of(self, total: int) -> Color:
        return COLORS[(total >= self.green) + (total >= self.yellow) + (total >= self.red)]

    def odds(self, needed: Color, karma: int = 0, *, lucky: bool = False) -> "Odds":
        return _odds(*self._lowest_rolls(karma), lucky, needed)

    def rolls_by_color(self, karma: int = 0, *, lucky: bool = False) -> dict[Color, int]:
        """How many of the 100 rolls give each color."""
        return dict(zip(COLORS, _rolls_of_each_color(*self._lowest_rolls(karma), lucky), strict=True))

    def _lowest_rolls(self, karma: int) -> tuple[int, int, int]:
        return max(self.green - karma, 1), max(self.yellow - karma, 1), max(self.red - karma, 1)


class Odds(Model):
    """Exact chances, from 0 to 1, with any Karma counted. The four colors sum to 1."""

    success: float
    """The color that is needed, or a better one."""
    white: float
    """Just White."""
    green: float
    """Just Green."""
    yellow: float
    """Just Yellow."""
    red: float
    """Just Red."""


@lru_cache(maxsize=1024)
def _odds(green: int, yellow: int, red: int, lucky: bool, needed: Color) -> Odds:
    rolls = _rolls_of_each_color(green, yellow, red, lucky)
    success = sum(rolls[COLORS.index(needed) :]) / HIGHEST_ROLL
    on_white, on_green, on_yellow, on_red = (count / HIGHEST_ROLL for count in rolls)
    return Odds(success=success, white=on_white, green=on_green, yellow=on_yellow, red=on_red)


def with_luck(roll: int) -> int:
    """A d100 read with its higher die as the tens."""
    return max(roll, roll % 10 * 10 + roll // 10)


def _rolls_of_each_color(green: int, yellow: int, red: int, lucky: bool) -> list[int]:
    if lucky:
        read = [with_luck(roll) for roll in range(1, HIGHEST_ROLL + 1)]
        green, yellow, red = (1 + sum(roll < start for roll in read) for start in (green, yellow, red))
    return [green - 1, yellow - green, red - yellow, HIGHEST_ROLL + 1 - red]


CERTAIN = Odds(success=1, white=0, green=1, yellow=0, red=0)
HOPELESS = Odds(success=0, white=1, green=0, yellow=0, red=0)


def read_column(judge: Judge, rank: Rank) -> Thresholds:
    row = judge.read(UNIVERSAL_TABLE, rank.name)
    return _thresholds(row.green, row.yellow, row.red)


@lru_cache(maxsize=256)
def _thresholds(green: int, yellow: int, red: int) -> Thresholds:
    return Thresholds(green=green, yellow=yellow, red=red)


class UniversalTableInput(Input):
    """Which Universal Table to return."""


class Column(Model):
    """One rank's column of the Universal Table."""

    rank: Rank
    """Its rank, at the standard number."""
    low: int | None
    """The lowest number in the rank's range. Null for Beyond."""
    high: int | None
    """The highest number in the rank's range. Null for Class 5000 and Beyond."""
    thresholds: Thresholds
    """Where its colors start."""
    odds: Odds
    """The chance of each color. Here success is any color."""


class UniversalTableResult(Result):
    """The whole Universal Table."""

    columns: list[Column]
    """Every column, from Shift 0 to Beyond."""


@query(example={})
def universal_table(given: UniversalTableInput, judge: Judge) -> UniversalTableResult:
    """Every column of the Universal Table, with its range, thresholds and odds."""
    columns = []
    for rank, row in zip(RANKS, RANKS.rows, strict=True):
        starts = read_column(judge, rank)
        columns.append(Column(rank=rank, low=row.low, high=row.high, thresholds=starts, odds=starts.odds(Color.GREEN)))
    judge.note("Each color's odds are its share of the 100 rolls.")
    return UniversalTableResult(columns=columns, **judge.report(f"{len(columns)} columns, from Shift 0 to Beyond."))
