"""The bounds that inputs share."""

from typing import Annotated

from pydantic import AfterValidator, Field

from featroll.core.errors import InvalidInput

MOST_SCORE = 1_000
MOST_POINTS = 10_000
MOST_TAKEN = 1_000_000
MOST_LEVELS = 100
MOST_SPEED = 12

Score = Annotated[int, Field(ge=0, le=MOST_SCORE)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Levels = Annotated[int, Field(ge=0, le=MOST_LEVELS)]
Speed = Annotated[int, Field(ge=1, le=MOST_SPEED)]
CombatValue = Annotated[int, Field(ge=-1_000, le=1_000)]
MultiplierBonus = Annotated[int, Field(ge=-10, le=10)]
SkillRoll = Annotated[int, Field(ge=3, le=100)]
Doublings = Annotated[int, Field(ge=0, le=30)]


def _no_repeats(choices: list[str]) -> list[str]:
    for position, choice in enumerate(choices):
        if choice in choices[:position]:
            raise InvalidInput(f"{choice} is given twice.")
    return choices


NO_REPEATS = AfterValidator(_no_repeats)
