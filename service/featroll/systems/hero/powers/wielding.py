"""The power behind a roll: off an attacker's sheet, or made up from bare dice."""

from featroll.core.errors import need
from featroll.core.text import fold
from featroll.systems.hero.combat.plans import Plan, W, plan_use
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.builds import Build
from featroll.systems.hero.powers.catalog import Category, check_category, parse_power
from featroll.systems.hero.sheet import OwnedPower


def weapon_called(hero: Hero, name: str) -> OwnedPower | None:
    """The power of that name, or None for STR. A power that its owner calls that comes first."""
    return None if fold(name) in ("str", "strength") and hero.find(name) is None else hero.owned(name)


def own_plan(attacker: Hero, weapon: W, dice: DiceCode | None, strength: int | None = None) -> Plan[W]:
    """As `plan_use`, with the steps that say what is used."""
    plan = plan_use(attacker, weapon, dice, strength)
    if (power := plan.power) is not None:
        attacker.judge.note("{} uses {}.", attacker.name, power.text)
        if power.advantages or power.limitations:
            attacker.judge.note(
                "The sheet gives only the sums of its advantages and limitations: apply any effects yourself."
            )
    return plan


def bare_power(name: str, dice: DiceCode | None, category: Category) -> Build:
    power = parse_power(name, "power")
    check_category(power, category)
    # Bare dice were never bought, so they may have any pips.
    return Build.model_construct(power=power, dice=need(dice, "damage", "without an attacker"))
