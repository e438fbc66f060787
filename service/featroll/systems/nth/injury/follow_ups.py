"""What an injury asks of a client next."""

from featroll.systems.nth.characters import StandIn
from featroll.systems.nth.feats.aftermath import Aftermath
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.follow_up import FollowUp, When, Who, follow_up
from featroll.systems.nth.injury.harm import Injury
from featroll.systems.nth.injury.tracks import SIDES, Side
from featroll.systems.nth.ranks import Rank, rank_of
from featroll.systems.nth.sheet import Condition, Sheet, Track


def resistance(
    who: Who, action: Action, track: Track, intensity: Rank | None = None, might: Rank | None = None
) -> FollowUp:
    """The call to resist a Stun or Slam at once, or a Kill when the Page ends."""
    when = When.END_OF_PAGE if action is Action.KILL else When.NOW
    reason = f"Resist {action.label}"
    return follow_up("nth.resist", who, when, reason, action=action, track=track, intensity=intensity, might=might)


def note_injury(after: Aftermath, who: Who, injury: Injury) -> None:
    """Add an injury's states and follow-ups to a result."""
    side, wound = SIDES[injury.track], injury.wound
    if wound.diverted:
        reason = "Take a Minor Complication"
        after.then(follow_up("nth.complication", who, When.NOW, reason, slot=side.minor, prevented=wound.diverted))
    if wound.taken_out and wound.taken:
        after.state(who, Condition.TAKEN_OUT)
    if injury.began_failing:
        after.state(who, side.failing)
        # A real sheet carries its Agony to the end of the Page, by when it may have grown.
        agony = wound.agony if isinstance(injury.sheet, StandIn) else None
        after.then(resistance(who, Action.KILL, injury.track, agony))


def extra_call(who: Who, extra: Action, injury: Injury, might: Rank | None = None) -> FollowUp:
    """The call that resists one of a hit's Extras. `might` is the attacker's."""
    if extra is Action.KILL:
        return resistance(who, extra, injury.track)
    thrown_by = might or rank_of(injury.wound.dealt) if extra is Action.SLAM else None
    return resistance(who, extra, injury.track, injury.force, thrown_by)


def note_end(after: Aftermath, sheet: Sheet, side: Side) -> None:
    """Say so if a character who was alive has just died, or broken."""
    if side.finished in sheet.conditions:
        after.state(Who.CHARACTER, side.finished)
