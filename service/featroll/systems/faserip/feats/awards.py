"""Gaining and losing Karma."""

from enum import auto
from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Choice, Signed
from featroll.core.operation import Input, Result, mutation
from featroll.mechanics.figures import look_up
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.careers.pool import Pool, after_loss, check_member
from featroll.systems.faserip.figures import KARMA_AWARDS
from featroll.systems.faserip.ranks import RANKS, Rank, RankText, number_of
from featroll.systems.faserip.sheet import MOST_POINTS, Points, Sheet
from featroll.systems.faserip.status import called, check_alive


class Deed(Choice):
    """Something that gains or loses a hero Karma. AREA_DESTROYED is one area of property."""

    STOP_VIOLENT_CRIME = auto()
    ARREST_FOR_VIOLENT_CRIME = auto()
    STOP_DESTRUCTIVE_CRIME = auto()
    ARREST_FOR_DESTRUCTIVE_CRIME = auto()
    STOP_THEFT = auto()
    ARREST_FOR_THEFT = auto()
    STOP_ROBBERY = auto()
    ARREST_FOR_ROBBERY = auto()
    STOP_MISDEMEANOR = auto()
    ARREST_FOR_MISDEMEANOR = auto()
    STOP_NATIONAL_OFFENSE = auto()
    ARREST_FOR_NATIONAL_OFFENSE = auto()
    STOP_LOCAL_CONSPIRACY = auto()
    ARREST_FOR_LOCAL_CONSPIRACY = auto()
    STOP_NATIONAL_CONSPIRACY = auto()
    ARREST_FOR_NATIONAL_CONSPIRACY = auto()
    STOP_GLOBAL_CONSPIRACY = auto()
    ARREST_FOR_GLOBAL_CONSPIRACY = auto()
    STOP_OTHER_CRIME = auto()
    ARREST_FOR_OTHER_CRIME = auto()
    RESCUE = auto()
    PUBLIC_DEFEAT = auto()
    PRIVATE_DEFEAT = auto()
    AREA_DESTROYED = auto()


class AwardKarmaInput(Input):
    """Who gains or loses Karma, and for what."""

    character: CharacterInput[Sheet] | None = None
    """The character, in place of `karma`."""
    karma: Points | None = None
    """The Karma in hand, in place of a character."""
    deeds: Annotated[list[Deed], Field(max_length=100)] = []
    """What they did. List a deed as often as it was done."""
    foes_defeated: Annotated[list[RankText], Field(max_length=100)] = []
    """The highest rank of each foe whom they defeated. From Remarkable up, each earns its rank's standard number."""
    points: Signed = 0
    """Any other Karma that the Judge gives, or takes away if it is negative."""
    killed: bool = False
    """They killed someone, which costs a hero all their Karma, this award included."""
    pool: Pool | None = None
    """Their team's Karma pool. It pays any loss that they cannot, and a killing empties it."""


class AwardKarmaResult(Result):
    """The Karma that was gained or lost."""

    change: int
    """The Karma gained, or lost if it is negative. Karma stops at 0."""
    karma: int
    """The Karma now in hand."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""
    pool: Pool | None
    """The team's pool afterward, when one was given."""


def _for_deeds(judge: Judge, deeds: list[Deed]) -> int:
    total = 0
    for deed in dict.fromkeys(deeds):
        points = look_up(judge, KARMA_AWARDS, deed) * deeds.count(deed)
        if deed is Deed.RESCUE:
            points = min(points, look_up(judge, KARMA_AWARDS, "most-for-rescues"))
        judge.note("{} gives {:+} Karma.", deed.label.capitalize(), points)
        total += points
    return total


def _for_foe(judge: Judge, foe: Rank, field: str) -> int:
    number = number_of(RANKS[foe.index], field)
    points = number if number >= look_up(judge, KARMA_AWARDS, "least-foe") else 0
    judge.note("Defeating a foe of {} rank gives {:+} Karma.", foe.name, points)
    return points


@mutation(example={"character": {"sheet": Sheet.example}, "deeds": ["STOP_VIOLENT_CRIME"], "foesDefeated": ["Amazing"]})
def award_karma(given: AwardKarmaInput, judge: Judge) -> AwardKarmaResult:
    """Give Karma for deeds and defeated foes, or take it away."""
    hero = Participant.of(judge, given.character)
    before = hero.bare_or_own("karma", given.karma, lambda sheet: sheet.points("karma"))
    check_alive(hero.sheet)
    if not (given.deeds or given.foes_defeated or given.points or given.killed):
        raise InvalidInput("Give `deeds`, `foesDefeated`, `points` or `killed`.", "deeds")
    earned = _for_deeds(judge, given.deeds) + given.points
    earned += sum(_for_foe(judge, foe, f"foesDefeated.{n}") for n, foe in enumerate(given.foes_defeated))
    after = 0 if given.killed else min(max(before + earned, 0), MOST_POINTS)
    judge.note("A killing costs all Karma." if given.killed else f"{before:,} Karma and {earned:+,} leave {after:,}.")
    change = f"{'gains' if after >= before else 'loses'} {abs(after - before):,} Karma"
    sheet, pool = hero.sheet, given.pool
    if pool and sheet:
        check_member(pool, sheet)
    if sheet:
        sheet = sheet.but(karma=after, karma_from_pool=min(sheet.karma_from_pool, before, after))
    return AwardKarmaResult(
        change=after - before,
        karma=after,
        character=judge.keep(sheet) if sheet else None,
        pool=pool and after_loss(judge, pool, max(-(before + earned), 0), killed=given.killed),
        **judge.report(f"{called(hero.sheet) if hero.sheet else 'The character'} {change}, and has {after:,}."),
    )
