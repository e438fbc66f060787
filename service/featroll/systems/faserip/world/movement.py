"""Areas, and how fast a rank crosses them."""

import math
from collections.abc import Mapping
from enum import auto
from fractions import Fraction
from functools import partial
from typing import Annotated

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.model import Choice, Name, Written
from featroll.core.operation import Result, query
from featroll.core.tables import Row, Table, check_keys, check_rising
from featroll.core.text import counted, figure
from featroll.mechanics.participants import Participant
from featroll.mechanics.quantities import METERS_PER_YARD, Length, parse_length
from featroll.systems.faserip import GAME
from featroll.systems.faserip.feats.acting import AbilityInput, rank_of
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.status import note_conditions

YARDS_PER_AREA = 44
METERS_PER_AREA = float(YARDS_PER_AREA * METERS_PER_YARD)
_ROUNDS_PER_HOUR = 600
_YARDS_PER_MILE = 1760

DistanceText = Annotated[Length, Written(Length, partial(parse_length, area=YARDS_PER_AREA), "length", "3 areas")]


class AreasRow(Row):
    """Where there are no `areas`, the label says what the table prints instead."""

    labels = frozenset({"label"})

    areas: Annotated[int, Field(ge=0, le=10**9)] | None = None
    label: Name | None = None


def check_areas(rows: Mapping[str, AreasRow]) -> None:
    check_keys(rows, RANKS.names)
    check_rising({name: row.areas for name, row in rows.items() if row.areas is not None}, "areas", strictly=False)


FOOT_SPEED = Table(GAME, "foot-speed", AreasRow, check_areas)
LAND_SPEED = Table(GAME, "land-speed", AreasRow, check_areas)
AIR_SPEED = Table(GAME, "air-speed", AreasRow, check_areas)


def areas_in(distance: Length) -> int:
    """Part of an area counts as a whole one."""
    return math.ceil(distance.yards / YARDS_PER_AREA)


def length_of(areas: int) -> Length:
    return Length(Fraction(areas * YARDS_PER_AREA), counted(areas, "area"))


def scaled(areas: int | None, unit_per_yard: Fraction | int = 1) -> float | None:
    """Areas in yards, or in another unit."""
    return None if areas is None else float(areas * YARDS_PER_AREA * unit_per_yard)


class MovementMode(Choice):
    """How a character moves. FOOT goes by Endurance; GROUND and FLIGHT are a power's land and air speeds."""

    FOOT = auto()
    GROUND = auto()
    FLIGHT = auto()


_SPEEDS = {
    MovementMode.FOOT: (FOOT_SPEED, "on foot"),
    MovementMode.GROUND: (LAND_SPEED, "over land"),
    MovementMode.FLIGHT: (AIR_SPEED, "in the air"),
}


class MovementInput(AbilityInput):
    """Who moves, and how. On foot, a character with no `ability` named uses Endurance."""

    mode: MovementMode = MovementMode.FOOT
    """How they move."""


class MovementResult(Result):
    """A speed. The figures are null where the table gives none."""

    areas_per_round: int | None
    """In areas of 44 yards, per round of 6 seconds."""
    yards_per_round: float | None
    """In yards per round."""
    meters_per_round: float | None
    """In meters per round."""
    mph: float | None
    """In miles per hour."""
    kph: float | None
    """In kilometers per hour."""
    label: str | None
    """What the table prints in place of a figure, such as `interplanetary`."""


@query(example={"rank": "Amazing", "mode": "FLIGHT"})
def movement(given: MovementInput, judge: Judge) -> MovementResult:
    """Work out speed on foot, over land or in the air."""
    rank = rank_of(judge, given, "endurance" if given.mode is MovementMode.FOOT else None)
    note_conditions(judge, Participant.of(judge, given.character).sheet)
    table, where = _SPEEDS[given.mode]
    row = judge.read(table, rank.name)
    mph = scaled(row.areas, Fraction(_ROUNDS_PER_HOUR, _YARDS_PER_MILE))
    if row.areas is None or mph is None:
        speed = row.label or "no listed speed"
    else:
        speed = f"{counted(row.areas, 'area')} a round ({figure(mph)} mph)"
    judge.note("The speed {} is read from the {} row.", where, rank.name)
    return MovementResult(
        areas_per_round=row.areas,
        yards_per_round=scaled(row.areas),
        meters_per_round=scaled(row.areas, METERS_PER_YARD),
        mph=mph,
        kph=scaled(row.areas, METERS_PER_YARD * _ROUNDS_PER_HOUR / 1000),
        label=row.label if row.areas is None else None,
        **judge.report(f"{rank} {where}: {speed}."),
    )
