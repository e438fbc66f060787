"""The operations that price an advance, and pay for it."""

from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Result, mutation, query
from featroll.core.text import counted, fold, nearest, quoted
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.advancement.raising import Purchase, add_power, raise_characteristic, raise_power
from featroll.systems.hero.bounds import Points
from featroll.systems.hero.characteristics.scores import BY_NAME, Characteristic
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import ChangedResult, OneCharacterInput, named
from featroll.systems.hero.powers.moves import innate_movement
from featroll.systems.hero.sheet import OwnedPower, Sheet


class AdvanceInput(OneCharacterInput):
    """Something to buy with experience: give `trait` or `newPower`."""

    trait: Name | None = None
    """The characteristic or power to raise: `DEX`, `strength`, `Ice Lance`."""
    to: Points | None = None
    """Its new number. For a power that is its whole dice, inches, levels or points, or else its `baseCost`."""
    pd: Points | None = None
    """The new PD of a power such as Force Field, in place of `to`, which keeps its PD and ED in proportion."""
    ed: Points | None = None
    """Its new ED, with or without `pd`."""
    new_power: OwnedPower | None = None
    """A power to add, written as on a sheet."""


class AdvanceCostResult(Result):
    """What an advance would cost."""

    cost: int
    """The experience that it takes."""
    lacking: int
    """How much more experience they would need. It is 0 if they can pay."""


class AdvanceResult(ChangedResult):
    """An advance that has been paid for."""

    cost: int
    """The experience that was spent."""


def _purchase(given: AdvanceInput, hero: Hero) -> Purchase:
    exactly_one(trait=given.trait, newPower=given.new_power)
    if given.new_power:
        unwanted("beside `newPower`", to=given.to, pd=given.pd, ed=given.ed)
        return add_power(hero, given.new_power)
    trait = need(given.trait, "trait")
    if name := BY_NAME.get(fold(trait)):
        unwanted("for a characteristic: give `to`", pd=given.pd, ed=given.ed)
        return raise_characteristic(hero, name, need(given.to, "to", "with `trait`"))
    if (power := hero.find(trait, "trait")) is None:
        close = nearest(trait, [*Characteristic, *(each.label for each in hero.sheet.powers)])
        hint = " Buy more of it as a `newPower`." if innate_movement(hero.judge, hero, trait) else ""
        raise InvalidInput(f"{hero.name} has no characteristic or power called {quoted(trait)}.{hint}", "trait", close)
    at_most_one(to=given.to, pd=given.pd)
    at_most_one(to=given.to, ed=given.ed)
    if given.pd is None and given.ed is None:
        need(given.to, "to", "with `trait`")
    return raise_power(hero, power, given.to, given.pd, given.ed)


_EXAMPLE = {"character": {"sheet": Sheet.example | {"experience": 12}}, "trait": "Ice Lance", "to": 12}


@query(example=_EXAMPLE)
def advance_cost(given: AdvanceInput, judge: Judge) -> AdvanceCostResult:
    """Work out the experience that it takes to raise a characteristic or a power, or to add a power."""
    hero = Hero(judge, judge.sheet(given.character))
    what, cost, _ = _purchase(given, hero)
    has = hero.sheet.experience
    summary = f"{what} costs {counted(cost, 'point')} of experience, and {named(hero)} has {has:,}."
    return AdvanceCostResult(cost=cost, lacking=max(cost - has, 0), **judge.report(summary))


@mutation(example=_EXAMPLE)
def advance(given: AdvanceInput, judge: Judge) -> AdvanceResult:
    """Spend experience to raise a characteristic or a power, or to add a power."""
    hero = Hero(judge, judge.sheet(given.character))
    hero.check_alive()
    what, cost, sheet = _purchase(given, hero)
    left = sheet.experience - cost
    if left < 0:
        detail = f"That costs {counted(cost, 'point')} of experience, and {hero.name} lacks {-left:,}."
        raise RuleViolation(detail, "character.sheet.experience")
    verb = "buys" if given.new_power else "raises"
    summary = f"{named(hero)} {verb} {what} for {counted(cost, 'point')} of experience, and has {left:,} left."
    return AdvanceResult(character=judge.keep(sheet.but(experience=left)), cost=cost, **judge.report(summary))
