"""The book's loose numbers: single figures, and those that go by a FEAT's color."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.tables import Row, Table
from featroll.systems.nth.universal import Color

_NEVER_ZERO = ("-die", "-divisor", "-pages", "-inches", "-days", "-days-under-care")


class FigureRow(Row):
    labels = frozenset({"means"})

    value: Annotated[int, Field(ge=0, le=1000)]
    means: Name


def _check(rows: Mapping[str, FigureRow]) -> None:
    for key, row in rows.items():
        if not row.value and key.endswith(_NEVER_ZERO):
            raise InvalidInput("This figure must be at least 1.", key)


FIGURES = Table("figures", FigureRow, _check)


def figure_of(judge: Judge, key: str) -> int:
    return judge.read(FIGURES, key).value


_Degree = Annotated[int, Field(ge=0, le=20)]


class DegreeRow(Row):
    labels = frozenset({"means"})

    blue: _Degree
    white: _Degree
    green: _Degree
    yellow: _Degree
    red: _Degree
    means: Name


DEGREES = Table("degrees", DegreeRow)


def degree_of(judge: Judge, key: str, color: Color) -> int:
    degree: int = getattr(judge.read(DEGREES, key), color.lower())
    return degree
