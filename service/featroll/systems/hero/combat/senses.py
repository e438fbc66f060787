"""Who can see whom, and who can touch whom."""

from enum import auto
from typing import NamedTuple

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.checks import Check, characteristic_check
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.catalog import Category
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.sheet import OwnedPower


class Sensing(Choice):
    """How well a foe is sensed: SEEN, or UNSEEN, or unseen but LOCATED by a PER roll with another sense."""

    SEEN = auto()
    LOCATED = auto()
    UNSEEN = auto()


class Sight(NamedTuple):
    """How the attacker senses the target, and the target the attacker."""

    of_target: Sensing = Sensing.SEEN
    of_attacker: Sensing = Sensing.SEEN
    ranged: bool = False


CLEAR = Sight()


def needs_sight(hero: Hero) -> bool:
    return not any(each.targeting and each.is_on for each in hero.sheet.powers)


def is_invisible(hero: Hero) -> bool:
    return any(each.kind is Kind.CONCEALMENT and each.is_on and not each.other_sense for each in hero.sheet.powers)


def sees(looker: Hero | None, other: Hero | None) -> bool:
    """As far as the sheets tell. Someone who has no sheet goes by sight."""
    return not (other and is_invisible(other)) or bool(looker and not needs_sight(looker))


def perception_check(judge: Judge, hero: Hero) -> Check:
    return characteristic_check(judge, hero.value(Characteristic.INT))


def is_desolid(hero: Hero) -> bool:
    return any(each.kind is Kind.PHASING and each.is_on for each in hero.sheet.powers)


def touches(power: OwnedPower | None, *, user_desolid: bool, target_desolid: bool) -> bool:
    """Whether a power, or STR, can affect its target. A mind and the senses are never out of reach."""
    if user_desolid and not (power and power.affects_solid):
        return False
    if not target_desolid or power is None:
        return not target_desolid
    bodiless = power.power.row.category is Category.MENTAL or power.kind in (Kind.FLASH, Kind.DARKNESS)
    return bodiless or power.affects_desolid


def check_touches(user: Hero, power: OwnedPower | None, target: Hero | None) -> None:
    label = power.label if power else "STR"
    if not touches(power, user_desolid=is_desolid(user), target_desolid=False):
        raise RuleViolation(f"{user.name} is Desolidified, and {label} has no `affectsSolid`.", user.at)
    if target and not touches(power, user_desolid=False, target_desolid=is_desolid(target)):
        raise RuleViolation(f"{target.name} is Desolidified, and {label} has no `affectsDesolid`.", target.at)
