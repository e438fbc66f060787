"""A way to attack: what aims it, what resists it and what it hurts."""

from collections.abc import Container
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import AttackColumn, Inflicted, Mode, PowerKind, Save
from featroll.systems.nth.feats.talents import ATTACK_AIMED_WITH
from featroll.systems.nth.injury.harm import Harm, harm_of
from featroll.systems.nth.powers.known import Known
from featroll.systems.nth.powers.table import POWERS
from featroll.systems.nth.powers.wording import AIMED, SAVED_WITH, aiming_of, track_of
from featroll.systems.nth.ranks import RANKS, Rank
from featroll.systems.nth.sheet import Aiming, Condition, Power, TalentUse, Track

_ACTION_AIMED_WITH = {
    Aiming.FIGHTING: "close-attack",
    Aiming.SHOOT: "ranged-attack",
    Aiming.OBSERVE: "sight-attack",
    Aiming.CUNNING: "zone",
}


class Affliction(NamedTuple):
    """What a hit leaves on someone who fails to resist it with the attribute `save`."""

    state: Inflicted
    save: str


class Weapon(NamedTuple):
    """With no `power`, it is a bare blow. A `held` one is in the hand. One that afflicts or snares does no damage."""

    aimed_with: Aiming = Aiming.FIGHTING
    harm: Harm = Harm()
    power: Power | None = None
    held: bool = False
    catch_intensity: Rank | None = None
    point_blank: bool = False
    affliction: Affliction | None = None
    snares: bool = False
    mode: Mode | None = None
    areas: int | None = None  # a range that is stated, within which there is no penalty
    stunt: str | None = None

    @property
    def track(self) -> Track:
        return self.harm.track

    @property
    def hurts(self) -> bool:
        return not (self.affliction or self.snares)

    @property
    def name(self) -> str | None:
        if self.power is None:
            return None
        return f"{self.power.name} ({self.stunt})" if self.stunt else self.power.name

    @property
    def action(self) -> str:
        """The row of `usual-abilities` for what is rolled. In a Zone it is the target who rolls."""
        return _ACTION_AIMED_WITH[Aiming.FIGHTING if self.point_blank else self.aimed_with]

    @property
    def against(self) -> str:
        """The row of `usual-abilities` for the intensity."""
        on_the_mind = self.track is Track.SANITY or self.harm.type in (DamageType.MENTAL, DamageType.EMOTION)
        return "sanity-attack-against" if on_the_mind and self.power and not self.is_zone else f"{self.action}-against"

    @property
    def is_unopposed(self) -> bool:
        """An affliction by sight has only to see its target, whose defense is the FEAT to resist it."""
        return self.affliction is not None and self.aimed_with is Aiming.OBSERVE

    @property
    def use(self) -> TalentUse | None:
        return ATTACK_AIMED_WITH.get(self.aimed_with)

    @property
    def is_close(self) -> bool:
        return self.point_blank or self.aimed_with is Aiming.FIGHTING

    @property
    def is_zone(self) -> bool:
        return self.aimed_with is Aiming.CUNNING

    @property
    def needs_limbs(self) -> bool:
        """Whether it is of no use to someone who is in a full Hold, or who keeps a hold on another."""
        return self.held or self.aimed_with is Aiming.FIGHTING or not self.power


def weapon_of(judge: Judge, known: Known) -> Weapon | None:
    """A power as an attack, if it is one. What the sheet states comes before its row."""
    power, effect = known.power, known.effect
    if effect.kind not in AIMED:
        return None
    judge.cite(POWERS, effect)
    affliction = None
    if effect.state or effect.mode is Mode.POWERS:
        affliction = Affliction(effect.state or Inflicted.POWERLESS, SAVED_WITH[effect.save or Save.PSYCHE])
    harm = harm_of(power.track or track_of(effect), power.damage_type or effect.damage_type)
    return Weapon(
        aimed_with=power.aimed_with or aiming_of(effect),
        harm=harm._replace(is_energy=effect.column is AttackColumn.ENERGY) if effect.name else harm,
        power=power,
        held=bool(effect.weapon) if power.held is None else power.held,
        catch_intensity=power.catch_intensity
        or (RANKS.parse(effect.catch_intensity) if effect.catch_intensity else None),
        affliction=affliction,
        snares=effect.kind is PowerKind.SNARE,
        mode=effect.mode,
        areas=known.areas,
        stunt=known.stunt,
    )


def why_unusable(weapon: Weapon, states: Container[str]) -> str | None:
    """The words that follow "is", if one of its owner's states keeps them from using a weapon."""
    if weapon.aimed_with is Aiming.OBSERVE and Condition.BLINDED in states:
        return "blinded, and cannot attack by sight"
    return "disarmed, and cannot use a weapon" if weapon.held and Condition.DISARMED in states else None
