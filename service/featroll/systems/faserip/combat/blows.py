"""One blow, from the roll to hit to the target's check."""

from collections import Counter
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.systems.faserip.feats.attempt import Attempt, FeatRoll, line_up
from featroll.systems.faserip.feats.results import RESULTS_TABLE, Action, Effect, meaning_of
from featroll.systems.faserip.feats.universal import HIGHEST_ROLL
from featroll.systems.faserip.injury.armor import NO_ARMOR, Armor, points_stopped
from featroll.systems.faserip.injury.checks import CheckRoll, make_check
from featroll.systems.faserip.injury.wounds import Harm, take_damage
from featroll.systems.faserip.ranks import Rank

THROWN = (Action.THROWING_BLUNT, Action.THROWING_EDGED)
FIRED = (Action.SHOOTING, Action.ENERGY, Action.FORCE)
ATTACKS = (Action.BLUNT, Action.EDGED, Action.CHARGING, *THROWN, *FIRED)


class Blow(NamedTuple):
    """What an attack deals if it hits. `strength` is the attacker's, for a Grand Slam."""

    action: Action
    damage: int
    strength: Rank | None = None
    armor_piercing: int = 0


class Target(NamedTuple):
    """As much as is known of whoever a blow is aimed at. `karma` is what they would add to a check."""

    health: int | None = None
    armor: Armor = NO_ARMOR
    endurance: Rank | None = None
    karma: int = 0


class Strike(NamedTuple):
    """A blow that has been struck. A check is `called_for` but not made when the target's Endurance is unknown."""

    feat: FeatRoll
    wound: Harm | None = None
    called_for: Action | None = None
    check: CheckRoll | None = None


def strike(judge: Judge, attempt: Attempt, blow: Blow, target: Target) -> Strike:
    feat = attempt.roll(judge, "attack")
    if feat.effect is None or feat.effect is Effect.MISS:
        return Strike(feat)
    wound = wound_from(judge, blow, target)
    called_for = check_called_for(judge, blow, feat.effect, wound)
    if called_for is None or target.endurance is None:
        return Strike(feat, wound, called_for)
    resisting = line_up(judge, target.endurance, None, called_for, target.karma)
    return Strike(feat, wound, called_for, make_check(judge, resisting, target.endurance, blow.action, blow.strength))


def wound_from(judge: Judge, blow: Blow, target: Target) -> Harm:
    stopped = points_stopped(judge, target.armor, blow.action, blow.armor_piercing)
    return take_damage(judge, blow.damage, stopped, target.health)


def rebound(judge: Judge, wound: Harm, charger: Target) -> Harm | None:
    """What the target's armor stops of a charge comes back, through the charger's own."""
    if wound.dealt == wound.taken:
        return None
    judge.note("What the armor stopped rebounds on the attacker.")
    return wound_from(judge, Blow(Action.CHARGING, wound.dealt - wound.taken), charger)


def check_called_for(judge: Judge, blow: Blow, effect: Effect, wound: Harm) -> Action | None:
    """A Stun, Slam or Kill counts only when the damage at least equals the armor."""
    meaning = meaning_of(blow.action, effect)
    if meaning.extras and not wound.pierces:
        judge.note("The damage is less than the armor, so a {} has no effect.", meaning.label)
    return meaning.extras[0] if meaning.extras and wound.pierces else None


def rolls_by_effect(judge: Judge, attempt: Attempt) -> Counter[Effect]:
    """How many of the 100 rolls give each effect."""
    if attempt.action is None or attempt.thresholds is None:
        return Counter({Effect.MISS: HIGHEST_ROLL})
    rolls, row = Counter[Effect](), judge.read(RESULTS_TABLE, attempt.action)
    for color, count in attempt.thresholds.rolls_by_color(attempt.karma).items():
        rolls[row.cell(color)] += count
    return +rolls


def endings(
    judge: Judge, attempt: Attempt, blow: Blow, target: Target, wound: Harm
) -> dict[tuple[Effect, Effect | None], float]:
    """The chance of each pair of results: that of the roll to hit, and that of any check."""
    chances: dict[tuple[Effect, Effect | None], float] = {}
    for effect, count in rolls_by_effect(judge, attempt).items():
        called_for = check_called_for(judge, blow, effect, wound)
        if called_for is None or target.endurance is None:
            chances[effect, None] = count / HIGHEST_ROLL
            continue
        resisting = line_up(judge, target.endurance, None, called_for, target.karma)
        for ending, ways in rolls_by_effect(judge, resisting).items():
            chances[effect, ending] = count * ways / HIGHEST_ROLL**2
    return chances
