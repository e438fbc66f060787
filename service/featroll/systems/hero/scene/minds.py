"""Mental Powers in a scene, and breaking out of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from featroll.scenes.points import MOST_METERS
from featroll.scenes.words import Secret
from featroll.systems.hero.adjustments.time_chart import steps_gone
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.combat.defenses import Barrier, own_mental_defense
from featroll.systems.hero.combat.harm import Victim
from featroll.systems.hero.mental.minds import (
    EffectLevel,
    MentalBlow,
    breakout_check,
    effect_needed,
    ego_attack,
    reaches,
)
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.scene.attacks import Attack, felled
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.holding_back import DiceUsed
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.names import roll_in_words
from featroll.systems.hero.scene.states import MIND_HOLDS, Commanded, Controlled, Diverted
from featroll.systems.hero.sheet import OwnedPower


class Order(NamedTuple):
    """What a level of effect can make a foe do. `id` ends the power's part of an option's id."""

    id: str
    level: EffectLevel
    wish: str
    state: type[Controlled]
    outcome: str


STOP = Order("", EffectLevel.EGO_PLUS_20, "to stop fighting", Controlled, "fails to break free, and stops fighting")
SERVE = Order("/serve", EffectLevel.EGO_PLUS_30, "to change sides", Commanded, "fails to break free, and changes sides")
DIVERT = Order(
    "/divert",
    EffectLevel.EGO_PLUS_10,
    "to fight someone else",
    Diverted,
    "fails to break free, and looks for another foe",
)
ORDERS = (STOP, SERVE, DIVERT)  # saved scenes hold a place in this


@dataclass(frozen=True, eq=False)
class MindAttack(Attack[OwnedPower]):
    """An EGO Attack, or with an `order` a Mental Power that holds its victim."""

    mental = meets_walls = True
    takes = DiceUsed

    order: Order = STOP

    @cached_property
    def holds(self) -> bool:
        return self.plan.power.kind is Kind.MIND_HOLD

    @property
    def figures(self) -> str:
        return f"{self.plan.dice}, {self.order.wish}" if self.holds else str(self.plan.dice)

    @cached_property
    def meters(self) -> float:
        return MOST_METERS

    def can_touch(self, foe: Kit, *, desolid: bool) -> bool:
        return reaches(self.plan.power, foe.hero.sheet.mind_class) and super().can_touch(foe, desolid=desolid)

    def works_on(self, user: Contender, foe: Contender) -> bool:
        if self.order is DIVERT and len(user.fight.foes(foe.fighter)) < 2:
            return False
        return super().works_on(user, foe)

    def blow_on(self, foe: Kit) -> MentalBlow:
        def work_out() -> MentalBlow:
            judge, hero = foe.judge, foe.hero
            defense = own_mental_defense(judge, hero)
            if not self.holds:
                return ego_attack(judge, self.plan.dice, defense, hero)
            needed = effect_needed(judge, hero.value(Characteristic.EGO), self.order.level)
            return MentalBlow(self.plan.dice, Barrier(defense), needed)

        return foe.keep((MentalBlow, self.plan.dice, self.holds, self.order.level), work_out)

    def mean_stun(self, foe: Kit) -> float:
        blow = self.blow_on(foe)
        return 0 if self.holds else Blow(blow.dice).mean_stun(foe.judge, blow.barrier)

    def hit(self, user: Contender, foe: Contender) -> None:
        judge, blow = user.fight.rolling(user.fighter), self.blow_on(foe.kit)
        rolled, points = blow.roll(judge)
        if blow.needed is None:
            harm = Victim.of(judge, foe.hero).suffer(judge, points)
            foe.become(harm.hero or foe.hero)
            outcome = f"{points:,} STUN taken{harm.in_words}"
        elif blow.works(points):
            foe.fighter.lose(*MIND_HOLDS)
            foe.fighter.gain(Controlled(points - blow.needed, user.fighter.id, ORDERS.index(self.order)))
            outcome = "it takes hold"
        else:
            outcome = "it fails to take hold"
        user.tell(
            "effect" if self.holds else "damage",
            "{}'s {} on {}: {}{}{}.",
            user.name,
            self.words,
            foe.name,
            Secret("rolled {:,}; ", rolled),
            outcome,
            Secret(", with {:,} against {:,}", points, blow.needed) if self.holds else "",
            target=foe,
            success=blow.works(points),
            power=self.power,
            damage=None if self.holds else points,
            states=[Controlled] * blow.works(points) if self.holds else felled(foe),
        )


def try_breakout(user: Contender) -> None:
    """The first roll comes before any order is obeyed, and another at each step of the Time Chart, at +1 a step."""
    fighter, now = user.fighter, user.second
    hold = next((each for each in fighter.states if isinstance(each, Controlled)), None)
    if hold is None or hold.last_round is not None or hold.until_turn_of:
        return
    step = steps_gone(user.kit.judge, now - hold.began, user.hero.sheet.edition) if hold.tries else 0
    if step < hold.tries:
        return
    judge, order = user.fight.rolling(fighter), ORDERS[hold.order % len(ORDERS)]
    roll = breakout_check(judge, user.hero.value(Characteristic.EGO), hold.margin, step).roll(judge, "breakout roll")
    fighter.lose(*MIND_HOLDS)
    outcome, new = "breaks free" if roll.success else "is still held", None
    if not roll.success and type(hold) is Controlled and not hold.tries:
        outcome, new = order.outcome, order.state
        fighter.gain(order.state(hold.margin, hold.controller, hold.order, 1, now))
    elif not roll.success:
        fighter.gain(replace(hold, tries=step + 1, began=hold.began if hold.tries else now))
    told = {"success": roll.success, "states": [new]}
    user.tell(
        "breakout",
        "{} fights the hold on their mind: {}. {} {}.",
        user.name,
        roll_in_words(roll),
        user.name,
        outcome,
        target=None,
        **told,
    )
