"""Hand-to-hand damage."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput, at_most_one, exactly_one
from featroll.core.judge import Judge
from featroll.core.model import Shift
from featroll.core.operation import Result, RolledResult, RollingInput, mutation, query
from featroll.core.tables import Row, Table, check_rising
from featroll.core.text import figure
from featroll.mechanics.odds import Likelihood, Ways
from featroll.mechanics.quantities import WeightText
from featroll.systems.vv import GAME
from featroll.systems.vv.charts import constant
from featroll.systems.vv.checks import Check
from featroll.systems.vv.damage_dice import DamageDice, DiceText
from featroll.systems.vv.derived import Load, load
from featroll.systems.vv.points import CostResult, pay
from featroll.systems.vv.pressing import EffortInput, press_check
from featroll.systems.vv.sheet import Points
from featroll.systems.vv.subject import LiftSource, Subject, SubjectInput


class DamageRow(Row):
    up_to_pounds: Annotated[int, Field(ge=1, le=10**15)] | None = None
    damage: DiceText


def _check(rows: Mapping[str, DamageRow]) -> None:
    *bounded, last = rows
    for key, row in rows.items():
        if (row.up_to_pounds is None) != (key == last):
            raise InvalidInput("Every row but the last has an `upToPounds`.", key)
    check_rising({key: rows[key].up_to_pounds for key in bounded}, "upToPounds")


HAND_TO_HAND = Table(GAME, "hand-to-hand", DamageRow, _check, open=True)


def _damage_for(judge: Judge, pounds: Fraction, what: str) -> DamageDice:
    row = next(row for row in judge.rows(HAND_TO_HAND).values() if pounds <= (row.up_to_pounds or pounds))
    judge.cite(HAND_TO_HAND, row)
    judge.note("{} of {} does {}.", what, load(pounds), row.damage)
    return row.damage


class HandToHandInput(SubjectInput):
    """The weight behind a blow."""

    weight: WeightText | None = None
    """The effective weight with its unit, which is usually the lift, in place of a character."""
    second_edition_lift: bool = False
    """Whether the second edition's carrying capacity may stand in for the character's unknown lift."""


def _effective_weight(subject: Subject, given: HandToHandInput) -> tuple[Fraction, LiftSource]:
    exactly_one(weight=given.weight, character=given.character)
    at_most_one(weight=given.weight, secondEditionLift=given.second_edition_lift or None)
    if given.weight:
        return given.weight.pounds, LiftSource.GIVEN
    return subject.lift(second_edition=given.second_edition_lift) or subject.need("lift")


class HandToHandResult(Result):
    """Basic hand-to-hand damage, before any modifier or weapon."""

    damage: str
    """The dice, such as `1d8+1d6`, or `1`."""
    minimum: int
    """The least they can do."""
    maximum: int
    """The most they can do."""
    mean: float
    """Their average."""
    weight: Load
    """The effective weight."""
    lift_source: LiftSource
    """Where that weight came from."""
    max_press_damage: str | None
    """The dice at max press, if a character's is known."""


@query(example={"weight": "400 lb"})
def hand_to_hand(given: HandToHandInput, judge: Judge) -> HandToHandResult:
    """Look up basic hand-to-hand damage by effective weight."""
    subject = Subject(judge, given)
    pounds, source = _effective_weight(subject, given)
    dice = _damage_for(judge, pounds, "An effective weight")
    press, ways = subject.find("max_press"), dice.ways()
    return HandToHandResult(
        damage=str(dice),
        minimum=min(ways.counts),
        maximum=max(ways.counts),
        mean=ways.mean,
        weight=load(pounds),
        lift_source=source,
        max_press_damage=str(_damage_for(judge, press.pounds, "A max press")) if press else None,
        **judge.report(f"An effective weight of {load(pounds)} does {dice} hand to hand."),
    )


class HandToHandOddsInput(HandToHandInput, EffortInput):
    """A blow that has hit."""

    intelligence_bonus: Shift | None = None
    """The damage modifier. With a bare `weight` it may be left out."""
    weapon: DiceText | None = None
    """The damage that a weapon adds, such as `1d6+1`."""
    push: bool = False
    """Whether to strike at max press, for 4 Fatigue Points and a d40 check. A failure strikes at the usual weight."""
    max_press: WeightText | None = None
    """Max press with its unit, for a push."""


class HandToHandRollInput(HandToHandOddsInput, RollingInput):
    """A blow to roll damage for. `rolls` are read as any push's check, the blow's dice, then the weapon's."""


class HandToHandRollResult(CostResult, RolledResult):
    """The damage of a blow, and what it cost the one who struck."""

    damage: str
    """All that was rolled, with the weapon and the modifier, such as `1d8+1d6+2`."""
    total: int
    """The Hit Points that it does, 0 at the least."""
    pushed: bool | None
    """Whether the push succeeded. Null without one."""
    lift_source: LiftSource
    """Where the usual weight came from."""


class DamageOdds(Likelihood):
    """The odds of one amount of damage."""

    damage: int
    """The Hit Points."""


class HandToHandOddsResult(Result):
    """The exact odds of a blow's damage."""

    mean: float
    """The average damage."""
    push_chance: float | None
    """The chance that the push succeeds. Null without one."""
    distribution: list[DamageOdds]
    """Each amount that it can do, the least first."""
    lift_source: LiftSource
    """Where the usual weight came from."""


@dataclass(frozen=True)
class _Blow:
    usual: DamageDice
    pushed: DamageDice
    push: Check | None
    source: LiftSource


def _blow(subject: Subject, given: HandToHandOddsInput) -> _Blow:
    judge = subject.judge
    subject.check_can_act()
    pounds, source = _effective_weight(subject, given)
    usual = pushed = _damage_for(judge, pounds, "An effective weight")
    push = None
    if given.push:
        pushed, push = _damage_for(judge, subject.need("max_press").pounds, "A max press"), press_check(subject)
    else:
        spare = {"maxPress": given.max_press, "willpower": given.willpower, "strength": given.strength}
        for field, value in (spare | {"strengthFacet": given.strength_facet or None}).items():
            if value is not None:
                raise InvalidInput(f"`{field}` counts only with `push`.", field)
    bonus = subject.need("intelligence_bonus") if subject.sheet else given.intelligence_bonus
    judge.note("No Intelligence bonus was given." if bonus is None else f"The Intelligence bonus adds {bonus:+}.")
    if given.weapon:
        judge.note("The weapon adds {}.", given.weapon)
    extra = (given.weapon or DamageDice()) + DamageDice(points=bonus or 0)
    return _Blow(usual + extra, pushed + extra, push, source)


_EXAMPLE = {"weight": "400 lb", "intelligenceBonus": 2, "push": True, "maxPress": "700 lb", "willpower": 18}


@mutation(example=_EXAMPLE | {"rolls": [12, 7]})
def hand_to_hand_roll(given: HandToHandRollInput, judge: Judge) -> HandToHandRollResult:
    """Roll the damage of a hand-to-hand blow, with any weapon or push to max press."""
    subject = Subject(judge, given)
    blow = _blow(subject, given)
    pushed, push = None, ""
    if blow.push:
        attempt = blow.push.roll(judge)
        pushed = attempt.success
        push = f", {'reaching' if pushed else 'failing to reach'} max press ({attempt.in_brief})"
    dice = blow.pushed if pushed else blow.usual
    total = max(dice.roll(judge, "damage"), 0)
    judge.note("{} comes to {}.", dice, total)
    return HandToHandRollResult(
        damage=str(dice),
        total=total,
        pushed=pushed,
        lift_source=blow.source,
        **pay(subject, Points(fatigue_points=constant(judge, "maxPressFatigue") if blow.push else 0)),
        **judge.report_roll(f"{subject.name} strikes for {total} damage on {dice}{push}."),
    )


@query(example=_EXAMPLE)
def hand_to_hand_odds(given: HandToHandOddsInput, judge: Judge) -> HandToHandOddsResult:
    """Give the exact odds of a hand-to-hand blow's damage, without rolling."""
    blow = _blow(Subject(judge, given), given)
    push = blow.push.chance if blow.push else Fraction(0)
    usual, pushed = blow.usual.ways(), blow.pushed.ways()
    counts: Counter[int] = Counter()
    # Over one common denominator, so that the sums stay in whole numbers.
    for own, other, faces in ((usual, pushed, push.denominator - push.numerator), (pushed, usual, push.numerator)):
        weight = faces * other.total
        counts += Counter({damage: number * weight for damage, number in own.counts.items()})
    ways = Ways(counts)
    distribution = [DamageOdds(damage=value, chance=chance, at_least=more) for value, chance, more in ways.rows()]
    return HandToHandOddsResult(
        mean=ways.mean,
        push_chance=float(push) if blow.push else None,
        distribution=distribution,
        lift_source=blow.source,
        **judge.report(f"The blow does {min(counts)} to {max(counts)} damage, {figure(ways.mean)} on average."),
    )
