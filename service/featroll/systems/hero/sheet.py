"""A HERO character."""

from enum import auto
from typing import Annotated, Self

from pydantic import Field, model_validator

from featroll.core.characters import BaseSheet
from featroll.core.errors import InvalidInput, at_most_one, exactly_one, need
from featroll.core.model import Choice, Count, Model, Name, camel
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.adjustments.time_chart import Period
from featroll.systems.hero.bounds import MOST_POINTS, NO_REPEATS, MultiplierBonus, Points, SkillRoll
from featroll.systems.hero.characteristics.scores import Characteristic, CharacteristicValues
from featroll.systems.hero.powers.builds import Build, MindClass
from featroll.systems.hero.powers.catalog import Category, DamageKind, Duration, Edition, Reach
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.training import CombatLevels, Maneuver

MOST_ADJUSTMENTS = 200
MOST_POWERS = 100
MOST_TRAINING = 40

_AIMED = (Kind.BLOW, Kind.SNARE, Kind.FLASH, Kind.DRAIN)
_USED_ON_OTHERS = (*_AIMED, Kind.TELEKINESIS, Kind.DARKNESS, Kind.WALL, Kind.AID, Kind.HEALING)
# The kinds of power that each of these fields means something for.
FOR_KINDS = {
    "area": _AIMED,
    "armor_piercing": (Kind.BLOW, Kind.TELEKINESIS),
    "hardened": (Kind.DEFENSE, Kind.WALL),
    "affects_desolid": _USED_ON_OTHERS,
    "affects_solid": (*_USED_ON_OTHERS, Kind.MIND_BLOW, Kind.MIND_HOLD),
    "missile": (Kind.BLOW,),
    "reflects": (Kind.DEFLECTION,),
    "targeting": (Kind.SENSE,),
    "other_sense": (Kind.CONCEALMENT, Kind.DEFENSE),
}


class DamageType(Choice):
    """Which defense an attack meets: PD, ED or Mental Defense."""

    PHYSICAL = auto()
    ENERGY = auto()
    MENTAL = auto()


class AreaShape(Choice):
    """An Area of Effect, or an Explosion, which weakens away from its center."""

    ONE_HEX = auto()
    RADIUS = auto()
    CONE = auto()
    LINE = auto()
    ANY_AREA = auto()
    EXPLOSION = auto()


class Missile(Choice):
    """What a ranged attack sends, from the easiest to deflect to the hardest."""

    THROWN = auto()
    ARROW = auto()
    BULLET = auto()
    BEAM = auto()


class OwnedPower(Build):
    """A power on a sheet, as it was bought."""

    name: Name | None = None
    """What its owner calls it. Needed only to tell two of one power apart."""
    special_effect: Name | None = None
    """The group that it belongs to for Adjustment Powers, such as `cold`."""
    framework_name: Name | None = None
    """Which framework holds it, if the sheet has two of one kind."""
    against: DamageType | None = None
    """What Damage Reduction works on."""
    damage_type: DamageType | None = None
    """PHYSICAL or ENERGY: the damage that an attack does, or that an Absorption feeds on."""
    stun_multiplier_bonus: MultiplierBonus | None = None
    """What a Killing Attack adds to its STUN multiplier. Count that in `advantages` or `limitations`."""
    ranged: bool | None = None
    """Whether an attack works at range, if a modifier changes that. Count that in `advantages` or `limitations`."""
    reach_inches: Annotated[int, Field(ge=1, le=1_000_000_000)] | None = None
    """How far an attack reaches, if a modifier gives it a distance of its own, in place of `ranged`."""
    area: AreaShape | None = None
    """The area that an attack covers. Count that advantage in `advantages`."""
    armor_piercing: bool = False
    """A blow meets only half of a defense that is not `hardened`. Count that advantage in `advantages`."""
    hardened: bool = False
    """A defense is proof against Armor Piercing. Count that advantage in `advantages`."""
    affects_desolid: bool = False
    """An attack works on someone who is Desolidified. Count that advantage in `advantages`."""
    affects_solid: bool = False
    """It works while its owner is Desolidified. Count that advantage in `advantages`."""
    missile: Missile | None = None
    """What Missile Deflection must cover to stop a blow. Without it, BULLET if it is physical, and otherwise BEAM."""
    reflects: bool = False
    """Missile Deflection sends the attack back at its maker. Count that in `adders`."""
    targeting: bool = False
    """An Enhanced Sense, such as radar, can aim an attack without sight."""
    other_sense: bool = False
    """Invisibility or Flash Defense is for a sense other than sight."""
    traits: Annotated[list[Name], Field(min_length=1, max_length=30), NO_REPEATS] | None = None
    """What an Adjustment Power works on: one at a time, unless `scope` is WHOLE_GROUP. For Healing, all at once."""
    into: Name | None = None
    """Its owner's characteristic or power that a Transfer adds to."""
    turned_on: bool | None = None
    """Whether it is on. Without it, a Persistent power is on and any other is off."""
    amount_used: Points | None = None
    """How much of it is on, when that is not all of it."""

    @model_validator(mode="after")
    def _check_owned(self) -> Self:
        if self.power.row.split and self.amount is not None:
            raise InvalidInput(f"On a sheet, give {self.power} as `pd` and `ed`.", "amount")
        if self.power.name == "Damage Reduction":
            need(self.against, "against", "for Damage Reduction")
        else:
            unwanted(f"for {self.power}", against=self.against)
        if self.framework is None:
            unwanted("without `framework`", frameworkName=self.framework_name)
        if self.lasts is Duration.INSTANT:
            unwanted("for an Instant power", turnedOn=self.turned_on, amountUsed=self.amount_used)
        if self.power.row.unit is None:
            unwanted(f"for {self.power}, which is used whole", amountUsed=self.amount_used)
        self._check_effect()
        for field in sorted(self.model_fields_set & FOR_KINDS.keys()):
            if self.__dict__[field] and self.kind not in FOR_KINDS[field]:
                unwanted(f"for {self.power}", **{camel(field): True})
        return self

    def _check_effect(self) -> None:
        row, why = self.power.row, f"for {self.power}"
        if row.damage is None and self.power.name != "Absorption":
            unwanted(why, damageType=self.damage_type)
        if self.damage_type is DamageType.MENTAL:
            raise InvalidInput("Give PHYSICAL or ENERGY.", "damageType")
        if row.damage is not DamageKind.KILLING:
            unwanted(why, stunMultiplierBonus=self.stun_multiplier_bonus)
        if row.reach is None:
            unwanted(why, ranged=self.ranged is not None, reachInches=self.reach_inches)
        at_most_one(ranged=self.ranged, reachInches=self.reach_inches)
        if row.category is not Category.ADJUSTMENT and row.kind is not Kind.HEALING:
            unwanted(why, traits=self.traits)
        if self.power.name != "Transfer":
            unwanted(why, into=self.into)

    @property
    def label(self) -> str:
        return self.name or self.power.name

    @property
    def kind(self) -> Kind | None:
        return self.power.row.kind

    @property
    def is_ranged(self) -> bool:
        if self.reach_inches:
            return True
        return self.power.row.reach is Reach.RANGED if self.ranged is None else self.ranged

    @property
    def is_on(self) -> bool:
        return self.lasts is Duration.PERSISTENT if self.turned_on is None else self.turned_on

    def switched(self, on: bool, amount_used: int | None = None) -> Self:
        usual = self.lasts is Duration.PERSISTENT
        return self.model_copy(update={"turned_on": None if on == usual else on, "amount_used": amount_used})


class ActiveAdjustment(Model):
    """Character Points that an Adjustment Power gave or took, and that have not yet faded."""

    characteristic: Characteristic | None = None
    """The characteristic that is changed."""
    power: Name | None = None
    """The power on this sheet that is changed, in place of `characteristic`."""
    points: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
    """The points left: below zero for a loss."""
    period_seconds: Period = 12
    """How often some of them fade."""
    elapsed_seconds: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0
    """How much of the present period has gone by."""

    @model_validator(mode="after")
    def _check_adjustment(self) -> Self:
        exactly_one(characteristic=self.characteristic, power=self.power)
        if self.elapsed_seconds >= self.period_seconds:
            raise InvalidInput("Should be less than `periodSeconds`.", "elapsedSeconds")
        return self


class HealedToday(Model):
    """The most that one use of Healing has rolled for someone today. Another counts only by what it beats this."""

    stun: Count = 0
    """In STUN."""
    body: Count = 0
    """In BODY."""
    end: Count = 0
    """In END."""


class Sheet(BaseSheet):
    """A HERO character as bought, with what play has done to them. Only the name is required."""

    example = {
        "name": "Rimefall",
        "characteristics": {"strength": 20, "dexterity": 23, "constitution": 23, "ego": 14, "pd": 8, "speed": 5},
        "powers": [
            {"power": "Energy Blast", "name": "Ice Lance", "amount": 10, "specialEffect": "cold"},
            {"power": "Force Field", "pd": 10, "ed": 10, "specialEffect": "cold", "turnedOn": True},
            {"power": "Flight", "amount": 15, "doublings": 1},
        ],
    }

    edition: Edition = Edition.FIFTH
    """The edition that they are built in."""
    characteristics: CharacteristicValues = Field(default_factory=CharacteristicValues)
    """Their characteristics as bought."""
    mind_class: MindClass = MindClass.HUMAN
    """Their class of mind."""
    powers: Annotated[list[OwnedPower], Field(max_length=MOST_POWERS)] = []
    """Their powers."""
    combat_levels: Annotated[list[CombatLevels], Field(max_length=MOST_TRAINING)] = []
    """Their Combat Skill Levels."""
    maneuvers: Annotated[list[Maneuver], Field(max_length=MOST_TRAINING)] = []
    """Their martial maneuvers."""
    paramedics: SkillRoll | None = None
    """Their Paramedics roll: 12 for "12 or less". Without it they have the roll that everyone has."""
    experience: Count = 0
    """The experience points that they have not yet spent. `advance` spends them."""
    stun_taken: Count = 0
    """The STUN that they have lost."""
    body_taken: Count = 0
    """The BODY that they have lost."""
    end_spent: Count = 0
    """The END that they have spent."""
    stunned: bool = False
    """Whether they are Stunned."""
    stabilized: bool = False
    """Whether their bleeding has been stopped, so that they lose no more BODY at 0 or below."""
    days_healing: Count = 0
    """The days of rest that they have had in the present month of healing. `heal` keeps this count."""
    healed_today: HealedToday | None = None
    """What the Healing power has done for them since they last rested for a day."""
    adjustments: Annotated[list[ActiveAdjustment], Field(max_length=MOST_ADJUSTMENTS)] = []
    """What Adjustment Powers have done to them."""

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        labels = [loosely(power.label) for power in self.powers]
        for position, power in enumerate(self.powers):
            if labels.index(labels[position]) < position:
                detail = f"Two powers are called {quoted(power.label)}: give each its own `name`."
                raise InvalidInput(detail, f"powers.{position}.name")
        for position, adjustment in enumerate(self.adjustments):
            if adjustment.power and loosely(adjustment.power) not in labels:
                close = nearest(adjustment.power, (power.label for power in self.powers))
                detail = f"The sheet has no power called {quoted(adjustment.power)}."
                raise InvalidInput(detail, f"adjustments.{position}.power", close)
        if self.maneuvers or self.combat_levels:
            self._check_training(labels)
        return self

    def _check_training(self, labels: list[str]) -> None:
        known = {*labels, "str"}
        for position, maneuver in enumerate(self.maneuvers):
            if loosely(maneuver.name) in known:
                detail = f"Something else on the sheet is called {quoted(maneuver.name)}."
                raise InvalidInput(detail, f"maneuvers.{position}.name")
            known.add(loosely(maneuver.name))
        for position, levels in enumerate(self.combat_levels):
            for name in (each for each in levels.attacks or () if loosely(each) not in known):
                close = nearest(name, [*(each.label for each in self.powers), *(each.name for each in self.maneuvers)])
                detail = f"The sheet has no power or maneuver called {quoted(name)}."
                raise InvalidInput(detail, f"combatLevels.{position}.attacks", close)


def loosely(name: str) -> str:
    """A name without its case and punctuation, unless that is all there is of it."""
    return fold(name) or name
