"""An Nth Edition character sheet."""

from enum import auto
from typing import Annotated, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from featroll.core.characters import BaseSheet
from featroll.core.errors import InvalidInput, need
from featroll.core.model import Choice, Count, Model, Name, Positive, Shift
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.debts import MOST_PURCHASES, BaseDebt, BasePurchase, DebtNumber, with_ids
from featroll.mechanics.powers.sheets import BasePower, BaseWeapon
from featroll.systems.nth.ranks import Rank, RankText


class Attributes(Model):
    """The nine attributes."""

    fighting: RankText | None = None
    """Close combat."""
    agility: RankText | None = None
    """Balance and quickness."""
    might: RankText | None = None
    """Strength: lifting, throwing, running and damage."""
    endurance: RankText | None = None
    """Toughness, healing and acceleration."""
    shoot: RankText | None = None
    """Aim at range."""
    will: RankText | None = None
    """Force of mind."""
    observe: RankText | None = None
    """Noticing things."""
    reason: RankText | None = None
    """Knowledge and invention."""
    cunning: RankText | None = None
    """Guile."""


class Base(Attributes):
    """The full value of each score that has dropped. Recovery stops there."""

    resources: RankText | None = None
    """Resources before any purchase."""
    initiative: RankText | None = None
    """Initiative when unimpaired."""
    health: RankText | None = None
    """Health when unhurt."""
    sanity: RankText | None = None
    """Sanity when unshaken."""


class Track(Choice):
    """What damage wears down. Endurance stands behind Health, and Will behind Sanity."""

    HEALTH = auto()
    SANITY = auto()


class Aiming(Choice):
    """The attribute that aims a power: FIGHTING up close, SHOOT at range, OBSERVE by sight, CUNNING over a Zone."""

    FIGHTING = auto()
    SHOOT = auto()
    OBSERVE = auto()
    CUNNING = auto()


class PowerUse(Choice):
    """What a power does in a fight. An ATTACK does its rank in damage, ARMOR stops as much, and OTHER is neither."""

    ATTACK = auto()
    ARMOR = auto()
    OTHER = auto()


class Power(BasePower):
    """A power and its rank."""

    rank: RankText
    """The power's rank."""
    use: PowerUse | None = None
    """What it does in a fight. Without it, a power with `aimedWith` is an ATTACK, and any other goes by its name."""
    aimed_with: Aiming | None = None
    """The attribute that aims it as an attack."""
    track: Track | None = None
    """What it wears down as an attack, or protects as armor. Without it, Health, unless its name says otherwise."""
    held: bool | None = None
    """Whether it is a weapon in the hand, which a Grab can take. Without it, its name decides."""
    catch_intensity: RankText | None = None
    """The intensity to Catch what it shoots or throws in a scene. Without it, only arrows and bullets can be caught."""

    @model_validator(mode="after")
    def _only_attacks_are_aimed(self) -> Self:
        if self.aimed_with and self.use not in (None, PowerUse.ATTACK):
            raise InvalidInput(f"Only an attack is aimed, and this power's `use` is {self.use}.", "aimedWith")
        return self


class Weapon(BaseWeapon):
    """A weapon that a character carries."""


class TalentUse(Choice):
    """A kind of FEAT. An attack is CLOSE with Fighting, RANGED with Shoot, and by SIGHT with Observe."""

    CLOSE_ATTACK = auto()
    RANGED_ATTACK = auto()
    SIGHT_ATTACK = auto()
    DODGE = auto()
    BLOCK = auto()
    CATCH = auto()
    GRAB = auto()
    GRAPPLE = auto()
    ESCAPE = auto()
    TRIP = auto()
    RAM = auto()
    SHOVE = auto()
    FIRST_AID = auto()


class Talent(Model):
    """Training that shifts a rank when it applies."""

    name: Name
    """What the talent is called."""
    shift: Shift | None = None
    """The ranks it adds. A Hindrance is negative. Without it, a usual name such as Wrestling decides."""
    applies_to: Annotated[list[TalentUse], Field(max_length=20)] | None = None
    """The FEATs that it shifts without being named in the call. Without it, its name decides."""


class Debt(BaseDebt):
    """Money owed."""

    amount: RankText
    """The whole debt."""
    payments: Positive | None = None
    """How many payments it is spread over. It can be changed until one has been made."""
    paid: Count = 0
    """How many payments have been made."""
    days_between_payments: Positive | None = None
    """How far `dueDay` moves with each payment. Without it, the `money` table says."""

    @model_validator(mode="after")
    def _still_owed(self) -> Self:
        if self.paid >= (self.payments or 1):
            raise InvalidInput("`paid` must be less than `payments`: a settled debt leaves the sheet.", "paid")
        return self


class PurchaseRecord(BasePurchase):
    """Something that was bought."""

    cost: RankText
    """What it cost."""


class Slot(Choice):
    """One of the four places for a Complication. A character has at most one in each."""

    MINOR_PHYSICAL = auto()
    MAJOR_PHYSICAL = auto()
    MINOR_PSYCHOLOGICAL = auto()
    MAJOR_PSYCHOLOGICAL = auto()

    @property
    def is_major(self) -> bool:
        return self.startswith("MAJOR")


class Complication(Model):
    """A lasting injury, which others can Invoke or Compel."""

    slot: Slot
    """Its size and kind."""
    label: Name | None = None
    """What it is, such as `Sprained wrist`."""
    intensity: RankText
    """How hard it is to heal."""


class Condition(Choice):
    """A state that a character is in.

    DYING and BREAKING call for a Kill FEAT each Page, by Endurance and by Will, and end in DEAD and BROKEN.
    Operations put those four and UNCONSCIOUS on a sheet. The rest they report in `effects`, and obey if you add them.
    """

    UNCONSCIOUS = auto()
    DYING = auto()
    DEAD = auto()
    BREAKING = auto()
    BROKEN = auto()
    TAKEN_OUT = auto()
    STUNNED = auto()
    DAZED = auto()
    STAGGERED = auto()
    SLAMMED = auto()
    PRONE = auto()
    PARTLY_HELD = auto()
    HELD = auto()
    DISARMED = auto()
    BLINDED = auto()


class Recovery(Model):
    """Rest that has not yet healed anything, kept so that short rests add up. Healing keeps it up to date.

    For what heals by points, it is the part of a point earned, in 600ths. For the rest, it is the Pages rested.
    """

    health: Count = 0
    """Toward the next point of Health."""
    sanity: Count = 0
    """Toward the next point of Sanity."""
    endurance: Count = 0
    """Toward the next FEAT to recover Endurance."""
    will: Count = 0
    """Toward the next FEAT to recover Will."""
    minor_physical: Count = 0
    """Toward the next point off a Minor Physical Complication."""
    major_physical: Count = 0
    """Toward the next FEAT against a Major Physical Complication."""
    minor_psychological: Count = 0
    """Toward the next point off a Minor Psychological Complication."""
    major_psychological: Count = 0
    """Toward the next FEAT against a Major Psychological Complication."""
    conditions: Count = 0
    """Toward sleeping off a knockout or a stun."""


class Sheet(BaseSheet):
    """An Nth Edition character, at their current values. Only the name is required."""

    example = {
        "name": "Kestrel",
        "attributes": {
            "fighting": "Great",
            "agility": "Remarkable",
            "might": "Good",
            "endurance": "Excellent",
            "will": "Good",
        },
        "resources": "Incredible",
        "health": "80",
        "dramaPoints": 2,
        "powers": [{"name": "Wind Control", "rank": "Amazing"}],
    }

    attributes: Attributes = Field(default_factory=Attributes)
    """The nine attributes."""
    resources: RankText | None = None
    """Wealth, which purchases draw down."""
    initiative: RankText | None = None
    """The rank whose index is added to initiative rolls."""
    health: RankText | None = None
    """Health left, as a rank or its number."""
    sanity: RankText | None = None
    """Sanity left, as a rank or its number."""
    health_agony: RankText | None = None
    """Damage taken past the last of Health."""
    sanity_agony: RankText | None = None
    """Damage taken past the last of Sanity."""
    armor: RankText | None = None
    """Body armor, or a Construct's Body. Its number comes off all damage to Health."""
    powers: Annotated[list[Power], Field(max_length=100)] = Field(default_factory=list)
    """Powers, with their ranks."""
    weapons: Annotated[list[Weapon], Field(max_length=100)] = Field(default_factory=list)
    """The weapons that they carry. Each is an attack."""
    talents: Annotated[list[Talent], Field(max_length=100)] = Field(default_factory=list)
    """Talents and Hindrances."""
    distinctions: Annotated[list[Name], Field(max_length=100)] = Field(default_factory=list)
    """The phrases that can be Invoked or Compelled."""
    drama_points: Count | None = None
    """Drama Points in hand."""
    day: Count | None = None
    """Today's number in the game's calendar, which `passTime` keeps. A call that gives no `day` uses it."""
    highest_closed_debt: DebtNumber = 0
    """The highest N of a `debt-N` that has left the sheet. Keep it, and no id is given twice."""
    debts: Annotated[list[Debt], Field(max_length=100), AfterValidator(with_ids)] = Field(default_factory=list)
    """Debts not yet settled."""
    purchases: Annotated[list[PurchaseRecord], Field(max_length=MOST_PURCHASES)] = Field(default_factory=list)
    """The last 100 things that were bought under a `label`, oldest first."""
    days_toward_resources: Count = 0
    """Days of a period of recovering Resources that `passTime` has begun and not finished."""
    complications: Annotated[list[Complication], Field(max_length=4)] = Field(default_factory=list)
    """Complications, one to a slot."""
    conditions: Annotated[list[Condition], Field(max_length=20)] = Field(default_factory=list)
    """States that the character is in."""
    base: Base = Field(default_factory=Base)
    """The full value of each score that has dropped."""
    recovery: Recovery = Recovery()
    """Rest that has not yet healed anything."""

    @field_validator("complications")
    @classmethod
    def _one_to_a_slot(cls, complications: list[Complication]) -> list[Complication]:
        slots = [complication.slot for complication in complications]
        for position, slot in enumerate(slots):
            if slot in slots[:position]:
                raise InvalidInput(f"There can be only one {slot.label} Complication.", f"{position}.slot")
        return complications

    def with_conditions(self, *gained: Condition, lost: tuple[Condition, ...] = ()) -> Self:
        held = {*self.conditions, *gained}.difference(lost)
        if held == set(self.conditions):
            return self
        return self.but(conditions=[condition for condition in Condition if condition in held])

    def score(self, name: str, at: str = "character") -> Rank:
        """An attribute, `resources`, `initiative`, `health` or `sanity`. `at` is the input that holds this sheet."""
        holder, path = (self.attributes, "attributes.") if name in _ATTRIBUTES else (self, "")
        value: Rank | None = getattr(holder, name)
        return value or need(value, f"{at}.sheet.{path}{name}", "and the sheet lacks it")

    def ability(self, name: str, at: str = "character", field: str = "ability") -> Rank:
        """A score or a power, by its name in any case. `field` is the input that gave the name."""
        power = self.power(name, field)
        return power.rank if power else self.score(name if name in _SCORES else fold(name), at)

    def power(self, name: str, field: str = "ability") -> Power | None:
        """The power of that name, or None if the name is a score's. Any other name is an error."""
        wanted = name if name in _SCORES else fold(name) or name
        if wanted in _SCORES:
            return None
        found = [power for power in self.powers if power.name == name] or [
            power for power in self.powers if fold(power.name) == wanted
        ]
        if len(found) > 1:
            raise InvalidInput(f"The sheet has {len(found)} powers called {quoted(name)}.", field)
        if not found:
            known = [*_SCORES, *(power.name for power in self.powers)]
            raise InvalidInput(
                f"{quoted(name)} is no attribute, nor a power on the sheet.", field, nearest(name, known)
            )
        return found[0]

    def with_score(self, name: str, value: Rank) -> Self:
        """This sheet with a score changed. `base` holds its full value for as long as it is below that."""
        full = max(getattr(self.base, name) or value, self.score(name), key=size)
        base = self.base.but(**{name: full if size(value) < size(full) else None})
        if name in _ATTRIBUTES:
            return self.but(attributes=self.attributes.but(**{name: value}), base=base)
        return self.but(**{name: value}, base=base)


def size(rank: Rank) -> tuple[int, int]:
    """A key that orders ranks, Beyond included."""
    return rank.index, rank.number or 0


_ATTRIBUTES = frozenset(Attributes.model_fields)
_SCORES = Base.model_fields
