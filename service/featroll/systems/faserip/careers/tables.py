"""The tables that a hero is made by."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Count, Name, Shift, Signed
from featroll.core.tables import Row, Table, check_rising
from featroll.core.text import fold
from featroll.mechanics.figures import Figure, figures
from featroll.mechanics.powers.damage import DamageTypeText
from featroll.systems.faserip import GAME
from featroll.systems.faserip.ranks import RANKS, Rank, RankText
from featroll.systems.faserip.sheet import PrimaryAbility

COLUMNS = 5
_Top = Annotated[int, Field(ge=0, le=100)]
_Few = Annotated[int, Field(ge=0, le=20)]
_Slots = Annotated[int, Field(ge=1, le=5)]
_Pair = Annotated[list[_Few], Field(min_length=2, max_length=2)]


class RolledRow(Row):
    up_to: _Top


R = TypeVar("R", bound=RolledRow)


def _check_tops(tops: Mapping[str, int]) -> None:
    check_rising(tops, "upTo", strictly=False)
    if tops[last := list(tops)[-1]] != 100:
        raise InvalidInput("The last row must reach 100.", f"{last}.upTo")


def _check_rolled(rows: Mapping[str, RolledRow]) -> None:
    _check_tops({key: row.up_to for key, row in rows.items()})


def roll_on(judge: Judge, table: Table[R], purpose: str) -> tuple[str, R]:
    roll = judge.roll(100, purpose)
    key = next(key for key, row in judge.rows(table).items() if roll <= row.up_to)
    return key, judge.read(table, key)


class OriginRow(RolledRow):
    column: Annotated[int, Field(ge=1, le=COLUMNS)]
    raises: PrimaryAbility | None = None  # None where the player picks
    raised_by: _Few = 0
    powers: Shift = 0
    resources: RankText = RANKS.parse("Typical")
    resource_ranks: Shift = 0
    takes_resources: RankText | None = None  # in place of rolling
    popularity: Signed = 10
    is_mutant: bool = False
    least_contacts: _Few = 0
    most_contacts: _Few | None = None
    needs_talent: list[Name] = []  # of any of these categories


class StartingRankRow(Row):
    up_to: Annotated[list[_Top], Field(min_length=COLUMNS, max_length=COLUMNS)]


def _check_columns(rows: Mapping[str, StartingRankRow]) -> None:
    for column in range(COLUMNS):
        _check_tops({key: row.up_to[column] for key, row in rows.items()})


class CountsRow(RolledRow):
    powers: _Pair
    talents: _Pair
    contacts: _Pair


class CategoryRow(RolledRow):
    d10: Annotated[list[Name], Field(min_length=10, max_length=10)]
    by_choice: list[Name] = []


class StartingPowerRow(Row):
    slots: _Slots = 1
    alien_slots: _Slots | None = None
    brings: Name | None = None
    least: PrimaryAbility | None = None
    above: _Few = 0
    exactly: bool = False
    rank: RankText | None = None
    unranked: bool = False
    damage_type: DamageTypeText | None = None
    forms: dict[Name, Name] = {}  # each with the power that it works as
    acts_as: Name | None = None
    better_forms: list[Name] = []  # these are a rank higher
    raises_lowest: Count = 0


class StartingTalentRow(Row):
    slots: _Slots = 1
    least_resources: RankText | None = None
    contacts: _Few = 0
    alone: bool = False
    at_creation_only: bool = False


def _check_creation(rows: Mapping[str, Figure]) -> None:
    if not 1 <= rows["power-column"].value <= COLUMNS:
        raise InvalidInput(f"The columns are 1 to {COLUMNS}.", "power-column.value")
    for key, row in rows.items():
        if row.value < 0 and not key.endswith(("identity", "mutants", "disliked")):
            raise InvalidInput("The value must be at least 0.", f"{key}.value")


ORIGINS = Table(GAME, "origins", OriginRow, _check_rolled)
STARTING_RANKS = Table(GAME, "starting-ranks", StartingRankRow, _check_columns)
ABILITY_MODIFIER = Table(GAME, "ability-modifier", RolledRow, _check_rolled)
STARTING_COUNTS = Table(GAME, "starting-counts", CountsRow, _check_rolled)
POWER_CATEGORIES = Table(GAME, "power-categories", CategoryRow, _check_rolled)
TALENT_CATEGORIES = Table(GAME, "talent-categories", CategoryRow, _check_rolled)
STARTING_POWERS = Table(GAME, "starting-powers", StartingPowerRow, open=True)
STARTING_TALENTS = Table(GAME, "starting-talents", StartingTalentRow, open=True)
CREATION = figures(GAME, "creation", least=-100, most=500, check=_check_creation)
ADVANCEMENT = figures(GAME, "advancement", most=100_000)

Counted = Literal["powers", "talents", "contacts"]


def lowest_of(index: int) -> Rank:
    """A rank at the lowest number of its range, where a new hero's ranks start."""
    return RANKS.of(RANKS.rows[index].low or 0)


def roll_rank(judge: Judge, column: int, purpose: str) -> Rank:
    roll = judge.roll(100, purpose)
    name = next(name for name, row in judge.rows(STARTING_RANKS).items() if roll <= row.up_to[column - 1])
    return lowest_of(RANKS.parse(name).index)


def names_in(judge: Judge, table: Table[CategoryRow]) -> dict[str, str]:
    """Every power or talent that can be rolled or chosen, with its category."""
    return {name: key for key, row in judge.rows(table).items() for name in (*row.d10, *row.by_choice)}


def starting_talent(judge: Judge, name: str) -> StartingTalentRow | None:
    key = next((key for key in judge.rows(STARTING_TALENTS) if fold(key) == fold(name)), None)
    return judge.read(STARTING_TALENTS, key) if key else None


def skip_dice(judge: Judge, *sides: int) -> None:
    """Pass over a seed's dice for something that was chosen, so that the rest of the hero stays as it was."""
    if judge.cup.seed is not None and judge.cup.supplied is None:
        for each in sides:
            judge.roll(each, "not used, for what was chosen")
