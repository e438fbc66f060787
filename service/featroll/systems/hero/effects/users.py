"""The input that these operations share: a power off a sheet, or bare dice."""

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import RollingInput
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.combat.senses import check_touches
from featroll.systems.hero.dice import DiceCode, DiceText
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import disregard_powers, hero_in, named, require_able
from featroll.systems.hero.powers.wielding import own_plan
from featroll.systems.hero.sheet import OwnedPower, Sheet


class EffectInput(RollingInput):
    damage: DiceText | None = None
    """The dice. With an attacker, only for using less than all of their power."""
    attacker: CharacterInput[Sheet] | None = None
    """The one who uses the power."""
    power: Name | None = None
    """What they call it. Needed only if they have two."""


def read_power(
    given: EffectInput, judge: Judge, name: str, target: Hero | None
) -> tuple[DiceCode, OwnedPower | None, str]:
    """The dice of the catalog's power `name`, the sheet's entry for it, and a title for the result."""
    attacker = hero_in(judge, given.attacker, "attacker")
    if name != "Flash":
        disregard_powers(target, "Force Wall")
    if attacker is None:
        unwanted("without `attacker`", power=given.power)
        dice = need(given.damage, "damage", "without an attacker")
        return dice, None, f"{dice} {name}{named(target, ' on ')}"
    power = attacker.owned(given.power or name)
    if power.power.name != name:
        raise InvalidInput(f"{power.label} is {power.power}, and this operation is for {name}.", "power")
    require_able(given, attacker)
    if target is None or target.sheet != attacker.sheet:  # a healer can always reach themselves
        check_touches(attacker, power, target)
    dice = own_plan(attacker, power, given.damage).dice
    return dice, power, f"{named(attacker)}'s {dice} {name}{named(target, ' on ')}"
