"""What Body Armor, a Force Field and a Block stop."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.armor import is_armor_name, is_force_field_name
from featroll.mechanics.figures import look_up
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import COMBAT
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Power, Sheet

# Beyond has no number, and stops more than any blow can deal.
_EVERYTHING = 10**9


class Armor(NamedTuple):
    """Someone's protection. `other` is any other power that a caller names, which stops its whole number."""

    body: Rank | None = None
    field: Rank | None = None
    other: Rank | None = None
    block: Rank | None = None


NO_ARMOR = Armor()


def is_body_armor(power: Power) -> bool:
    return power.body_armor or is_armor_name(power.name)


def is_force_field(power: Power) -> bool:
    return is_force_field_name(power.name)


def armor_worn(judge: Judge, sheet: Sheet) -> Armor:
    """The best Body Armor and the best Force Field on a sheet."""
    for power in sheet.powers:
        if power.rank is None and (is_body_armor(power) or is_force_field(power)):
            judge.note("{} has no rank, so it is ignored.", power.name)
    body = [power.rank for power in sheet.powers if power.rank and is_body_armor(power)]
    field = [power.rank for power in sheet.powers if power.rank and is_force_field(power)]
    return Armor(max(body, key=_points, default=None), max(field, key=_points, default=None))


def points_stopped(judge: Judge, armor: Armor, cause: Action | None, piercing: int = 0) -> int:
    """A Block adds to Body Armor. A Force Field adds to neither, so the better protection counts.

    `piercing` and an armor's own weakness do not add up: the larger applies.
    """
    energy = cause is Action.ENERGY
    body = field = 0
    if armor.body:
        weakness = look_up(judge, COMBAT, "armor-against-energy") if energy else 0
        body = _stops(judge, "Body Armor", armor.body, max(weakness, piercing))
    elif armor.other:
        body = _stops(judge, "Armor", armor.other, piercing)
    if armor.block:
        body += _stops(judge, "A Block", armor.block, 0)
    if armor.field:
        weakness = 0 if energy else look_up(judge, COMBAT, "field-against-the-rest")
        field = _stops(judge, "A Force Field", armor.field, max(weakness, piercing))
    return max(body, field)


def _stops(judge: Judge, what: str, rank: Rank, less: int) -> int:
    points = max(_points(rank) - less, 0)
    judge.note("{} of {} stops {} here.", what, rank, "everything" if rank.number is None else points)
    return points


def _points(rank: Rank) -> int:
    return _EVERYTHING if rank.number is None else rank.number
