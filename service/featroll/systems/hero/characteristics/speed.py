"""The Speed Chart."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, at_most_one
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Input, Result, query
from featroll.core.tables import Row, Table
from featroll.core.text import listed
from featroll.systems.hero import GAME
from featroll.systems.hero.bounds import Speed
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.figures import SECONDS_PER_TURN
from featroll.systems.hero.inputs import disregard_condition, hero_in
from featroll.systems.hero.sheet import Sheet

Segment = Annotated[int, Field(ge=1, le=SECONDS_PER_TURN)]


class SpeedRow(Row):
    phases: list[Segment]


def _check(rows: Mapping[str, SpeedRow]) -> None:
    for speed, row in rows.items():
        if row.phases != sorted(set(row.phases)) or len(row.phases) != int(speed):
            raise InvalidInput(f"`phases` must be {speed} different segments, in order.", speed)


SPEED_CHART = Table(GAME, "speed-chart", SpeedRow, _check)


def phases_of(judge: Judge, speed: int) -> list[int]:
    """A SPD that is drained to 0 has no Phases."""
    return judge.read(SPEED_CHART, str(speed)).phases if speed else []


class SpeedChartInput(Input):
    """What to look up. With nothing, just the chart."""

    speed: Speed | None = None
    """A SPD to find the Phases of."""
    character: CharacterInput[Sheet] | None = None
    """A character, in place of `speed`."""
    segment: Segment | None = None
    """A segment to find who acts in."""


class SpeedLine(Model):
    """One line of the Speed Chart."""

    speed: int
    """The SPD."""
    phases: list[int]
    """The segments in which it acts."""


class SpeedChartResult(Result):
    """The Speed Chart, and what was looked up in it."""

    phases: list[int] | None
    """The segments in which the SPD acts. Null without one."""
    speeds: list[int] | None
    """The SPDs that act in the segment. Null without one."""
    acts: bool | None
    """Whether the SPD acts in the segment. Null without both."""
    chart: list[SpeedLine]
    """The whole chart."""


@query(example={"speed": 5, "segment": 8})
def speed_chart(given: SpeedChartInput, judge: Judge) -> SpeedChartResult:
    """Look up the Phases of a SPD, or who acts in a segment."""
    at_most_one(speed=given.speed, character=given.character)
    hero = hero_in(judge, given.character)
    disregard_condition(hero)
    speed, segment = hero.stated(Characteristic.SPD) if hero else given.speed, given.segment
    chart = [SpeedLine(speed=int(key), phases=phases_of(judge, int(key))) for key in judge.rows(SPEED_CHART)]
    phases = None if speed is None else phases_of(judge, speed)
    speeds = None if segment is None else [line.speed for line in chart if segment in line.phases]
    judge.note("A Turn has {} segments, and a character has a Phase in as many as their SPD.", SECONDS_PER_TURN)
    said = []
    if phases is not None:
        said.append(f"SPD {speed} has Phases in: {listed(map(str, phases), 'and') if phases else 'none'}.")
    if speeds is not None:
        said.append(f"Segment {segment} is a Phase for SPD {listed(map(str, speeds), 'and')}.")
    return SpeedChartResult(
        phases=phases,
        speeds=speeds,
        acts=None if phases is None or segment is None else segment in phases,
        chart=chart,
        **judge.report(" ".join(said) or f"The Phases of SPD 1 to {len(chart)}."),
    )
