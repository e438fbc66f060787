"""The attacks and armor that a sheet brings to a fight."""

from contextlib import suppress
from dataclasses import dataclass

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import fold
from featroll.systems.faserip.combat.planning import Attack, plan_attack
from featroll.systems.faserip.feats.acting import usual_ability
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.injury.armor import Armor, armor_worn
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.scene.combatants import Battle, Combatant
from featroll.systems.faserip.sheet import Power, Sheet


@dataclass(frozen=True, eq=False)
class Weapon:
    """One way to attack. `key` is its part of an option's id."""

    key: str
    name: str
    action: Action
    power: Power | None


@dataclass(frozen=True, eq=False)
class Kit:
    """`weapons` starts with bare hands, and leaves out the `charge`. The points on `sheet` may be out of date."""

    sheet: Sheet
    armor: Armor
    weapons: tuple[Weapon, ...]
    charge: Weapon | None
    by_key: dict[str, Weapon]


def kit_of(fight: Battle, fighter: Combatant) -> Kit:
    """It is worked out once, and again only when their abilities, powers or talents have changed."""
    sheet, key = fighter.sheet, ("kit", fighter.id)
    kit: Kit | None = fight.memo.get(key)
    if (
        kit is None
        or kit.sheet.abilities is not sheet.abilities
        or kit.sheet.powers != sheet.powers
        or kit.sheet.talents != sheet.talents
    ):
        kit = fight.memo[key] = _kit(fight.silent_judge, sheet)
    return kit


def rank_for(judge: Judge, sheet: Sheet, action: Action) -> Rank | None:
    """The ability that an action is rolled on, if the sheet has it."""
    rank: Rank | None = getattr(sheet.abilities, usual_ability(judge, action))
    return rank


def _kit(judge: Judge, sheet: Sheet) -> Kit:
    weapons: dict[str, Weapon] = {}

    def add(key: str, action: Action | None = None, power: Power | None = None) -> None:
        """A scene offers just the attacks that can be made from the sheet alone."""
        with suppress(InvalidInput, RuleViolation):
            plan = plan_attack(judge, sheet, Attack(power, action, talents=()))
            weapons[key] = Weapon(key, plan.name, plan.blow.action, power)

    add("blunt")
    for position, power in enumerate(sheet.powers):
        if power.rank:
            key = "-".join(["power", *fold(power.name)[:40].split()])
            add(f"{key}.{position}" if key in weapons else key, power=power)
    add("charge", Action.CHARGING)
    usual = tuple(weapon for key, weapon in weapons.items() if key != "charge")
    return Kit(sheet, armor_worn(judge, sheet), usual, weapons.get("charge"), weapons)
