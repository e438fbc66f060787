"""How far a throw or a power reaches, and the penalty for distance."""

from featroll.core.judge import Judge
from featroll.core.operation import Result, query
from featroll.core.tables import Table
from featroll.core.text import counted
from featroll.mechanics.participants import Participant
from featroll.mechanics.quantities import METERS_PER_YARD, Length
from featroll.systems.faserip import GAME
from featroll.systems.faserip.feats.acting import AbilityInput, rank_of
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.status import note_conditions
from featroll.systems.faserip.world.movement import AreasRow, DistanceText, areas_in, check_areas, scaled
from featroll.systems.faserip.world.strength import StrengthInput, strength_of

THROWING = Table(GAME, "throwing", AreasRow, check_areas)
POWER_RANGE = Table(GAME, "power-range", AreasRow, check_areas)
_BEST_AIM = RANKS.parse("Shift Z")  # the ranks above it do not shift


def throwing_shift(judge: Judge, strength: Rank, distance: Length) -> int | None:
    """-1CS for each area past the first. None when the throw falls short."""
    reach, areas = judge.read(THROWING, strength.name).areas, areas_in(distance)
    if reach is not None and areas > reach:
        judge.note("{} is farther than {} Strength throws.", distance, strength.name)
        return None
    return past_the_first(judge, distance)


def past_the_first(judge: Judge, distance: Length) -> int:
    """The penalty of a throw or a weapon."""
    return _penalty(judge, areas_in(distance) - 1, "the first")


def farthest_aim(aim: Rank | None) -> int:
    """How many areas past a power's range it takes to bring the rank that aims it to Shift 0."""
    return min((aim or _BEST_AIM).index, _BEST_AIM.index)


def power_shift(judge: Judge, power: Rank, distance: Length, aim: Rank | None) -> int | None:
    """-1CS for each area past the power's range. None by touch, or past where the rank that aims it is at Shift 0.

    With no `aim`, it is None only where no aim would reach.
    """
    reach, areas = judge.read(POWER_RANGE, power.name).areas, areas_in(distance)
    if reach == 0 and areas:
        judge.note("A {} power works only by touch.", power.name)
        return None
    if reach is None or areas <= reach:
        return 0
    columns = farthest_aim(aim)
    aimed = f"{aim.name} aim" if aim else "even the best aim"
    judge.note("The power reaches no further than {}, where {} is at Shift 0.", counted(reach + columns, "area"), aimed)
    return None if areas > reach + columns else _penalty(judge, areas - reach, "its range")


def _penalty(judge: Judge, areas: int, past: str) -> int:
    if areas <= 0:
        return 0
    shift = -min(areas, len(RANKS))  # more would change nothing, and could not be sent back as a `columnShift`
    judge.note("{} past {} gives {}CS.", counted(areas, "area"), past, shift)
    return shift


class RangeResult(Result):
    """A range, and what a given distance costs."""

    areas: int | None
    """The range in areas of 44 yards. Null when only sight, or nothing, limits it."""
    yards: float | None
    """The range in yards."""
    meters: float | None
    """The range in meters."""
    label: str | None
    """The range in the table's words, where it has any: `touch`, `100 miles`, `line of sight`."""
    in_range: bool | None
    """Whether a target at `distance` can be attacked at all. Null without a distance."""
    column_shift: int | None
    """The shift for that distance, down to -18. Null without one, or out of range."""


def _range(judge: Judge, subject: str, row: AreasRow, distance: Length | None, shift: int | None) -> RangeResult:
    reach = row.label or "unlimited" if row.areas is None else counted(row.areas, "area") if row.areas else "touch"
    summary = f"{subject}: {reach}"
    judge.note(summary + ".")
    if distance:
        summary += f"; {distance} is {'out of range' if shift is None else f'{shift:+}CS'}"
    return RangeResult(
        areas=row.areas,
        yards=scaled(row.areas),
        meters=scaled(row.areas, METERS_PER_YARD),
        label=row.label,
        in_range=shift is not None if distance else None,
        column_shift=shift,
        **judge.report(summary + "."),
    )


class ThrowInput(StrengthInput):
    """Who throws, and perhaps how far."""

    distance: DistanceText | None = None
    """How far off the target is: `3 areas`, `100 m`."""


@query(example={"strength": "Incredible", "distance": "3 areas"})
def throw(given: ThrowInput, judge: Judge) -> RangeResult:
    """Work out how far a Strength throws, and the shift for a given distance."""
    strength = strength_of(judge, given)
    shift = throwing_shift(judge, strength, given.distance) if given.distance else None
    row = judge.read(THROWING, strength.name)
    return _range(judge, f"The throwing range of {strength} Strength", row, given.distance, shift)


class PowerRangeInput(AbilityInput):
    """A power, and perhaps how far it must reach."""

    distance: DistanceText | None = None
    """How far off the target is: `12 areas`, `1 mile`. A character's Agility limits how far past its range it goes."""


@query(example={"rank": "Remarkable", "distance": "10 areas"})
def power_range(given: PowerRangeInput, judge: Judge) -> RangeResult:
    """Work out a power's range, and the shift for a given distance."""
    power, sheet = rank_of(judge, given), Participant.of(judge, given.character).sheet
    note_conditions(judge, sheet)
    shift = (
        power_shift(judge, power, given.distance, sheet.abilities.agility if sheet else None)
        if given.distance
        else None
    )
    return _range(judge, f"The range of a power at {power}", judge.read(POWER_RANGE, power.name), given.distance, shift)
