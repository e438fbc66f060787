"""The effects and follow-ups of an injury."""

from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequence
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import HEALING
from featroll.systems.faserip.follow_up import When, Who, follow_up
from featroll.systems.faserip.injury.body import body_of
from featroll.systems.faserip.injury.checks import CheckRoll
from featroll.systems.faserip.injury.healing import why_no_recovery
from featroll.systems.faserip.injury.wounds import Harm
from featroll.systems.faserip.sheet import Condition, Sheet


def note_wound(
    judge: Judge,
    after: Aftermath,
    who: Who,
    wound: Harm,
    cause: Action | None,
    sheet: Sheet | None,
    *,
    dying: bool = False,
) -> None:
    """`sheet` is the victim's afterward. Someone who is already `dying` has no further Kill check to make."""
    if not wound.taken:
        return
    if wound.remaining == 0:
        after.effects.append(Consequence(who=who, condition=Condition.UNCONSCIOUS))
    if dying or (sheet and {Condition.DYING, Condition.DEAD} & {*sheet.conditions}):
        return
    if wound.remaining == 0:
        after.then(follow_up("faserip.knockout", who, When.NOW, "The Kill check at 0 Health", cause=cause))
    elif wound.remaining and not (sheet and why_no_recovery(body_of(sheet))):
        rounds = counted(look_up(judge, HEALING, "recovery-rounds"), "round")
        after.offer(follow_up("faserip.recover", who, When.LATER, f"A Recovery, after {rounds} with no more damage"))


def note_check(after: Aftermath, who: Who, check: CheckRoll) -> None:
    if check.rounds:
        after.effects.append(Consequence(who=who, condition=Condition.STUNNED, rounds=check.rounds))
    if check.areas:
        after.effects.append(Consequence(who=who, areas=check.areas))
    note_fate(after, who, check.fate)


def note_fate(after: Aftermath, who: Who, fate: Condition | None) -> None:
    if fate:
        after.effects.append(Consequence(who=who, condition=fate))
    if fate is Condition.DYING:
        after.offer(follow_up("faserip.aid", who, When.NOW, "Aid from anyone, which stops the dying"))
        after.then(follow_up("faserip.loseEndurance", who, When.NEXT_PAGE, "Another round of dying, unless aided"))


def note_unconscious(after: Aftermath, rounds: int) -> None:
    after.effects.append(Consequence(who=Who.CHARACTER, condition=Condition.UNCONSCIOUS, rounds=rounds))
    reason = f"An Endurance FEAT to wake, after {counted(rounds, 'round')}"
    after.then(follow_up("faserip.wake", Who.CHARACTER, When.LATER, reason))
