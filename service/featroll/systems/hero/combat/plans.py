"""From a character and a weapon to a planned attack. Operations and scenes both begin here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar, cast

from featroll.mechanics.unused import unwanted
from featroll.systems.hero.combat.areas import Area, area_of
from featroll.systems.hero.combat.strikes import Strike, punch, strike_by, strike_with
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.sheet import OwnedPower
from featroll.systems.hero.training import Maneuver

# A weapon is a power on the sheet, or None for STR alone.
W = TypeVar("W", bound=OwnedPower | None)
W_co = TypeVar("W_co", bound=OwnedPower | None, covariant=True)


@dataclass(frozen=True, eq=False)
class Plan(Generic[W_co]):
    """`weapon` is as the sheet has it, and `power` the same at the strength used. `strike` is its damage, if any."""

    hero: Hero
    weapon: W_co
    power: W_co
    strike: Strike | None
    maneuver: Maneuver | None = None

    @property
    def label(self) -> str:
        if self.weapon is None:
            return self.maneuver.name if self.maneuver else "STR"
        return self.weapon.label

    @property
    def strength(self) -> int:
        """The STR that goes into it."""
        return self.strike.strength if self.strike else 0

    @property
    def dice(self) -> DiceCode:
        """What is rolled, with any dice that STR adds."""
        return self.strike.blow.dice if self.strike else cast("OwnedPower", self.power).rolled

    @property
    def part(self) -> int | None:
        """The whole units used, if that is not all of the power."""
        if self.weapon is None or self.power is None or self.power.units >= self.hero.adjusted(self.weapon).units:
            return None
        return self.power.units

    @cached_property
    def area(self) -> Area | None:
        return None if self.weapon is None or self.power is None else area_of(self.hero, self.weapon, self.power)

    @cached_property
    def end(self) -> int:
        hero, end = self.hero, 0
        if self.weapon is not None and self.power is not None:
            cost = hero.cost(self.weapon, self.power)
            end = cost.end_cost
            hero.judge.note("{} is {:,} Active Points, and costs {:,} END.", self.power.text, cost.active_points, end)
        return end + (self.strike.strength_end(hero.judge) if self.strike else 0)


def plan_use(
    hero: Hero,
    weapon: W,
    dice: DiceCode | None = None,
    strength: int | None = None,
    amount: int | None = None,
    dice_field: str = "damage",
    maneuver: Maneuver | None = None,
) -> Plan[W]:
    """A weapon as adjustments leave it. `dice` or `amount` holds back some of a power, and `strength` some STR."""
    if weapon is None:
        unwanted("for STR: give `strengthUsed` to hold back", **{"amountUsed": amount, dice_field: dice})
        strike = strike_by(hero.judge, hero, maneuver, strength) if maneuver else punch(hero.judge, hero, strength)
        return Plan(hero, weapon, weapon, strike, maneuver)
    power = hero.adjusted(weapon).at_part_strength(amount, dice, dice_field)
    if power.power.row.damage:
        return Plan(hero, weapon, cast("W", power), strike_with(hero.judge, hero, power, strength), maneuver)
    unwanted(f"for {power.power}", strengthUsed=strength)
    return Plan(hero, weapon, cast("W", power), None)
