"""What stands between an attack and its victim."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.tables import Row, Table
from featroll.mechanics.figures import look_up
from featroll.systems.hero import GAME
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.screens import pierced
from featroll.systems.hero.figures import DAMAGE, MENTAL
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.rounding import round_ability, round_cost
from featroll.systems.hero.sheet import DamageType

Percent = Annotated[int, Field(ge=0, le=100)]


class DefenseRow(Row):
    adds: bool = False
    resistant: bool = False
    reduction: Percent = 0


DEFENSES = Table(GAME, "defenses", DefenseRow)


@dataclass(frozen=True)
class Barrier:
    """Points of defense, and then a percentage of Damage Reduction."""

    defense: int
    reduction: int = 0

    def lets_through(self, damage: int) -> int:
        return round_cost(max(damage - self.defense, 0) * (100 - self.reduction), 100)

    def __str__(self) -> str:
        return f"{self.defense:,} defense" + (f" and {self.reduction}% Damage Reduction" if self.reduction else "")


@dataclass(frozen=True)
class Guard:
    """What a blow's STUN must get past, and what its BODY must."""

    stun: Barrier
    body: Barrier


def guard(judge: Judge, defense: int, resistant: int = 0, reduction: int = 0, *, killing: bool = False) -> Guard:
    """`defense` is the whole PD or ED, and `resistant` the part of it that stops killing BODY."""
    if killing and defense and not resistant:
        judge.note("None of the defense is resistant.")
        defense = defense * look_up(judge, DAMAGE, "unarmoredPercent") // 100
    stun, body = Barrier(defense, reduction), Barrier(resistant if killing else defense, reduction)
    judge.note("STUN meets {}, and BODY meets {}.", stun, body)
    return Guard(stun, body)


def own_guard(judge: Judge, hero: Hero, kind: DamageType, *, killing: bool, piercing: bool = False) -> Guard:
    defenses = _own_defense(judge, hero, kind)
    if piercing:
        defenses = defenses.pierced(judge)
    return guard(judge, defenses.total, defenses.resistant, own_reduction(judge, hero, kind, killing), killing=killing)


class Defenses(NamedTuple):
    """A whole PD or ED, the part of it that is resistant, and the part that is Hardened too."""

    total: int
    resistant: int
    hardened: int = 0

    def pierced(self, judge: Judge) -> "Defenses":
        total, resistant = (self.hardened + pierced(judge, each - self.hardened) for each in self[:2])
        judge.note("Armor Piercing leaves {:,} of {:,} defense.", total, self.total)
        return Defenses(total, resistant, self.hardened)


def _own_defense(judge: Judge, hero: Hero, kind: DamageType) -> Defenses:
    physical = kind is DamageType.PHYSICAL
    total, resistant, hardened = hero.stated(Characteristic.PD if physical else Characteristic.ED), 0, 0
    for power in hero.in_effect("Armor", "Force Field", "Damage Resistance"):
        if points := (power.pd if physical else power.ed):
            row = judge.read(DEFENSES, power.key)
            total, resistant = total + points * row.adds, resistant + points * row.resistant
            hardened += points * power.hardened
            judge.note("{} is on, with {:,} {}.", power.label, points, "PD" if physical else "ED")
    return Defenses(total, min(resistant, total), min(hardened, resistant, total))


def own_reduction(judge: Judge, hero: Hero, kind: DamageType, killing: bool = False) -> int:
    """The best Damage Reduction that applies. Only the resistant kind works on killing damage."""
    rows = [judge.read(DEFENSES, power.key) for power in hero.in_effect("Damage Reduction") if power.against is kind]
    return max((row.reduction for row in rows if row.resistant or not killing), default=0)


def own_mental_defense(judge: Judge, hero: Hero) -> int:
    """EGO adds to it only for someone who has the power."""
    points = sum(power.units for power in hero.in_effect("Mental Defense"))
    per = look_up(judge, MENTAL, "egoPerMentalDefense")
    return points and points + round_ability(hero.value(Characteristic.EGO), per)


def own_power_defense(judge: Judge, hero: Hero) -> int:
    return sum(power.units * judge.read(DEFENSES, power.key).adds for power in hero.in_effect("Power Defense"))
