"""The exact odds of HERO's dice."""

from operator import add

from featroll.core.model import Model
from featroll.mechanics.odds import D6, Likelihood, Ways, pool
from featroll.systems.hero.dice import DiceCode, halved


class Outcome(Likelihood):
    """One value that can come up."""

    value: int
    """The value."""


class Distribution(Model):
    """Every value that can come up, with its exact chance."""

    mean: float
    """The average."""
    minimum: int
    """The lowest value."""
    maximum: int
    """The highest value."""
    outcomes: list[Outcome]
    """The values, lowest first."""


def distribution(ways: Ways) -> Distribution:
    rows = [Outcome(value=value, chance=chance, at_least=at_least) for value, chance, at_least in ways.rows()]
    return Distribution(mean=ways.mean, minimum=rows[0].value, maximum=rows[-1].value, outcomes=rows)


def totals(dice: DiceCode) -> Ways:
    """The odds of `Faces.total`."""
    ways = pool(dice.whole).combine(pool(dice.half, map(halved, D6)), add)
    return ways.map(lambda total: max(total + dice.pips, 0))
