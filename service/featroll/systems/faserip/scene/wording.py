"""The parts of a scene's lines that hold figures which only the Judge may hear."""

from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.injury.checks import CheckRoll
from featroll.systems.faserip.injury.reports import check_in_words, damage_in_words
from featroll.systems.faserip.injury.wounds import Harm
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Condition


def at_rank(rank: object) -> Secret:
    return Secret(" at {}", rank)


def against(intensity: Rank | None) -> Secret | str:
    return Secret(" against {}", intensity) if intensity else ""


def wound_words(wound: Harm) -> Words:
    out = " and unconscious" if wound.remaining == 0 else ""
    return Words("{}{}{}", damage_in_words(wound), Secret(", leaving {} Health", wound.remaining), out)


def loss_words(endurance: Rank, fate: Condition | None) -> Words | str:
    if fate is Condition.DEAD:
        return "the last of their Endurance gives out: dead"
    return Words("{}dying", Secret("Endurance falls to {}: ", endurance.name)) if fate else "no Endurance is lost"


def check_words(check: CheckRoll) -> Words | str:
    if check.endurance_lost:
        return Words("{}, {}", roll_in_words(check.feat), loss_words(check.endurance, check.fate))
    return check_in_words(check)
