"""The tables that are lists of single numbers."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.tables import Row, Table

METERS_PER_INCH = 2
SECONDS_PER_TURN = 12


class Figure(Row):
    value: Annotated[int, Field(ge=0, le=200)]


def _figures(name: str, *never_zero: str, most: int = 200) -> Table[Figure]:
    def check(rows: Mapping[str, Figure]) -> None:
        for key, row in rows.items():
            least = int(key in never_zero)
            if not least <= row.value <= most:
                raise InvalidInput(f"The value must be from {least} to {most}.", key)

    return Table(name, Figure, check)


ADJUSTMENT = _figures("adjustment", "fadePoints", most=100)
DAMAGE = _figures("damage")
ENDURANCE = _figures("endurance", "pointsPerEnd", "inchesPerEnd")
KNOCKBACK = _figures("knockback", most=5)
MENTAL = _figures("mental", "pointsPerBreakout", "egoPerMentalDefense")
MOVEMENT = _figures("movement", "strengthPerLeapInch", "nonCombatMultiple")
ROLLS = _figures("rolls", "pointsPerCv", "pointsPerRoll", "freeRangeInches")
SIZE = _figures("size", "levelsPerDoubling", "shrinkingHeightDivisor", most=20)
THROWING = _figures("throwing")


def look_up(judge: Judge, table: Table[Figure], key: str) -> int:
    return judge.read(table, key).value
