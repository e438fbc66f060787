"""How far a power reaches, and what shooting farther costs."""

from enum import auto
from typing import NamedTuple

from featroll.core.errors import RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Model
from featroll.core.operation import Input, Result, query
from featroll.core.text import counted
from featroll.mechanics.figures import figures, look_up
from featroll.mechanics.quantities import METERS_PER_YARD, Length
from featroll.systems.nth import GAME
from featroll.systems.nth.characters import sheet_of
from featroll.systems.nth.feats.inputs import Ability, acting_rank
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import RANKS, Rank
from featroll.systems.nth.status import note_states
from featroll.systems.nth.world.movement import YARDS_PER_AREA, Distance, rank_reaching, top_speed
from featroll.systems.nth.world.throwing import throwing_range

POWER_RANGE = figures(GAME, "power-range", least=-30, most=30)


class Brace(Choice):
    """When the shooter made a successful Brace."""

    EARLIER = auto()
    THIS_PANEL = auto()


class Shot(NamedTuple):
    """What distance does to an attack."""

    point_blank: bool = False
    shift: int = 0


class Ranging(Model):
    distance: Distance | None = None
    """How far off the target is, with its unit: `3 areas`, `40 m`. Within half an Area is point-blank."""
    brace: Brace | None = None
    """A Brace, which offsets the penalty for range. Don't count it in `freeActions` too."""


def range_of(judge: Judge, power: Rank) -> Rank:
    """The rank whose Areas on the Movement Table a power reaches."""
    return RANKS.shift(power, look_up(judge, POWER_RANGE, "rank-shift"))


def shot_at(judge: Judge, distance: Length | None, power: Rank | None, brace: Brace | None = None) -> Shot:
    """What a distance does to an attack by a power of that rank. With none, as in a throw, range costs nothing."""
    if brace:
        need(distance, "distance", "with a Brace")
    if distance is None:
        return Shot()
    if _is_point_blank(judge, distance):
        judge.note("{} is point-blank: it is rolled with Fighting, and does more damage.", distance)
        return Shot(point_blank=True)
    if power is None:
        return Shot()
    reach = range_of(judge, power)
    over = rank_reaching(judge, distance.yards / YARDS_PER_AREA, "distance").index - reach.index
    penalty = max(over, 0) * figure_of(judge, "range-step")
    judge.note("That is {} a range of {}.", counted(over, "rank") + " past" if over > 0 else "within", reach.name)
    if penalty and brace:
        steadied = min(figure_of(judge, f"brace-{brace.lower().replace('_', '-')}"), penalty)
        judge.note("The Brace cancels {} of the penalty.", counted(steadied, "column"))
        penalty -= steadied
    return Shot(shift=-penalty)


def check_throw(judge: Judge, might: Rank, weight: Rank, distance: Length | None) -> None:
    """Refuse a throw that is too heavy or too far."""
    areas = throwing_range(judge, might, weight)
    if areas == 0:
        raise RuleViolation(f"{might} Might can only drop a weight of {weight.name}.", "weight")
    if areas and distance and distance.yards > areas * YARDS_PER_AREA:
        raise RuleViolation(f"{might} Might throws that only {counted(areas, 'Area')}.", "distance")


def _is_point_blank(judge: Judge, distance: Length) -> bool:
    return distance.yards * figure_of(judge, "point-blank-divisor") <= YARDS_PER_AREA


class PowerRangeInput(Ranging, Ability, Input):
    """A ranged power, and perhaps a distance to use it at."""


class PowerRangeResult(Result):
    """A power's range."""

    areas: float
    """How far it reaches with no penalty, in Areas."""
    yards: float
    """The same in yards."""
    meters: float
    """The same in meters."""
    column_shift: int
    """The shift to hit at `distance`."""
    point_blank: bool
    """Whether `distance` is point-blank."""


@query(example={"rank": "Good", "distance": "8 areas", "brace": "EARLIER"})
def power_range(given: PowerRangeInput, judge: Judge) -> PowerRangeResult:
    """Work out how far a power reaches, and the penalty to hit beyond that."""
    rank = acting_rank(judge, given)
    note_states(judge, sheet_of(judge, given.character))
    areas, shot = top_speed(judge, range_of(judge, rank)), shot_at(judge, given.distance, rank, given.brace)
    there = f"; {given.distance} is {'point-blank' if shot.point_blank else f'{shot.shift:+}CS'}"
    return PowerRangeResult(
        areas=float(areas),
        yards=float(areas * YARDS_PER_AREA),
        meters=float(areas * YARDS_PER_AREA * METERS_PER_YARD),
        column_shift=shot.shift,
        point_blank=shot.point_blank,
        **judge.report(f"{rank.name} reaches {counted(float(areas), 'Area')}{there if given.distance else ''}."),
    )
