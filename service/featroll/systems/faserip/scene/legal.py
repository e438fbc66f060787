"""What a combatant may do on their turn."""

from collections.abc import Iterator
from math import dist

from featroll.mechanics.powers.model import Aim, Mode
from featroll.scenes.fighters import Cover
from featroll.scenes.ground.impacts import caught_in
from featroll.scenes.ground.moving import cover_against, spot_for
from featroll.systems.faserip.combat.multiple import REPEATABLE, rank_for_several
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.feats.stunts import stunt_cost
from featroll.systems.faserip.form import rank_for
from featroll.systems.faserip.injury.body import body_of
from featroll.systems.faserip.injury.heal_other import healing_within
from featroll.systems.faserip.known_powers import as_stunt, is_mastered
from featroll.systems.faserip.scene.acts import DEFENDS, Act, SoFar, Verb
from featroll.systems.faserip.scene.attacks import aim_at, matchup_of, prospect_of
from featroll.systems.faserip.scene.combatants import Battle, Combatant, held_by, is_dying
from featroll.systems.faserip.scene.footing import Footwork
from featroll.systems.faserip.scene.kit import Weapon, kit_of, numbered_stunts, projected_field
from featroll.systems.faserip.scene.rolling import karma_in_hand
from featroll.systems.faserip.scene.states import (
    HOLDS,
    SWITCHES,
    Blended,
    Controlled,
    Dodging,
    Healed,
    Held,
    PartiallyHeld,
    Powerless,
    Reloading,
    Shielded,
    Snared,
    Studied,
    Stunting,
    WeaponThrown,
)
from featroll.systems.faserip.scene.things import breakable, human_missile, is_within, missiles, wreckers
from featroll.systems.faserip.scene.wrestling import squeeze_wound
from featroll.systems.faserip.world.movement import METERS_PER_AREA


def legal_acts(ground: Footwork, fighter: Combatant, so_far: SoFar) -> Iterator[Act]:
    fight, foes = ground.fight, ground.fight.foes(fighter)
    is_single, is_free = so_far.several is None, not fighter.has(Held, Snared)
    if is_single and can_escape(fight, fighter):
        yield Act(Verb.ESCAPE)
    weapons = (*weapons_for(fight, fighter, so_far), *charge_for(fight, fighter, so_far))
    for foe in foes:
        yield from attacks_on(ground, fighter, foe, weapons)
    if is_single and foes:
        yield from switches(fight, fighter, so_far)
    if is_single and is_free:
        yield from _with_hands(ground, fighter, foes, so_far)
        yield from _with_powers(ground, fighter, foes, so_far)
        yield from _ways_to_fight(ground, fighter, foes, so_far)
    yield Act(Verb.FEAT)
    yield Act(Verb.PASS)


def can(fight: Battle, fighter: Combatant, action: Action) -> bool:
    return rank_for(fight.silent_judge, kit_of(fight, fighter).form, action) is not None


def can_escape(fight: Battle, fighter: Combatant) -> bool:
    return fighter.has(*HOLDS, Snared) and can(fight, fighter, Action.ESCAPING)


def weapons_for(fight: Battle, fighter: Combatant, so_far: SoFar) -> tuple[Weapon, ...]:
    """Someone who is held fast can still use a power that takes only a look."""
    weapons = kit_of(fight, fighter).weapons
    if thrown := fighter.state(WeaponThrown):
        weapons = tuple(each for each in weapons if not each.slot & thrown.slots)
    if so_far.several is not None:
        weapons = tuple(each for each in weapons if is_repeatable(each))
    if fighter.has(Held, Snared):
        return tuple(each for each in weapons if each.means and each.means.effect.aim is Aim.SIGHT)
    if fighter.has(Reloading):
        return tuple(each for each in weapons if not (each.means and each.means.gear and each.means.gear.slow))
    return weapons


def is_repeatable(weapon: Weapon) -> bool:
    return weapon.action in REPEATABLE and not (weapon.means and weapon.means.only_lands)


def charge_for(fight: Battle, fighter: Combatant, so_far: SoFar) -> tuple[Weapon, ...]:
    if so_far.several is not None or so_far.reversed or fighter.has(Dodging, PartiallyHeld, Held, Snared):
        return ()
    charge = kit_of(fight, fighter).by_key.get("charge")
    return (charge,) if charge else ()


def attacks_on(ground: Footwork, fighter: Combatant, foe: Combatant, weapons: tuple[Weapon, ...]) -> Iterator[Act]:
    """A knife is thrown only at someone whom it could not stab."""
    stabbing = set()
    for weapon in weapons:
        if weapon.key.removesuffix("-thrown") not in stabbing and (spot := aim_at(ground, fighter, foe, weapon)):
            stabbing.add(weapon.key)
            yield Act(Verb.ATTACK, foe, weapon, spot)


def throws(ground: Footwork, fighter: Combatant, foes: list[Combatant]) -> Iterator[Act]:
    for thing, spot, weapon in missiles(ground, fighter) if foes else ():
        for foe in foes:
            if is_within(ground.fight, spot, foe, weapon) and cover_against(ground, spot, foe) is not Cover.FULL:
                yield Act(Verb.THROW, foe, weapon, spot, thing=thing)


def squeezes(fight: Battle, fighter: Combatant, foes: list[Combatant]) -> Iterator[Act]:
    for foe in foes:
        if foe.states and foe.state(Held, fighter) and squeeze_wound(fight, fight.silent_judge, fighter, foe).taken:
            yield Act(Verb.SQUEEZE, foe)


def switches(fight: Battle, fighter: Combatant, so_far: SoFar) -> Iterator[Act]:
    """Powers to turn on or off, each once in a turn. A force field that is down may be raised."""
    kit = kit_of(fight, fighter)
    for mode, state in SWITCHES.items() if kit.form.powers else ():
        if mode not in so_far.switched and (power := kit.power(mode)):
            yield Act(Verb.POWER, power=power, number=int(not fighter.has(state)))
    if kit.idle:
        yield Act(Verb.POWER, power=kit.idle, number=1)


def aids(ground: Footwork, fighter: Combatant) -> Iterator[Act]:
    """An act with no `spot` is out of reach."""
    for each in ground.fight.fighters:
        if each.sheet.conditions and is_dying(each) and each.present:
            yield Act(Verb.AID, each, spot=spot_for(ground, fighter, each))


def cures(ground: Footwork, fighter: Combatant) -> Iterator[Act]:
    fight = ground.fight
    power = kit_of(fight, fighter).power(Mode.OTHERS)
    for each in fight.fighters if power else ():
        is_friend = each is not fighter and each.present and fight.side_of(each) == fight.side_of(fighter)
        if power and is_friend and not fight.is_dead(each) and not each.state(Healed, fighter):
            spot = spot_for(ground, fighter, each) if healing_within(power, body_of(each.sheet)) else None
            yield from [Act(Verb.HEAL, each, spot=spot, power=power)] if spot else ()


def _with_hands(ground: Footwork, fighter: Combatant, foes: list[Combatant], so_far: SoFar) -> Iterator[Act]:
    fight, kit = ground.fight, kit_of(ground.fight, fighter)
    if kit.form.phased:
        return
    has_grip, reach = can(fight, fighter, Action.GRAPPLING), ground.arms_reach(fighter)
    for foe in foes:
        if foe.state(Held, fighter) or kit_of(fight, foe).form.phased:
            continue
        if has_grip and (spot := spot_for(ground, fighter, foe, reach)):
            yield Act(Verb.GRAPPLE, foe, spot=spot)
        if (mind := kit.telekinesis) and (spot := spot_for(ground, fighter, foe, mind.range or None)):
            yield Act(Verb.GRAPPLE, foe, mind, spot)
    if not so_far.squeezed:
        yield from squeezes(fight, fighter, foes)
    for victim in held_by(fight, fighter):
        yield Act(Verb.RELEASE, victim)
        if victim.state(Held, fighter) and (weapon := human_missile(fight, fighter, victim)):
            marks = [foe for foe in foes if foe is not victim and is_within(fight, fighter.at, foe, weapon)]
            marks = [foe for foe in marks if foe.cover is not Cover.FULL]
            yield from (Act(Verb.THROW, foe, weapon, hurled=victim) for foe in (*marks, None))
    yield from throws(ground, fighter, foes)
    yield from _breaks(ground, fighter) if foes else ()
    yield from (act for act in aids(ground, fighter) if act.spot)


def _breaks(ground: Footwork, fighter: Combatant) -> Iterator[Act]:
    fight = ground.fight
    for thing, stand, tool in breakable(ground, fighter):
        yield Act(Verb.BREAK, spot=stand, thing=thing, tool=tool)
    for each in fight.fighters:
        if each.has(Snared) and each.present and fight.side_of(each) == fight.side_of(fighter):
            for tool in wreckers(kit_of(fight, fighter)):
                if spot := spot_for(ground, fighter, each, tool.weapon.range or None):
                    yield Act(Verb.BREAK, each, spot=spot, tool=tool)
                    break


def _with_powers(ground: Footwork, fighter: Combatant, foes: list[Combatant], so_far: SoFar) -> Iterator[Act]:
    judge, kit = ground.judge, kit_of(ground.fight, fighter)
    if not fighter.sheet.powers:
        return
    yield from cures(ground, fighter)
    if not foes:
        return
    if (power := kit.power(Mode.BLENDING)) and not fighter.has(Blended):
        yield Act(Verb.POWER, power=power, number=1)
    yield from _shields(ground.fight, fighter)
    if power := kit.power(Mode.FINDS_WEAKNESS):
        yield from (Act(Verb.POWER, foe, power=power, number=1) for foe in foes if not fighter.state(Studied, foe))
    if so_far.stunted or fighter.has(Powerless, Controlled) or not (karma := karma_in_hand(fighter)):
        return
    kept_up = fighter.state(Stunting)
    for number, own, stunt in numbered_stunts(judge, fighter.sheet):
        is_new = own.rank and not is_mastered(judge, stunt) and not (kept_up and kept_up.number == number)
        if is_new and own.rank and karma >= stunt_cost(judge):
            yield Act(Verb.STUNT, number=number, power=as_stunt(own, own.rank, stunt))


def _shields(fight: Battle, fighter: Combatant) -> Iterator[Act]:
    """For the two nearest friends in their own area who have no field."""
    if power := projected_field(kit_of(fight, fighter).form.powers):
        side = fight.side_of(fighter)
        near = [each for each in caught_in(fight, fighter.at, METERS_PER_AREA) if fight.side_of(each) == side]
        bare = [each for each in near if not (fight.is_dead(each) or kit_of(fight, each).armor.field)]
        for each in sorted(bare, key=lambda each: dist(fighter.at, each.at))[:2] if not fighter.has(Shielded) else ():
            yield Act(Verb.POWER, each, power=power, number=1)


def _ways_to_fight(ground: Footwork, fighter: Combatant, foes: list[Combatant], so_far: SoFar) -> Iterator[Act]:
    fight = ground.fight
    if so_far.reversed or fighter.state(Dodging):
        return
    repeatable = weapons_for(fight, fighter, SoFar(several=0))
    acts = (act for foe in foes for act in attacks_on(ground, fighter, foe, repeatable))
    in_reach = (
        prospect_of(fight, act.weapon, matchup_of(fight, fighter, act.target, 0))
        for act in acts
        if act.weapon and act.target
    )
    if any(in_reach) and rank_for_several(ground.judge, kit_of(fight, fighter).form):
        yield from (Act(Verb.ATTACKS, number=count) for count in (2, 3))
    # A defense lasts for the round, so it is of use only against foes who have yet to act.
    waiting = {turn.combatant for turn in fight.turns_to_come}
    threats = [foe for foe in foes if foe.id in waiting]
    for verb, action in DEFENDS.items():
        if threats and can(fight, fighter, action):
            yield from (Act(verb, foe) for foe in threats) if verb is Verb.EVADE else [Act(verb)]
