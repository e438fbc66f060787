"""What can be thrown or broken just now."""

from collections.abc import Iterator
from math import dist

from featroll.mechanics.figures import look_up
from featroll.mechanics.quantities import Weight, parse_weight
from featroll.scenes.ground.impacts import a_few, cover_of, things_at_hand
from featroll.scenes.ground.moving import spot_by
from featroll.scenes.points import SLACK, Point
from featroll.scenes.scenery import Thing
from featroll.scenes.words import Secret
from featroll.systems.hero.characteristics.lifting import strength_needed, throw_inches
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.dice import MOST_DICE
from featroll.systems.hero.figures import BATTLEFIELD, METERS_PER_INCH
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.scene.actions import pay
from featroll.systems.hero.scene.arsenal import attacks_of, blows_among
from featroll.systems.hero.scene.blows import BlowAttack, ThrownThing
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.impacts import dent, toughness
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.shots import Shot, aim
from featroll.systems.hero.scene.ties import wall_maker


def strength_of(attack: BlowAttack) -> int:
    """The STR behind a punch, or behind Telekinesis."""
    plan = attack.plan
    return plan.power.units if plan.power else plan.hero.value(Characteristic.STR)


def _thrower(kit: Kit) -> BlowAttack | None:
    """Their arm or their Telekinesis, whichever is stronger."""
    blows = blows_among(attacks_of(kit))
    able = (
        each for each in blows if each.id == "STR" or (each.plan.weapon and each.plan.weapon.kind is Kind.TELEKINESIS)
    )
    return max(able, key=strength_of, default=None)


def throwing_meters(kit: Kit, weight: Weight | None, attack: BlowAttack | None = None) -> float:
    if weight is None or (attack := attack or _thrower(kit)) is None:
        return 0
    spare = strength_of(attack) - kit.powers.keep(weight, lambda: strength_needed(kit.judge, weight))
    return throw_inches(kit.judge, max(spare, 0)) * METERS_PER_INCH


def person_weight(kit: Kit) -> Weight:
    return parse_weight(f"{look_up(kit.judge, BATTLEFIELD, 'personKilograms')} kg")


def throws(user: Contender) -> list[tuple[ThrownThing, Point]]:
    """The nearest things that they have the STR and the END to throw, with where they would do it from."""
    if not user.fight.position.things or not user.has_free_hands or wall_maker(user):
        return []
    if (arm := _thrower(user.kit)) is None or arm.plan.end > user.spare_end:
        return []
    near = things_at_hand(user.ground, user.fighter, arm.meters)
    found = []
    for thing, spot in a_few(each for each in near if throwing_meters(user.kit, each[0].weight, arm)):
        tough, meters = toughness(user, thing), throwing_meters(user.kit, thing.weight, arm)
        most = tough.most_dice if tough else MOST_DICE
        found.append(
            (ThrownThing(thing.id, arm.plan, what=str(thing), range=meters, most_dice=most, thing=thing), spot)
        )
    return found


def aim_throw(user: Contender, foe: Contender, throw: ThrownThing, spot: Point) -> Shot | None:
    lies = throw.thing.at.point if throw.thing.at and throw.plan.weapon else spot
    gap = dist(lies, foe.fighter.at) if user.fight.position.mapped else abs(spot.z - foe.fighter.at.z)
    shot = aim(user, foe, throw, spot) if gap <= throw.range + SLACK else None
    return shot if shot and shot.attack is throw else None  # with less END than it takes, they could not lift it


def breakable(user: Contender, foes: list[Contender], attack: BlowAttack) -> Iterator[tuple[Thing, Point]]:
    """A foe's cover first, and then the nearest things."""
    ground, fighter = user.ground, user.fighter
    shelters = (cover_of(user.fight, each.fighter) for each in foes if each.fighter.behind)
    for thing in (each for each in shelters if each and each.material):
        if spot := spot_by(ground, fighter, thing, attack.meters):
            yield thing, spot
    yield from (each for each in things_at_hand(ground, fighter, attack.meters) if each[0].material)


def strike_thing(user: Contender, thing: Thing, attack: BlowAttack) -> None:
    """A thing stands still, so there is no attack roll."""
    pay(user, attack.plan.end)
    body, tough = attack.strike.blow.roll(user.fight.rolling(user.fighter)).body, toughness(user, thing)
    broke = dent(user, thing, body)
    outcome = "It breaks" if broke else "It is damaged" if tough and body > tough.defense else "It is not marked"
    line, told = "{} strikes {} with {}{}. {}.", {"success": broke, "power": attack.power}
    user.tell(
        "break", line, user.name, thing, attack.means, Secret(", for {:,} BODY", body), outcome, target=None, **told
    )
