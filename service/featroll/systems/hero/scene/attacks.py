"""The attacks that a sheet offers in a scene, and what each does when it hits."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from featroll.core.errors import FeatrollError
from featroll.core.model import Model, Shift
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import Score
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.attack import Range
from featroll.systems.hero.combat.blow_inputs import KnockbackConditions
from featroll.systems.hero.combat.blows import land
from featroll.systems.hero.combat.defenses import Barrier, Guard, ego_attack_barrier, own_guard, own_mental_defense
from featroll.systems.hero.combat.harm import Victim
from featroll.systems.hero.combat.knockback import Footing, KnockbackCondition, footing, own_knockback_resistance
from featroll.systems.hero.combat.strikes import Strike, punch, strike_with
from featroll.systems.hero.dice import DiceCode, DiceText
from featroll.systems.hero.mental.minds import EGO_ATTACK, EffectLevel, MentalBlow, effect_needed, reaches
from featroll.systems.hero.scene.adjusting import Adjuster, absorb, adjusters
from featroll.systems.hero.scene.kits import Contender, Kit
from featroll.systems.hero.scene.names import power_id, short
from featroll.systems.hero.scene.states import CONTROLLED, PRONE
from featroll.systems.hero.sheet import DamageType, OwnedPower

_HOLDS = ("Mind Control", "Mental Illusions")
# The level of effect that makes an enemy stop fighting.
_HOLD_LEVEL = EffectLevel.EGO_PLUS_20


class Situation(Model):
    """What only the host knows about an attack."""

    range_inches: Range | None = None
    """The range in game inches."""
    dcv_modifier: Shift = 0
    """Any change to the target's DCV, such as cover."""


class BlowSituation(Situation):
    """What only the host knows about a blow."""

    damage: DiceText | None = None
    """The dice of the power to use, when not all of it."""
    strength_used: Score | None = None
    """How much STR goes into the blow, when not all of it."""
    knockback_conditions: KnockbackConditions | None = None
    """What changes the number of knockback dice."""


@dataclass(frozen=True, eq=False)
class Attack(ABC):
    mental: ClassVar[bool] = False
    takes: ClassVar[type[Situation] | None] = Situation

    id: str
    label: str
    end: int

    @property
    def killing(self) -> bool:
        return False

    def reaches(self, user: Contender, foe: Contender) -> bool:
        return True

    def in_situation(self, kit: Kit, situation: Situation) -> "Attack":
        return self

    @abstractmethod
    def mean_stun(self, foe: Kit) -> float:
        """The STUN that a hit takes from this foe, on average."""

    @abstractmethod
    def hit(self, user: Contender, foe: Contender) -> None: ...


@dataclass(frozen=True, eq=False)
class BlowAttack(Attack):
    """`power` is None for a punch."""

    takes = BlowSituation

    power: OwnedPower | None
    strike: Strike
    damage_type: DamageType
    conditions: tuple[KnockbackCondition, ...] = ()

    @classmethod
    def of(
        cls, kit: Kit, power: OwnedPower | None, dice: DiceCode | None = None, strength: int | None = None
    ) -> "BlowAttack":
        judge, hero = kit.judge, kit.hero
        if power is None:
            unwanted("for STR: give `strengthUsed` to hold back", damage=dice)
            strike, end = punch(judge, hero, strength), 0
        else:
            used = hero.adjusted(power).at_part_strength(None, dice, "damage")
            strike, end = strike_with(judge, hero, used, strength), hero.cost(power, used).end_cost
        kind = strike.damage_type
        label = f"{short(strike.label)} ({strike.blow}, {kind.lower()})"
        return cls(
            power_id(hero, power) if power else "STR", label, end + strike.strength_end(judge), power, strike, kind
        )

    @property
    def killing(self) -> bool:
        return self.strike.blow.killing

    def in_situation(self, kit: Kit, situation: Situation) -> Attack:
        assert isinstance(situation, BlowSituation)
        try:
            held_back = self.of(kit, self.power, situation.damage, situation.strength_used)
        except FeatrollError as error:
            raise error.under("input") from None
        return replace(held_back, conditions=tuple(situation.knockback_conditions or ()))

    def _defenses(self, foe: Kit) -> tuple[Guard, Footing]:
        kind, killing = self.damage_type, self.strike.blow.killing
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
        hit = land(judge, self.strike.blow, guard, Victim.of(judge, foe.hero), stance)
        foe.become(hit.harm.hero or foe.hero)
        if hit.knockback is not None and hit.knockback >= 0:
            foe.fighter.gain(PRONE)
        if fight.narrated:
            user.tell("damage", f"{user.name}'s {self.label} on {foe.name}: {hit}.", foe, hit.stun_taken > 0)
        absorb(foe, self.damage_type, hit.rolled.body)


@dataclass(frozen=True, eq=False)
class MindAttack(Attack):
    """An EGO Attack, or a Mental Power that holds its victim out of the fight."""

    mental = True
    takes = None

    power: OwnedPower

    def reaches(self, user: Contender, foe: Contender) -> bool:
        return reaches(self.power, foe.hero.sheet.mind_class)

    def _blow(self, foe: Kit) -> MentalBlow:
        judge, hero = foe.judge, foe.hero
        defense = own_mental_defense(judge, hero)
        if self.power.power.name == EGO_ATTACK:
            return MentalBlow(self.power.rolled, ego_attack_barrier(judge, defense, hero))
        needed = effect_needed(judge, hero.value(Characteristic.EGO), _HOLD_LEVEL)
        return MentalBlow(self.power.rolled, Barrier(defense), needed)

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
            foe.fighter.lose(CONTROLLED)
            foe.fighter.gain(CONTROLLED, points - blow.needed, other=user.fighter)
            outcome = f"it takes hold with {points:,} against {blow.needed:,}"
        else:
            outcome = f"{points:,} is short of {blow.needed:,}"
        summary = f"{user.name}'s {self.label} on {foe.name}: rolled {rolled:,}; {outcome}."
        user.tell("damage" if blow.needed is None else "effect", summary, foe, blow.works(points))


@dataclass(frozen=True, eq=False)
class DrainAttack(Attack):
    """A Drain or a Transfer."""

    adjuster: Adjuster

    def reaches(self, user: Contender, foe: Contender) -> bool:
        return self.adjuster.works_on(user, foe)

    def mean_stun(self, foe: Kit) -> float:
        return self.adjuster.mean_stun(foe)

    def hit(self, user: Contender, foe: Contender) -> None:
        self.adjuster.use(user, foe)


def attacks_of(kit: Kit) -> list[Attack]:
    """Every attack that a sheet supports: mental ones, Drains and Transfers, and then blows, with a punch last."""
    return kit.powers.keep((attacks_of, kit.hero.value(Characteristic.STR)), lambda: _attacks(kit))


def _attacks(kit: Kit) -> list[Attack]:
    hero = kit.hero
    blows = [
        BlowAttack.of(kit, power) for power in [*(each for each in hero.sheet.powers if each.power.row.damage), None]
    ]
    attacks: list[Attack] = []
    for power in hero.sheet.powers:
        if power.power.name in (EGO_ATTACK, *_HOLDS) and (used := hero.adjusted(power)).rolled.mean > 0:
            label = f"{short(power.label)} ({used.rolled})"
            attacks.append(MindAttack(power_id(hero, power), label, hero.cost(power, used).end_cost, used))
    attacks += [DrainAttack(each.id, each.label, each.end, each) for each in adjusters(kit, "Drain", "Transfer")]
    return attacks + [each for each in blows if each.strike.blow.dice.mean > 0]
