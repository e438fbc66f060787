"""The operation that lists the catalog."""

from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.core.operation import Input, Result, query
from featroll.core.text import counted, fold
from featroll.systems.hero.powers.catalog import POWERS, Category, Duration, Edition, Power, Unit, Visibility
from featroll.systems.hero.powers.kinds import Kind, describe
from featroll.systems.hero.powers.pricing import cost_row, costs_end, visibility


class PowersInput(Input):
    """Which powers to list. With no filter, all of them."""

    search: Name | None = None
    """Part of a name."""
    category: Category | None = None
    """Only this category."""
    edition: Edition = Edition.FIFTH
    """The edition to price them in."""


class Price(Model):
    """One way to buy a power."""

    option: str | None
    """What to give as `option`. Null when the power has no options."""
    points: int
    """The points for `per` units, or for the whole power if it has no unit."""
    per: int
    """How many units that buys."""
    flat_points: int
    """Points paid once, whatever the amount."""
    points_per_recovery: int
    """The points for each REC of an END Reserve."""
    limitation: float
    """A limitation that the power always has."""


class CatalogEntry(Model):
    """A power."""

    name: str
    """Its name."""
    aliases: list[str]
    """Other names that it is found by."""
    kind: Kind | None
    """What it does in a fight. Null for a power that is only priced."""
    description: str
    """The same, in a sentence."""
    category: Category
    """Its category."""
    duration: Duration
    """How long it lasts."""
    costs_end: bool
    """Whether it normally costs END."""
    visibility: Visibility
    """Who can tell that it is in use."""
    defense: bool
    """Whether Adjustment Powers have half their effect on it."""
    allowed_in_framework: bool
    """Whether it may be in a Power Framework."""
    unit: Unit | None
    """What its `amount` counts. Null when it is bought whole."""
    prices: list[Price]
    """Its prices. Empty when the caller gives its `baseCost`."""


class PowersResult(Result):
    """Powers from the catalog."""

    powers: list[CatalogEntry]
    """The powers, by name."""


def _entry(judge: Judge, power: Power, edition: Edition) -> CatalogEntry:
    row = power.row
    keys: dict[str, str | None] = {f"{power}, {option}": option for option in row.options} or {power.name: None}
    tiring = costs_end(judge, power, next(iter(keys)), edition)
    costs = [] if row.caller_priced else [(option, cost_row(judge, key, edition)) for key, option in keys.items()]
    return CatalogEntry(
        name=power.name,
        aliases=row.aliases,
        kind=row.kind,
        description=describe(row.kind),
        category=row.category,
        duration=row.duration,
        costs_end=tiring,
        visibility=visibility(power, tiring),
        defense=row.defense,
        allowed_in_framework=row.category is not Category.SPECIAL,
        unit=row.unit,
        prices=[
            Price(
                option=option,
                points=cost.points,
                per=cost.per,
                flat_points=cost.flat,
                points_per_recovery=cost.per_rec,
                limitation=cost.limitation,
            )
            for option, cost in costs
        ],
    )


@query(example={"category": "MENTAL"})
def powers(given: PowersInput, judge: Judge) -> PowersResult:
    """List the powers, with category, duration, END, visibility and price."""
    rows = judge.rows(POWERS)
    wanted = given.search and (fold(given.search) or given.search)
    found = [
        _entry(judge, Power(name, row), given.edition)
        for name, row in rows.items()
        if given.category in (None, row.category)
        and (not wanted or any(wanted in fold(each) for each in (name, *row.aliases)))
    ]
    judge.note("The catalog has {} powers, priced for the {} edition.", len(rows), given.edition.lower())
    return PowersResult(powers=found, **judge.report(f"{counted(len(found), 'power')}."))
