"""Attacks that hinder a foe without a blow: Drains, Flash, Darkness, and a Force Wall around them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from featroll.core.text import counted, listed
from featroll.scenes.points import Point
from featroll.scenes.words import Secret
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.effects.flashes import own_flash_defense, segments_blind
from featroll.systems.hero.endurance.spending import turn_on
from featroll.systems.hero.scene.adjusting import Adjuster
from featroll.systems.hero.scene.attacks import Attack, Caught
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.names import short
from featroll.systems.hero.scene.states import Darkening, Flashed, InDarkness, Walled
from featroll.systems.hero.scene.ties import tidy
from featroll.systems.hero.sheet import OwnedPower


@dataclass(frozen=True, eq=False)
class DrainAttack(Attack[OwnedPower]):
    """A Drain or a Transfer."""

    at_full_strength: Adjuster

    @cached_property
    def adjuster(self) -> Adjuster:
        return replace(self.at_full_strength, plan=self.plan)

    @property
    def figures(self) -> str:
        return f"{self.plan.dice}, {short(', '.join(self.adjuster.traits))}"

    def works_on(self, user: Contender, foe: Contender) -> bool:
        return self.adjuster.works_on(user, foe) and super().works_on(user, foe)

    def mean_stun(self, foe: Kit) -> float:
        return self.adjuster.mean_stun(foe)

    def hit(self, user: Contender, foe: Contender) -> None:
        self.adjuster.use(user, foe)


@dataclass(frozen=True, eq=False)
class FlashAttack(Attack[OwnedPower]):
    meets_walls = True

    def hit(self, user: Contender, foe: Contender) -> None:
        judge = user.fight.rolling(user.fighter)
        body = Blow(self.plan.dice).roll(judge).body
        segments = 0 if foe.fighter.has(Flashed) else segments_blind(judge, body, own_flash_defense(foe.hero))
        if segments:
            foe.fighter.gain(Flashed(segments))
        outcome = f"blinded for {counted(segments, 'Segment')}" if segments else "no effect"
        told = {"success": segments > 0, "power": self.power, "states": [Flashed] * (segments > 0)}
        rolled = Secret("rolled {:,} BODY; ", body)
        user.tell(
            "effect", "{}'s {} on {}: {}{}.", user.name, self.words, foe.name, rolled, outcome, target=foe, **told
        )


@dataclass(frozen=True, eq=False)
class Placed(Attack[OwnedPower]):
    """A Constant power that is aimed at a hex, and stays there while its END is paid."""

    meets_walls = True

    def switch_on(self, user: Contender) -> None:
        user.become(turn_on(user.hero, self.plan.weapon, self.plan.part))


@dataclass(frozen=True, eq=False)
class DarknessAttack(Placed):
    @cached_property
    def label(self) -> str:
        return f"{self.name} ({self.plan.area})"

    def works_on(self, user: Contender, foe: Contender) -> bool:
        return not user.kit.darkness and super().works_on(user, foe)

    def hit(self, user: Contender, foe: Contender) -> None:
        self.hit_area(user, [Caught(foe)], foe.fighter.at)

    def hit_area(self, user: Contender, caught: Sequence[Caught], center: Point) -> None:
        self.switch_on(user)
        user.fighter.gain(Darkening(*map(round, center)))
        for each in caught:
            each.victim.fighter.gain(InDarkness(user.fighter.id))
        tidy(user.fight)
        inside = [each.victim for each in caught if not each.victim.fighter.hidden]
        whom, target = listed((each.name for each in inside), "and") if inside else "nobody", next(iter(inside), None)
        told = {"success": bool(inside), "power": self.power, "states": [InDarkness] * bool(inside)}
        user.tell("effect", "{}'s {} falls over {}.", user.name, self.words, whom, target=target, **told)


@dataclass(frozen=True, eq=False)
class WallAttack(Placed):
    @property
    def figures(self) -> str:
        return f"{self.plan.power.pd or 0:,} PD, {self.plan.power.ed or 0:,} ED"

    def works_on(self, user: Contender, foe: Contender) -> bool:
        return not (user.kit.wall or foe.fighter.has(Walled)) and super().works_on(user, foe)

    def hit(self, user: Contender, foe: Contender) -> None:
        self.switch_on(user)
        if foe is not user:
            foe.fighter.gain(Walled(user.fighter.id))
        whom, told = (
            "themselves" if foe is user else foe.name,
            {"power": self.power, "states": [Walled] * (foe is not user)},
        )
        user.tell("effect", "{} raises {} around {}.", user.name, self.words, whom, target=foe, success=True, **told)
