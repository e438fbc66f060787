"""How a single call plays and reports what a power's hit does besides damage."""

from featroll.core.judge import Judge
from featroll.mechanics.powers.model import Inflicted, Mode
from featroll.systems.nth.combat.afflictions import fate_in_words, has_a_mind_for, lingering, saving_rank
from featroll.systems.nth.combat.hits import NO_HIT, HitFields
from featroll.systems.nth.combat.weapons import Weapon
from featroll.systems.nth.feats.aftermath import Aftermath
from featroll.systems.nth.feats.attempt import name_of, roll_in_words
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.feats.results import ShiftTarget
from featroll.systems.nth.follow_up import When, Who, follow_up
from featroll.systems.nth.injury.harm import Guard, Injury, mended
from featroll.systems.nth.injury.protection import UNTOUCHABLE
from featroll.systems.nth.powers.known import powers_of
from featroll.systems.nth.powers.table import power_figure
from featroll.systems.nth.ranks import Rank, rank_of
from featroll.systems.nth.sheet import Condition, Sheet


def after_damage(
    judge: Judge, after: Aftermath, who: Who, weapon: Weapon, injury: Injury, attacker: Sheet | None
) -> Sheet | None:
    """A burn goes on, and a drain heals the attacker, who is returned."""
    if weapon.mode is Mode.LINGERING and injury.wound.taken:
        for page, damage in enumerate(lingering(judge, rank_of(injury.wound.dealt))):
            when, reason = When.LATER if page else When.NEXT_PAGE, f"It burns on, in Page {page + 1} after the hit"
            after.then(follow_up("nth.damage", who, when, reason, damage=damage, damage_type=weapon.harm.type))
    if weapon.mode is Mode.HEALTH and attacker:
        attacker, gained = mended(attacker, injury.wound.taken)
        judge.note("{} gains {} Health by it.", attacker.name, gained)
    return attacker


def take_effect(
    judge: Judge, after: Aftermath, who: Who, weapon: Weapon, force: Rank, target: Sheet | None, guard: Guard
) -> tuple[HitFields, Sheet | None, str]:
    """A hit that snares or afflicts: its fields, the target afterward, and the outcome in words."""
    hit: HitFields = {**NO_HIT, "hit": True}
    if guard is UNTOUCHABLE:
        return hit, target, "It passes through them"
    if weapon.affliction is None:
        after.state(who, Condition.HELD)
        after.then(follow_up("nth.escape", who, When.NEXT_PAGE, "Escape the snare", intensity=force))
        return hit, target, "They are snared"
    state, save = weapon.affliction
    if target is None:
        after.then(follow_up("nth.feat", who, When.NOW, f"Resist with {save.title()}", ability=save, intensity=force))
        return hit, target, f"They must resist with {save.title()}"
    if not has_a_mind_for(target, save):
        return hit, target, "They have no Will for it to work on"
    powers = powers_of(judge, target, who.lower())
    rank = saving_rank(judge, target, powers, getattr(target.attributes, save), weapon.harm)
    feat = with_effort(judge, Effort(), rank, target).line_up(judge, force).roll(judge, "FEAT to resist a power")
    if not feat.success and state is Inflicted.UNCONSCIOUS:
        target = target.with_conditions(Condition.UNCONSCIOUS)
        after.state(who, Condition.UNCONSCIOUS)
    elif not feat.success and state is Inflicted.BLIND:
        after.state(who, Condition.BLINDED)
        after.shift(who, -power_figure(judge, "unseen-target"), ShiftTarget.ATTACKS_BY_SIGHT)
    outcome = f"{name_of(target)} tries to resist: {roll_in_words(feat)}. {fate_in_words(state, feat)}"
    return {**hit, "save": feat, "inflicted": None if feat.success else state}, target, outcome
