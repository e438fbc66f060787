"""The attacks that a sheet offers in a scene, and what each does when it hits."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Generic, Self

from featroll.core.model import Model, Shift
from featroll.scenes.states import State
from featroll.systems.hero.bounds import Score
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.attack import Range
from featroll.systems.hero.combat.blow_inputs import KnockbackConditions
from featroll.systems.hero.combat.blows import land
from featroll.systems.hero.combat.defenses import Barrier, Guard, own_guard, own_mental_defense
from featroll.systems.hero.combat.harm import Victim
from featroll.systems.hero.combat.knockback import Footing, KnockbackCondition, footing, own_knockback_resistance
from featroll.systems.hero.combat.plans import Plan, W_co, plan_use
from featroll.systems.hero.combat.strikes import Strike
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.mental.minds import EGO_ATTACK, EffectLevel, MentalBlow, effect_needed, ego_attack, reaches
from featroll.systems.hero.scene.adjusting import Adjuster, absorb, adjusters
from featroll.systems.hero.scene.holding_back import DiceUsed, as_chosen, within
from featroll.systems.hero.scene.kits import Contender, Kit
from featroll.systems.hero.scene.names import power_id, short
from featroll.systems.hero.scene.states import STATES, Controlled, Prone
from featroll.systems.hero.sheet import OwnedPower

_HOLDS = ("Mind Control", "Mental Illusions")
# The level of effect that makes an enemy stop fighting.
_HOLD_LEVEL = EffectLevel.EGO_PLUS_20


class Situation(Model):
    """What only the host knows about an attack."""

    range_inches: Range | None = None
    """The range in game inches."""
    dcv_modifier: Shift = 0
    """Any change to the target's DCV, such as cover."""


class DrainSituation(DiceUsed, Situation):
    """What only the host knows about a Drain or a Transfer."""


class BlowSituation(DiceUsed, Situation):
    """What only the host knows about a blow."""

    strength_used: Score | None = None
    """How much STR goes into the blow, when not all that there is END for."""
    knockback_conditions: KnockbackConditions | None = None
    """What changes the number of knockback dice."""


@dataclass(frozen=True, eq=False)
class Attack(ABC, Generic[W_co]):
    mental: ClassVar[bool] = False
    takes: ClassVar[type[DiceUsed]]

    id: str
    plan: Plan[W_co]

    @property
    def label(self) -> str:
        return f"{short(self.plan.label)} ({self.plan.dice})"

    @property
    def power(self) -> str | None:
        return self.plan.label if self.plan.weapon else None

    @property
    def killing(self) -> bool:
        return False

    def reaches(self, user: Contender, foe: Contender) -> bool:
        return True

    def within(self, end: int) -> Self:
        """This attack, held back if it would cost more than `end`."""
        return self if self.plan.end <= end else replace(self, plan=within(self.plan, end))

    def as_chosen(self, end: int, given: DiceUsed) -> Self:
        return replace(self, plan=as_chosen(self.plan, end, given.damage))

    @abstractmethod
    def mean_stun(self, foe: Kit) -> float:
        """The STUN that a hit takes from this foe, on average."""

    @abstractmethod
    def hit(self, user: Contender, foe: Contender) -> None: ...


AnyAttack = Attack[OwnedPower | None]


@dataclass(frozen=True, eq=False)
class BlowAttack(AnyAttack):
    takes = BlowSituation

    conditions: tuple[KnockbackCondition, ...] = ()

    @cached_property
    def strike(self) -> Strike:
        assert self.plan.strike
        return self.plan.strike

    @property
    def label(self) -> str:
        return f"{short(self.plan.label)} ({self.strike.blow}, {self.strike.damage_type.lower()})"

    @property
    def killing(self) -> bool:
        return self.strike.blow.killing

    def as_chosen(self, end: int, given: DiceUsed) -> Self:
        assert isinstance(given, BlowSituation)
        plan = as_chosen(self.plan, end, given.damage, given.strength_used)
        return replace(self, plan=plan, conditions=tuple(given.knockback_conditions or ()))

    def _defenses(self, foe: Kit) -> tuple[Guard, Footing]:
        kind, killing = self.strike.damage_type, self.strike.blow.killing
        return foe.keep(
            (kind, killing, self.conditions),
            lambda: (
                own_guard(foe.judge, foe.hero, kind, killing=killing),
                footing(foe.judge, own_knockback_resistance(foe.hero), self.conditions, killing=killing),
            ),
        )

    def mean_stun(self, foe: Kit) -> float:
        blow, barrier = self.strike.blow, self._defenses(foe)[0].stun
        return foe.powers.keep((blow, barrier), lambda: blow.stun_odds(foe.judge).map(barrier.lets_through).mean)

    def hit(self, user: Contender, foe: Contender) -> None:
        fight = user.fight
        judge, (guard, stance) = fight.rolling(user.fighter), self._defenses(foe.kit)
        hit = land(judge, self.strike.blow.roll(judge), guard, Victim.of(judge, foe.hero), stance)
        foe.become(hit.harm.hero or foe.hero)
        if knocked_down := hit.knockback is not None and hit.knockback >= 0:
            foe.fighter.gain(Prone())
        if fight.narrated:
            user.tell(
                "damage",
                "{}'s {} on {}: {}.",
                user.name,
                self.label,
                foe.name,
                hit,
                target=foe,
                success=hit.stun_taken > 0,
                power=self.power,
                damage=hit.stun_taken,
                states=[*_felled(foe), Prone if knocked_down else None],
                distance=hit.knockback * METERS_PER_INCH if hit.knockback and knocked_down else None,
            )
        absorb(foe, self.strike.damage_type, hit.rolled.body)


@dataclass(frozen=True, eq=False)
class MindAttack(Attack[OwnedPower]):
    """An EGO Attack, or a Mental Power that holds its victim out of the fight."""

    mental = True
    takes = DiceUsed

    def reaches(self, user: Contender, foe: Contender) -> bool:
        return reaches(self.plan.power, foe.hero.sheet.mind_class)

    def _blow(self, foe: Kit) -> MentalBlow:
        judge, hero = foe.judge, foe.hero
        defense = own_mental_defense(judge, hero)
        if self.plan.power.power.name == EGO_ATTACK:
            return ego_attack(judge, self.plan.dice, defense, hero)
        needed = effect_needed(judge, hero.value(Characteristic.EGO), _HOLD_LEVEL)
        return MentalBlow(self.plan.dice, Barrier(defense), needed)

    def mean_stun(self, foe: Kit) -> float:
        blow = foe.keep(self, lambda: self._blow(foe))
        return foe.powers.keep(blow, lambda: blow.odds().mean) if blow.needed is None else 0

    def hit(self, user: Contender, foe: Contender) -> None:
        judge, blow = user.fight.rolling(user.fighter), foe.kit.keep(self, lambda: self._blow(foe.kit))
        rolled, points = blow.roll(judge)
        if blow.needed is None:
            harm = Victim.of(judge, foe.hero).suffer(judge, points)
            foe.become(harm.hero or foe.hero)
            if not user.fight.narrated:
                return
            outcome = f"{points:,} STUN taken{harm.in_words}"
        elif blow.works(points):
            foe.fighter.lose(Controlled)
            foe.fighter.gain(Controlled(points - blow.needed, user.fighter.id))
            outcome = f"it takes hold with {points:,} against {blow.needed:,}"
        else:
            outcome = f"{points:,} is short of {blow.needed:,}"
        hurts = blow.needed is None
        user.tell(
            "damage" if hurts else "effect",
            "{}'s {} on {}: rolled {:,}; {}.",
            user.name,
            self.label,
            foe.name,
            rolled,
            outcome,
            target=foe,
            success=blow.works(points),
            power=self.power,
            damage=points if hurts else None,
            states=_felled(foe) if hurts else [Controlled] * blow.works(points),
        )


@dataclass(frozen=True, eq=False)
class DrainAttack(Attack[OwnedPower]):
    """A Drain or a Transfer."""

    takes = DrainSituation

    at_full_strength: Adjuster

    @cached_property
    def adjuster(self) -> Adjuster:
        return replace(self.at_full_strength, plan=self.plan)

    @property
    def label(self) -> str:
        return self.adjuster.label

    def reaches(self, user: Contender, foe: Contender) -> bool:
        return self.adjuster.works_on(user, foe)

    def mean_stun(self, foe: Kit) -> float:
        return self.adjuster.mean_stun(foe)

    def hit(self, user: Contender, foe: Contender) -> None:
        self.adjuster.use(user, foe)


def _felled(foe: Contender) -> list[type[State]]:
    return [STATES[foe.condition]] if foe.condition else []


def attacks_of(kit: Kit) -> list[AnyAttack]:
    """Every attack that a sheet supports: mental ones, Drains and Transfers, and then blows, with a punch last."""
    return kit.powers.keep((attacks_of, kit.hero.value(Characteristic.STR)), lambda: _attacks(kit))


def attacks_within(kit: Kit, end: int) -> list[AnyAttack]:
    """Each attack at as much of its strength as `end` pays for, if that is any."""
    held_back = (each.within(end) for each in attacks_of(kit))
    return [each for each in held_back if each.plan.dice.mean > 0]


def _attacks(kit: Kit) -> list[AnyAttack]:
    hero, powers = kit.hero, kit.hero.sheet.powers
    minds = (each for each in powers if each.power.name in (EGO_ATTACK, *_HOLDS))
    attacks: list[AnyAttack] = [
        *(MindAttack(power_id(hero, each), plan_use(hero, each)) for each in minds),
        *(DrainAttack(each.id, each.plan, each) for each in adjusters(kit, "Drain", "Transfer")),
        *(BlowAttack(power_id(hero, each), plan_use(hero, each)) for each in powers if each.power.row.damage),
        BlowAttack("STR", plan_use(hero, None)),
    ]
    return [each for each in attacks if each.plan.dice.mean > 0]
