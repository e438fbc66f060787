"""Playing an attack, a Zone attack or a Ram."""

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.model import Json
from featroll.core.text import nearest, one_line, quoted
from featroll.scenes.prompts import Decision
from featroll.systems.nth.combat.aiming import Shot, shot_at
from featroll.systems.nth.combat.blows import (
    Landing,
    PlannedAttack,
    Tactics,
    land,
    landing_in_words,
    plan_attack,
    ram_in_words,
    ramming_damage,
    rebound_on,
    through_cover,
)
from featroll.systems.nth.combat.weapons import Weapon
from featroll.systems.nth.combat.zones import caught_in_zone, zone_called, zone_in_words
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.attempt import Feat, hopeless, name_of, told
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.ranks import TYPICAL, USELESS, Rank
from featroll.systems.nth.scene.defending import react
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute, can_act, take_up_shift
from featroll.systems.nth.scene.kit import Attack, attack_with, damage_rank, kit_of, points_left
from featroll.systems.nth.scene.plans import (
    ChargeInput,
    CloseInput,
    Plan,
    RangedInput,
    ZoneInput,
    attack_plan,
    ramming_speed,
    task_for,
    zone_task,
)
from featroll.systems.nth.scene.rolling import Task, blaming_input, make_feat, tell_feat, with_decision, with_effort_of
from featroll.systems.nth.scene.states import Prone, TakenOut
from featroll.systems.nth.scene.suffering import add_extras, take_injury
from featroll.systems.nth.sheet import Track


def victims_of(fight: NthFight, decision: Decision[Plan], attack: Attack, target: NthFighter) -> list[NthFighter]:
    """The target, and whoever else the option or its `also` names."""
    given = decision.given(ZoneInput) or decision.given(CloseInput)
    victims, track = {each.id: each for each in (target, *decision.move.value.others)}, attack.weapon.track
    for n, id in enumerate(given.also if given else ()):
        present = {each.id: each for each in fight.fighters if not each.hidden}
        if id not in present:
            raise InvalidInput(f"The scene has no combatant {quoted(id)}.", f"input.also.{n}", nearest(id, present))
        if points_left(present[id], track) is None:
            raise InvalidInput(f"{present[id].name}'s sheet has no {track.label} to lose.", f"input.also.{n}")
        victims[id] = present[id]
    return list(victims.values())


def before_the_roll(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter
) -> list[tuple[NthFighter, PlannedAttack]]:
    """The attack on each victim, as its further input leaves it. Whatever that Invokes is paid for at each roll."""
    victims = victims_of(fight, decision, attack, target)
    if len(victims) > 1 and fighter in victims:
        raise InvalidInput(f"{fighter.name} cannot attack themselves.", "input.also")
    return [(each, _planned(fight, fighter, decision, attack, each, len(victims))) for each in victims]


def _planned(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter, targets: int
) -> PlannedAttack:
    judge, damage = fight.judge, damage_rank(fighter, attack)
    given, ranged = decision.given(CloseInput), decision.given(RangedInput)

    def contest(weapon: Weapon) -> tuple[Actor, Rank]:
        used = attack_with(fight, attack.id, weapon) if weapon.point_blank else attack
        if attribute(fighter, used.rolls) is None:
            raise RuleViolation(f"Point-blank range needs {used.rolls.title()}, and the sheet lacks it.", "distance")
        plan = attack_plan(used, target)
        return with_effort_of(fight, fighter, task_for(fight, fighter, plan), decision).actor, plan.intensity

    if given is None:
        return plan_attack(judge, attack.weapon, damage, Tactics(targets=targets), contest)
    with blaming_input(targets="also"):
        if given.cover_body:
            need(given.cover_health, "coverHealth", "with `coverBody`")
        shot = shot_at(judge, ranged.distance, damage, ranged.brace) if ranged else Shot()
        return plan_attack(judge, attack.weapon, damage, Tactics(shot, targets, given.pull), contest)


def play_attack(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter
) -> None:
    for victim, planned in before_the_roll(fight, fighter, decision, attack, target):
        if can_act(fighter):
            _strike(fight, fighter, decision, planned, victim)


def _strike(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], planned: PlannedAttack, target: NthFighter
) -> None:
    weapon, attacker, intensity, damage, out_of_range = planned
    does = f"attacks {target}" + (f" with {one_line(weapon.power.name, 40)}" if weapon.power else "")
    task = Task(attacker, intensity, Action.ATTACK)
    catch_intensity = None if weapon.is_close else weapon.catch_intensity
    if (
        met := react(fight, fighter, target, task, does, close=weapon.is_close, catch_intensity=catch_intensity)
    ) is None:
        return
    given, landing = decision.given(CloseInput), None
    feat = make_feat(fight, fighter, task if out_of_range else met, "attack FEAT", target, given)
    if feat.success:
        points = damage.number or 0
        if given and given.cover_health is not None:
            points, _ = through_cover(fight.judge, points, given.cover_body, given.cover_health)
        landing = land(
            fight.judge, feat, target.sheet, points, kit_of(fight, target).guards[weapon.track], weapon.track
        )
    take_up_shift(fighter, feat)
    if fight.narrated:
        ranged = decision.given(RangedInput)
        tell_feat(
            fight,
            "attack",
            fighter,
            feat,
            told(name_of(fighter.sheet), does, feat, landing_in_words(feat, landing)),
            target,
            power=weapon.power.name if weapon.power else None,
            distance=float(ranged.distance.meters) if ranged and ranged.distance else None,
            **_harm(landing),
        )
    if landing:
        take_injury(fight, target, landing.injury)
        add_extras(fight, fighter, target, landing)


def _harm(landing: Landing | None) -> Json:
    """What a hit did, as an event has it."""
    wound = landing.injury.wound if landing else None
    return {"damage": wound.taken, "states": [TakenOut] * wound.taken_out} if wound else {}


def play_zone(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter
) -> None:
    """The Judge's shift favors the attacker, so it counts against each FEAT to get clear."""
    judge, weapon, damage = fight.judge, attack.weapon, damage_rank(fighter, attack).number or 0
    for victim in victims_of(fight, decision, attack, target):
        if task := zone_task(fight, fighter, victim, attack):
            task = task.shifted((-decision.shift, "The Judge's shift"))
            feat = make_feat(fight, victim, task, "FEAT to avoid a Zone", None if victim is fighter else fighter)
        else:
            feat = hopeless(attribute(fighter, attack.against) or TYPICAL, Action.GENERAL).read(judge, None)
        landing = caught_in_zone(
            judge, feat, victim.sheet, damage, kit_of(fight, victim).guards[weapon.track], weapon.track
        )
        summary = (
            zone_in_words(victim.sheet, zone_called(fighter.sheet, weapon.power), feat, landing)
            if fight.narrated
            else ""
        )
        fight.tell(
            "attack",
            fighter,
            "{}",
            summary,
            target=victim,
            success=landing is not None,
            color=feat.color,
            power=weapon.power.name if weapon.power else None,
            **_harm(landing),
        )
        if landing:
            take_injury(fight, victim, landing.injury)
            add_extras(fight, fighter, victim, landing)


def roll_maneuver(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> Feat | None:
    """Roll a maneuver, such as a Grapple or a Ram, once the target has answered it. None if it was Blocked."""
    plan = decision.move.value
    task = with_decision(fight, fighter, task_for(fight, fighter, plan), decision)
    if (attack := react(fight, fighter, target, task, f"tries to {plan.action.title()} {target}", close=True)) is None:
        return None
    feat = make_feat(fight, fighter, attack, f"{plan.action} FEAT", target, decision.given(Effort))
    take_up_shift(fighter, feat, target)
    if feat.effect in (Effect.PRONE, Effect.FALL):
        fighter.gain(Prone())
    return feat


def play_ram(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    judge, given, might = fight.judge, decision.given(ChargeInput), attribute(fighter, "might") or USELESS
    speed = given.areas_per_page if given and given.areas_per_page is not None else ramming_speed(fight, fighter, might)
    if (feat := roll_maneuver(fight, fighter, decision, target)) is None:
        return
    landing = rebound = None
    if feat.success:
        damage = ramming_damage(judge, might, speed, "option")
        landing = land(judge, feat, target.sheet, damage, kit_of(fight, target).guards[Track.HEALTH])
        if stopped := landing.injury.wound.absorbed:
            rebound = rebound_on(judge, fighter.sheet, stopped, kit_of(fight, fighter).guards[Track.HEALTH])
    outcome = ram_in_words(feat, landing, rebound)
    tell_feat(
        fight,
        "ram",
        fighter,
        feat,
        told(name_of(fighter.sheet), f"rams {target}", feat, outcome),
        target,
        **_harm(landing),
    )
    if rebound:
        take_injury(fight, fighter, rebound)
    if landing:
        take_injury(fight, target, landing.injury)
        add_extras(fight, fighter, target, landing)
