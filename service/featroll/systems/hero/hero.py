"""A character as they stand now, with adjustments, size and the powers that are on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import auto
from fractions import Fraction

from featroll.core.errors import FeatrollError, InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.figures import look_up
from featroll.systems.hero.bounds import MOST_LEVELS
from featroll.systems.hero.characteristics.scores import Characteristic, bought_value, most, point_cost
from featroll.systems.hero.figures import INJURY
from featroll.systems.hero.powers.builds import Build
from featroll.systems.hero.powers.catalog import Category, Duration, check_category, powers_by_name
from featroll.systems.hero.powers.pricing import Cost, costs_end, price, unit_cost
from featroll.systems.hero.powers.stature import USUAL_SIZE, Size, size_of
from featroll.systems.hero.sheet import OwnedPower, Sheet, loosely


def whole_units(points: int, each: Fraction) -> int:
    """The units that `points` come to. Part of a unit is neither gained nor lost."""
    return int(points / each)


class Condition(Choice):
    """What stops a character from acting."""

    DEAD = auto()
    KNOCKED_OUT = auto()
    STUNNED = auto()

    @property
    def in_words(self) -> str:
        return "Stunned" if self is Condition.STUNNED else self.label.lower()


@dataclass(slots=True)
class Known:
    """What has been worked out about a character. It holds until their powers or adjustments change."""

    values: dict[Characteristic, int] = field(default_factory=dict)
    size: Size | None = None
    full_body: int | None = None  # without adjustments


class Hero:
    """`at` is the input that held the sheet, so that errors can name their field."""

    __slots__ = ("at", "judge", "known", "sheet")

    def __init__(self, judge: Judge, sheet: Sheet, at: str = "character", known: Known | None = None) -> None:
        self.judge = judge
        self.sheet = sheet
        self.at = at
        self.known = known or Known()

    @property
    def name(self) -> str:
        return self.sheet.name

    def value(self, name: Characteristic) -> int:
        """A characteristic now. Neither adjustments nor Growth carry over into figured ones."""
        value = self.known.values.get(name)
        if value is None:
            value = self.unadjusted(name)
            adjustments = self.sheet.adjustments
            if adjustments and (points := sum(each.points for each in adjustments if each.characteristic is name)):
                value += whole_units(points, point_cost(self.judge, name))
            value = self.known.values[name] = min(max(value, 0), most(name))
        return value

    def unadjusted(self, name: Characteristic) -> int:
        """A characteristic as bought, with Growth."""
        value = bought_value(self.judge, self.sheet.characteristics, name)
        if name is Characteristic.STR:
            return value + self.size.strength
        if name is Characteristic.BODY:
            return value + self.size.body
        return value + self.size.stun if name is Characteristic.STUN else value

    def stated(self, name: Characteristic) -> int:
        """As `value`, with a step that says so."""
        value = self.value(name)
        self.judge.note("{}'s {} is {:,}.", self.name, name, value)
        return value

    @property
    def size(self) -> Size:
        if self.known.size is None:
            levels = {"Growth": 0, "Shrinking": 0}
            for power in self.in_effect(*levels):
                levels[power.power.name] = min(levels[power.power.name] + power.units, MOST_LEVELS)
            self.known.size = size_of(self.judge, *levels.values()) if any(levels.values()) else USUAL_SIZE
        return self.known.size

    @property
    def stun_left(self) -> int:
        return self.value(Characteristic.STUN) - self.sheet.stun_taken

    @property
    def body_left(self) -> int:
        return self.value(Characteristic.BODY) - self.sheet.body_taken

    @property
    def end_left(self) -> int:
        return self.value(Characteristic.END) - self.sheet.end_spent

    @property
    def mortally_wounded(self) -> bool:
        """Whether wounds have left them at 0 BODY or below. A Drain alone does not make anyone bleed."""
        return self.sheet.body_taken > 0 and self.body_left <= 0

    @property
    def dead(self) -> bool:
        if not self.mortally_wounded:
            return False
        if self.known.full_body is None:
            self.known.full_body = self.unadjusted(Characteristic.BODY)
        return -self.body_left * 100 >= self.known.full_body * look_up(self.judge, INJURY, "deathPercent")

    @property
    def dying(self) -> bool:
        return self.mortally_wounded and not self.sheet.stabilized and not self.dead

    @property
    def condition(self) -> Condition | None:
        """None if they can act, as someone who is dying still can."""
        if self.dead:
            return Condition.DEAD
        if self.stun_left <= 0:
            return Condition.KNOCKED_OUT
        return Condition.STUNNED if self.sheet.stunned else None

    @property
    def senseless(self) -> bool:
        """Knocked out or dead."""
        return self.stun_left <= 0 or self.dead

    def check_able(self) -> None:
        if condition := self.condition:
            raise RuleViolation(f"{self.name} is {condition.in_words}, and cannot act.", self.at)

    def check_alive(self) -> None:
        if self.dead:
            raise RuleViolation(f"{self.name} is dead.", self.at)

    def find(self, name: str, field: str = "power") -> OwnedPower | None:
        """A power by what its owner calls it, or else by its name in the catalog."""
        powers, wanted, listed = self.sheet.powers, loosely(name), powers_by_name().get(fold(name))
        found = [each for each in powers if loosely(each.label) == wanted] or [p for p in powers if p.power == listed]
        if len(found) > 1:
            detail = f"{self.name} has {len(found)} of {listed}: name the one you mean."
            raise InvalidInput(detail, field, [each.label for each in found[:10]])
        return found[0] if found else None

    def owned(self, name: str, category: Category | None = None, field: str = "power") -> OwnedPower:
        power = self.find(name, field)
        if power is None:
            close = nearest(name, (each.label for each in self.sheet.powers))
            raise InvalidInput(f"{self.name} has no power called {quoted(name)}.", field, close)
        check_category(power.power, category, field)
        return power

    def adjusted(self, power: OwnedPower) -> OwnedPower:
        """A power at the full strength that adjustments leave it."""
        if not self.sheet.adjustments:
            return power
        label = loosely(power.label)
        points = sum(each.points for each in self.sheet.adjustments if each.power and loosely(each.power) == label)
        each = points and unit_cost(self.judge, power, self.sheet.edition)
        return power.changed_by(whole_units(points, each)) if each else power

    def as_used(self, power: OwnedPower) -> OwnedPower:
        """A power as adjustments leave it, and at part strength if only part of it is on."""
        full, part = self.adjusted(power), power.amount_used
        return full.at_part_strength(part, None) if part is not None and part < full.units else full

    def in_effect(self, *names: str) -> Iterator[OwnedPower]:
        """Each power of these kinds that is on, at the strength that is on."""
        return (self.as_used(power) for power in self.sheet.powers if power.power.name in names and power.is_on)

    def cost(self, owned: OwnedPower, used: Build) -> Cost:
        try:
            return price(self.judge, used, self.sheet.edition)
        except FeatrollError as error:
            raise error.under(self.path_to(owned)) from None

    def path_to(self, power: OwnedPower) -> str:
        return f"{self.at}.sheet.powers.{self.sheet.powers.index(power)}"

    def is_tiring(self, power: Build) -> bool:
        """Whether it normally costs END, and so needs its owner awake."""
        return costs_end(self.judge, power.power, power.key, self.sheet.edition)

    def stopping(self) -> list[OwnedPower]:
        """The powers that will turn off at the end of this segment."""
        helpless, spent = self.condition is not None, self.end_left <= 0
        return [
            power
            for power in self.sheet.powers
            if power.is_on
            and ((helpless and power.lasts is not Duration.PERSISTENT) or (spent and not power.zero_end))
            and self.is_tiring(power)
        ]

    def but(self, **changes: object) -> "Hero":
        """Them with other powers or adjustments. Checking a whole sheet is slow, so the caller keeps it valid."""
        return Hero(self.judge, self.sheet.model_copy(update=changes), self.at)

    def with_points(self, **changes: object) -> "Hero":
        """As `but`, for the points lost and the flags that go with them, which leave all that is known as it is."""
        return Hero(self.judge, self.sheet.model_copy(update=changes), self.at, self.known)
