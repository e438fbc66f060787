"""A wound and a check as a result shows them."""

from typing import TypedDict

from featroll.core.model import Model
from featroll.core.text import counted
from featroll.systems.faserip.feats.reports import (
    Feat,
    FeatFields,
    feat_fields,
    roll_in_words,
)
from featroll.systems.faserip.feats.results import Action, Effect
from featroll.systems.faserip.injury.checks import CheckRoll
from featroll.systems.faserip.injury.wounds import Harm
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Condition
from featroll.systems.faserip.world.movement import scaled


class Wound(Model):
    """What damage does."""

    dealt: int
    """The points before armor."""
    absorbed: int
    """The points that armor, a force field or a resistance stops."""
    taken: int
    """The points that get through."""
    remaining: int | None
    """Health afterward, which stops at 0. Null when none was given."""
    unconscious: bool
    """Whether Health is then 0."""
    healed: int
    """The Health that Absorption gains from it."""
    returnable: int
    """The points that Absorption or Energy Reflection lets them throw back, as an attack with that `damage`."""
    breached: bool
    """Whether it brings down their force field. Send `armor: 0`, or their Body Armor, until they raise it again."""


class WoundFields(TypedDict):
    dealt: int
    absorbed: int
    taken: int
    remaining: int | None
    unconscious: bool
    healed: int
    returnable: int
    breached: bool


def wound_fields(wound: Harm) -> WoundFields:
    return {
        "dealt": wound.dealt,
        "absorbed": wound.dealt - wound.taken,
        "taken": wound.taken,
        "remaining": wound.remaining,
        "unconscious": wound.remaining == 0,
        "healed": wound.healed,
        "returnable": wound.returnable,
        "breached": wound.breached,
    }


def wound_in_words(wound: Harm) -> str:
    left = "" if wound.remaining is None else f", leaving {wound.remaining} Health"
    return f"{damage_in_words(wound)}{left}{' and unconscious' if wound.remaining == 0 else ''}"


def damage_in_words(wound: Harm) -> str:
    """What anyone can see of a wound."""
    through = " through a breached force field" if wound.breached else ""
    return f"{wound.taken} damage{through}" + (f" and {wound.healed} Health absorbed" if wound.healed else "")


class Check(Feat):
    """A Stun, Slam or Kill check that has been made. Its `effect` says how it went."""

    action: Action
    """Which check it was."""
    rounds: int | None
    """For a Stun: how many rounds it lasts. Otherwise null."""
    knockback_areas: int | None
    """For a Slam: how far it carries. Otherwise null, as it is for a Grand Slam by an unknown Strength."""
    knockback_yards: float | None
    """The same in yards."""
    endurance_lost: bool
    """Whether a Kill cost any Endurance."""
    endurance: Rank
    """Endurance afterward."""
    dying: bool
    """Whether the check leaves them losing a rank of Endurance each round."""
    dead: bool
    """Whether the loss took them below Shift 0."""


class CheckFields(FeatFields):
    action: Action
    rounds: int | None
    knockback_areas: int | None
    knockback_yards: float | None
    endurance_lost: bool
    endurance: Rank
    dying: bool
    dead: bool


def check_fields(check: CheckRoll) -> CheckFields:
    return {
        **feat_fields(check.feat),
        "action": check.action,
        "rounds": check.rounds,
        "knockback_areas": check.areas,
        "knockback_yards": scaled(check.areas),
        "endurance_lost": check.endurance_lost,
        "endurance": check.endurance,
        "dying": check.fate is Condition.DYING,
        "dead": check.fate is Condition.DEAD,
    }


def loss_in_words(endurance: Rank, fate: Condition | None) -> str:
    if fate is Condition.DEAD:
        return "Endurance falls below Shift 0: dead"
    return f"Endurance falls to {endurance.name}: dying" if fate else "no Endurance is lost"


def check_in_words(check: CheckRoll) -> str:
    """`rolled 30, White, stunned for 4 rounds`"""
    outcome = {Effect.GRAND_SLAM: "slammed", Effect.STAGGER: "staggered"}.get(
        check.feat.effect or Effect.NO, "no effect"
    )
    if check.rounds:
        outcome = f"stunned for {counted(check.rounds, 'round')}"
    elif check.areas:
        outcome = f"slammed {counted(check.areas, 'area')}"
    elif check.endurance_lost:
        outcome = loss_in_words(check.endurance, check.fate)
    return f"{roll_in_words(check.feat)}, {outcome}"
