"""How a call gives the damage of a hit, and how its result reports one."""

from typing import TypedDict

from featroll.core.errors import at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.systems.nth.combat.blows import Landing
from featroll.systems.nth.combat.weapons import Weapon, weapon_of
from featroll.systems.nth.feats.abilities import read_ability, usual_ability
from featroll.systems.nth.feats.aftermath import Aftermath
from featroll.systems.nth.follow_up import FollowUp, Who
from featroll.systems.nth.injury.follow_ups import extra_call, note_injury
from featroll.systems.nth.injury.harm import Wound
from featroll.systems.nth.ranks import Rank, RankText, number_of
from featroll.systems.nth.sheet import Sheet, Track


class Blow(Model):
    damage: RankText | None = None
    """The damage that a hit does, as a rank or a number."""
    power: Name | None = None
    """The attacker's power or attribute that does the damage, in place of `damage`. Up close, Might is usual."""
    track: Track | None = None
    """What the damage wears down. Without it, what the power does, or else Health, which alone `armor` protects."""


def damage_of(judge: Judge, given: Blow, attacker: Sheet | None, *, close: bool = False) -> Rank:
    """The rank of a hit's damage, which always has a number."""
    at_most_one(damage=given.damage, power=given.power)
    if given.power:
        damage = read_ability(judge, need(attacker, "attacker", "with `power`"), given.power, "attacker", "power")
    elif attacker and close and not given.damage:
        damage = read_ability(judge, attacker, usual_ability(judge, "close-damage"), "attacker")
    else:
        damage = need(given.damage, "damage", "or else an attacker's `power`")
    number_of(damage, "power" if given.power else "damage" if given.damage else "attacker")
    return damage


class Hit(Model):
    hit: bool
    """Whether it landed."""
    wound: Wound | None
    """The damage. Null on a miss."""
    extras: list[FollowUp]
    """The Extras that the attacker may choose from, each as the call that resists it."""
    extra_count: int
    """How many of `extras` to choose."""


class HitFields(TypedDict):
    hit: bool
    wound: Wound | None
    extras: list[FollowUp]
    extra_count: int


def report_hit(after: Aftermath, who: Who, landing: Landing | None, might: Rank | None) -> HitFields:
    """The fields of a `Hit` on `who`, or of a miss. What follows from the wound goes into `after`."""
    if landing is None:
        return {"hit": False, "wound": None, "extras": [], "extra_count": 0}
    note_injury(after, who, landing.injury)
    extras = [extra_call(who, extra, landing.injury, might) for extra in landing.extras]
    return {"hit": True, "wound": landing.injury.wound, "extras": extras, "extra_count": landing.extra_count}


def might_of(attacker: Sheet | None) -> Rank | None:
    return attacker.attributes.might if attacker else None


def weapon_in(judge: Judge, given: Blow, attacker: Sheet | None) -> Weapon:
    """What a call attacks with. It may name any power, and one that is no known attack is used up close."""
    power = attacker.power(given.power, "power") if attacker and given.power and not given.damage else None
    if power is None:
        return Weapon(track=given.track or Track.HEALTH)
    weapon = weapon_of(judge, power)
    if weapon is None:
        judge.note("{} is not known as an attack. It does damage only because the call names it.", power.name)
        weapon = Weapon(track=power.track or Track.HEALTH, power=power)
    if power.track is Track.SANITY and given.track is Track.HEALTH:
        judge.note("The sheet says that {} wears down Sanity, so `track` is not used.", power.name)
        return weapon
    return weapon._replace(track=given.track or weapon.track)
