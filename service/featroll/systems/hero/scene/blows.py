"""Attacks that do STUN and BODY."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from featroll.scenes.ground.impacts import throw_thing
from featroll.scenes.points import Point
from featroll.scenes.scenery import Thing
from featroll.scenes.words import Words
from featroll.systems.hero.combat.blows import Blow, Damage, land, weakened
from featroll.systems.hero.combat.defenses import Guard, own_guard
from featroll.systems.hero.combat.harm import Victim
from featroll.systems.hero.combat.knockback import Footing, KnockbackCondition, footing, own_knockback_resistance
from featroll.systems.hero.combat.maneuvers import levels_of, rebound
from featroll.systems.hero.combat.strikes import Strike
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.scene.adjusting import absorb
from featroll.systems.hero.scene.attacks import AnyAttack, BlowSituation, Caught, felled
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.holding_back import DiceUsed, as_chosen
from featroll.systems.hero.scene.impacts import REBOUND, dent, hit_in_words, send_flying, take
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.obstacles import between
from featroll.systems.hero.scene.states import Prone
from featroll.systems.hero.sheet import Missile
from featroll.systems.hero.training import LevelKind


@dataclass(frozen=True, eq=False)
class BlowAttack(AnyAttack):
    meets_walls = True
    takes = BlowSituation

    conditions: tuple[KnockbackCondition, ...] = ()

    @cached_property
    def strike(self) -> Strike:
        assert self.plan.strike
        return self.plan.strike

    @property
    def figures(self) -> str:
        return f"{self.strike.blow}, {self.strike.damage_type.lower()}"

    def as_chosen(self, end: int, given: DiceUsed) -> Self:
        assert isinstance(given, BlowSituation)
        plan = as_chosen(self.plan, end, given.damage, given.strength_used)
        return replace(self, plan=plan, conditions=tuple(given.knockback_conditions or ()))

    def guard_of(self, foe: Kit) -> Guard:
        kind, blow = self.strike.damage_type, self.strike.blow
        return foe.keep(
            (kind, blow.killing, blow.piercing),
            lambda: own_guard(foe.judge, foe.hero, kind, killing=blow.killing, piercing=blow.piercing),
        )

    def _footing(self, foe: Contender) -> Footing:
        kit, killing, martial = foe.kit, self.strike.blow.killing, self.strike.martial
        conditions = (*self.conditions, KnockbackCondition.AIRBORNE) if foe.fighter.flying else self.conditions
        return kit.keep(
            (footing, killing, martial, conditions),
            lambda: footing(
                kit.judge, own_knockback_resistance(kit.hero), conditions, killing=killing, martial=martial
            ),
        )

    def mean_stun(self, foe: Kit) -> float:
        blow, barrier = self.strike.blow, self.guard_of(foe).stun
        return foe.powers.keep((blow, barrier), lambda: blow.mean_stun(foe.judge, barrier))

    def hit(self, user: Contender, foe: Contender) -> None:
        self.land(user, foe, self.strike.blow.roll(user.fight.rolling(user.fighter)), user.fighter.at)

    def hit_area(self, user: Contender, caught: Sequence[Caught], center: Point) -> None:
        """It is rolled once for them all."""
        rolled, area = self.strike.blow.roll(user.fight.rolling(user.fighter)), self.plan.area
        for victim, inches in caught:
            weaker = weakened(user.fight.judge, rolled, area.classes_lost(inches) if area else 0)
            self.land(user, victim, weaker, user.fighter.at if victim.fighter.at == center else center)

    def land(self, user: Contender, foe: Contender, rolled: Damage, source: Point | None) -> None:
        """Knockback is away from `source`, and without one there is none."""
        judge, obstacles = user.fight.rolling(user.fighter), between(user, foe, self.strike)
        stance, screens = self._footing(foe) if source else None, [each.screen for each in obstacles]
        hit = land(judge, rolled, self.guard_of(foe.kit), Victim.of(judge, foe.hero), stance, screens)
        foe.become(hit.harm.hero or foe.hero)
        inches, maneuver = hit.knockback, self.plan.maneuver
        falls = (inches is not None and inches >= 0) or bool(maneuver and maneuver.fells and not any(hit.screens))
        if falls:
            foe.fighter.gain(Prone())
        after = [
            f" {_sentence(str(each))} {each.become(left)}." for each, left in zip(obstacles, hit.screens, strict=True)
        ]
        if user.fight.narrated:
            user.tell(
                "damage",
                "{}'s {} on {}: {}{}.{}",
                user.name,
                self.words,
                foe.name,
                hit_in_words(hit),
                ", thrown down" if falls and (inches is None or inches < 0) else "",
                "".join(after),
                target=foe,
                success=hit.stun_taken > 0,
                power=self.power,
                damage=hit.stun_taken,
                states=[*felled(foe), Prone if falls else None],
                distance=inches * METERS_PER_INCH if inches and inches > 0 else None,
            )
        absorb(foe, self.strike.damage_type, 0 if any(hit.screens) else rolled.body)
        if source and inches and inches > 0:
            send_flying(foe, source, inches)


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]


@dataclass(frozen=True, eq=False)
class Charge(BlowAttack):
    """A Move Through, which hurts its maker too."""

    def land(self, user: Contender, foe: Contender, rolled: Damage, source: Point | None) -> None:
        super().land(user, foe, rolled, source)
        own = Damage(rebound(user.kit.judge, rolled.stun), rebound(user.kit.judge, rolled.body))
        take(user, own, REBOUND, "damage")


@dataclass(frozen=True, eq=False, kw_only=True)
class Hurl(BlowAttack):
    """Throwing something at a foe. It does the thrower's STR, in no more dice than the missile could take."""

    action = "throw"

    what: str
    range: float  # in meters
    most_dice: int

    @cached_property
    def strike(self) -> Strike:
        assert self.plan.strike
        dice = self.plan.dice if self.plan.dice.whole < self.most_dice else DiceCode(self.most_dice)
        return replace(self.plan.strike, blow=Blow(dice))

    @property
    def name(self) -> str:
        return self.what

    @property
    def means(self) -> Words:
        return self.words

    @cached_property
    def ranged(self) -> bool:
        return True

    @cached_property
    def meters(self) -> float:
        return self.range

    @cached_property
    def levels(self) -> int:
        return levels_of(self.plan.hero, LevelKind.ALL) + levels_of(self.plan.hero, LevelKind.RANGED)


@dataclass(frozen=True, eq=False, kw_only=True)
class ThrownThing(Hurl):
    thing: Thing

    @property
    def missile(self) -> Missile | None:
        return Missile.THROWN

    def hit(self, user: Contender, foe: Contender) -> None:
        rolled, aimed = self.strike.blow.roll(user.fight.rolling(user.fighter)), foe.fighter.at
        self.land(user, foe, rolled, user.fighter.at)
        throw_thing(user.fight, self.thing, aimed)
        landed = next((each for each in user.fight.position.things if each.id == self.thing.id), None)
        if landed and dent(user, landed, rolled.body):
            user.tell("break", "{} is wrecked.", landed)

    def missed(self, user: Contender, foe: Contender) -> None:
        throw_thing(user.fight, self.thing, foe.fighter.at)
