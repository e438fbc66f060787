"""An attack in a scene: its odds, and making it."""

from math import ceil, dist
from typing import NamedTuple

from featroll.core.errors import FeatrollError, InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.model import Aim
from featroll.scenes.fighters import Cover
from featroll.scenes.ground.impacts import caught_in
from featroll.scenes.ground.moving import cover_against, spot_for
from featroll.scenes.points import SLACK, Point
from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.combat.afflictions import saving_rank
from featroll.systems.faserip.combat.blows import (
    Target,
    guard_for,
    lands,
    line_up_save,
    passes_through,
)
from featroll.systems.faserip.combat.defenses import Defense
from featroll.systems.faserip.combat.planning import Attack, Plan, plan_attack
from featroll.systems.faserip.combat.reach import cite_range
from featroll.systems.faserip.feats.attempt import Attempt, FeatRoll
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import BATTLEFIELD, POWER_RULES
from featroll.systems.faserip.injury.armor import Guard
from featroll.systems.faserip.injury.wounds import Harm, take_damage
from featroll.systems.faserip.ranks import TYPICAL
from featroll.systems.faserip.scene.combatants import Battle, Combatant, defense_against, state_shift
from featroll.systems.faserip.scene.defending import react
from featroll.systems.faserip.scene.details import BlowDetails, RangedDetails
from featroll.systems.faserip.scene.footing import Footwork
from featroll.systems.faserip.scene.hits import after_hit
from featroll.systems.faserip.scene.injuries import shake_maker, suffer, wound_to
from featroll.systems.faserip.scene.kit import Kit, Weapon, kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import Opening, Reloading, Studied, WeaponThrown
from featroll.systems.faserip.scene.wording import at_rank, hit_words, wound_words
from featroll.systems.faserip.world.movement import METERS_PER_AREA, length_of


class Prospect(NamedTuple):
    """A planned attack, with what the target has against it. `chance` is that it hits, and that any `save` fails."""

    plan: Plan
    guard: Guard
    save: Attempt | None
    chance: float
    wound: Harm

    @property
    def damage(self) -> int:
        return self.wound.taken


class Matchup(NamedTuple):
    """All that an attack's odds depend on, but for the weapon. `areas` is its range on a map, or a charge's run."""

    attacker: Kit
    target: Kit
    shift: int
    defense: Defense
    areas: int = 0


def matchup_of(fight: Battle, attacker: Combatant, target: Combatant, shift: int) -> Matchup:
    if attacker.states:
        judge = fight.silent_judge
        shift += state_shift(judge, attacker) + attacker.get(Opening, target).shift
        shift += look_up(judge, POWER_RULES, "weakness") if attacker.state(Studied, target) else 0
    return Matchup(kit_of(fight, attacker), kit_of(fight, target), shift, defense_against(target, attacker))


def aim_at(ground: Footwork, attacker: Combatant, target: Combatant, weapon: Weapon) -> Point | None:
    """Where they would make an attack from. None if they cannot get within its reach, or a charge has no run."""
    if weapon.limit:
        spot = spot_for(ground, attacker, target, weapon.limit)
        return (
            None if spot and target.cover is Cover.FULL and cover_against(ground, spot, target) is Cover.FULL else spot
        )
    if weapon.action is not Action.CHARGING:
        return spot_for(ground, attacker, target, ground.arms_reach(attacker))
    if ground.fight.position.mapped and (
        attacker.moved or dist(attacker.at, target.at) < METERS_PER_AREA - ground.reach
    ):
        return None
    return spot_for(ground, attacker, target, share=1.0)


def placed(ground: Footwork, matchup: Matchup, weapon: Weapon, start: Point, spot: Point, target: Combatant) -> Matchup:
    """A matchup with the range and the cover of an attack from `spot`, or the run of a charge to there."""
    mapped = ground.fight.position.mapped
    if not weapon.limit:
        is_run = mapped and weapon.action is Action.CHARGING
        return matchup._replace(areas=max(_areas(dist(start, spot)), 1)) if is_run else matchup
    is_aimed = weapon.means is None or weapon.means.effect.aim is not Aim.SIGHT
    if target.cover is not Cover.NONE and is_aimed and cover_against(ground, spot, target) is not Cover.NONE:
        matchup = matchup._replace(shift=matchup.shift - look_up(ground.judge, BATTLEFIELD, "cover"))
    if mapped and weapon.means:
        cite_range(ground.judge, weapon.means)
    meters = min(dist(spot, target.at), weapon.limit) if mapped else 0.0
    return matchup._replace(areas=_areas(meters)) if meters > weapon.range + SLACK else matchup


def _areas(meters: float) -> int:
    return ceil((meters - SLACK) / METERS_PER_AREA)


def prospect_of(fight: Battle, weapon: Weapon, matchup: Matchup) -> Prospect | None:
    """An attack with no further input, or None if it cannot be made on that target. It is worked out once."""
    key = (weapon, matchup)
    if key not in fight.memo:
        fight.memo[key] = _if_possible(fight.silent_judge, weapon, matchup, None)
    found: Prospect | None = fight.memo[key]
    return found


def _work_out(judge: Judge, weapon: Weapon, matchup: Matchup, details: BlowDetails | None) -> Prospect:
    declared, foe = Attack(weapon.means, weapon.action, shift=matchup.shift, **dict(details or ())), matchup.target
    if matchup.areas and weapon.limit:
        declared = declared._replace(distance=length_of(matchup.areas))
    elif matchup.areas:
        declared = declared._replace(areas_moved=matchup.areas)
    try:
        plan = plan_attack(judge, matchup.attacker.form, declared, matchup.defense, foe.armor, foe.form)
    except FeatrollError as error:  # the weapon is known to be usable, so the fault is in the details
        raise error.under("input") from None
    blow, save, chance = plan.blow, None, plan.attempt.odds.success
    if blow.means and blow.is_saved_against:
        rank = saving_rank(judge, blow.means.effect, blow.harm, foe.form, plan.armor) or TYPICAL
        save = line_up_save(judge, blow, Target(armor=plan.armor, saves_on=rank))
        chance *= 1 - save.odds.success if save else 1
    elif blow.only_lands and passes_through(judge, blow, plan.armor):
        chance = 0.0
    guard = guard_for(judge, blow, plan.armor)
    return Prospect(plan, guard, save, round(chance, 6), take_damage(foe.judge, blow.damage, guard, None))


def _if_possible(judge: Judge, weapon: Weapon, matchup: Matchup, details: BlowDetails | None) -> Prospect | None:
    try:
        return _work_out(judge, weapon, matchup, details)
    except (InvalidInput, RuleViolation):
        return None


def others_caught(ground: Footwork, attacker: Combatant, target: Combatant, weapon: Weapon) -> list[Combatant]:
    """Who else an area attack or a burst takes. Without a map, they are the target's friends at the same height."""
    fight, means = ground.fight, weapon.means
    if means is None or not (means.effect.area or (means.gear and means.gear.burst)):
        return []
    if fight.position.mapped and means.effect.area:
        near = [each for each in caught_in(fight, target.at, METERS_PER_AREA / 2) if not fight.is_dead(each)]
    else:
        side, apart = fight.side_of(target), 2 * ground.reach
        near = [each for each in fight.foes(attacker) if fight.side_of(each) == side]
        near = [each for each in near if dist(each.at, target.at) <= apart and each.cover is not Cover.FULL]
    near = [each for each in near if each is not target and each is not attacker]
    return near if means.effect.area else near[: look_up(ground.judge, BATTLEFIELD, "burst") - 1]


def attack(
    ground: Footwork,
    attacker: Combatant,
    target: Combatant,
    weapon: Weapon,
    shift: int,
    details: BlowDetails | None,
    start: Point,
) -> bool:
    """Says whether it hit. `start` is where they stood before any move that is part of it."""
    fight, spot, armed = ground.fight, attacker.at, kit_of(ground.fight, attacker)

    def prospect_on(victim: Combatant, judge: Judge) -> Prospect | None:
        matchup = placed(ground, matchup_of(fight, attacker, victim, shift), weapon, start, spot, target)
        same: Weapon | None = weapon
        if matchup.attacker is not armed and weapon.key in armed.by_key:  # the Judge has edited them at a prompt
            same = matchup.attacker.by_key.get(weapon.key)
        if same and not details and not judge.takes_notes:
            return prospect_of(fight, same, matchup)
        return _if_possible(judge, same, matchup, details) if same else None

    if details:  # any fault in them must be refused before the target is asked anything
        matchup = placed(ground, matchup_of(fight, attacker, target, shift), weapon, start, spot, target)
        _work_out(fight.silent_judge, weapon, matchup, details)
    foreseen = None if target.auto else prospect_on(target, fight.silent_judge)
    if foreseen and not foreseen.plan.blindsided and not foreseen.plan.attempt.automatic:
        react(fight, target, attacker, weapon.action, _named(weapon))
    prospect = prospect_on(target, fight.judge)
    if prospect is None:
        fight.tell("pass", attacker, "{}'s {} can no longer be made.", attacker, _named(weapon), target=target)
        return False
    others = [(each, prospect_on(each, fight.silent_judge)) for each in others_caught(ground, attacker, target, weapon)]
    attacker.lose(Opening, other=target)
    if weapon.means and weapon.means.gear and weapon.means.gear.slow:
        attacker.gain(Reloading(last_round=fight.round + 1))
    if weapon.leaves_the_hand:
        earlier = attacker.state(WeaponThrown) or WeaponThrown()
        attacker.gain(WeaponThrown(slots=earlier.slots | weapon.slot))
    feat = roll_feat(fight, attacker, prospect.plan.attempt, "attack")
    meters = dist(spot, target.at) if fight.position.mapped and weapon.limit else None
    if isinstance(details, RangedDetails) and details.distance:
        meters = float(details.distance.meters)
    _resolve(ground, attacker, target, weapon, prospect, feat, meters)
    for other, theirs in others if lands(feat) else ():
        if theirs and other.present:
            _resolve(ground, attacker, other, weapon, theirs, feat, None, is_aimed_at=False)
    return lands(feat)


def _named(weapon: Weapon) -> str:
    if weapon.key.startswith("throw"):
        return f"throw of {weapon.name}"
    return weapon.name if weapon.means and weapon.means.only_lands else f"{weapon.name} attack"


def _deed(weapon: Weapon, target: Combatant) -> str:
    if weapon.means is None:
        return f"{'charges' if weapon.action is Action.CHARGING else 'swings at'} {target}"
    if weapon.key.startswith("throw"):
        return f"throws {weapon.name} at {target}"
    if weapon.leaves_the_hand:
        return f"throws their {weapon.name} at {target}"
    return f"tries {weapon.name} on {target}" if weapon.means.only_lands else f"attacks {target} with {weapon.name}"


def _resolve(
    ground: Footwork,
    attacker: Combatant,
    target: Combatant,
    weapon: Weapon,
    prospect: Prospect,
    feat: FeatRoll,
    meters: float | None,
    *,
    is_aimed_at: bool = True,
) -> None:
    fight, plan, hit = ground.fight, prospect.plan, lands(feat)
    blow, wound = plan.blow, None
    if hit and (blow.damage or not blow.only_lands):
        wound = wound_to(fight, target, blow.damage, prospect.guard)
    states = suffer(fight, target, wound) if wound else ()
    if fight.narrated:
        harm = Words(": {}", wound_words(wound)) if wound else ""
        if not is_aimed_at:
            line = Words("{}'s {} also catches {}{}.", attacker, _named(weapon), target, harm)
        elif feat.attempt.automatic:
            line = Words("{} uses {} on {}{}{}.", attacker, weapon.name, target, at_rank(plan.column), harm)
        else:
            outcome = hit_words(feat, wound, only_lands=blow.only_lands)
            line = Words("{} {}{}: {}.", attacker, _deed(weapon, target), Secret(", on {}", plan.column), outcome)
        fight.tell(
            "throw" if weapon.key.startswith("throw") else "attack",
            attacker,
            "{}",
            line,
            target=target,
            success=hit,
            color=feat.color if feat.roll else None,
            power=weapon.power,
            damage=wound.taken if wound else None,
            states=states,
            distance=meters and round(meters, 2),
        )
    if wound and wound.breached:
        shake_maker(fight, target, wound)
    if hit and not fight.is_dead(target):
        after_hit(ground, attacker, target, plan, feat, wound, prospect.save)
