"""Throwing and breaking: things, snares, and foes who are held."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.powers.model import AttackColumn, Reach
from featroll.mechanics.quantities import Weight, parse_weight
from featroll.scenes.fighters import Footing
from featroll.scenes.ground.impacts import a_few, cover_of, damage_thing, things_at_hand
from featroll.scenes.ground.moving import put, spot_by
from featroll.scenes.points import SLACK, Point
from featroll.scenes.scenery import Thing
from featroll.scenes.words import Words
from featroll.systems.faserip.combat.blows import Blow
from featroll.systems.faserip.combat.means import Means, plain_attack
from featroll.systems.faserip.feats.acting import shift_rank
from featroll.systems.faserip.feats.attempt import Attempt, line_up
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.known_powers import points_of
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.scene.attacks import attack
from featroll.systems.faserip.scene.combatants import Battle, Combatant, own_shift
from featroll.systems.faserip.scene.details import BlowDetails
from featroll.systems.faserip.scene.footing import Footwork
from featroll.systems.faserip.scene.hits import send_flying
from featroll.systems.faserip.scene.injuries import hurt
from featroll.systems.faserip.scene.kit import Kit, Weapon, kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import HOLDS, Snared
from featroll.systems.faserip.scene.wording import against, at_rank, roll_words
from featroll.systems.faserip.world.materials import material_strength
from featroll.systems.faserip.world.strength import can_lift

_A_PERSON = parse_weight("200 lb")


def missile(fight: Battle, fighter: Combatant, thing: Thing) -> Weapon | None:
    """A thing as a weapon, if they can lift it. It does the lesser of their Strength and its material."""
    kit = kit_of(fight, fighter)
    key = ("missile", kit, thing.id, thing.name, thing.weight, thing.material)
    if key not in fight.memo:
        material = material_strength(kit.judge, thing.material) if thing.material else None
        fight.memo[key] = thing.weight and _thrown(kit, f"throw:{thing.id}", str(thing), thing.weight, material)
    found: Weapon | None = fight.memo[key]
    return found


def human_missile(fight: Battle, fighter: Combatant, victim: Combatant) -> Weapon | None:
    return _thrown(kit_of(fight, fighter), f"throw:held:{victim.id}", str(victim), _A_PERSON, None)


def _thrown(kit: Kit, key: str, name: str, weight: Weight, material: Rank | None) -> Weapon | None:
    might, reach = kit.form.sheet.abilities.strength, Reach.THROWN
    mind = kit.telekinesis and kit.telekinesis.means
    if mind and (might is None or mind.rank.index >= might.index):
        might, reach = mind.rank, Reach.RANGE
    if might is None or not can_lift(kit.judge, might, weight):
        return None
    damage = min(points_of(might), points_of(material or might), 1_000_000)
    effect = plain_attack(column=AttackColumn.THROWING_BLUNT, reach=reach, name=name)
    weapon = kit.weapon(key, Means(name, effect, might, damage=damage))
    return weapon if weapon.limit else None


def missiles(ground: Footwork, fighter: Combatant) -> list[tuple[Thing, Point, Weapon]]:
    """The nearest things that they could throw in this turn, with where they would throw from."""
    fight = ground.fight
    if not fight.position.things:
        return []
    mind, found = kit_of(fight, fighter).telekinesis, {}
    for thing, spot in things_at_hand(ground, fighter, mind.range if mind else ground.arms_reach(fighter)):
        weapon = missile(fight, fighter, thing)
        by_hand = mind and weapon and weapon.means and weapon.means.effect.reach is Reach.THROWN
        if weapon and (stand := spot_by(ground, fighter, thing) if by_hand else spot):
            found[thing.id] = (thing, stand, weapon)
    return [found[thing.id] for thing, _ in a_few((thing, spot) for thing, spot, _ in found.values())]


def throw_foe(
    ground: Footwork,
    fighter: Combatant,
    victim: Combatant,
    weapon: Weapon,
    target: Combatant | None,
    shift: int,
    details: BlowDetails | None,
) -> None:
    """At another foe, or with none as far as they will go. Either way they take the blow themselves as they land."""
    fight, blow = ground.fight, Blow(Action.THROWING_BLUNT, (weapon.means and weapon.means.damage) or 0)
    victim.lose(*HOLDS)
    if target:
        spot, footing = target.at, Footing.FIRM if target.footing is Footing.FIRM else Footing.FALLING
        attack(ground, fighter, target, weapon, shift, details, fighter.at)
        put(victim, spot, footing)
    else:
        fight.tell("throw", fighter, "{} hurls {} away.", fighter, victim, target=victim, success=True)
        send_flying(ground, victim, fighter.at, min(weapon.limit, weapon.range * 100))
    if not fight.is_dead(victim):
        hurt(fight, victim, None, blow, Words("{} lands hard", victim))


class Wrecker(NamedTuple):
    """What someone would break a thing with: their Strength, or an attack whose damage counts as a rank."""

    rank: Rank
    weapon: Weapon


def wreckers(kit: Kit) -> list[Wrecker]:
    """The strongest first."""
    found = []
    for weapon in kit.weapons:
        means = weapon.means
        rank = kit.form.sheet.abilities.strength if means is None else None if means.only_lands else means.rank
        found += [Wrecker(rank, weapon)] if rank and not (means and means.damage) else []
    return sorted(found, key=lambda each: -each.rank.index)


def breakable(ground: Footwork, fighter: Combatant) -> Iterator[tuple[Thing, Point, Wrecker]]:
    """A foe's cover comes first, and then the nearest things."""
    fight = ground.fight
    if not fight.position.things:
        return
    tools = wreckers(kit_of(fight, fighter))
    shelters = [thing for foe in fight.foes(fighter) if foe.behind and (thing := cover_of(fight, foe))]
    farthest = max((each.weapon.range for each in tools), default=0.0) or None
    near = a_few(each for each in things_at_hand(ground, fighter, farthest) if each[0].material)
    for thing in list({each.id: each for each in (*shelters, *(thing for thing, _ in near))}.values())[:2]:
        for tool in tools if thing.material else ():
            if spot := spot_by(ground, fighter, thing, tool.weapon.range or ground.arms_reach(fighter)):
                yield thing, spot, tool
                break


def snare_strength(victim: Combatant) -> Rank:
    return RANKS.of(min(max(victim.get(Snared).material, 0), 1_000_000))


def line_up_break(judge: Judge, fighter: Combatant, tool: Wrecker, material: Rank, shift: int) -> Attempt:
    return line_up(judge, shift_rank(judge, tool.rank, shift + own_shift(judge, fighter)).rank, material)


def try_to_break(fight: Battle, fighter: Combatant, tool: Wrecker, what: Thing | Combatant, shift: int) -> None:
    """A thing, or the snare that a combatant is in."""
    judge = fight.judge
    thing, victim = (what, None) if isinstance(what, Thing) else (None, what)
    material = material_strength(judge, thing.material or "") if thing else snare_strength(victim or fighter)
    attempt = line_up_break(judge, fighter, tool, material, shift)
    feat = roll_feat(fight, fighter, attempt, "FEAT to break it")
    if feat.success and thing:
        damage_thing(fight, thing, 0, breaks=True)
    elif feat.success and victim:
        victim.lose(Snared)
    fight.tell(
        "break",
        fighter,
        "{} tries to break {}{}{}{}: {}; it {}.",
        fighter,
        thing or f"the snare on {victim}",
        f" with {tool.weapon.name}" if tool.weapon.means else "",
        at_rank(attempt.rank),
        against(material),
        roll_words(feat),
        "breaks" if feat.success else "holds",
        target=victim,
        success=feat.success,
        color=feat.color if feat.roll else None,
        power=tool.weapon.power,
    )


def is_within(fight: Battle, spot: Point, target: Combatant, weapon: Weapon) -> bool:
    meters = dist(spot, target.at) if fight.position.mapped else abs(spot.z - target.at.z)
    return meters <= weapon.limit + SLACK
