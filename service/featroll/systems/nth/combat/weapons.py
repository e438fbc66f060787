"""A way to attack: what aims it, what resists it and what it hurts."""

from collections.abc import Container
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.systems.nth.feats.talents import ATTACK_AIMED_WITH
from featroll.systems.nth.powers import attack_row, handling_of
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.sheet import Aiming, Condition, Power, TalentUse, Track

_ACTION_AIMED_WITH = {
    Aiming.FIGHTING: "close-attack",
    Aiming.SHOOT: "ranged-attack",
    Aiming.OBSERVE: "sight-attack",
    Aiming.CUNNING: "zone",
}


class Weapon(NamedTuple):
    """With no `power`, it is a bare blow. A `held` one is in the hand."""

    aimed_with: Aiming = Aiming.FIGHTING
    track: Track = Track.HEALTH
    power: Power | None = None
    held: bool = False
    catch_intensity: Rank | None = None
    point_blank: bool = False

    @property
    def action(self) -> str:
        """The row of `usual-abilities` for what is rolled. In a Zone it is the target who rolls."""
        return _ACTION_AIMED_WITH[Aiming.FIGHTING if self.point_blank else self.aimed_with]

    @property
    def against(self) -> str:
        """The row of `usual-abilities` for the intensity."""
        on_the_mind = self.power and self.track is Track.SANITY and not self.is_zone
        return "sanity-attack-against" if on_the_mind else f"{self.action}-against"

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


def weapon_of(judge: Judge, power: Power) -> Weapon | None:
    """A power as an attack, if it is one. An attack that nothing says how to aim is aimed with Shoot."""
    if (row := attack_row(judge, power)) is None:
        return None
    aimed_with = power.aimed_with or row.aimed_with or Aiming.SHOOT
    return Weapon(aimed_with, power.track or row.track, power, *handling_of(judge, power))


def why_unusable(weapon: Weapon, states: Container[str]) -> str | None:
    """The words that follow "is", if one of its owner's states keeps them from using a weapon."""
    if weapon.aimed_with is Aiming.OBSERVE and Condition.BLINDED in states:
        return "blinded, and cannot attack by sight"
    return "disarmed, and cannot use a weapon" if weapon.held and Condition.DISARMED in states else None
