"""The tables that are lists of single numbers."""

from collections.abc import Mapping

from featroll.core.errors import InvalidInput
from featroll.mechanics.figures import Figure, figures
from featroll.systems.hero import GAME

METERS_PER_INCH = 2
SECONDS_PER_TURN = 12


def _check_combat(rows: Mapping[str, Figure]) -> None:
    if rows["openingSegment"].value > SECONDS_PER_TURN:
        raise InvalidInput(f"A Turn has {SECONDS_PER_TURN} Segments.", "openingSegment.value")


ADJUSTMENT = figures(GAME, "adjustment", most=100, never_zero=("fadePoints",))
COMBAT = figures(GAME, "combat", most=100, never_zero=("openingSegment",), check=_check_combat)
DAMAGE = figures(GAME, "damage", most=200)
EFFECTS = figures(GAME, "effects", most=200, never_zero=("powerPointsPerRoll",))
ENDURANCE = figures(GAME, "endurance", most=200, never_zero=("pointsPerEnd", "inchesPerEnd"))
BATTLEFIELD = figures(GAME, "battlefield", never_zero=("Inches", "Die", "Kilograms", "climbPercent"))
INJURY = figures(GAME, "injury", never_zero=("bodyLostPerTurn", "bodyPerParamedicsPenalty", "daysToHealRec"))
KNOCKBACK = figures(GAME, "knockback", most=5)
MANEUVERS = figures(GAME, "maneuvers", most=100, never_zero=("InchesPerOcv", "InchesPerDie"))
MENTAL = figures(GAME, "mental", most=200, never_zero=("pointsPerBreakout", "egoPerMentalDefense"))
MOVEMENT = figures(GAME, "movement", most=200, never_zero=("strengthPerLeapInch", "nonCombatMultiple"))
PRESENCE = figures(GAME, "presence", most=200, never_zero=("presencePerDie",))
REACH = figures(GAME, "reach", never_zero=("handInches", "inchesPerActivePoint"))
ROLLS = figures(GAME, "rolls", most=200, never_zero=("pointsPerCv", "pointsPerRoll", "freeRangeInches"))
SENSES = figures(GAME, "senses", most=100)
SIZE = figures(GAME, "size", most=20, never_zero=("levelsPerDoubling", "shrinkingHeightDivisor"))
STRENGTH = figures(GAME, "strength", never_zero=("strengthPerDie", "strengthForHalfDie", "strengthPerDamageClass"))
THROWING = figures(GAME, "throwing", most=200)
