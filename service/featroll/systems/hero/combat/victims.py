"""The victim of a blow or an EGO Attack, as operations take and show them."""

from typing import TypedDict

from featroll.core.characters import Character, CharacterInput
from featroll.core.judge import Judge
from featroll.core.model import Model, Signed
from featroll.core.text import listed
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import Score
from featroll.systems.hero.combat.harm import Harm, Victim
from featroll.systems.hero.follow_up import FollowUp, Who
from featroll.systems.hero.follow_ups import follow_ups
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import FROM_TARGET
from featroll.systems.hero.sheet import Sheet


class VictimInput(Model):
    target: CharacterInput[Sheet] | None = None
    """The target, in place of their bare values. The powers that they have on count."""
    constitution: Score | None = None
    """The target's CON, to tell whether they are Stunned."""
    current_stun: Signed | None = None
    """The target's STUN before the blow, to tell whether they are knocked out."""


class HarmResult(Model):
    stunned: bool | None
    """Whether this blow's STUN exceeded their CON. Null without a CON."""
    knocked_out: bool | None
    """Whether they are at 0 STUN or below. Null without their STUN."""
    stun_left: int | None
    """Their STUN afterward. Null without their STUN."""
    stopping_powers: list[str]
    """The target's END-costing powers that are still on, and stop when `endSegment` is called."""
    target: Character[Sheet] | None
    """The target afterward, if one was given."""
    follow_ups: list[FollowUp]
    """The calls that the target's state now asks for. Empty without a `target`."""


class HarmOdds(Model):
    stun_chance: float | None
    """The chance that a hit leaves them Stunned. Null without a CON."""
    knockout_chance: float | None
    """The chance that a hit leaves them at 0 STUN or below. Null without their STUN."""


class _HarmFields(TypedDict):
    stunned: bool | None
    knocked_out: bool | None
    stun_left: int | None
    stopping_powers: list[str]
    target: Character[Sheet] | None
    follow_ups: list[FollowUp]


def read_victim(given: VictimInput, judge: Judge, target: Hero | None) -> Victim:
    if target is None:
        return Victim.bare(judge, given.constitution, given.current_stun)
    unwanted(FROM_TARGET, constitution=given.constitution, currentStun=given.current_stun)
    return Victim.of(judge, target)


def harm_fields(judge: Judge, harm: Harm) -> _HarmFields:
    stopping = [power.label for power in harm.hero.stopping()] if harm.hero else []
    if stopping:
        judge.note("On until the end of the segment, and then off: {}.", listed(stopping, "and"))
    return {
        "stunned": harm.stunned,
        "knocked_out": harm.knocked_out,
        "stun_left": harm.stun_left,
        "stopping_powers": stopping,
        "target": judge.keep(harm.hero.sheet) if harm.hero else None,
        "follow_ups": follow_ups(harm.hero, Who.TARGET) if harm.hero else [],
    }
