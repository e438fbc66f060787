"""The Time Chart, down which an Adjustment Power's fading can be moved."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.tables import Row, Table, check_rising
from featroll.systems.hero import GAME
from featroll.systems.hero.powers.catalog import Edition

Period = Annotated[int, Field(ge=1, le=1_000_000_000)]


class TimeRow(Row):
    seconds: Period


def _check(rows: Mapping[str, TimeRow]) -> None:
    check_rising({name: row.seconds for name, row in rows.items()}, "seconds")


FIFTH = Table(GAME, "time-chart", TimeRow, _check)
FOURTH = Table(GAME, "time-chart-4th", TimeRow, _check)


def steps_gone(judge: Judge, seconds: int, edition: Edition) -> int:
    """How many of the chart's periods fit into so long."""
    rows = judge.rows(FOURTH if edition is Edition.FOURTH else FIFTH)
    return sum(row.seconds <= seconds for row in rows.values())


def fade_period(judge: Judge, levels: int, edition: Edition) -> tuple[str, int]:
    """The name and seconds of the period that is `levels` below a Turn."""
    chart = FOURTH if edition is Edition.FOURTH else FIFTH
    names = list(judge.rows(chart))
    if levels >= len(names):
        detail = f"The {edition.lower()} edition's Time Chart ends {len(names) - 1} levels down, at {names[-1]}."
        raise RuleViolation(detail, "fadeLevels")
    return names[levels], judge.read(chart, names[levels]).seconds
