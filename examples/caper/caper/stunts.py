"""Stunts."""

from enum import auto
from typing import Annotated

from pydantic import Field

from caper import GAME
from caper.sheet import Nerve, Sheet
from featroll.authoring import (
    CharacterInput,
    Choice,
    Judge,
    RolledResult,
    RollingInput,
    Row,
    Table,
    exactly_one,
    mutation,
    need,
)


class Risk(Choice):
    """How hard a stunt is."""

    SAFE = auto()
    DARING = auto()
    RECKLESS = auto()


class RiskRow(Row):
    target: Annotated[int, Field(ge=1, le=20)]


RISKS = Table(GAME, "risks", RiskRow)


class PullStuntInput(RollingInput):
    """Who tries what."""

    risk: Risk
    """How hard it is."""
    nerve: Nerve | None = None
    """Nerve, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The thief, in place of `nerve`."""


class PullStuntResult(RolledResult):
    """How a stunt went."""

    total: int
    """The die plus Nerve."""
    success: bool
    """Whether that met the risk's number."""


@mutation(example={"risk": "DARING", "nerve": 2, "rolls": [4]})
def pull_stunt(given: PullStuntInput, judge: Judge) -> PullStuntResult:
    """Roll a d6 and add Nerve, against a risk."""
    exactly_one(nerve=given.nerve, character=given.character)
    nerve = judge.sheet(given.character).nerve if given.character else given.nerve
    total = need(nerve, "character.sheet.nerve") + judge.roll(6, "stunt")
    target = judge.read(RISKS, given.risk).target
    judge.note("A d6 and Nerve {} make {}, against {}.", nerve, total, target)
    success = total >= target
    summary = f"The {given.risk.lower()} stunt {'works' if success else 'fails'}."
    return PullStuntResult(total=total, success=success, **judge.report_roll(summary))
