"""How fast a rank moves."""

import math
from collections.abc import Mapping
from enum import auto
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Choice, Written
from featroll.core.operation import Input, Result, query
from featroll.core.tables import Row, Table, check_keys, check_rising
from featroll.core.text import counted, figure
from featroll.mechanics.quantities import METERS_PER_YARD, Length, parse_length
from featroll.systems.nth import GAME
from featroll.systems.nth.characters import sheet_of
from featroll.systems.nth.feats.attempt import name_of
from featroll.systems.nth.feats.inputs import Ability, acting_rank
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import RANKS, Rank, RankText
from featroll.systems.nth.status import note_states

YARDS_PER_AREA = 11
SECONDS_PER_PAGE = 6
_MPH_PER_AREA = Fraction(YARDS_PER_AREA * 3600, SECONDS_PER_PAGE * 1760)

Distance = Annotated[Length, Written(Length, lambda text: parse_length(text, area=YARDS_PER_AREA), "length", "30 m")]
Speed = Annotated[float, Field(ge=0, le=1e9)]


class SpeedRow(Row):
    areas: Annotated[float, Field(gt=0, le=1e9)]


def _check(rows: Mapping[str, SpeedRow]) -> None:
    check_keys(rows, RANKS.names)
    check_rising({name: row.areas for name, row in rows.items()}, "areas", strictly=False)


MOVEMENT = Table(GAME, "movement", SpeedRow, _check)


class MovementMode(Choice):
    """How a character moves. SWIM is the Swimming power; SWIM_UNAIDED is by Might or Flight, at half speed."""

    GROUND = auto()
    FLIGHT = auto()
    SWIM = auto()
    SWIM_UNAIDED = auto()


def top_speed(judge: Judge, rank: Rank, mode: MovementMode = MovementMode.GROUND) -> Fraction:
    """Areas per Page."""
    areas = Fraction(str(judge.read(MOVEMENT, rank.name).areas))
    judge.note("{} moves {} a Page.", rank.name, counted(float(areas), "Area"))
    if mode is MovementMode.SWIM_UNAIDED:
        areas /= figure_of(judge, "unaided-swim-divisor")
        judge.note("Swimming without the Swimming power cuts that to {}.", figure(float(areas)))
    return areas


def rank_reaching(judge: Judge, areas: Fraction, field: str) -> Rank:
    """The lowest rank whose Areas on the Movement Table reach that far: a distance or a speed as an intensity."""
    rows = list(judge.rows(MOVEMENT).values())
    for index, row in enumerate(rows):
        if areas <= (reach := Fraction(str(row.areas))):
            # Short of a row's own figure, the answer also rests on where the row before it ends.
            judge.cite(MOVEMENT, *rows[index if areas == reach else max(index - 1, 0) : index + 1])
            judge.note("On the Movement Table, {} is {}.", counted(float(areas), "Area"), RANKS[index].name)
            return RANKS[index]
    raise InvalidInput(f"The Movement Table ends at {counted(rows[-1].areas, 'Area')}.", field)


def acceleration(endurance: Rank) -> Fraction:
    """Areas per Page gained each Page. Useless would never start, so it gets a half."""
    return Fraction(endurance.index or "0.5")


class MovementInput(Ability, Input):
    """Who moves, and how. On the ground or swimming unaided, a character with no `ability` named uses Might."""

    mode: MovementMode = MovementMode.GROUND
    """How they move."""
    endurance: RankText | None = None
    """The Endurance that sets acceleration. A character's own is used when the sheet has it."""


def speed_of(judge: Judge, given: MovementInput) -> Fraction:
    note_states(judge, sheet_of(judge, given.character))
    unpowered = given.mode in (MovementMode.GROUND, MovementMode.SWIM_UNAIDED)
    return top_speed(judge, acting_rank(judge, given, "might" if unpowered else None), given.mode)


def mover_in_words(judge: Judge, given: MovementInput) -> str:
    """`Kestrel flies`, or `Amazing flies` for a bare rank."""
    verb = {MovementMode.GROUND: "moves", MovementMode.FLIGHT: "flies"}.get(given.mode, "swims")
    return f"{given.rank.name if given.rank else name_of(sheet_of(judge, given.character))} {verb}"


def endurance_of(judge: Judge, given: MovementInput) -> Rank | None:
    on_sheet = judge.sheet(given.character).attributes.endurance if given.character else None
    if on_sheet and given.endurance:
        raise InvalidInput("The character's sheet already gives their Endurance.", "endurance")
    return on_sheet or given.endurance


class MovementResult(Result):
    """Top speed, and how long it takes to reach."""

    areas_per_page: float
    """Top speed in Areas of 11 yards, per Page of 6 seconds."""
    yards_per_page: float
    """Top speed in yards per Page."""
    meters_per_page: float
    """Top speed in meters per Page."""
    mph: float
    """Top speed in miles per hour."""
    kph: float
    """Top speed in kilometers per hour."""
    acceleration: float | None
    """Areas per Page gained each Page. Null without an Endurance."""
    pages_to_top_speed: int | None
    """Pages from a standing start to top speed. Null without an Endurance."""


@query(example={"rank": "Monstrous", "endurance": "Excellent"})
def movement(given: MovementInput, judge: Judge) -> MovementResult:
    """Work out ground, flight or swimming speed, and the time it takes to reach."""
    areas, endurance = speed_of(judge, given), endurance_of(judge, given)
    meters = areas * YARDS_PER_AREA * METERS_PER_YARD
    mover = mover_in_words(judge, given)
    summary = f"{mover} {counted(float(areas), 'Area')} a Page ({figure(float(areas * _MPH_PER_AREA))} mph)"
    gain = pages = None
    if endurance:
        gain, pages = float(acceleration(endurance)), math.ceil(areas / acceleration(endurance))
        judge.note("{} Endurance adds {} of speed each Page.", endurance.name, counted(gain, "Area"))
        summary += f", reached in {counted(pages, 'Page')}"
    return MovementResult(
        areas_per_page=float(areas),
        yards_per_page=float(areas * YARDS_PER_AREA),
        meters_per_page=float(meters),
        mph=float(areas * _MPH_PER_AREA),
        kph=float(meters * 3600 / SECONDS_PER_PAGE / 1000),
        acceleration=gain,
        pages_to_top_speed=pages,
        **judge.report(summary + "."),
    )
