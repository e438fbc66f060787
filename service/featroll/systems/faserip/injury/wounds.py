"""Damage and Health."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.systems.faserip.sheet import Sheet


class Harm(NamedTuple):
    """What damage does. It `pierces` when it at least equals the armor, even if nothing is left to take."""

    dealt: int
    taken: int
    pierces: bool
    remaining: int | None


def take_damage(judge: Judge, dealt: int, stopped: int, health: int | None) -> Harm:
    """`stopped` is the most that their armor stops."""
    taken = max(dealt - stopped, 0)
    judge.note("The damage is {}, of which {} gets through.", dealt, taken)
    return Harm(dealt, taken, dealt >= stopped, None if health is None else max(health - taken, 0))


def after_wound(sheet: Sheet, wound: Harm) -> Sheet:
    return sheet.with_health(wound.remaining) if wound.taken and wound.remaining is not None else sheet
