"""Reaching a mind, what a Mental Power does there, and breaking out of it."""

from dataclasses import dataclass
from enum import auto
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.mechanics.figures import look_up
from featroll.mechanics.odds import Ways
from featroll.systems.hero.checks import Check, characteristic_check, to_hit
from featroll.systems.hero.combat.defenses import Barrier, own_reduction
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.figures import MENTAL
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.odds import totals
from featroll.systems.hero.powers.builds import Build, MindClass
from featroll.systems.hero.sheet import DamageType

EGO_ATTACK = "EGO Attack"


class EffectLevel(Choice):
    """How far above the target's EGO the effect roll must come."""

    EGO = auto()
    EGO_PLUS_10 = auto()
    EGO_PLUS_20 = auto()
    EGO_PLUS_30 = auto()


def minds_reached(power: Build) -> list[MindClass]:
    return list(MindClass) if power.any_mind else power.mind_classes or [MindClass.HUMAN]


def reaches(power: Build, mind: MindClass) -> bool:
    return mind in minds_reached(power)


def to_reach(judge: Judge, ecv: int, target_ecv: int) -> Check:
    return to_hit(judge, ecv, target_ecv, ("ECV", "the target's ECV"))


def effect_needed(judge: Judge, ego: int, level: EffectLevel) -> int:
    above = look_up(judge, MENTAL, level)
    judge.note("The effect must reach EGO {} + {}, which is {}.", ego, above, ego + above)
    return ego + above


class Effect(NamedTuple):
    """The total of a Mental Power's dice, and what is left of it after Mental Defense."""

    rolled: int
    points: int


@dataclass(frozen=True)
class MentalBlow:
    """A Mental Power that has hit. `needed` is None for an EGO Attack, whose effect is STUN."""

    dice: DiceCode
    barrier: Barrier
    needed: int | None = None

    def works(self, effect: int) -> bool:
        return effect > 0 if self.needed is None else effect >= self.needed

    def roll(self, judge: Judge) -> Effect:
        rolled = self.dice.roll(judge, "effect").total
        points = self.barrier.lets_through(rolled)
        judge.note("{} rolls {:,}, and {:,} gets past {}.", self.dice, rolled, points, self.barrier)
        return Effect(rolled, points)

    def odds(self) -> Ways:
        return totals(self.dice).map(self.barrier.lets_through)


def ego_attack(judge: Judge, dice: DiceCode, mental_defense: int, target: Hero | None) -> MentalBlow:
    reduction = own_reduction(judge, target, DamageType.MENTAL) if target else 0
    return MentalBlow(dice, Barrier(mental_defense, reduction))


def breakout_check(judge: Judge, ego: int, margin: int, modifier: int = 0) -> Check:
    """`margin` is how far the effect exceeded its level."""
    penalty = margin // look_up(judge, MENTAL, "pointsPerBreakout")
    judge.note("An effect {:,} over its level is {:+} to the EGO roll.", margin, -penalty)
    return characteristic_check(judge, ego, modifier - penalty)
