"""Characters on their way into a call, and out of it."""

from collections.abc import Callable

from featroll.core.characters import Character, CharacterInput
from featroll.core.judge import Judge
from featroll.systems.nth.feats.abilities import with_powers
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.sheet import Sheet


def sheet_of(judge: Judge, character: CharacterInput[Sheet] | None) -> Sheet | None:
    return judge.sheet(character) if character else None


class StandIn(Sheet):
    """A sheet made from a call's bare values, so that one rule serves both ways of calling."""


def stand_in(**values: object) -> Sheet:
    """Keywords are a sheet's fields."""
    return StandIn.model_validate({"name": "the character", **values})


def kept(judge: Judge, sheet: Sheet | None) -> Character[Sheet] | None:
    """The character to return, if the call gave one."""
    return None if sheet is None or isinstance(sheet, StandIn) else judge.keep(sheet)


def own(score: str, at: str = "character") -> Callable[[Sheet], Rank]:
    """How `Participant.bare_or_own` reads a score from a sheet."""
    return lambda sheet: sheet.score(score, at)


def own_might(judge: Judge) -> Callable[[Sheet], Rank]:
    """The same for Might, which a power may stand in for."""
    return lambda sheet: with_powers(judge, sheet, "might", sheet.score("might"))
