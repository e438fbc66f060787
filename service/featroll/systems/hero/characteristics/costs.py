"""The operation that figures and prices characteristics."""

from featroll.core.characters import CharacterInput
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Input, Result, query
from featroll.core.text import counted
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.characteristics.scores import (
    FIELDS,
    PRIMARY,
    Characteristic,
    CharacteristicValues,
    base_value,
    bought_value,
    characteristic_cost,
)
from featroll.systems.hero.characteristics.speed import phases_of
from featroll.systems.hero.checks import combat_value, roll_target
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import FROM_CHARACTER, disregard_condition, disregard_powers, hero_in
from featroll.systems.hero.sheet import Sheet


class CharacteristicsInput(CharacteristicValues, Input):
    """Characteristics as bought. One that is left out is at its base: 10, or its figured value."""

    character: CharacterInput[Sheet] | None = None
    """A character, in place of the values."""


class CharacteristicLine(Model):
    """One characteristic."""

    characteristic: Characteristic
    """Which one."""
    base: int
    """What it is for free: 10, or its figured value."""
    value: int
    """What it is bought at."""
    cost: int
    """Its cost in points: below zero when it is sold back."""
    current: int
    """Its value with Growth and adjustments, before damage and spent END."""
    roll: int | None
    """Its roll, from the current value. Null for a figured characteristic."""


class CharacteristicsResult(Result):
    """A full set of characteristics."""

    values: CharacteristicValues
    """Every value as bought, ready for a sheet."""
    characteristics: list[CharacteristicLine]
    """Each one's base, cost and roll."""
    total_cost: int
    """The points that they cost together."""
    cv: int
    """The Combat Value, from current DEX."""
    ecv: int
    """The Ego Combat Value, from current EGO."""
    phases: list[int]
    """The segments in which they act."""
    stun_left: int
    """Their STUN after damage."""
    body_left: int
    """Their BODY after damage."""
    end_left: int
    """Their END after what is spent."""


def _line(judge: Judge, hero: Hero, name: Characteristic) -> CharacteristicLine:
    values, current = hero.sheet.characteristics, hero.value(name)
    line = CharacteristicLine(
        characteristic=name,
        base=base_value(judge, values, name),
        value=bought_value(judge, values, name),
        cost=characteristic_cost(judge, values, name),
        current=current,
        roll=roll_target(judge, current) if name in PRIMARY else None,
    )
    judge.note("{} {:,}, from a base of {:,}, costs {:,}.", name, line.value, line.base, line.cost)
    return line


@query(example={"strength": 20, "dexterity": 23, "constitution": 18, "speed": 5})
def characteristics(given: CharacteristicsInput, judge: Judge) -> CharacteristicsResult:
    """Work out figured characteristics, costs, rolls and combat values."""
    bare: dict[str, int | None] = {field: getattr(given, field) for field in FIELDS.values()}
    if hero := hero_in(judge, given.character):
        unwanted(FROM_CHARACTER, **bare)
    else:
        hero = Hero(judge, Sheet(name="Anyone", characteristics=CharacteristicValues(**bare)))
    disregard_condition(hero)
    disregard_powers(hero, "Density Increase")
    lines = {name: _line(judge, hero, name) for name in Characteristic}
    total = sum(line.cost for line in lines.values())
    cv, ecv = (combat_value(judge, lines[name].current) for name in (Characteristic.DEX, Characteristic.EGO))
    speed = lines[Characteristic.SPD].current
    return CharacteristicsResult(
        values=CharacteristicValues(**{FIELDS[name]: line.value for name, line in lines.items()}),
        characteristics=list(lines.values()),
        total_cost=total,
        cv=cv,
        ecv=ecv,
        phases=phases_of(judge, speed),
        stun_left=hero.stun_left,
        body_left=hero.body_left,
        end_left=hero.end_left,
        **judge.report(f"{counted(total, 'point')} in characteristics: CV {cv}, ECV {ecv}, SPD {speed}."),
    )
