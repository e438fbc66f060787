"""The power behind a roll: off an attacker's sheet, or made up from bare dice."""

from featroll.core.errors import InvalidInput, need
from featroll.core.text import fold
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.combat.maneuvers import GRAB, MOVE_THROUGH, grab, move_through
from featroll.systems.hero.combat.plans import Plan, W, plan_use
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.builds import Build
from featroll.systems.hero.powers.catalog import Category, check_category, parse_power
from featroll.systems.hero.sheet import OwnedPower, loosely
from featroll.systems.hero.training import Maneuver


def means_called(hero: Hero, name: str, velocity: int | None = None) -> tuple[OwnedPower | None, Maneuver | None]:
    """The power of that name, or else the maneuver, or neither for STR. What its owner calls that comes first."""
    wanted = loosely(name)
    maneuver = next((each for each in hero.sheet.maneuvers if loosely(each.name) == wanted), None)
    basic = maneuver is None and hero.find(name) is None
    if basic and wanted == fold(MOVE_THROUGH):
        return None, move_through(hero.judge, need(velocity, "velocityInches", f"for a {MOVE_THROUGH}"))
    unwanted(f"except for a {MOVE_THROUGH}", velocityInches=velocity)
    if maneuver and not maneuver.attacks:
        raise InvalidInput(f"{maneuver.name} is a {maneuver.kind.label}, and not an attack.", "power")
    if basic and wanted == fold(GRAB):
        return None, grab(hero.judge)
    return (None, maneuver) if maneuver or (basic and wanted in ("str", "strength")) else (hero.owned(name), None)


def own_plan(
    attacker: Hero, weapon: W, dice: DiceCode | None, strength: int | None = None, maneuver: Maneuver | None = None
) -> Plan[W]:
    """As `plan_use`, with the steps that say what is used."""
    plan = plan_use(attacker, weapon, dice, strength, maneuver=maneuver)
    if (power := plan.power) is not None:
        attacker.judge.note("{} uses {}.", attacker.name, power.text)
        if power.advantages or power.limitations:
            attacker.judge.note(
                "Any of its advantages and limitations that has no field on the sheet is for you to apply."
            )
    return plan


def bare_power(name: str, dice: DiceCode | None, category: Category) -> Build:
    power = parse_power(name, "power")
    check_category(power, category)
    # Bare dice were never bought, so they may have any pips.
    return Build.model_construct(power=power, dice=need(dice, "damage", "without an attacker"))
