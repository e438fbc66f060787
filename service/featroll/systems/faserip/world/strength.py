"""What Strength can lift and leap."""

from collections.abc import Mapping
from fractions import Fraction

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Count
from featroll.core.operation import Input, Result, query
from featroll.core.tables import Row, Table, check_keys, check_rising
from featroll.core.text import counted
from featroll.mechanics.participants import Participant
from featroll.mechanics.quantities import METERS_PER_YARD, Weight, WeightText
from featroll.systems.faserip import GAME
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.reports import (
    Chances,
    chances_fields,
)
from featroll.systems.faserip.form import form_of
from featroll.systems.faserip.ranks import RANKS, SHIFT_Z, Rank, RankText
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.status import hindrance, note_conditions
from featroll.systems.faserip.world.movement import YARDS_PER_AREA


class LiftRow(Row):
    up_to: WeightText


class LeapRow(Row):
    feet: Count


def _check_lifting(rows: Mapping[str, LiftRow]) -> None:
    check_keys(rows, RANKS.names[: SHIFT_Z.index + 1])
    check_rising({name: row.up_to.pounds for name, row in rows.items()}, "upTo")


def _check_leaping(rows: Mapping[str, LeapRow]) -> None:
    check_keys(rows, RANKS.names[:-1])
    check_rising({name: row.feet for name, row in rows.items()}, "feet", strictly=False)


LIFTING = Table(GAME, "lifting", LiftRow, _check_lifting)
LEAPING = Table(GAME, "leaping", LeapRow, _check_leaping)


class StrengthInput(Input):
    """Whose Strength it is."""

    strength: RankText | None = None
    """The Strength, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The character, in place of `strength`."""


def strength_of(judge: Judge, given: StrengthInput) -> Rank:
    actor = Participant.of(judge, given.character)
    note_conditions(judge, actor.sheet)
    return actor.bare_or_own("strength", given.strength, lambda sheet: form_of(judge, sheet).sheet.score("strength"))


class LiftInput(StrengthInput):
    """Who lifts, and perhaps what."""

    weight: WeightText | None = None
    """What the object weighs, with its unit: `4 tons`, `80kg`."""
    impossible_rule: bool = False
    """The optional rule: a weight more than one rank above Strength is impossible."""


class LiftResult(Result):
    """What a Strength can lift."""

    pounds: float | None
    """The heaviest weight of this Strength's rank. Null for the Classes and Beyond, which have none listed."""
    kilograms: float | None
    """The same in kilograms."""
    weight_rank: Rank | None
    """The rank of `weight`: the intensity of the Strength FEAT to lift it."""
    chances: Chances | None
    """That FEAT's odds."""


def can_lift(judge: Judge, strength: Rank, weight: Weight) -> bool:
    """Whether a weight is no more than the heaviest of their rank."""
    return strength.name not in judge.rows(LIFTING) or weight.pounds <= judge.read(LIFTING, strength.name).up_to.pounds


def _weigh(judge: Judge, weight: Weight) -> Rank:
    rows = judge.rows(LIFTING)
    name = next((name for name, row in rows.items() if weight.pounds <= row.up_to.pounds), None)
    if name is None:
        raise InvalidInput(f"The table of weights ends at Shift Z, with {rows[SHIFT_Z.name].up_to}.", "weight")
    judge.note("{} is {}, which goes up to {}.", weight, name, judge.read(LIFTING, name).up_to)
    return RANKS.parse(name)


@query(example={"strength": "Incredible", "weight": "4 tons"})
def lift(given: LiftInput, judge: Judge) -> LiftResult:
    """Work out how much a Strength lifts, and the FEAT that a given weight takes."""
    strength = strength_of(judge, given)
    most = judge.read(LIFTING, strength.name).up_to if strength.name in judge.rows(LIFTING) else None
    summary = f"{strength} Strength {f'lifts up to {most}' if most else 'has no listed limit'}"
    judge.note(summary + ".")
    weight_rank = chances = None
    if given.weight:
        weight_rank = _weigh(judge, given.weight)
        rolled_on = RANKS.shift_noted(judge, strength, hindrance(judge, Participant.of(judge, given.character).sheet))
        chances = Chances(
            **chances_fields(line_up(judge, rolled_on, weight_rank, impossible_rule=given.impossible_rule))
        )
        summary += f": {chances.odds.success:.0%} to lift {given.weight}"
    return LiftResult(
        pounds=float(most.pounds) if most else None,
        kilograms=float(most.kilograms) if most else None,
        weight_rank=weight_rank,
        chances=chances,
        **judge.report(summary + "."),
    )


class LeapInput(StrengthInput):
    """Who leaps."""


class LeapResult(Result):
    """The longest leap, up or across. The figures are null for Beyond, which has none listed."""

    feet: int | None
    """In feet."""
    meters: float | None
    """In meters."""
    areas: float | None
    """In areas of 44 yards."""


@query(example={"strength": "Remarkable"})
def leap(given: LeapInput, judge: Judge) -> LeapResult:
    """Work out how far a Strength leaps, up or across."""
    strength = strength_of(judge, given)
    judge.note("A leap goes by the rank, {}, and not by its own number.", strength.name)
    if strength.name not in judge.rows(LEAPING):
        return LeapResult(feet=None, meters=None, areas=None, **judge.report(f"{strength} has no listed leap."))
    feet = judge.read(LEAPING, strength.name).feet
    yards = Fraction(feet, 3)
    return LeapResult(
        feet=feet,
        meters=float(yards * METERS_PER_YARD),
        areas=float(yards / YARDS_PER_AREA),
        **judge.report(f"{strength} Strength leaps {counted(feet, 'foot', 'feet')} up or across."),
    )
