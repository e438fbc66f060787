"""The fourteen characteristics: their bases, their figured values and their prices."""

from collections.abc import Mapping
from enum import auto
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Choice, Model
from featroll.core.tables import Row, Table
from featroll.systems.hero import GAME
from featroll.systems.hero.bounds import MOST_POINTS, MOST_SCORE, MOST_SPEED, Points, Score, Speed
from featroll.systems.hero.rounding import exact, round_ability, round_cost


class Characteristic(Choice):
    """A characteristic. The first eight are primary, and the rest are figured from them."""

    STR = auto()
    DEX = auto()
    CON = auto()
    BODY = auto()
    INT = auto()
    EGO = auto()
    PRE = auto()
    COM = auto()
    PD = auto()
    ED = auto()
    SPD = auto()
    REC = auto()
    END = auto()
    STUN = auto()


class CharacteristicValues(Model):
    """Characteristics as bought. One that is left out is at its base: 10, or its figured value."""

    strength: Score | None = None
    """STR."""
    dexterity: Score | None = None
    """DEX."""
    constitution: Score | None = None
    """CON."""
    body: Score | None = None
    """BODY, when unhurt."""
    intelligence: Score | None = None
    """INT."""
    ego: Score | None = None
    """EGO."""
    presence: Score | None = None
    """PRE."""
    comeliness: Score | None = None
    """COM."""
    pd: Points | None = None
    """Physical Defense, without powers."""
    ed: Points | None = None
    """Energy Defense, without powers."""
    speed: Speed | None = None
    """SPD."""
    recovery: Points | None = None
    """REC."""
    endurance: Points | None = None
    """END, when rested."""
    stun: Points | None = None
    """STUN, when unhurt."""


FIELDS = dict(zip(Characteristic, CharacteristicValues.model_fields, strict=True))
BY_NAME = {word: name for name, field in FIELDS.items() for word in (name.lower(), field)}
PRIMARY = tuple(Characteristic)[:8]

_Share = Annotated[float, Field(ge=0, le=10)]


class CharacteristicRow(Row):
    base: Score = 0
    points: Annotated[float, Field(ge=0.1, le=100)]
    strength: _Share = 0.0
    dexterity: _Share = 0.0
    constitution: _Share = 0.0
    body: _Share = 0.0
    defense: bool = False

    @property
    def shares(self) -> dict[Characteristic, Fraction]:
        return _shares(self.strength, self.dexterity, self.constitution, self.body)


@lru_cache(maxsize=64)
def _shares(*shares: float) -> dict[Characteristic, Fraction]:
    return {each: exact(share) for each, share in zip(PRIMARY, shares, strict=False) if share}


def _check(rows: Mapping[str, CharacteristicRow]) -> None:
    for name in PRIMARY:
        if rows[name].shares:
            raise InvalidInput("A primary characteristic is not figured from others.", name)


CHARACTERISTICS = Table(GAME, "characteristics", CharacteristicRow, _check)


def most(name: Characteristic) -> int:
    return MOST_SCORE if name in PRIMARY else MOST_SPEED if name is Characteristic.SPD else MOST_POINTS


def point_cost(judge: Judge, name: Characteristic) -> Fraction:
    return exact(judge.read(CHARACTERISTICS, name).points)


def _unrounded_base(judge: Judge, values: CharacteristicValues, name: Characteristic) -> Fraction | int:
    row = judge.read(CHARACTERISTICS, name)
    if name in PRIMARY:
        return row.base
    terms = [(share, bought_value(judge, values, primary)) for primary, share in row.shares.items()]
    if name is Characteristic.SPD:
        return max(row.base + sum(share * value for share, value in terms), 1)
    return row.base + sum(round_ability(share.numerator * value, share.denominator) for share, value in terms)


def base_value(judge: Judge, values: CharacteristicValues, name: Characteristic) -> int:
    return min(floor(_unrounded_base(judge, values, name)), most(name))


def bought_value(judge: Judge, values: CharacteristicValues, name: Characteristic) -> int:
    value: int | None = getattr(values, FIELDS[name])
    return base_value(judge, values, name) if value is None else value


def characteristic_cost(judge: Judge, values: CharacteristicValues, name: Characteristic) -> int:
    """Below zero when it is sold back. SPD's fraction counts toward buying more, and cannot be sold."""
    value, base = bought_value(judge, values, name), base_value(judge, values, name)
    start = _unrounded_base(judge, values, name) if value > base else base
    return round_cost((value - start) * point_cost(judge, name))
