"""What a Dodge, an Evade and a Block do to an attack."""

from enum import auto
from typing import Annotated

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.model import Choice, Model
from featroll.systems.faserip.combat.blows import FIRED, THROWN
from featroll.systems.faserip.feats.attempt import Attempt, FeatRoll, line_up
from featroll.systems.faserip.feats.results import Action, Effect
from featroll.systems.faserip.injury.armor import Armor
from featroll.systems.faserip.ranks import RANKS, Rank, RankText

DODGED = (*THROWN, *FIRED, Action.CHARGING)
EVADED = (Action.BLUNT, Action.EDGED, Action.GRAPPLING, Action.GRABBING)
BLOCKED = (Action.BLUNT, Action.EDGED, *THROWN, Action.FORCE)


class Evasion(Choice):
    """How an Evade turned out. EVADED: that foe's attack misses. AUTOHIT: it is at least Green."""

    EVADED = auto()
    AUTOHIT = auto()


class Defense(Model):
    """A defense that lasts for the round. An attack heeds it only if it is the kind that works against that attack."""

    dodge: Annotated[int, Field(ge=-100, le=100)] | None = None
    """A Dodge's shift to ranged attacks and charges."""
    evasion: Evasion | None = None
    """An Evade's result, against one foe's close attacks and wrestling."""
    block: RankText | None = None
    """The armor that a Block gives against blows, thrown things and force."""


UNDEFENDED = Defense()


def defense_from(feat: FeatRoll, strength: Rank) -> Defense:
    """What a DODGING, EVADING or BLOCKING FEAT gives. `strength` is what a Block shifts to make its armor."""
    shift = (feat.meaning and feat.meaning.shift) or 0
    if feat.attempt.action is Action.DODGING:
        return Defense(dodge=shift)
    if feat.attempt.action is Action.BLOCKING:
        return Defense(block=RANKS.shift(strength, shift))
    return Defense(evasion=Evasion.AUTOHIT if feat.effect is Effect.AUTOHIT else Evasion.EVADED)


def defense_in_words(defense: Defense, feat: FeatRoll) -> str:
    if defense.block:
        return f"blocks as {defense.block} armor"
    if defense.evasion is Evasion.AUTOHIT:
        return "steps into the attack, which is at least Green"
    if defense.evasion:
        opening = feat.meaning and feat.meaning.shift
        return "the attack misses" + (f", and the next attack back is at {opening:+}CS" if opening else "")
    return f"ranged attacks and charges are at {defense.dodge:+}CS" if defense.dodge else "the Dodge does no good"


def dodge_shift(judge: Judge, defense: Defense, action: Action) -> int:
    if defense.dodge is None or not _works(judge, "A Dodge", action, DODGED):
        return 0
    judge.note("The target's Dodge gives {:+}CS.", defense.dodge)
    return defense.dodge


def line_up_against(judge: Judge, rank: Rank, action: Action, defense: Defense, karma: int = 0) -> Attempt:
    """The roll to hit, on a rank that has had its shifts. An attack that is evaded takes no roll and no Karma."""
    evasion = defense.evasion if defense.evasion and _works(judge, "An Evade", action, EVADED) else None
    if evasion is Evasion.EVADED:
        judge.note("The target evades the attack, so no roll is made.")
        return Attempt(rank, action=action)
    attempt = line_up(judge, rank, None, action, karma)
    if evasion and attempt.thresholds:
        judge.note("The target's Evade failed, so the roll is at least Green.")
        return attempt._replace(thresholds=attempt.thresholds.but(green=1))
    return attempt


def with_block(judge: Judge, armor: Armor, defense: Defense, action: Action) -> Armor:
    return armor._replace(block=defense.block) if defense.block and _works(judge, "A Block", action, BLOCKED) else armor


def _works(judge: Judge, what: str, action: Action, against: tuple[Action, ...]) -> bool:
    if action not in against:
        judge.note("{} does nothing against this kind of attack ({}).", what, action.label)
    return action in against
