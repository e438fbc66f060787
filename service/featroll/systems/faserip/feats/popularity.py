"""Popularity FEATs: asking someone for something."""

from enum import auto
from typing import Annotated

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Name, Shift, Signed
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation, query
from featroll.core.tables import Row, Table
from featroll.core.text import fold, nearest, one_line, quoted
from featroll.mechanics.participants import Participant
from featroll.systems.faserip import GAME
from featroll.systems.faserip.feats.acting import shift_rank, whose
from featroll.systems.faserip.feats.attempt import Attempt
from featroll.systems.faserip.feats.reports import (
    Chances,
    Feat,
    chances_fields,
    feat_fields,
    feat_in_words,
)
from featroll.systems.faserip.feats.universal import Color, read_column
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.status import check_can_act, note_conditions


class Attitude(Choice):
    """How the target feels about the character."""

    FRIENDLY = auto()
    NEUTRAL = auto()
    UNFRIENDLY = auto()
    HOSTILE = auto()


class Circumstance(Choice):
    """Something about a request that shifts it. The LENDS values go by the worth of what is asked for."""

    TARGET_GAINS = auto()
    TARGET_ENDANGERED = auto()
    LENDS_UP_TO_GOOD = auto()
    LENDS_UP_TO_REMARKABLE = auto()
    LENDS_UNIQUE = auto()
    MAY_NOT_BE_RETURNED = auto()


class AttitudeRow(Row):
    needed: Color | None = None


class RequestRow(Row):
    shift: Shift


ATTITUDES = Table(GAME, "attitudes", AttitudeRow)
REQUESTS = Table(GAME, "requests", RequestRow)


class PersuadeOddsInput(Input):
    """Who asks, whom, and for what."""

    popularity: Signed | None = None
    """The asker's Popularity, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The asker, in place of `popularity`."""
    attitude: Attitude | None = None
    """How the target feels about them."""
    contact: Name | None = None
    """The Contact on the character's sheet who is asked, in place of `attitude`. A Contact is friendly."""
    circumstances: Annotated[list[Circumstance], Field(max_length=len(Circumstance))] = []
    """What is at stake for the target. Negative Popularity heeds only TARGET_GAINS."""
    column_shift: Shift = 0
    """Any other columns that the Judge adds."""


class PersuadeInput(PersuadeOddsInput, RollingInput):
    """A request to make. No Karma can be spent on it."""


class PersuadeOddsResult(Chances, Result):
    """A Popularity FEAT's exact odds."""


class PersuadeResult(Feat, RolledResult):
    """How a Popularity FEAT turned out."""


def _popularity(sheet: Sheet) -> int:
    return need(sheet.popularity, "character.sheet.popularity", "and the sheet lacks it")


def _contact(sheet: Sheet | None, typed: str) -> str:
    contacts = need(sheet, "character", "to name a Contact").contacts
    for contact in contacts:
        if contact == typed or (fold(typed) and fold(contact) == fold(typed)):
            return one_line(contact, 40)
    raise InvalidInput(f"The sheet has no Contact called {quoted(typed)}.", "contact", nearest(typed, contacts))


def _line_up(given: PersuadeOddsInput, judge: Judge) -> tuple[Attempt, str]:
    """The FEAT, and what it is in words."""
    exactly_one(attitude=given.attitude, contact=given.contact)
    asker = Participant.of(judge, given.character)
    popularity = asker.bare_or_own("popularity", given.popularity, _popularity)
    check_can_act(asker.sheet)
    note_conditions(judge, asker.sheet)
    whom = (
        f"the Contact {_contact(asker.sheet, given.contact)}" if given.contact else f"someone {given.attitude}".lower()
    )
    kinds = [each.partition("_")[0] if each.startswith("LENDS") else each for each in given.circumstances]
    if len(set(kinds)) < len(kinds):
        raise InvalidInput("Name each circumstance once, and only one worth for what is lent.", "circumstances")
    rank, shift = RANKS.of(abs(popularity)), given.column_shift
    judge.note("Popularity of {} rolls as {}.", popularity, rank)
    for circumstance in given.circumstances:
        if popularity < 0 and circumstance is not Circumstance.TARGET_GAINS:
            judge.note("{} does not shift negative Popularity.", circumstance.label)
        else:
            row = judge.read(REQUESTS, circumstance)
            judge.note("{} gives {:+}CS.", circumstance.label, row.shift)
            shift += row.shift
    column = shift_rank(judge, rank, shift)
    needed = judge.read(ATTITUDES, "negative-popularity" if popularity < 0 else given.attitude or "contact").needed
    cause = "Negative Popularity" if popularity < 0 else f"Asking {whom}"
    judge.note("{} {}.", cause, f"needs {needed.label}" if needed else "makes it impossible")
    attempt = Attempt(column.rank, None, needed, read_column(judge, column.rank) if needed else None)
    return attempt, f"{whose(asker.sheet, 'Popularity FEAT')} on {whom} at {column}"


@mutation(example={"popularity": 20, "attitude": "NEUTRAL", "circumstances": ["TARGET_GAINS"], "rolls": [64]})
def persuade(given: PersuadeInput, judge: Judge) -> PersuadeResult:
    """Roll a Popularity FEAT, to have someone do as a character asks."""
    attempt, words = _line_up(given, judge)
    made = attempt.roll(judge, "Popularity FEAT")
    summary = f"{words}: {feat_in_words(made)}."
    return PersuadeResult(**feat_fields(made), **judge.report_roll(summary))


@query(example={"popularity": -15, "attitude": "UNFRIENDLY"})
def persuade_odds(given: PersuadeOddsInput, judge: Judge) -> PersuadeOddsResult:
    """Work out the exact odds of a Popularity FEAT, without rolling."""
    attempt, words = _line_up(given, judge)
    summary = f"{words}: {attempt.odds.success:.0%} to succeed."
    return PersuadeOddsResult(**chances_fields(attempt), **judge.report(summary))
