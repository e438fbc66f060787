"""The attacks that a combatant is offered, and the one that is suggested."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from featroll.core.text import counted, one_line
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Cover, Fighter
from featroll.scenes.ground.impacts import a_few, things_at_hand
from featroll.scenes.ground.moving import cover_against, distance, spot_for
from featroll.scenes.points import SLACK, Point
from featroll.scenes.prompts import Move
from featroll.scenes.scenery import Thing
from featroll.scenes.words import Secret, Words
from featroll.systems.aberrant.charts import AttackKind, Concealment, Range
from featroll.systems.aberrant.combat.declaration import Attack, Stance
from featroll.systems.aberrant.combat.resolving import Plan
from featroll.systems.aberrant.dice import Pool
from featroll.systems.aberrant.odds import at_least, mean
from featroll.systems.aberrant.scene.circumstances import Circumstances, RangedCircumstances
from featroll.systems.aberrant.scene.ground import Street
from featroll.systems.aberrant.scene.kit import Means, kit_of, plan_for
from featroll.systems.aberrant.scene.states import Aiming, DefenseWorn, stance_of
from featroll.systems.aberrant.scene.things import hurling
from featroll.systems.aberrant.sheet import Sheet

_VERBS = {AttackKind.FIREARM: "Shoot", AttackKind.THROWN: "Throw at"}


class Offer(NamedTuple):
    means: Means
    attack: Attack
    stance: Stance
    plan: Plan
    spot: Point  # where it is made from
    charges: bool = False
    thing: Thing | None = None  # that is hurled


def chance_to_hit(fight: Fight[Sheet], pool: Pool) -> float:
    if pool not in fight.memo:
        fight.memo[pool] = float(at_least(pool, 1))
    chance: float = fight.memo[pool]
    return chance


def pool_in_words(pool: Pool) -> str:
    return str(pool) + (
        f" and {counted(pool.automatic, 'automatic success', 'automatic successes')}" if pool.automatic else ""
    )


def _plain_offers(street: Street, fighter: Fighter[Sheet], foe: Fighter[Sheet]) -> Iterator[Offer]:
    """Each attack that can reach the foe in this turn."""
    fight = street.fight
    for means in kit_of(fight, fighter).means:
        is_simple = not (fight.position.mapped or foe.at.z != fighter.at.z)
        reach = None if is_simple or means.attack.kind.melee else max(street.bands(fighter, means).values())
        spot, charges = spot_for(street, fighter, foe, reach), False
        # Defense that has been used this turn cannot then be given up for a charge.
        if not spot and means.attack.kind.melee and not fighter.moved and not fighter.has(DefenseWorn):
            spot, charges = spot_for(street, fighter, foe, share=1.0), True
        if spot and (offer := _offer_from(street, fighter, foe, means, spot)):
            yield offer._replace(charges=True) if charges else offer
    if fight.position.things and fighter.sheet.mega_attributes.strength:
        light = (each for each in things_at_hand(street, fighter) if street.throwing_range(fighter, each[0]))
        for thing, spot in a_few(light):
            hurl = hurling(fight.silent_judge, fighter.sheet, thing)
            can_reach = fight.position.mapped or abs(foe.at.z - spot.z) <= street.throwing_range(fighter, thing)
            if hurl and can_reach and (offer := _offer_from(street, fighter, foe, hurl, spot)):
                yield offer._replace(thing=thing)


def _offer_from(
    street: Street, fighter: Fighter[Sheet], foe: Fighter[Sheet], means: Means, spot: Point
) -> Offer | None:
    fight, attack, stance = street.fight, means.attack, stance_of(foe)
    if not attack.kind.melee:
        if (cover := cover_against(street, spot, foe)) is Cover.FULL:
            return None
        stance = replace(stance, concealment=Concealment.PARTIALLY) if cover is Cover.PARTIAL else stance
        band: Range | None = None
        if fight.position.mapped:
            gap = distance(fight, spot, foe.at) - SLACK
            band = next((band for band, edge in street.bands(fighter, means).items() if gap <= edge), None)
            if band is None:
                return None
        if (aim := max(fighter.get(Aiming, foe).turns, 0)) or band:
            attack = replace(attack, aiming=aim, range=band)
    target = kit_of(fight, foe).as_target
    plan = fight.once(("plan", means, attack, stance, target), plan_for, fight, attack, means.attacker, stance, target)
    return Offer(means, attack, stance, plan, spot) if plan else None


def _worth(fight: Fight[Sheet], offer: Offer) -> float:
    return fight.once(("mean", offer.plan.pool), lambda: float(mean(offer.plan.pool)))


def suggested_attack(street: Street, fighter: Fighter[Sheet], foes: list[Fighter[Sheet]]) -> Move[Offer] | None:
    """The plain attack with the most damage on average, on the foe in reach who has the fewest boxes left."""
    fight = street.fight
    for foe in sorted(foes, key=lambda each: kit_of(fight, each).health.remaining) if len(foes) > 1 else foes:
        if offers := list(_plain_offers(street, fighter, foe)):
            best = max(offers, key=lambda offer: _worth(fight, offer)) if len(offers) > 1 else offers[0]
            if fight.is_auto(fighter):
                return Move("", "", "attack", best, foe, to=best.spot, thing=best.thing.id if best.thing else None)
            return _move(fight, best, foe)
    return None


def every_attack(street: Street, fighter: Fighter[Sheet], foes: list[Fighter[Sheet]]) -> Iterator[Move[Offer]]:
    fight = street.fight
    for foe in foes:
        for offer in _plain_offers(street, fighter, foe):
            yield _move(fight, offer, foe)
            attacks, plain = [], offer.attack
            # Defense that has been used this turn cannot then be given up.
            if plain.kind.melee and not (offer.charges or fighter.has(DefenseWorn)):
                attacks.append(replace(plain, all_out=True))
            if plain.kind is AttackKind.FIREARM:
                attacks += [replace(plain, fire_mode=mode) for mode in offer.means.attacker.weapon.known_modes]
            for attack in attacks:
                if plan := plan_for(fight, attack, offer.means.attacker, offer.stance, kit_of(fight, foe).as_target):
                    yield _move(fight, offer._replace(attack=attack, plan=plan), foe)


def _move(fight: Fight[Sheet], offer: Offer, foe: Fighter[Sheet]) -> Move[Offer]:
    attack, thing = offer.attack, offer.thing
    weapon = None if thing else offer.means.weapon_name
    manner = "all-out" if attack.all_out else attack.fire_mode.lower().replace("_", "-") if attack.fire_mode else ""
    verb = f"Hurl {thing} at" if thing else "Charge" if offer.charges else _VERBS.get(attack.kind, "Strike")
    label = f"{verb} {foe}" + (f" with {one_line(weapon, 60)}" if weapon else "") + f"{', ' * bool(manner)}{manner}"
    action = "throw" if thing else "attack"
    return Move(
        f"{action}:{offer.means.id}{'-' * bool(manner)}{manner}:{foe.id}",
        Words("{}{}", label, Secret(": {}", pool_in_words(offer.plan.pool))),
        action,
        offer,
        foe,
        chance_to_hit(fight, offer.plan.pool),
        shifts=True,
        takes=Circumstances if attack.kind.melee else RangedCircumstances,
        power=weapon,
        to=offer.spot,
        thing=thing.id if thing else None,
    )
