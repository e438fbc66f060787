"""Damage that no attack roll aims: from a wall, the ground or a fire."""

from featroll.scenes.ground.impacts import damage_thing, knock_back
from featroll.scenes.points import Point
from featroll.scenes.scenery import Thing
from featroll.scenes.words import Secret, Words
from featroll.systems.hero.combat.blows import Blow, Damage, Hit, land
from featroll.systems.hero.combat.collisions import Toughness, collision, skid, toughness_of
from featroll.systems.hero.combat.defenses import own_guard
from featroll.systems.hero.combat.harm import Victim
from featroll.systems.hero.combat.knockback import knockback_in_words
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.scene.attacks import felled
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.states import Grabbed
from featroll.systems.hero.scene.ties import let_go
from featroll.systems.hero.sheet import DamageType

# These two are not worth a line when they do no harm.
_SKIDS, REBOUND = "skids along the ground", "feels the impact too"


def hit_in_words(hit: Hit) -> Words:
    """What was rolled stays with the Judge, since it would give the victim's defenses away."""
    points = [f"{taken:,} {name}" for taken, name in ((hit.stun_taken, "STUN"), (hit.body_taken, "BODY")) if taken]
    taken = f"{' and '.join(points)} taken{hit.harm.in_words}" if points else "no damage"
    rolled = Secret("rolled {:,} STUN and {:,} BODY; ", hit.rolled.stun, hit.rolled.body)
    return Words("{}{}{}", rolled, taken, knockback_in_words(hit.knockback))


def take(victim: Contender, rolled: Damage, what: str, action: str, kind: DamageType = DamageType.PHYSICAL) -> None:
    """`what` follows the victim's name: `hits the ground`."""
    judge, kit, killing = victim.fight.rolling(victim.fighter), victim.kit, rolled.multiplier is not None
    guard = kit.keep((own_guard, kind, killing), lambda: own_guard(kit.judge, kit.hero, kind, killing=killing))
    hit = land(judge, rolled, guard, Victim.of(judge, victim.hero))
    victim.become(hit.harm.hero or victim.hero)
    if victim.fight.narrated and (hit.stun_taken or what not in (_SKIDS, REBOUND)):
        told = {"success": hit.stun_taken > 0, "damage": hit.stun_taken, "states": felled(victim)}
        victim.tell(action, "{} {}: {}.", victim.name, what, hit_in_words(hit), target=victim, **told)
    victim.reel()


def suffer(victim: Contender, blow: Blow, what: str, action: str, kind: DamageType = DamageType.PHYSICAL) -> int:
    """Roll it, unless it could not matter, and give its BODY."""
    if victim.kit.desolid or victim.hero.dead or blow.dice.mean <= 0:
        return 0
    rolled = blow.roll(victim.fight.rolling(victim.fighter))
    take(victim, rolled, what, action, kind)
    return rolled.body


def toughness(user: Contender, thing: Thing) -> Toughness | None:
    return toughness_of(user.kit.judge, thing.material) if thing.material else None


def dent(user: Contender, thing: Thing, body: int) -> bool:
    """Take a blow's BODY off a thing, and say whether it broke."""
    if (tough := toughness(user, thing)) is None or body <= tough.defense:
        return False
    breaks = thing.damage + body - tough.defense >= tough.body
    damage_thing(user.fight, thing, body - tough.defense, breaks=breaks)
    return breaks


def send_flying(victim: Contender, source: Point, inches: int) -> None:
    """Knockback. With no map it only breaks holds: nothing is in the way, and the ground does no harm."""
    victim.fighter.lose(Grabbed)
    let_go(victim)
    if not victim.fight.position.mapped:
        return
    judge, knock = victim.kit.judge, knock_back(victim.ground, victim.fighter, source, inches * METERS_PER_INCH)
    if thing := knock.into:
        gives_way = thing.weight and not thing.material  # nothing says that it is any harder than the ground
        blow = skid(judge, inches) if gives_way else collision(judge, inches, toughness(victim, thing))
        body = suffer(victim, blow, f"slams into {thing}", "knockback")
        if dent(victim, thing, body):
            victim.tell("break", "{} is wrecked.", thing)
    elif not victim.fighter.flying:
        suffer(victim, skid(judge, inches), _SKIDS, "knockback")
