"""Tables of single figures, such as the lead that makes a FEAT automatic."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.tables import Row, Table, check_rising


class FigureRow(Row):
    value: Annotated[int, Field(ge=0, le=1000)]


def _check_limits(rows: Mapping[str, FigureRow]) -> None:
    for key in ("automatic", "impossible"):
        if not rows[key].value:
            raise InvalidInput("This must be at least 1: equal ranks always roll.", key)


def _check_resources(rows: Mapping[str, FigureRow]) -> None:
    check_rising({key: rows[key].value for key in ("green", "automatic")}, "value", strictly=False)


def _check_initiative(rows: Mapping[str, FigureRow]) -> None:
    check_rising({key: row.value for key, row in rows.items()}, "value")


FEAT_LIMITS = Table("feat-limits", FigureRow, _check_limits)
TALENTS = Table("talents", FigureRow)
RESOURCES = Table("resources", FigureRow, _check_resources)
INITIATIVE = Table("initiative", FigureRow, _check_initiative)
INJURY = Table("injury", FigureRow)
