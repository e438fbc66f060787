"""Playing an attack, a throw or a Zone attack."""

from fractions import Fraction
from math import dist

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.text import nearest, one_line, quoted
from featroll.mechanics.powers.model import Mode
from featroll.mechanics.quantities import Length
from featroll.scenes.fighters import Cover
from featroll.scenes.ground.impacts import cover_of, throw_thing
from featroll.scenes.ground.moving import cover_against, put
from featroll.scenes.prompts import Decision
from featroll.scenes.scenery import Thing
from featroll.scenes.words import Line, Words
from featroll.systems.nth.combat.afflictions import lingering
from featroll.systems.nth.combat.aiming import Shot, shot_at
from featroll.systems.nth.combat.blows import (
    Landing,
    PlannedAttack,
    Tactics,
    harm_in_words,
    land,
    landing_in_words,
    plan_attack,
    through_cover,
)
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.combat.weapons import Weapon
from featroll.systems.nth.combat.zones import caught_in_zone, is_caught, zone_called, zone_in_words
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.attempt import hopeless, name_of, told
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.injury.harm import mended
from featroll.systems.nth.ranks import TYPICAL, Rank, rank_of
from featroll.systems.nth.scene.afflicting import take_hold
from featroll.systems.nth.scene.defending import dives_clear, react
from featroll.systems.nth.scene.fighters import (
    NthFight,
    NthFighter,
    attribute,
    can_act,
    defense,
    ground_of,
    knock_down,
    put_in_hold,
    take_up_shift,
)
from featroll.systems.nth.scene.guarding import guard_of
from featroll.systems.nth.scene.inputs import CloseInput, RangedInput, ZoneInput
from featroll.systems.nth.scene.kit import Attack, attack_with, damage_rank, kit_of
from featroll.systems.nth.scene.moving import AREA, YARD, shot_from
from featroll.systems.nth.scene.plans import (
    Plan,
    aimed,
    can_affect,
    plan_for,
    reach_of,
    task_for,
    zone_task,
    zone_victims,
)
from featroll.systems.nth.scene.rolling import Task, blaming_input, make_feat, task_of, tell_feat, with_effort_of
from featroll.systems.nth.scene.states import Burning, Snared
from featroll.systems.nth.scene.suffering import add_extras, harm_fields, suffer_damage, take_injury
from featroll.systems.nth.scene.things import strike_thing


def victims_of(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter
) -> list[NthFighter]:
    """The target, and whoever else the option or its `also` names. On a map, a Zone takes everyone who is in it."""
    given, is_zone = decision.given(ZoneInput) or decision.given(CloseInput), attack.weapon.is_zone
    inside = zone_victims(fight, fighter, attack, fighter.at) if is_zone and fight.position.mapped else ()
    victims = {each.id: each for each in (target, *decision.move.value.others, *inside)}
    for n, id in enumerate(given.also if given else ()):
        present, field = (
            {each.id: each for each in fight.fighters if each.present and not each.hidden},
            f"input.also.{n}",
        )
        if (other := present.get(id)) is None:
            raise InvalidInput(f"The scene has no combatant {quoted(id)}.", field, nearest(id, present))
        if not can_affect(attack, other) or (other is fighter and not is_zone):
            raise InvalidInput(f"That attack can do nothing to {other.name}.", field)
        if not is_zone and (
            attack.missile or not plan_for(fight, fighter, attack, other, decision.move.to or fighter.at)
        ):
            raise RuleViolation(f"That attack cannot reach {other.name} too.", field)
        victims[id] = other
    return list(victims.values())


def before_the_roll(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter
) -> list[tuple[NthFighter, PlannedAttack]]:
    """The attack on each victim, as its further input leaves it. Whatever that Invokes is paid for at each roll."""
    victims = victims_of(fight, fighter, decision, attack, target)
    if attack.weapon.point_blank:  # it may not be for all of them
        usual = attack_with(fight.judge, attack.id, attack.weapon._replace(point_blank=False))
        attack = usual._replace(missile=attack.missile, by=attack.by)
    return [(each, _planned(fight, fighter, decision, attack, each, len(victims))) for each in victims]


def _planned(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter, targets: int
) -> PlannedAttack:
    judge, damage, given = fight.judge, damage_rank(fight, fighter, attack), decision.given(CloseInput)

    def contest(_: Weapon) -> tuple[Actor, Rank]:
        return with_effort_of(fight, fighter, task_for(fight, fighter, plan), decision).actor, plan.intensity

    if given is None:
        plan = aimed(fight, fighter, attack, target, shot_from(fight, fighter.at, target, attack.weapon, damage))
        return plan_attack(judge, attack.weapon, damage, Tactics(plan.shot, targets), contest)
    with blaming_input(targets="also"):
        if given.cover_body:
            need(given.cover_health, "coverHealth", "with `coverBody`")
        shot = _stated_shot(fight, fighter, decision, attack, target) or shot_from(
            fight, fighter.at, target, attack.weapon, damage
        )
        plan = aimed(fight, fighter, attack, target, shot)
        return plan_attack(judge, attack.weapon, damage, Tactics(plan.shot, targets, given.pull), contest)


def _stated_shot(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter
) -> Shot | None:
    """A `distance` in the input is used in place of the map's."""
    if (given := decision.given(RangedInput)) is None or not (given.distance or given.brace):
        return None
    distance, weapon = given.distance, attack.weapon
    if distance is None and fight.position.mapped:
        yards = round(dist(fighter.at, target.at) / YARD, 1)
        distance = Length(Fraction(str(yards)), f"{yards} yards")
    if distance and weapon.areas is not None and distance.meters > weapon.areas * AREA + 0.01:
        raise RuleViolation("That is farther than it reaches.", "distance")
    shot = shot_at(
        fight.judge, distance, damage_rank(fight, fighter, attack) if weapon.areas is None else None, given.brace
    )
    if given.distance and shot.point_blank and not aimed(fight, fighter, attack, target, shot).shot.point_blank:
        raise RuleViolation("Point-blank range needs Fighting, and the sheet lacks it.", "distance")
    return shot


def play_attack(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter
) -> None:
    blows = before_the_roll(fight, fighter, decision, attack, target)
    if len(blows) > 1:
        fight.tell("split", fighter, "{} splits an attack {} ways.", fighter, len(blows), power=attack.power)
    for victim, planned in blows:
        if can_act(fighter):
            _strike(fight, fighter, decision, attack, planned, victim)


def _attack_in_words(attack: Attack, target: NthFighter) -> str:
    name = one_line(attack.weapon.name or "", 60)
    if attack.missile:
        return f"throws {attack.missile} at {target}" + (f" with {attack.power}" if attack.power else "")
    if not attack.weapon.hurts:
        return f"tries to snare {target} with {name}" if attack.weapon.snares else f"uses {name} on {target}"
    return f"attacks {target} with {name}" if name else f"attacks {target}"


def _strike(
    fight: NthFight,
    fighter: NthFighter,
    decision: Decision[Plan],
    attack: Attack,
    planned: PlannedAttack,
    target: NthFighter,
) -> None:
    weapon, attacker, intensity, damage, out_of_range = planned
    does, task = _attack_in_words(attack, target) if fight.narrated else "", Task(attacker, intensity, Action.ATTACK)
    catch_intensity = None if weapon.is_close else weapon.catch_intensity
    met = react(fight, fighter, target, task, does, close=weapon.is_close, catch_intensity=catch_intensity)
    if met is None:
        return
    given, landing, shield = decision.given(CloseInput), None, ""
    feat = make_feat(fight, fighter, task if out_of_range else met, "attack FEAT", target, given)
    is_covered = not weapon.is_close and cover_against(ground_of(fight), fighter.at, target) is Cover.FULL
    outcome: Line = (
        landing_in_words(feat, None)
        if not feat.success
        else "It hits only their cover"
        if is_covered
        else "It reaches them"
    )
    if feat.success and weapon.hurts:
        points = damage.number or 0
        if given and given.cover_health is not None:
            points, _ = through_cover(fight.judge, points, given.cover_body, given.cover_health)
        elif is_covered and (thing := cover_of(fight, target)):
            points, broke = strike_thing(fight, thing, points)
            shield = f"It {'smashes through' if broke else 'hits'} {thing}"
        if points or not shield:
            training = None if weapon.power else kit_of(fight, fighter).training
            landing = land(
                fight.judge, feat, target.sheet, points, guard_of(fight, target, weapon.harm), weapon.track, training
            )
        outcome = Words("{}{}", shield or "A hit", harm_in_words(landing) if landing else "") if fight.narrated else ""
    takes_hold = feat.success and not weapon.hurts and not is_covered
    take_up_shift(fighter, feat)
    if fight.narrated:
        snares = takes_hold and weapon.snares
        line = told(name_of(fighter.sheet), does, feat, "They are snared" if snares else outcome)
        data = {"states": [Snared]} if snares else harm_fields(landing.injury if landing else None)
        distance = _distance(fight, fighter, decision, target)
        tell_feat(
            fight, decision.move.action, fighter, feat, line, target, power=attack.power, distance=distance, **data
        )
    if attack.missile:
        _come_down(fight, attack.missile, target, damage if feat.success else None)
    if landing:
        _after_a_hit(fight, fighter, target, weapon, landing)
    elif takes_hold:
        take_hold(fight, fighter, target, attack, damage)


def _distance(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> float | None:
    if (given := decision.given(RangedInput)) and given.distance:
        return float(given.distance.meters)
    return round(dist(fighter.at, target.at), 2) if fight.position.mapped else None


def _come_down(fight: NthFight, missile: Thing | NthFighter, target: NthFighter, damage: Rank | None) -> None:
    """Someone who is thrown at another takes as much as they deal."""
    if isinstance(missile, Thing):
        throw_thing(fight, missile, target.at)
        return
    put_in_hold(missile, Hold.NONE, None)
    missile.lose(Snared)
    if fight.position.mapped:
        put(missile, target.at.at_height(0).away_from(missile.at, YARD))
    knock_down(missile)
    if damage:
        suffer_damage(fight, missile, "crash", f"crashes into {target}", damage.number or 0)


def _after_a_hit(fight: NthFight, attacker: NthFighter, target: NthFighter, weapon: Weapon, landing: Landing) -> None:
    wound = landing.injury.wound
    take_injury(fight, target, landing.injury)
    if weapon.mode is Mode.LINGERING and wound.taken:
        pages = len(lingering(fight.silent_judge, rank_of(wound.dealt)))
        target.gain(Burning(wound.dealt, fight.round, last_round=fight.round + pages))
    if weapon.mode is Mode.HEALTH:
        attacker.sheet, gained = mended(attacker.sheet, wound.taken)
        if gained:
            fight.tell("heal", attacker, "{} drains {} Health from {}.", attacker, gained, target, target=target)
    if wound.reflected and can_act(target) and (agility := attribute(target, "agility")):
        task = task_of(fight, target, agility, defense(attacker, "agility"), None)
        feat = make_feat(fight, target, task, "FEAT to reflect an attack", attacker)
        line = told(name_of(target.sheet), f"sends it back at {attacker}", feat, "A hit" if feat.success else "A miss")
        tell_feat(fight, "reflect", target, feat, line, attacker)
        if feat.success:
            suffer_damage(fight, attacker, "reflect", "is struck by their own attack", wound.reflected, weapon.harm)
    add_extras(fight, attacker, target, landing)


def play_zone(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack, target: NthFighter
) -> None:
    """The Judge's shift favors the attacker, so it counts against each FEAT to get clear."""
    judge, weapon, force = fight.judge, attack.weapon, damage_rank(fight, fighter, attack)
    zone, cunning = zone_called(fighter.sheet, weapon.power), attribute(fighter, attack.against) or TYPICAL
    radius = reach_of(fight, fighter, attack) if fight.position.mapped else None
    for victim in victims_of(fight, fighter, decision, attack, target):
        if radius and dives_clear(fight, fighter, victim, zone, cunning, radius):
            continue
        if task := zone_task(fight, fighter, victim, attack):
            task = task.shifted((-decision.shift, "The Judge's shift"))
            feat = make_feat(fight, victim, task, "FEAT to avoid a Zone", None if victim is fighter else fighter)
        else:
            feat = hopeless(cunning, Action.GENERAL).read(judge, None)
        caught, guard = is_caught(judge, feat), guard_of(fight, victim, weapon.harm)
        landing = (
            caught_in_zone(judge, feat, victim.sheet, force.number or 0, guard, weapon.track) if weapon.hurts else None
        )
        if fight.narrated:
            harm = harm_in_words(landing) if landing else (", and snared" * weapon.snares) if caught else None
            told_of = {"success": caught, "color": feat.color, **harm_fields(landing.injury if landing else None)}
            fight.tell(
                "attack",
                fighter,
                "{}",
                zone_in_words(victim.sheet, zone, feat, harm),
                target=victim,
                power=attack.power,
                **told_of,
            )
        if landing:
            _after_a_hit(fight, fighter, victim, weapon, landing)
        elif caught:
            take_hold(fight, fighter, victim, attack, force)
