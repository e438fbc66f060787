"""Lifting and throwing."""

from bisect import bisect_left
from collections.abc import Mapping
from math import ceil
from typing import Annotated

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Input, Result, query
from featroll.core.tables import Row, Table, check_rising
from featroll.mechanics.figures import look_up
from featroll.mechanics.quantities import KILOGRAMS_PER_POUND, Weight, WeightText
from featroll.mechanics.unused import unwanted
from featroll.systems.hero import GAME
from featroll.systems.hero.bounds import MOST_SCORE, Score
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.figures import METERS_PER_INCH, THROWING
from featroll.systems.hero.inputs import disregard_condition, disregard_powers, hero_in, score_of
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.rounding import round_ability
from featroll.systems.hero.sheet import Sheet

# Ten doublings, of 5 STR each, are rounded to a thousandfold. So the table's last 50 STR repeat for ever.
_STEP, _CYCLE, _FACTOR, _LAST = 5, 50, 1_000, 60
# House files older than this row do not know it, so it is held between its neighbors instead of being checked.
_WEAK = "3"


class LiftRow(Row):
    kilograms: Annotated[int, Field(ge=1, le=1_000_000_000)]


def _check(rows: Mapping[str, LiftRow]) -> None:
    check_rising({strength: row.kilograms for strength, row in rows.items() if strength != _WEAK}, "kilograms")
    repeated = str(_LAST + _STEP - _CYCLE)
    if rows[str(_LAST)].kilograms >= rows[repeated].kilograms * _FACTOR:
        raise InvalidInput(f"This must be less than {_FACTOR:,} times row {repeated}, which follows it.", str(_LAST))


LIFTING = Table(GAME, "lifting", LiftRow, _check)


def _lifts(rows: Mapping[str, LiftRow], strength: int) -> tuple[int, LiftRow]:
    """The kilograms that a STR lifts, and the row that says so."""
    scale = 1
    if strength > _LAST:
        strength -= strength % _STEP
    while strength > _LAST:
        strength, scale = strength - _CYCLE, scale * _FACTOR
    below = str(max(key for key in map(int, rows) if key <= strength))
    kilograms = rows[below].kilograms
    if below == _WEAK:
        kilograms = min(max(kilograms, rows["0"].kilograms), rows["5"].kilograms)
    return kilograms * scale, rows[below]


def strength_needed(judge: Judge, weight: Weight) -> int:
    rows = judge.rows(LIFTING)
    needed = bisect_left(range(MOST_SCORE), ceil(weight.kilograms), key=lambda strength: _lifts(rows, strength)[0])
    judge.cite(LIFTING, _lifts(rows, needed)[1])
    judge.note("Lifting {} takes STR {}.", weight, needed)
    return needed


def throw_inches(judge: Judge, spare: int) -> int:
    """A running throw, by the STR that the load leaves to spare."""
    rate = look_up(judge, THROWING, "inchesPerTenStrength")
    judge.note('{} STR goes into the throw, at {}" each.', spare, rate / 10)
    return round_ability(spare * rate, 10)


class StrengthInput(Input):
    """Who lifts or throws, and what."""

    strength: Score | None = None
    """Their STR."""
    character: CharacterInput[Sheet] | None = None
    """The character, in place of `strength`. Growth and adjustments count."""
    power: Name | None = None
    """The character's Telekinesis, to use in place of their own STR."""
    weight: WeightText | None = None
    """What the load weighs, with its unit: `80 kg`, `2 tons`."""


def _strength_and_need(given: StrengthInput, judge: Judge) -> tuple[int, int | None]:
    """The STR that there is, and the STR that the load needs."""
    strength = score_of(judge, Characteristic.STR, given.character, "strength", given.strength)
    hero = hero_in(judge, given.character)
    disregard_condition(hero)
    if hero and given.power:
        if (power := hero.owned(given.power)).kind is not Kind.TELEKINESIS:
            raise InvalidInput(f"{power.label} is not Telekinesis.", "power")
        strength = min(hero.adjusted(power).units, MOST_SCORE)
        judge.note("{} has {:,} STR, which is used instead.", power.label, strength)
    else:
        unwanted("without `character`", power=given.power)
        disregard_powers(hero, "Density Increase", "Telekinesis")
    return strength, strength_needed(judge, given.weight) if given.weight else None


class LoadResult(Result):
    strength_needed: int | None
    """The least STR that lifts the weight. Null without one."""
    can_lift: bool | None
    """Whether they can lift the weight. Null without one."""


class LiftResult(LoadResult):
    """The most that can be lifted."""

    kilograms: float
    """The most, in kilograms."""
    pounds: float
    """The most, in pounds."""


class ThrowResult(LoadResult):
    """The farthest running throw."""

    inches: int
    """The distance in game inches."""
    meters: int
    """The distance in meters."""


@query(example={"strength": 40, "weight": "2 tonnes"})
def lift(given: StrengthInput, judge: Judge) -> LiftResult:
    """Work out the most that a STR can lift."""
    strength, needed = _strength_and_need(given, judge)
    kilograms, row = _lifts(judge.rows(LIFTING), strength)
    judge.cite(LIFTING, row)
    judge.note("The row at or below STR {} is {:,} kg.", strength, kilograms)
    can_lift = None if needed is None else strength >= needed
    load = "" if can_lift is None else f": {'enough' if can_lift else 'not enough'} for {given.weight}"
    return LiftResult(
        kilograms=float(kilograms),
        pounds=float(kilograms / KILOGRAMS_PER_POUND),
        strength_needed=needed,
        can_lift=can_lift,
        **judge.report(f"STR {strength} lifts {kilograms:,} kg{load}."),
    )


@query(example={"strength": 40, "weight": "100 kg"})
def throw(given: StrengthInput, judge: Judge) -> ThrowResult:
    """Work out how far a running throw goes.

    A weight first uses up the STR needed to lift it. With none, all the STR counts.
    """
    strength, needed = _strength_and_need(given, judge)
    inches = throw_inches(judge, max(strength - (needed or 0), 0))
    can_lift = None if needed is None else strength >= needed
    meters = inches * METERS_PER_INCH
    thrown = f'throws {given.weight or "a light object"} {inches:,}" ({meters:,} m)'
    return ThrowResult(
        inches=inches,
        meters=meters,
        strength_needed=needed,
        can_lift=can_lift,
        **judge.report(f"STR {strength} {f'cannot lift {given.weight}' if can_lift is False else thrown}."),
    )
