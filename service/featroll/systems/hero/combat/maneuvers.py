"""Maneuvers and Combat Skill Levels: what they add to an attack."""

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.systems.hero.figures import MANEUVERS
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.catalog import Category
from featroll.systems.hero.sheet import OwnedPower, loosely
from featroll.systems.hero.training import LevelKind, Maneuver, ManeuverKind

GRAB, MOVE_THROUGH = "Grab", "Move Through"


def grab(judge: Judge) -> Maneuver:
    ocv, dcv = (look_up(judge, MANEUVERS, f"grab{value}Penalty") for value in ("Ocv", "Dcv"))
    return Maneuver.model_construct(name=GRAB, kind=ManeuverKind.GRAB, ocv=-ocv, dcv=-dcv)


def move_through(judge: Judge, inches: int) -> Maneuver:
    """A charge at this many inches a Phase."""
    return Maneuver.model_construct(
        name=MOVE_THROUGH,
        ocv=-(inches // look_up(judge, MANEUVERS, "moveThroughInchesPerOcv")),
        dcv=-look_up(judge, MANEUVERS, "moveThroughDcvPenalty"),
        damage_classes=inches // look_up(judge, MANEUVERS, "moveThroughInchesPerDie"),
    )


def rebound(judge: Judge, damage: int) -> int:
    """What the one who makes a Move Through takes of its STUN, or of its BODY."""
    return damage * look_up(judge, MANEUVERS, "moveThroughOwnPercent") // 100


def is_martial(hero: Hero, maneuver: Maneuver | None) -> bool:
    return maneuver in hero.sheet.maneuvers


def levels_with(hero: Hero, weapon: OwnedPower | None, maneuver: Maneuver | None = None) -> int:
    """The Combat Skill Levels that cover an attack."""
    if not hero.sheet.combat_levels:
        return 0
    if weapon and weapon.power.row.category is Category.MENTAL:
        kinds = {LevelKind.ALL, LevelKind.MENTAL}
    else:
        kinds = {LevelKind.ALL, LevelKind.RANGED if weapon and weapon.is_ranged else LevelKind.HAND_TO_HAND}
    if is_martial(hero, maneuver):
        kinds.add(LevelKind.MARTIAL)
    name = loosely(weapon.label if weapon else maneuver.name if maneuver else "STR")
    covering = (
        each for each in hero.sheet.combat_levels if each.kind in kinds or name in map(loosely, each.attacks or ())
    )
    return sum(each.levels for each in covering)


def levels_of(hero: Hero, kind: LevelKind) -> int:
    return sum(each.levels for each in hero.sheet.combat_levels if each.kind is kind)


def skill_with(judge: Judge, hero: Hero, weapon: OwnedPower | None, maneuver: Maneuver | None = None) -> int:
    """What levels and the maneuver add to an attack's OCV or ECV."""
    if levels := levels_with(hero, weapon, maneuver):
        judge.note("Combat Skill Levels add {}.", levels)
    if maneuver:
        judge.note("{} is {:+} OCV, and {:+} DCV until their next Phase.", maneuver.name, maneuver.ocv, maneuver.dcv)
    return levels + (maneuver.ocv if maneuver else 0)
