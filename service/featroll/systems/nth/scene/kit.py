"""What a sheet brings to a fight: its attacks, armor and Talents. None of them changes while a call plays."""

from typing import NamedTuple

from featroll.systems.nth.combat.weapons import Weapon, weapon_of
from featroll.systems.nth.feats.abilities import usual_ability
from featroll.systems.nth.feats.talents import Training, training_of
from featroll.systems.nth.injury.harm import Guard
from featroll.systems.nth.powers import own_armor
from featroll.systems.nth.ranks import USELESS, Rank
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute
from featroll.systems.nth.sheet import Track


class Attack(NamedTuple):
    """A weapon that a scene offers. `rolls` and `against` name attributes, and so does `force` for a bare blow."""

    id: str
    weapon: Weapon
    rolls: str
    against: str
    force: str | None = None


class Kit(NamedTuple):
    attacks: list[Attack]
    guards: dict[Track, Guard]
    training: list[Training]


def abilities_for(fight: NthFight, action: str) -> tuple[str, str]:
    """The attribute that an action rolls, and the one that it is rolled against."""
    return usual_ability(fight.judge, action), usual_ability(fight.judge, f"{action}-against")


def kit_of(fight: NthFight, fighter: NthFighter) -> Kit:
    kit: Kit | None = fight.memo.get(("kit", fighter.id))
    return kit or new_kit(fight, fighter)


def new_kit(fight: NthFight, fighter: NthFighter) -> Kit:
    judge, sheet = fight.silent_judge, fighter.sheet
    attacks = [attack_with(fight, "strike", Weapon())._replace(force=usual_ability(judge, "close-damage"))]
    for n, power in enumerate(sheet.powers):
        if weapon := weapon_of(judge, power):
            attacks.append(attack := attack_with(fight, f"power{n}", weapon))
            if lacks := lacking(fighter, attack):
                fight.judge.note("{}'s {} is not offered: it needs {}.", sheet.name, power.name, lacks)
    usable = [each for each in attacks if lacking(fighter, each) is None]
    kit = Kit(usable, {track: Guard(own_armor(judge, sheet, track)) for track in Track}, training_of(judge, sheet))
    fight.memo["kit", fighter.id] = kit
    return kit


def attack_with(fight: NthFight, id: str, weapon: Weapon) -> Attack:
    return Attack(id, weapon, usual_ability(fight.judge, weapon.action), usual_ability(fight.judge, weapon.against))


def lacking(fighter: NthFighter, attack: Attack) -> str | None:
    """What a sheet lacks to make an attack, if anything."""
    aim, power = attack.against if attack.weapon.is_zone else attack.rolls, attack.weapon.power
    if attribute(fighter, aim) is None:
        return aim.title()
    damage = power.rank if power else attribute(fighter, attack.force or "")
    return None if damage and damage.number is not None else "damage with a rank number"


def damage_rank(fighter: NthFighter, attack: Attack) -> Rank:
    power = attack.weapon.power
    return power.rank if power else attribute(fighter, attack.force or "") or USELESS


def points_left(fighter: NthFighter, track: Track) -> int | None:
    """Their Health or Sanity. None when it cannot be attacked, since the sheet lacks it or the rank behind it."""
    sheet = fighter.sheet
    score = sheet.health if track is Track.HEALTH else sheet.attributes.will and sheet.sanity
    return score.number if score else None
