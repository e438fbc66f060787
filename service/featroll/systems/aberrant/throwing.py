"""How far a Mega-Strong nova hurls something heavy."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Input, Result, RollingInput, mutation, query
from featroll.core.tables import Row, Table, check_keys, check_rising
from featroll.mechanics.quantities import METERS_PER_YARD
from featroll.systems.aberrant import GAME
from featroll.systems.aberrant.charts import Range, keyed_by
from featroll.systems.aberrant.dice import Pool, Tally, ThrownResult, successes, throw
from featroll.systems.aberrant.effort import EffortInput, effort_of
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.odds import Outcome, distribution
from featroll.systems.aberrant.sheet import Amount, Dots, Sheet
from featroll.systems.aberrant.status import check_can_act

BANDS = (Range.SHORT, Range.MEDIUM, Range.LONG)


class FeetRow(Row):
    feet: Annotated[int, Field(ge=0, le=100_000)]


def _check_distances(rows: Mapping[str, FeetRow]) -> None:
    check_keys(rows, map(str, range(len(rows))))
    check_rising({key: row.feet for key, row in rows.items()}, "feet")


def _check_bands(rows: Mapping[str, FeetRow]) -> None:
    check_keys(rows, BANDS)
    check_rising({key: row.feet for key, row in rows.items()}, "feet")


DISTANCES = Table(GAME, "throw-distance", FeetRow, _check_distances, open=True)
BEYOND = Table(GAME, "throw-distance-beyond", FeetRow, keyed_by(["perSuccess"]))
THROW_RANGES = Table(GAME, "throw-ranges", FeetRow, _check_bands)


def _feet(judge: Judge, count: int) -> int:
    last = len(judge.rows(DISTANCES)) - 1
    feet = judge.read(DISTANCES, str(min(count, last))).feet
    return feet + (count - last) * judge.read(BEYOND, "perSuccess").feet if count > last else feet


def _distance(judge: Judge, count: int) -> int:
    feet, last = _feet(judge, count), len(judge.rows(DISTANCES)) - 1
    how = f"Extended past its last row, {last}, the table" if count > last else "The table"
    judge.note("{} gives {:,} ft for {}.", how, feet, successes(count))
    return feet


def _meters(feet: int) -> float:
    return float(feet * METERS_PER_YARD / 3)


def band_limits(judge: Judge, mega_strength: int, object_size: int) -> dict[Range, int]:
    """The far edge of each range band, in feet."""
    margin = max(mega_strength - object_size, 0)
    limits = {band: margin * judge.read(THROW_RANGES, band).feet for band in BANDS}
    edges = ", ".join(f"{band.lower()} {feet:,} ft" for band, feet in limits.items())
    judge.note("Mega-Strength {} against Size {} gives the ranges: {}.", mega_strength, object_size, edges)
    return limits


class ThrowDistanceInput(Input):
    """A distance roll that has been made."""

    successes: Amount
    """Its successes."""


class ThrowDistanceResult(Result):
    """How far the object flies."""

    feet: int
    """The distance in feet."""
    meters: float
    """The distance in meters."""


@query(example={"successes": 6})
def throw_distance(given: ThrowDistanceInput, judge: Judge) -> ThrowDistanceResult:
    """Look up how far a heavy object flies for a number of successes."""
    feet = _distance(judge, given.successes)
    summary = f"With {successes(given.successes)}, the object flies {feet:,} ft."
    return ThrowDistanceResult(feet=feet, meters=_meters(feet), **judge.report(summary))


class ThrowRangesInput(Input):
    """Who throws, and what."""

    mega_strength: Dots | None = None
    """Dots of Mega-Strength, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The thrower, in place of bare values."""
    object_size: Dots
    """The object's Size."""


class Band(Model):
    """One range band of a heavy throw."""

    range: Range
    """Which band it is."""
    feet: int
    """Its far edge in feet."""
    meters: float
    """Its far edge in meters."""


class ThrowRangesResult(Result):
    """The range bands of a heavy thrown attack."""

    ranges: list[Band]
    """Short, medium and long. All are zero unless Mega-Strength is above the object's Size."""


def _bands(judge: Judge, mega_strength: int, object_size: int) -> list[Band]:
    limits = band_limits(judge, mega_strength, object_size)
    return [Band(range=band, feet=feet, meters=_meters(feet)) for band, feet in limits.items()]


def _mega_strength(nova: Nova, given: ThrowRangesInput) -> int:
    nova.refuse_beside_sheet(megaStrength=given.mega_strength)
    return nova.bare_or_own("megaStrength", given.mega_strength, lambda _: nova.mega("strength"))


@query(example={"megaStrength": 5, "objectSize": 2})
def throw_ranges(given: ThrowRangesInput, judge: Judge) -> ThrowRangesResult:
    """Work out the short, medium and long ranges of a heavy thrown attack."""
    ranges = _bands(judge, _mega_strength(Nova.of(judge, given.character), given), given.object_size)
    summary = ", ".join(f"{band.range.lower()} {band.feet:,} ft" for band in ranges)
    return ThrowRangesResult(ranges=ranges, **judge.report(f"Ranges: {summary}."))


class ThrowDistanceOddsInput(ThrowRangesInput, EffortInput):
    """A distance roll: Mega-Strength, less the object's Size, plus Athletics."""

    athletics: Dots | None = None
    """Dots of Athletics, in place of a character."""


class ThrowDistanceRollInput(ThrowDistanceOddsInput, RollingInput):
    """A distance roll to make."""


class ThrowDistanceRollResult(ThrownResult, ThrowDistanceResult, ThrowRangesResult):
    """A distance roll, and how far the object flies."""

    character: Character[Sheet] | None
    """The thrower afterward, if one was given."""


class Reach(Outcome):
    """The odds of one distance."""

    feet: int
    """How far that many successes throw the object."""


class ThrowDistanceOddsResult(Result):
    """The exact odds of a distance roll."""

    pool: int
    """The dice in the pool. Zero or less is a chance die."""
    distribution: list[Reach]
    """Each distance, up to the last that is reached once in a billion throws."""


def _gather(judge: Judge, given: ThrowDistanceOddsInput) -> tuple[Pool, Nova, int]:
    nova, tally, effort = Nova.of(judge, given.character), Tally(judge), effort_of(given)
    check_can_act(judge, nova)
    mega_strength = _mega_strength(nova, given)
    nova.refuse_beside_sheet(athletics=given.athletics)
    tally.add("Mega-Strength", mega_strength)
    tally.add("The object's Size", -given.object_size)
    tally.add("Athletics", nova.bare_or_own("athletics", given.athletics, lambda _: nova.skill("Athletics")))
    effort.add_to(judge, tally, nova.wounds)
    nova = nova.spending_willpower(effort.willpower, "willpower")
    return effort.pool(tally), nova, mega_strength


@mutation(example={"megaStrength": 4, "objectSize": 3, "athletics": 3, "rolls": [8, 9, 2, 5]})
def throw_distance_roll(given: ThrowDistanceRollInput, judge: Judge) -> ThrowDistanceRollResult:
    """Roll for how far a heavy object flies."""
    pool, nova, mega_strength = _gather(judge, given)
    thrown = throw(judge, pool)
    feet = _distance(judge, thrown.successes)
    what = f"{nova.called('The thrower')} hurls an object of Size {given.object_size}{effort_of(given).in_words}"
    return ThrowDistanceRollResult(
        **thrown.fields,
        feet=feet,
        meters=_meters(feet),
        ranges=_bands(judge, mega_strength, given.object_size),
        character=nova.kept(judge),
        **judge.report_roll(f"{what}: {thrown}. It flies {feet:,} ft."),
    )


@query(example={"megaStrength": 4, "objectSize": 3, "athletics": 3})
def throw_distance_odds(given: ThrowDistanceOddsInput, judge: Judge) -> ThrowDistanceOddsResult:
    """Give the exact odds of each distance of a heavy throw, without rolling."""
    pool, _, _ = _gather(judge, given)
    reaches = [
        Reach(successes=row.successes, chance=row.chance, at_least=row.at_least, feet=_feet(judge, row.successes))
        for row in distribution(pool)
    ]
    median = max(reach.feet for reach in reaches if reach.at_least >= 0.5)
    summary = f"On {pool}, at least half of all throws reach {median:,} ft."
    return ThrowDistanceOddsResult(pool=pool.dice, distribution=reaches, **judge.report(summary))
