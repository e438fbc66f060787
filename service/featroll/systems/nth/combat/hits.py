"""How a call gives the damage of a hit, and how its result reports one."""

from typing import TypedDict

from featroll.core.errors import at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.mechanics.powers.damage import DamageTypeText
from featroll.mechanics.powers.model import Inflicted
from featroll.systems.nth.combat.blows import Landing
from featroll.systems.nth.combat.weapons import Weapon, weapon_of
from featroll.systems.nth.drama.invokes import position_of
from featroll.systems.nth.feats.abilities import read_ability, usual_ability
from featroll.systems.nth.feats.aftermath import Aftermath
from featroll.systems.nth.feats.attempt import Feat
from featroll.systems.nth.follow_up import FollowUp, Who
from featroll.systems.nth.injury.follow_ups import extra_call, note_injury
from featroll.systems.nth.injury.harm import Wound, harm_of
from featroll.systems.nth.powers.known import Known, powers_of
from featroll.systems.nth.powers.stunts import stunt_named
from featroll.systems.nth.ranks import Rank, RankText, number_of
from featroll.systems.nth.sheet import Power, Sheet, Track


class Blow(Model):
    damage: RankText | None = None
    """The damage that a hit does, as a rank or a number."""
    power: Name | None = None
    """The attacker's power or attribute that does the damage, in place of `damage`. Up close, Might is usual."""
    stunt: Name | None = None
    """With `power`: a stunt of it that has come off, which is used in its place."""
    weapon: Name | None = None
    """A weapon on the attacker's sheet, in place of `power`."""
    track: Track | None = None
    """What the damage wears down. Without it, what the power does, or else Health, which alone `armor` protects."""
    damage_type: DamageTypeText | None = None
    """What it is made of, such as fire, for a resistance to stop. Without it, what the power is made of."""


def damage_of(judge: Judge, given: Blow, attacker: Sheet | None, weapon: Weapon) -> Rank:
    """The rank of a hit's damage or other effect, which always has a number."""
    if weapon.power:
        damage = weapon.power.rank
        judge.note("{} works at {}.", weapon.name, damage)
    elif given.power:
        damage = read_ability(judge, need(attacker, "attacker", "with `power`"), given.power, "attacker", "power")
    elif attacker and weapon.is_close and not given.damage:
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
    save: Feat | None
    """The target's FEAT against a power that afflicts, which follows a hit. With no target given, it is a follow-up."""
    inflicted: Inflicted | None
    """What a failed `save` leaves. They roll again each Page, and but for a knockout each try is a rank easier."""


class HitFields(TypedDict):
    hit: bool
    wound: Wound | None
    extras: list[FollowUp]
    extra_count: int
    save: Feat | None
    inflicted: Inflicted | None


NO_HIT: HitFields = {"hit": False, "wound": None, "extras": [], "extra_count": 0, "save": None, "inflicted": None}


def report_hit(after: Aftermath, who: Who, landing: Landing | None, might: Rank | None) -> HitFields:
    """The fields of a `Hit` on `who`, or of a miss. What follows from the wound goes into `after`."""
    if landing is None:
        return NO_HIT
    note_injury(after, who, landing.injury)
    extras = [extra_call(who, extra, landing.injury, might) for extra in landing.extras]
    return {**NO_HIT, "hit": True, "wound": landing.injury.wound, "extras": extras, "extra_count": landing.extra_count}


def might_of(judge: Judge, attacker: Sheet | None) -> Rank | None:
    might = attacker.attributes.might if attacker else None
    return powers_of(judge, attacker, "attacker").in_place_of(judge, "might", might)


def weapon_in(judge: Judge, given: Blow, attacker: Sheet | None) -> Weapon:
    """What a call attacks with. It may name any power, and one that is no known attack is used up close."""
    at_most_one(damage=given.damage, power=given.power, weapon=given.weapon)
    power = attacker.power(given.power, "power") if attacker and given.power else None
    if given.stunt:
        need(power, "power", "with `stunt`, and an attacker who has it")
    weapon = Weapon()
    if power or given.weapon:
        known = _known(judge, given, need(attacker, "attacker", "with `weapon`"), power)
        if found := known and weapon_of(judge, known):
            weapon = found
        elif power:
            judge.note("{} is not known as an attack. It does damage only because the call names it.", power.name)
            weapon = Weapon(harm=harm_of(power.track or Track.HEALTH, power.damage_type), power=power)
    track = given.track or weapon.track
    if power and power.track is Track.SANITY and given.track is Track.HEALTH:
        judge.note("The sheet says that {} wears down Sanity, so `track` is not used.", power.name)
        track = Track.SANITY
    if given.damage_type or track is not weapon.track:
        return weapon._replace(harm=harm_of(track, given.damage_type))
    return weapon


def _known(judge: Judge, given: Blow, attacker: Sheet, power: Power | None) -> Known | None:
    by_id = {each.id: each for each in powers_of(judge, attacker, "attacker").known}
    if power:
        return (
            stunt_named(judge, attacker, power, given.stunt)[1]
            if given.stunt
            else by_id.get(f"power{attacker.powers.index(power)}")
        )
    n = position_of(given.weapon or "", [each.name for each in attacker.weapons], "weapon", "weapon")
    return need(by_id.get(f"weapon{n}"), f"attacker.sheet.weapons.{n}.damage", "since its name does not say")
