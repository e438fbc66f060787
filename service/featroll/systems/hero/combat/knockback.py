"""Knockback."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import auto
from operator import sub

from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.mechanics.figures import look_up
from featroll.mechanics.odds import Ways, pool
from featroll.systems.hero.figures import KNOCKBACK
from featroll.systems.hero.hero import Hero


class KnockbackCondition(Choice):
    """A MARTIAL maneuver, or a target who is UNDERWATER or CLINGING, adds a die. An AIRBORNE one takes a die away."""

    MARTIAL = auto()
    UNDERWATER = auto()
    CLINGING = auto()
    AIRBORNE = auto()


@dataclass(frozen=True)
class Footing:
    """What comes off a blow's BODY to give its knockback. A result below zero is none, and zero knocks down."""

    dice: int
    resistance: int

    def roll(self, judge: Judge, body: int) -> int:
        rolled = sum(judge.roll_many(self.dice, 6, "knockback"))
        result = body - rolled - self.resistance
        judge.note(
            "Knockback: {:,} BODY, less {} rolled, less {:,} resisted, is {:,}.", body, rolled, self.resistance, result
        )
        return result

    def odds(self, body: Ways) -> Ways:
        return body.combine(pool(self.dice), sub).map(lambda result: result - self.resistance)


def footing(
    judge: Judge,
    resistance: int,
    conditions: Iterable[KnockbackCondition] = (),
    *,
    killing: bool,
    martial: bool = False,
) -> Footing:
    dice = look_up(judge, KNOCKBACK, "dice") + (look_up(judge, KNOCKBACK, "KILLING") if killing else 0)
    for condition in {*conditions, *[KnockbackCondition.MARTIAL] * martial}:
        dice += look_up(judge, KNOCKBACK, condition) * (-1 if condition is KnockbackCondition.AIRBORNE else 1)
    dice = max(dice, 0)
    judge.note('Knockback is the BODY rolled, less {}d6 and {:,}" of resistance.', dice, resistance)
    return Footing(dice, resistance)


def own_knockback_resistance(hero: Hero) -> int:
    return sum(power.units for power in hero.in_effect("Knockback Resistance")) - hero.size.knockback_inches


def knockback_in_words(result: int | None) -> str:
    if result is None or result < 0:
        return ""
    return f', {result:,}" of knockback' if result else ", knocked down"
