"""The operation that makes a Stun, Slam or Kill check on its own."""

from enum import auto

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Choice, Count
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.feats.acting import Shifts, shifted, whose
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequences
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.karma import KarmaCosts, costs_of, declare_karma
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.follow_up import Who
from featroll.systems.faserip.injury.checks import after_check, make_check
from featroll.systems.faserip.injury.follow_ups import note_check
from featroll.systems.faserip.injury.reports import Check, check_fields, check_in_words
from featroll.systems.faserip.ranks import RankText
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.status import check_alive, note_conditions


class Resistance(Choice):
    """A column of the Effects Table that is rolled to resist an attack's effect."""

    STUN = auto()
    SLAM = auto()
    KILL = auto()


class ResistInput(Shifts, RollingInput):
    """A Stun, Slam or Kill to resist."""

    action: Resistance
    """Which check."""
    rank: RankText | None = None
    """The Endurance that resists, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The one who resists, in place of `rank`."""
    cause: Action | None = None
    """For a Kill: the attack that caused it. Without one, it was neither edged nor shooting."""
    strength: RankText | None = None
    """For a Slam: the attacker's Strength, which sets how far a Grand Slam carries."""
    karma: Count = 0
    """Karma to add to the check, 10 or more. It is charged to the character."""
    blindsided: bool = False
    """They were taken unawares, and so can spend no Karma."""


class ResistResult(Check, Consequences, RolledResult):
    """How a Stun, Slam or Kill check turned out."""

    karma_costs: KarmaCosts | None
    """What each color costs from this roll. Null when they were blindsided."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"action": "STUN", "rank": "Good", "rolls": [30, 4]})
def resist(given: ResistInput, judge: Judge) -> ResistResult:
    """Roll a Stun, Slam or Kill check on Endurance, and apply it."""
    action = Action(given.action)
    for field, value, only in (("cause", given.cause, Action.KILL), ("strength", given.strength, Action.SLAM)):
        if value and action is not only:
            raise InvalidInput(f"This matters only to a {only.label} check.", field)
    victim = Participant.of(judge, given.character)
    endurance, sheet = victim.bare_or_own("rank", given.rank, lambda sheet: sheet.score("endurance")), victim.sheet
    karma = declare_karma(judge, given.karma, sheet, barred="a blindsided roll" if given.blindsided else None)
    check_alive(sheet)
    note_conditions(judge, sheet)
    column = shifted(judge, endurance, given, sheet)
    attempt = line_up(judge, column.rank, None, action, karma)
    check, after = make_check(judge, attempt, endurance, given.cause, given.strength), Aftermath()
    note_check(after, Who.CHARACTER, check)
    return ResistResult(
        **check_fields(check),
        **after.fields(),
        karma_costs=None if given.blindsided else costs_of(judge, check.feat),
        character=judge.keep(after_check(sheet, check)) if sheet else None,
        **judge.report_roll(f"{whose(sheet, action.label)} check at {column}: {check_in_words(check)}."),
    )
