"""The calls that a character's state asks for."""

from featroll.systems.hero.follow_up import FollowUp, When, Who, follow_up
from featroll.systems.hero.hero import Hero


def follow_ups(hero: Hero, who: Who) -> list[FollowUp]:
    calls = []
    if hero.dying:
        calls.append(follow_up("hero.stabilize", who, When.NOW, "Paramedics, to stop the bleeding").but(optional=True))
    if hero.stopping():
        calls.append(follow_up("hero.endSegment", who, When.LATER, "Powers turn off at the end of this Segment"))
    if hero.sheet.stunned and not hero.dead:
        reason = "Their next Phase goes on recovering from being Stunned"
        calls.append(follow_up("hero.recover", who, When.LATER, reason, recoveries=0, from_stunned=True))
    if hero.dying:
        calls.append(follow_up("hero.endTurn", who, When.END_OF_PAGE, "They lose BODY after Segment 12"))
    return calls
