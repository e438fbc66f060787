"""What every attack in a scene has in common, and what a caller may say about one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, ClassVar, Generic, NamedTuple, Self

from pydantic import Field

from featroll.core.model import Name, Shift
from featroll.scenes.points import Point
from featroll.scenes.states import State
from featroll.scenes.words import Secret, Words
from featroll.systems.hero.bounds import NO_REPEATS, Levels, Score
from featroll.systems.hero.combat.attack import Range
from featroll.systems.hero.combat.blow_inputs import KnockbackConditions
from featroll.systems.hero.combat.maneuvers import levels_with
from featroll.systems.hero.combat.plans import Plan, W_co
from featroll.systems.hero.combat.reach import reach_of
from featroll.systems.hero.combat.senses import touches
from featroll.systems.hero.effects.parries import missile_of
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.holding_back import DiceUsed, as_chosen, within
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.names import short
from featroll.systems.hero.scene.states import STATES
from featroll.systems.hero.scene.ties import is_walled_off
from featroll.systems.hero.sheet import Missile, OwnedPower


class Situation(DiceUsed):
    """What only the host knows about an attack."""

    range_inches: Range | None = None
    """The range in game inches, in a scene with no map."""
    dcv_modifier: Shift = 0
    """Any change to the target's DCV."""
    levels_to_dcv: Levels | None = None
    """How many of the Combat Skill Levels that cover the attack go to DCV instead, until their next Phase."""
    also: Annotated[list[Name], Field(max_length=100), NO_REPEATS] | None = None
    """The ids of the others whom an area attack catches, in a scene with no map."""


class BlowSituation(Situation):
    """What only the host knows about a blow."""

    strength_used: Score | None = None
    """How much STR goes into the blow, when not all that there is END for."""
    knockback_conditions: KnockbackConditions | None = None
    """What changes the number of knockback dice."""


class Caught(NamedTuple):
    """Someone whom an attack has hit, and how far they are from the center of its area."""

    victim: Contender
    inches: float = 0


@dataclass(frozen=True, eq=False)
class Attack(ABC, Generic[W_co]):
    mental: ClassVar[bool] = False
    meets_walls: ClassVar[bool] = False  # it can be made with a Force Wall in the way
    action: ClassVar[str] = "attack"
    takes: ClassVar[type[DiceUsed]] = Situation

    id: str
    plan: Plan[W_co]

    @property
    def name(self) -> str:
        return "punch" if self.plan.weapon is self.plan.maneuver is None else short(self.plan.label)

    @property
    def figures(self) -> str:
        return str(self.plan.dice)

    @cached_property
    def label(self) -> str:
        """For its owner."""
        return f"{self.name} ({self.figures}{f', {self.plan.area}' if self.plan.area else ''})"

    @property
    def words(self) -> Words:
        """For the table, who see what it is and not how strong."""
        return Words("{}{}", self.name, Secret("{}", self.label.removeprefix(self.name)))

    @property
    def means(self) -> Words:
        """The same, to follow "with"."""
        return Words("{}{}", "" if self.plan.weapon and not self.plan.maneuver else "a ", self.words)

    @property
    def power(self) -> str | None:
        return self.plan.label if self.plan.weapon else None

    @cached_property
    def ranged(self) -> bool:
        return self.mental or (self.plan.weapon is not None and self.plan.weapon.is_ranged)

    @cached_property
    def meters(self) -> float:
        """How far it reaches."""
        return reach_of(self.plan.hero, self.plan.weapon) * METERS_PER_INCH

    @cached_property
    def levels(self) -> int:
        return levels_with(self.plan.hero, self.plan.weapon, self.plan.maneuver)

    @cached_property
    def skill(self) -> int:
        """What levels and its maneuver add to OCV."""
        return self.levels + (self.plan.maneuver.ocv if self.plan.maneuver else 0)

    @property
    def missile(self) -> Missile | None:
        return missile_of(self.plan.weapon)

    def can_touch(self, foe: Kit, *, desolid: bool) -> bool:
        return not (desolid or foe.desolid) or touches(
            self.plan.weapon, user_desolid=desolid, target_desolid=foe.desolid
        )

    def works_on(self, user: Contender, foe: Contender) -> bool:
        """Whether it could affect them at all, wherever they stand."""
        return self.can_touch(foe.kit, desolid=user.kit.desolid) and (self.meets_walls or not is_walled_off(user, foe))

    def within(self, end: int) -> Self:
        """This attack, held back if it would cost more than `end`."""
        return self if self.plan.end <= end else replace(self, plan=within(self.plan, end))

    def as_chosen(self, end: int, given: DiceUsed) -> Self:
        return replace(self, plan=as_chosen(self.plan, end, given.damage))

    @cached_property
    def is_empty(self) -> bool:
        """Whether it has been held back to nothing."""
        return self.plan.dice.mean <= 0

    def mean_stun(self, foe: Kit) -> float:
        """The STUN that a hit takes from this foe, on average."""
        return 0

    @abstractmethod
    def hit(self, user: Contender, foe: Contender) -> None: ...

    def hit_area(self, user: Contender, caught: Sequence[Caught], center: Point) -> None:
        for each in caught:
            self.hit(user, each.victim)

    def missed(self, user: Contender, foe: Contender) -> None:
        """What a miss leaves behind."""


AnyAttack = Attack[OwnedPower | None]


def felled(foe: Contender) -> list[type[State]]:
    return [STATES[foe.condition]] if foe.condition else []
