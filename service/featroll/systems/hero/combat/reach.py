"""How far an attack reaches."""

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.text import figure
from featroll.mechanics.figures import look_up
from featroll.systems.hero.characteristics.lifting import throw_inches
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.figures import REACH
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.catalog import Category
from featroll.systems.hero.sheet import OwnedPower


def reach_of(hero: Hero, weapon: OwnedPower | None) -> int:
    """In game inches. It goes by the whole power, however little of it is used."""
    if weapon and weapon.reach_inches:
        return weapon.reach_inches
    if weapon and weapon.is_ranged:
        points = hero.cost(weapon, hero.adjusted(weapon)).active_points
        return points * look_up(hero.judge, REACH, "inchesPerActivePoint")
    stretched = sum(hero.adjusted(each).units for each in hero.sheet.powers if each.power.name == "Stretching")
    return look_up(hero.judge, REACH, "handInches") + stretched


def check_reach(hero: Hero, weapon: OwnedPower | None, inches: float, field: str) -> None:
    """Refuse an attack roll against DCV that the weapon cannot make."""
    if weapon and weapon.power.row.reach is None:
        mental = weapon.power.row.category is Category.MENTAL
        instead = ": `mentalAttack` makes its own roll" if mental else ""
        raise InvalidInput(f"{weapon.power} is not aimed at DCV{instead}.", "power")
    if inches:
        _refuse_beyond(reach_of(hero, weapon), f"{hero.name}'s {weapon.label if weapon else 'punch'}", inches, field)


def check_longest_reach(hero: Hero, inches: float, field: str) -> None:
    """As `check_reach`, when no weapon is named. With no ranged power on the sheet, it is one that the caller knows."""
    if not inches:
        return
    if reaches := [reach_of(hero, each) for each in hero.sheet.powers if each.is_ranged]:
        longest = max(*reaches, reach_of(hero, None))
        if inches > longest:
            longest = max(longest, throw_inches(hero.judge, hero.value(Characteristic.STR)))
        _refuse_beyond(longest, f"{hero.name}'s longest attack", inches, field)
    else:
        hero.judge.note("{} has no ranged power, so the reach of their weapon is for you to judge.", hero.name)


def _refuse_beyond(reach: int, what: str, inches: float, field: str) -> None:
    if inches > reach:
        raise RuleViolation(f'{what} reaches {reach:,}", and the target is {figure(inches)}" away.', field)
