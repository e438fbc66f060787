"""The operations that price powers and characters."""

from typing import TypedDict

from featroll.core.characters import CharacterInput
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Input, Result, query
from featroll.core.text import counted
from featroll.systems.hero.bounds import Points
from featroll.systems.hero.characteristics.scores import Characteristic, characteristic_cost
from featroll.systems.hero.dice import DiceText
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.builds import Build
from featroll.systems.hero.powers.catalog import Category, Duration, Edition, Visibility
from featroll.systems.hero.powers.pricing import Cost, explain, price
from featroll.systems.hero.sheet import Sheet


class _CostFields(TypedDict):
    power: str
    category: Category
    duration: Duration
    visibility: Visibility
    base_points: int
    advantages: float
    limitations: float
    active_points: int
    real_points: int


def _cost_fields(cost: Cost) -> _CostFields:
    """All of a cost but its END, which depends on the strength used."""
    return {
        "power": cost.power,
        "category": cost.category,
        "duration": cost.duration,
        "visibility": cost.visibility,
        "base_points": cost.base_points,
        "advantages": cost.advantages,
        "limitations": cost.limitations,
        "active_points": cost.active_points,
        "real_points": cost.real_points,
    }


class PartStrength(Model):
    amount_used: Points | None = None
    """How much of the power is used, when not all of it. Its advantages and limitations still apply."""
    dice_used: DiceText | None = None
    """The dice used, in place of `amountUsed`."""


class PowerCostInput(PartStrength, Build, Input):
    """A power to price."""

    edition: Edition = Edition.FIFTH
    """The edition to price it in."""


class PowerCostResult(Cost, Result):
    """What the power costs. `endCost` is at the strength used."""

    active_points_used: int
    """The Active Points at the strength used."""
    full_end_cost: int
    """The END for a Phase at full strength."""


@query(example={"power": "Energy Blast", "amount": 10, "advantages": 0.5, "limitations": 0.25, "amountUsed": 8})
def power_cost(given: PowerCostInput, judge: Judge) -> PowerCostResult:
    """Price a power in Active Points, Real Points and END."""
    full = used = price(judge, given, given.edition)
    explain(judge, given, full)
    part = given.at_part_strength(given.amount_used, given.dice_used)
    if part is not given:
        used = price(judge, part, given.edition)
        judge.note("Used as {}, with all its modifiers, it is {:,} Active Points.", part.text, used.active_points)
    strength = "" if part is given else f" as {part.text}"
    summary = (
        f"{given.text}: {full.active_points:,} Active Points, {full.real_points:,} Real Points, "
        f"{used.end_cost:,} END{strength}."
    )
    return PowerCostResult(
        **_cost_fields(full),
        end_cost=used.end_cost,
        active_points_used=used.active_points,
        full_end_cost=full.end_cost,
        **judge.report(summary),
    )


class CharacterCostInput(Input):
    """A character to price."""

    character: CharacterInput[Sheet]
    """The character."""


class OwnedCost(Cost):
    """What a power on a sheet costs."""

    name: str
    """What its owner calls it."""


class CharacterCostResult(Result):
    """What a character costs, as bought."""

    characteristic_points: int
    """The points in characteristics."""
    power_points: int
    """The Real Points in powers, with no discount for frameworks."""
    total_points: int
    """The two together."""
    powers: list[OwnedCost]
    """Each power's cost, in the sheet's order."""


@query(example={"character": {"sheet": Sheet.example}})
def character_cost(given: CharacterCostInput, judge: Judge) -> CharacterCostResult:
    """Add up the points in a character's characteristics and powers."""
    hero = Hero(judge, judge.sheet(given.character))
    in_characteristics = sum(characteristic_cost(judge, hero.sheet.characteristics, each) for each in Characteristic)
    judge.note("Characteristics cost {}.", counted(in_characteristics, "point"))
    costs = []
    for power in hero.sheet.powers:
        cost = hero.cost(power, power)
        explain(judge, power, cost)
        costs.append(OwnedCost(**_cost_fields(cost), end_cost=cost.end_cost, name=power.label))
    if any(power.framework for power in hero.sheet.powers):
        judge.note("Powers in a framework are counted at their full Real Points.")
    in_powers = sum(cost.real_points for cost in costs)
    total = in_characteristics + in_powers
    return CharacterCostResult(
        characteristic_points=in_characteristics,
        power_points=in_powers,
        total_points=total,
        powers=costs,
        **judge.report(f"{counted(total, 'point')} for {hero.name}."),
    )
