"""Reading from a call the rank that someone acts on, and the shifts to it."""

from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Shift
from featroll.core.operation import Input
from featroll.core.text import fold, one_line
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.feats.results import RESULTS_TABLE, Action
from featroll.systems.faserip.feats.talents import talent_shift
from featroll.systems.faserip.ranks import RANKS, Rank, RankText
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.status import called


class AbilityInput(Input):
    """A rank, given bare or as a character's ability."""

    rank: RankText | None = None
    """The rank to use, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The character who acts, in place of a rank."""
    ability: Name | None = None
    """Which of the character's ranks to use: a primary ability, `resources`, or a power by name."""


class Shifts(Model):
    column_shift: Shift = 0
    """Columns added to the rank. Shifts stop at Shift 0 and Shift Z, and the Classes and Beyond do not move."""
    talents: Annotated[list[Name], Field(max_length=20)] | None = None
    """The sheet's Talents that apply, each adding its shift. Without it, those that help the action do."""


def usual_ability(judge: Judge, action: Action) -> str:
    return judge.read(RESULTS_TABLE, action).ability.lower()


def own_rank(judge: Judge, sheet: Sheet, ability: str, at: str) -> Rank:
    found = sheet.ability(ability, at)
    judge.note("{}'s {} is {}.", sheet.name, ability, found)
    return found


def acting_rank(
    judge: Judge, actor: Participant[Sheet], rank: Rank | None, ability: str | None, usual: str | None = None
) -> Rank:
    """The bare `rank`, or else the actor's own: the `ability` that is named, or the `usual` one."""

    def own(sheet: Sheet) -> Rank:
        return own_rank(judge, sheet, need(ability or usual, "ability", "with a character"), actor.at)

    acting = actor.bare_or_own("rank", rank, own)
    at_most_one(rank=rank, ability=ability)
    return acting


def rank_of(judge: Judge, given: AbilityInput, usual: str | None = None) -> Rank:
    return acting_rank(judge, Participant.of(judge, given.character), given.rank, given.ability, usual)


class Shifted(NamedTuple):
    """The rank whose column is read, and the shift that led to it."""

    rank: Rank
    shift: int = 0

    def __str__(self) -> str:
        return f"{self.rank} after {self.shift:+}CS" if self.shift else self.rank.text


def shift_rank(judge: Judge, rank: Rank, shift: int) -> Shifted:
    return Shifted(RANKS.shift_noted(judge, rank, shift), shift)


def shifted(
    judge: Judge, rank: Rank, given: Shifts, sheet: Sheet | None, more: int = 0, action: Action | None = None
) -> Shifted:
    """`rank` after every shift. They are summed first, so that a stop swallows none of them."""
    return shift_rank(judge, rank, given.column_shift + more + talent_shift(judge, sheet, given.talents, action))


def ability_name(sheet: Sheet, typed: str) -> str:
    power = sheet.power(typed)
    return one_line(power.name, 40) if power else fold(typed).title()


def whose(sheet: Sheet | None, what: str) -> str:
    """`Wisp's Dodge`, or just `Dodge` for a bare rank."""
    return f"{called(sheet)}'s {what}" if sheet else what
