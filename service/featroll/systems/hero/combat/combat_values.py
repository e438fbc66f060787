"""OCV and DCV, and what changes them."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.text import figure
from featroll.mechanics.figures import look_up
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.checks import Check, combat_value, to_hit
from featroll.systems.hero.combat.maneuvers import levels_of
from featroll.systems.hero.combat.senses import CLEAR, Sensing, Sight
from featroll.systems.hero.figures import COMBAT, EFFECTS, PRESENCE, ROLLS, SENSES
from featroll.systems.hero.hero import Condition, Hero
from featroll.systems.hero.rounding import round_ability
from featroll.systems.hero.training import LevelKind


def own_ocv(judge: Judge, hero: Hero) -> int:
    return combat_value(judge, hero.stated(Characteristic.DEX))


def own_dcv(judge: Judge, hero: Hero) -> int:
    dcv = combat_value(judge, hero.stated(Characteristic.DEX))
    if hero.size.dcv:
        judge.note("Size is {:+} DCV.", hero.size.dcv)
    if levels := levels_of(hero, LevelKind.DCV):
        judge.note("Combat Skill Levels add {} to DCV.", levels)
    return dcv + hero.size.dcv + levels


def half_dcv(dcv: int) -> int:
    return _share(dcv, 50)


def _share(value: int, percent: int) -> int:
    """A value below zero is not improved by halving."""
    return min(round_ability(value * percent, 100), value)


class Stance(NamedTuple):
    """How a target stands. `halved` is any other cause of half DCV, such as moving at non-combat speed."""

    condition: Condition | None = None
    dodging: bool = False
    prone: bool = False
    recovering: bool = False
    halved: bool = False
    entangled: bool = False
    grabbed: bool = False
    cowed: bool = False


def dcv_in(judge: Judge, stance: Stance, dcv: int, sight: Sight = CLEAR) -> int:
    """What a stance makes of a DCV that already has its modifiers. DCV is never halved twice."""
    if not any(stance) and sight.of_attacker is Sensing.SEEN:
        return dcv
    if stance.dodging:
        bonus = look_up(judge, COMBAT, "dodgeDcv")
        judge.note("Dodging is {:+} DCV.", bonus)
        dcv += bonus
    causes = [(50, "at half DCV")] if stance.halved else []
    if stance.condition:
        row = "stunnedPercent" if stance.condition is Condition.STUNNED else "knockedOutPercent"
        causes.append((look_up(judge, COMBAT, row), stance.condition.in_words))
    if stance.prone:
        causes.append((look_up(judge, COMBAT, "pronePercent"), "prone"))
    if stance.recovering:
        causes.append((look_up(judge, COMBAT, "recoveringPercent"), "taking a Recovery"))
    if stance.entangled:
        causes.append((look_up(judge, EFFECTS, "entangledDcvPercent"), "Entangled"))
    if stance.grabbed:
        causes.append((look_up(judge, COMBAT, "grabbedPercent"), "Grabbed"))
    if stance.cowed:
        causes.append((look_up(judge, PRESENCE, "cowedDcvPercent"), "cowed"))
    if sight.of_attacker is Sensing.UNSEEN:
        causes.append((look_up(judge, SENSES, "dcvPercent"), "unable to see the attacker"))
    elif sight.of_attacker is Sensing.LOCATED and not sight.ranged:
        dcv -= look_up(judge, SENSES, "locatedHandDcvPenalty")
    if not causes:
        return dcv
    percent, cause = min(causes)
    lowered = _share(dcv, percent)
    judge.note("The target is {}, so DCV {} becomes {}.", cause, dcv, lowered)
    return lowered


def ocv_in(judge: Judge, ocv: int, sight: Sight, *, grabbed: bool = False) -> int:
    """What being blind or held makes of an OCV that already has its modifiers. Only the worst counts."""
    percents = [look_up(judge, COMBAT, "grabbedPercent")] if grabbed else []
    if sight.of_target is not Sensing.SEEN:
        row = "located" if sight.of_target is Sensing.LOCATED else "ranged" if sight.ranged else "hand"
        percents.append(look_up(judge, SENSES, f"{row}OcvPercent"))
        judge.note("The attacker cannot see the target, so OCV {} becomes {}.", ocv, _share(ocv, percents[-1]))
    return _share(ocv, min(percents)) if percents else ocv


def defending_ecv(judge: Judge, hero: Hero) -> int:
    ecv = combat_value(judge, hero.stated(Characteristic.EGO))
    if hero.senseless:
        ecv = _share(ecv, look_up(judge, COMBAT, "knockedOutPercent"))
        judge.note("{} is knocked out, so their ECV is {}.", hero.name, ecv)
    elif hero.sheet.stunned:
        judge.note("{} is Stunned, which does not lower their ECV.", hero.name)
    return ecv


def range_modifier(judge: Judge, inches: float) -> int:
    if not inches:
        return 0
    reach, modifier = look_up(judge, ROLLS, "freeRangeInches"), 0
    while reach < inches:
        reach *= 2
        modifier -= look_up(judge, ROLLS, "rangePenalty")
    judge.note('A range of {}" is within {:,}": {:+} OCV.', figure(inches), reach, modifier)
    return modifier


class AttackValues(NamedTuple):
    """The OCV and DCV that meet, what range did to the first, and the roll that they call for."""

    ocv: int
    dcv: int
    range_modifier: int
    check: Check


def attack_values(
    judge: Judge, ocv: int, dcv: int, stance: Stance, inches: float, sight: Sight = CLEAR, *, grabbed: bool = False
) -> AttackValues:
    """`ocv` and `dcv` already have their other modifiers."""
    for_range = range_modifier(judge, inches)
    ocv, dcv = ocv_in(judge, ocv, sight, grabbed=grabbed) + for_range, dcv_in(judge, stance, dcv, sight)
    return AttackValues(ocv, dcv, for_range, to_hit(judge, ocv, dcv))
