"""An attack in a scene."""

from typing import NamedTuple

from featroll.core.errors import FeatrollError, InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.systems.faserip.combat.blows import (
    Blow,
    Target,
    check_called_for,
    rebound,
)
from featroll.systems.faserip.combat.defenses import Defense
from featroll.systems.faserip.combat.planning import Attack, Plan, plan_attack
from featroll.systems.faserip.feats.reports import feat_in_words
from featroll.systems.faserip.feats.results import Effect
from featroll.systems.faserip.injury.armor import points_stopped
from featroll.systems.faserip.injury.reports import wound_in_words
from featroll.systems.faserip.injury.wounds import Harm, take_damage
from featroll.systems.faserip.scene.combatants import Battle, Combatant, defense_against, state_shift
from featroll.systems.faserip.scene.defending import react
from featroll.systems.faserip.scene.details import BlowDetails, RangedDetails
from featroll.systems.faserip.scene.injuries import knock_out_if_spent, resist, suffer
from featroll.systems.faserip.scene.kit import Kit, Weapon, kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import Opening
from featroll.systems.faserip.sheet import Condition


class Prospect(NamedTuple):
    """A planned attack, with the most that the target's armor stops of it and its chance to hit."""

    plan: Plan
    stopped: int
    chance: float

    @property
    def damage(self) -> int:
        return max(self.plan.blow.damage - self.stopped, 0)


class Matchup(NamedTuple):
    """All that an attack's odds depend on, but for the weapon."""

    attacker: Kit
    target: Kit
    shift: int
    defense: Defense


def matchup_of(fight: Battle, attacker: Combatant, target: Combatant, shift: int) -> Matchup:
    opening = attacker.state(Opening, target)
    shift += state_shift(fight.silent_judge, attacker) + (opening.shift if opening else 0)
    return Matchup(kit_of(fight, attacker), kit_of(fight, target), shift, defense_against(target, attacker))


def prospect_of(fight: Battle, weapon: Weapon, matchup: Matchup) -> Prospect:
    """An attack with no further input. It is worked out once."""
    found: Prospect | None = fight.memo.get((weapon, matchup))
    if found is None:
        found = fight.memo[weapon, matchup] = _work_out(fight.silent_judge, weapon, matchup, None)
    return found


def _work_out(judge: Judge, weapon: Weapon, matchup: Matchup, details: BlowDetails | None) -> Prospect:
    declared = Attack(weapon.power, weapon.action, shift=matchup.shift, **dict(details or ()))
    try:
        plan = plan_attack(judge, matchup.attacker.sheet, declared, matchup.defense, matchup.target.armor)
    except FeatrollError as error:  # the weapon is known to be usable, so the fault is in the details
        raise error.under("input") from None
    stopped = points_stopped(judge, plan.armor, plan.blow.action, plan.blow.armor_piercing)
    return Prospect(plan, stopped, plan.attempt.odds.success)


def _afresh(fight: Battle, weapon: Weapon, matchup: Matchup, details: BlowDetails | None) -> Prospect | None:
    """None if the Judge, at the target's prompt, has given the attacker a sheet that cannot make the attack."""
    kit = matchup.attacker
    same = kit.by_key.get(weapon.key)
    if same and not details and not fight.judge.takes_notes:
        return prospect_of(fight, same, matchup)
    try:
        return _work_out(fight.judge, same, matchup, details) if same else None
    except (InvalidInput, RuleViolation):
        return None


def attack(
    fight: Battle, attacker: Combatant, target: Combatant, weapon: Weapon, shift: int, details: BlowDetails | None
) -> None:
    judge, blindsided = fight.judge, details is not None and details.blindsided
    if details:  # any fault in them must be refused before the target is asked anything
        _work_out(fight.silent_judge, weapon, matchup_of(fight, attacker, target, shift), details)
    if not blindsided:
        react(fight, target, attacker, weapon.action, f"{weapon.name} attack")
    prospect = _afresh(fight, weapon, matchup_of(fight, attacker, target, shift), details)
    if prospect is None:
        fight.tell("pass", attacker, "{}'s {} attack can no longer be made.", attacker, weapon.name, target=target)
        return
    attacker.lose(Opening, other=target)
    plan, wound = prospect.plan, None
    feat, blow = roll_feat(fight, attacker, plan.attempt, "attack"), plan.blow
    if feat.effect and feat.effect is not Effect.MISS:
        wound = take_damage(judge, blow.damage, prospect.stopped, target.sheet.points("health"))
        suffer(fight, target, wound)
    if fight.narrated:
        outcome = (feat_in_words(feat) if feat.roll else "evaded") + (f"; {wound_in_words(wound)}" if wound else "")
        distance = details.distance if isinstance(details, RangedDetails) else None
        fight.tell(
            "attack",
            attacker,
            "{}'s {} attack on {} at {}: {}.",
            attacker,
            weapon.name,
            target,
            plan.column,
            outcome,
            target=target,
            success=wound is not None,
            color=feat.color if feat.roll else None,
            power=weapon.power.name if weapon.power else None,
            damage=wound.taken if wound else None,
            distance=float(distance.meters) if distance else None,
        )
    if feat.effect and wound and Condition.DEAD not in target.sheet.conditions:
        if check := check_called_for(judge, blow, feat.effect, wound):
            resist(fight, target, check, blow, blindsided=blindsided)
        knock_out_if_spent(fight, target, wound, blow, blindsided=blindsided)
        if plan.rebounds:
            _rebound(fight, attacker, wound, blow)


def _rebound(fight: Battle, charger: Combatant, wound: Harm, blow: Blow) -> None:
    back = rebound(fight.judge, wound, Target(charger.sheet.points("health"), kit_of(fight, charger).armor))
    if back and back.taken:
        suffer(fight, charger, back)
        fight.tell(
            "damage", charger, "The charge rebounds on {}: {}.", charger, wound_in_words(back), damage=back.taken
        )
        knock_out_if_spent(fight, charger, back, blow)
