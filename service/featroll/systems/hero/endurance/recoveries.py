"""Recoveries."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.figures import ENDURANCE, INJURY
from featroll.systems.hero.hero import Condition, Hero

MOST_RECOVERIES = 1_000


class Recovery(NamedTuple):
    """The STUN and END that came back, and the character afterward."""

    stun: int
    end: int
    hero: Hero


def take_recoveries(judge: Judge, hero: Hero, count: int = 1) -> Recovery:
    sheet, total = hero.sheet, hero.stated(Characteristic.REC) * count
    stun = total and min(total * look_up(judge, ENDURANCE, "stunPerRec"), sheet.stun_taken)
    end = total and min(total * look_up(judge, ENDURANCE, "endPerRec"), sheet.end_spent)
    return Recovery(stun, end, hero.with_points(stun_taken=sheet.stun_taken - stun, end_spent=sheet.end_spent - end))


def recoveries_needed(judge: Judge, hero: Hero) -> int:
    """To get back all their STUN and END, if that can be done in one call."""
    rec, sheet = hero.value(Characteristic.REC), hero.sheet
    pools = (sheet.stun_taken, "stunPerRec"), (sheet.end_spent, "endPerRec")
    counts = (-(-lost // each) for lost, key in pools if (each := rec * look_up(judge, ENDURANCE, key)))
    return min(max(counts, default=0), MOST_RECOVERIES)


def recovers_in_phases(judge: Judge, hero: Hero) -> bool:
    """Whether a character who is knocked out is near enough to waking to take Recoveries in their Phases."""
    return hero.stun_left >= -look_up(judge, INJURY, "phaseRecoveryDepth")


def recovers_each_turn(judge: Judge, hero: Hero) -> bool:
    return hero.stun_left >= -look_up(judge, INJURY, "turnRecoveryDepth")


def recover_from_stunned(judge: Judge, hero: Hero) -> Hero:
    if hero.sheet.stunned:
        judge.note("{} is no longer Stunned.", hero.name)
    return hero.with_points(stunned=False)


def came_round(before: Hero, after: Hero) -> str:
    """The end of a sentence about a Recovery."""
    if after.condition:
        return f", {'still' if after.condition is before.condition else 'now'} {after.condition.in_words}"
    if before.condition:
        return ", no longer Stunned" if before.condition is Condition.STUNNED else ", awake"
    return ""
