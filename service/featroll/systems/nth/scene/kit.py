"""What a sheet brings to a fight: its attacks, protection, other powers and Talents."""

from functools import cached_property
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.powers.model import PowerKind
from featroll.scenes.scenery import Thing
from featroll.systems.nth.combat.initiative import initiative_of
from featroll.systems.nth.combat.weapons import Weapon, weapon_of
from featroll.systems.nth.feats.abilities import usual_ability
from featroll.systems.nth.feats.talents import Training, training_of
from featroll.systems.nth.injury.harm import Guard, Harm
from featroll.systems.nth.injury.protection import own_guard
from featroll.systems.nth.powers.known import Known, Powers, as_stunt, powers_of, stunts_of
from featroll.systems.nth.powers.table import POWERS
from featroll.systems.nth.ranks import USELESS, Rank
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute
from featroll.systems.nth.scene.states import Powerless, Stunting
from featroll.systems.nth.sheet import Sheet, Track

_IDLE = (PowerKind.OUT_OF_COMBAT, PowerKind.JUDGED)


class Attack(NamedTuple):
    """A weapon that a scene offers. `rolls` and `against` name attributes, and so does `force` for a bare blow."""

    id: str
    weapon: Weapon
    rolls: str
    against: str
    force: str | None = None
    missile: Thing | NthFighter | None = None  # what it throws
    by: Known | None = None  # the power that throws it

    @property
    def power(self) -> str | None:
        """The sheet's name for the power that it uses."""
        power = (self.by and self.by.power) if self.missile else self.weapon.power
        return power.name if power else None


class Kit:
    """None of it changes while a call plays. Someone who loses their powers, or gains a stunt, has another kit."""

    def __init__(self, fight: NthFight, fighter: NthFighter) -> None:
        self._judge, self._sheet = fight.silent_judge, fighter.sheet
        self._guards: dict[Harm, Guard] = {}
        self.powers = _powers_in_use(self._judge, fighter)
        self._judge.cite(POWERS, *(each.effect for each in self.powers.known if each.effect.kind not in _IDLE))

    @cached_property
    def training(self) -> list[Training]:
        return training_of(self._judge, self._sheet)

    @cached_property
    def initiative(self) -> Rank:
        return initiative_of(self._judge, self._sheet, self.powers)

    @cached_property
    def attacks(self) -> list[Attack]:
        judge = self._judge
        attacks = [attack_with(judge, "strike", Weapon())._replace(force=usual_ability(judge, "close-damage"))]
        for known in self.powers.known:
            if weapon := weapon_of(judge, known):
                attacks.append(attack_with(judge, known.id, weapon))
                if known.effect.kind is PowerKind.TELEKINESIS:
                    attacks.append(
                        attack_with(judge, f"{known.id}-hold", weapon._replace(snares=True))._replace(by=known)
                    )
        return [each for each in attacks if lacking(self._sheet, each) is None]

    def guard(self, harm: Harm) -> Guard:
        if harm not in self._guards:
            self._guards[harm] = own_guard(self._judge, self._sheet, self.powers, harm)
        return self._guards[harm]


def _powers_in_use(judge: Judge, fighter: NthFighter) -> Powers:
    """Someone who is powerless keeps what they hold in their hands."""
    powers = powers_of(judge, fighter.sheet)
    if fighter.state(Powerless):
        return Powers(each for each in powers.known if each.power.held or each.effect.weapon)
    stunt = _stunt(judge, fighter.sheet, state) if (state := fighter.state(Stunting)) else None
    return Powers([*powers.known, stunt]) if stunt and stunt not in powers.known else powers


def _stunt(judge: Judge, sheet: Sheet, state: Stunting) -> Known | None:
    """None if the Judge has since given them a sheet without it."""
    stunts = stunts_of(judge, sheet.powers[state.power]) if 0 <= state.power < len(sheet.powers) else []
    if not 0 <= state.stunt < len(stunts):
        return None
    return as_stunt(state.power, sheet.powers[state.power], state.stunt, stunts[state.stunt])


def kit_of(fight: NthFight, fighter: NthFighter) -> Kit:
    key: tuple[object, ...] = ("kit", fighter.id)
    for state in fighter.states:
        if type(state) is Powerless or type(state) is Stunting:
            key += (state,)
    kit: Kit | None = fight.memo.get(key)
    if kit is None:
        kit = fight.memo[key] = Kit(fight, fighter)
    return kit


def abilities_for(fight: NthFight, action: str) -> tuple[str, str]:
    """The attribute that an action rolls, and the one that it is rolled against."""
    return usual_ability(fight.judge, action), usual_ability(fight.judge, f"{action}-against")


def rank_for(fight: NthFight, fighter: NthFighter, name: str, use: str = "") -> Rank | None:
    """An attribute, or a power that is better than it, or better for that `use`."""
    rank = attribute(fighter, name)
    if fighter.sheet.powers and (powers := kit_of(fight, fighter).powers).modes:
        return powers.in_place_of(fight.silent_judge, use, powers.in_place_of(fight.silent_judge, name, rank))
    return rank


def attack_with(judge: Judge, id: str, weapon: Weapon) -> Attack:
    return Attack(id, weapon, usual_ability(judge, weapon.action), usual_ability(judge, weapon.against))


def lacking(sheet: Sheet, attack: Attack) -> str | None:
    """What a sheet lacks to make an attack, if anything."""
    aim, power = attack.against if attack.weapon.is_zone else attack.rolls, attack.weapon.power
    if getattr(sheet.attributes, aim) is None:
        return aim.title()
    damage = power.rank if power else getattr(sheet.attributes, attack.force or "")
    return None if damage and damage.number is not None else "damage with a rank number"


def damage_rank(fight: NthFight, fighter: NthFighter, attack: Attack) -> Rank:
    power = attack.weapon.power
    return power.rank if power else rank_for(fight, fighter, attack.force or "") or USELESS


def points_left(fighter: NthFighter, track: Track) -> int | None:
    """Their Health or Sanity. None when it cannot be attacked, since the sheet lacks it or the rank behind it."""
    sheet = fighter.sheet
    score = sheet.health if track is Track.HEALTH else sheet.attributes.will and sheet.sanity
    return score.number if score else None
