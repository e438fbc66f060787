"""What experience buys. A point of it is spent exactly as a Character Point is."""

from typing import NamedTuple

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.judge import Judge
from featroll.core.text import quoted
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.characteristics.scores import (
    FIELDS,
    Characteristic,
    CharacteristicValues,
    base_value,
    bought_value,
    characteristic_cost,
    most,
)
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.pricing import explain, price
from featroll.systems.hero.sheet import MOST_POWERS, OwnedPower, Sheet, loosely


class Purchase(NamedTuple):
    """`sheet` has what was bought, which is not yet paid for."""

    what: str
    cost: int
    sheet: Sheet


def raise_characteristic(hero: Hero, name: Characteristic, to: int) -> Purchase:
    judge, before = hero.judge, hero.sheet.characteristics
    _check_rise(name, bought_value(judge, before, name), to, most(name))
    after = before.but(**{FIELDS[name]: to})
    for figured in (each for each in Characteristic if each is not name):
        after = _carried_along(judge, before, after, figured)
    costs = [sum(characteristic_cost(judge, values, each) for each in Characteristic) for values in (before, after)]
    judge.note("Their characteristics cost {:,} points before, and {:,} after.", *costs)
    what = f"{name} from {bought_value(judge, before, name):,} to {to:,}"
    return Purchase(what, max(costs[1] - costs[0], 0), hero.sheet.but(characteristics=after))


def _carried_along(
    judge: Judge, before: CharacteristicValues, after: CharacteristicValues, name: Characteristic
) -> CharacteristicValues:
    """A figured characteristic rises with its base. Bought SPD stays as it is, and comes to cost less."""
    old, base = bought_value(judge, before, name), base_value(judge, after, name)
    rise = base - base_value(judge, before, name)
    new = max(old, base) if name is Characteristic.SPD and old >= base - rise else min(old + rise, most(name))
    if new != old:
        judge.note("{} is figured from it, and rises from {:,} to {:,}.", name, old, new)
    return after if getattr(before, FIELDS[name]) is None else after.but(**{FIELDS[name]: new})


def raise_power(hero: Hero, power: OwnedPower, to: int | None, pd: int | None, ed: int | None) -> Purchase:
    raised = _raised(power, to, pd, ed)
    old, new = hero.cost(power, power), hero.cost(power, raised)
    explain(hero.judge, power, old)
    explain(hero.judge, raised, new)
    sheet = hero.sheet.but(powers=[raised if each is power else each for each in hero.sheet.powers])
    return Purchase(f"{power.label} from {_size(power)} to {_size(raised)}", new.real_points - old.real_points, sheet)


def _raised(power: OwnedPower, to: int | None, pd: int | None, ed: int | None) -> OwnedPower:
    row = power.power.row
    if to is None:
        if not row.split:
            unwanted(f"for {power.power}: give `to`", pd=pd, ed=ed)
        wanted = {field: points for field, points in (("pd", pd), ("ed", ed)) if points is not None}
        for field, points in wanted.items():
            if points < (now := getattr(power, field) or 0):
                raise InvalidInput(f"{power.label} already has {now:,} {field.upper()}.", field)
        raised = power.model_copy(update=wanted)
        _check_rise(power.label, power.units, raised.units, power.most_units, next(iter(wanted)))
        return raised
    if row.caller_priced:
        _check_rise(power.label, power.base_cost or 0, to, power.most_units)
        return power.but(base_cost=to)
    if row.unit is None:
        raise InvalidInput(f"{power.power} is bought whole, so it has no number to raise.", "trait")
    _check_rise(power.label, power.units, to, power.most_units)
    return power.changed_by(to - power.units)


def _size(power: OwnedPower) -> str:
    if power.power.row.split:
        return f"{power.pd or 0:,} PD and {power.ed or 0:,} ED"
    if power.base_cost is not None:
        return f"{power.base_cost:,} points"
    return power.text.replace(power.key, "").strip()


def _check_rise(name: str, now: int, to: int, top: int, field: str = "to") -> None:
    if to <= now:
        raise InvalidInput(f"{name} is already at {now:,}: give a higher number.", field)
    if to > top:
        raise InvalidInput(f"The most for {name} is {top:,}.", field)


def add_power(hero: Hero, power: OwnedPower) -> Purchase:
    sheet = hero.sheet
    if len(sheet.powers) == MOST_POWERS:
        raise InvalidInput(f"A sheet holds {MOST_POWERS} powers.", "newPower")
    if loosely(power.label) in (loosely(each.label) for each in sheet.powers):
        detail = f"{hero.name} already has {quoted(power.label)}: raise it with `trait`, or give this one a `name`."
        raise InvalidInput(detail, "newPower.name")
    try:
        cost = price(hero.judge, power, sheet.edition)
    except FeatrollError as error:
        raise error.under("newPower") from None
    explain(hero.judge, power, cost)
    what = f"{power.name} ({power.text})" if power.name else power.text
    return Purchase(what, cost.real_points, sheet.but(powers=[*sheet.powers, power]))
