"""The parts of a scene's lines that hold figures which only the Judge may hear."""

from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.feats.attempt import FeatRoll
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.feats.results import Effect
from featroll.systems.faserip.feats.universal import Color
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
    out = ", which knocks them out" if wound.remaining == 0 else ""
    return Words("{}{}", damage_in_words(wound), out or Secret(", leaving {} Health", wound.remaining))


def roll_words(feat: FeatRoll) -> str:
    """A color that fails against an intensity would otherwise read as a mistake."""
    falls_short = not feat.success and feat.color is not Color.WHITE
    return roll_in_words(feat) + (", which is not enough" if falls_short else "")


def hit_words(feat: FeatRoll, wound: Harm | None, *, only_lands: bool) -> Words | str:
    """`rolled 66, Yellow, a hit (Slam) for 20 damage`"""
    if feat.roll is None:
        return "evaded"
    if feat.effect is Effect.MISS:
        return f"{roll_in_words(feat)}, a miss"
    kind = f" ({feat.meaning.label})" if feat.meaning and feat.effect is not Effect.HIT and not only_lands else ""
    hit = f"{roll_in_words(feat)}, a hit{kind}"
    if wound is None:
        return hit
    is_harmless = not (wound.taken or wound.healed or wound.breached)
    return f"{hit} that does no damage" if is_harmless else Words("{} for {}", hit, wound_words(wound))


def loss_words(endurance: Rank, fate: Condition | None) -> Words | str:
    if fate is Condition.DEAD:
        return "the last of their Endurance gives out: dead"
    return Words("{}dying", Secret("Endurance falls to {}: ", endurance.name)) if fate else "no Endurance is lost"


def check_words(check: CheckRoll) -> Words | str:
    if check.endurance_lost:
        return Words("{}, {}", roll_in_words(check.feat), loss_words(check.endurance, check.fate))
    return check_in_words(check)
