"""The exact odds of a pool whose dice explode without end.

One die's successes have the generating function (b + cx) / (d - ex), with or without rote, so a pool's is its nth
power, F. Comparing coefficients in F'(b + cx)(d - ex) = n(cd + be)F gives each chance from the two before it. That is
a few integer operations a row, with no explosion cut short and nothing to cache.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from typing import TypedDict

from featroll.core.judge import Judge
from featroll.core.operation import Result
from featroll.mechanics.odds import Likelihood
from featroll.systems.aberrant.dice import NO_AGAIN, SIDES, Pool

_RAREST_LISTED = 10**9


class Outcome(Likelihood):
    """The odds of one number of successes."""

    successes: int
    """The successes, automatic ones included."""


class OddsResult(Result):
    pool: int
    """The dice in the pool after every modifier. Zero or less is a chance die."""
    chance_die: bool
    """Whether a chance die is rolled in place of the pool."""
    automatic_successes: int
    """The successes that need no die."""
    success: float
    """The chance of one success or more."""
    dramatic_failure: float
    """The chance of a dramatic failure."""
    mean_successes: float
    """The average number of successes."""
    distribution: list[Outcome]
    """Each number of successes, up to the last that is reached once in a billion throws."""


class OddsFields(TypedDict):
    pool: int
    chance_die: bool
    automatic_successes: int
    success: float
    dramatic_failure: float
    mean_successes: float
    distribution: list[Outcome]


def _die(pool: Pool) -> tuple[int, int, int, int]:
    """b, c, d and e of one die."""
    fail = pool.lowest_success - 1
    explode = SIDES + 1 - pool.lowest_again
    stop = SIDES - fail - explode
    # Rote turns r faces of a die G into a fresh die: G + (G - 1) r / 10. A chance die's 1 is not among them.
    r = (fail - pool.chance_die) * pool.rote
    return (SIDES + r) * fail - r * SIDES, (SIDES + r) * stop + r * explode, SIDES * SIDES, SIDES * explode


def _ways(pool: Pool) -> Iterator[tuple[int, int, int]]:
    """For 0, 1, 2... rolled successes: the ways to roll just that many, that many or more, and anything."""
    b, c, d, e = _die(pool)
    n = max(pool.dice, 1)
    before, ways, total = 0, b**n, d**n
    left = total
    for k in count():
        yield ways, left, total
        left, total = (left - ways) * d, total * d
        following = (n * (c * d + b * e) - k * (c * d - b * e)) * ways + c * d * e * (k - 1) * before
        before, ways = ways, following // (b * (k + 1))


def at_least(pool: Pool, successes: int) -> Fraction:
    """The chance of `successes` or more, automatic ones included."""
    _, left, total = next(islice(_ways(pool), max(successes - pool.automatic, 0), None))
    return Fraction(left, total)


def mean(pool: Pool) -> Fraction:
    b, c, d, e = _die(pool)
    return pool.automatic + max(pool.dice, 1) * Fraction(c * d + b * e, (d - e) ** 2)


def distribution(pool: Pool) -> Iterator[Outcome]:
    for successes, (ways, left, total) in enumerate(_ways(pool), pool.automatic):
        if left * _RAREST_LISTED < total:
            return
        yield Outcome(successes=successes, chance=ways / total, at_least=left / total)


def chance_in_words(pool: Pool) -> str:
    """The chance of a success, which no number of dice makes certain."""
    rounded = f"{float(at_least(pool, 1)):.1%}"
    return "Over 99.9%" if rounded == "100.0%" and not pool.automatic else rounded


def odds_of(judge: Judge, pool: Pool) -> OddsFields:
    if pool.again != NO_AGAIN:
        judge.note("The odds count every chain of added dice, however long.")
    return {
        "pool": pool.dice,
        "chance_die": pool.chance_die,
        "automatic_successes": pool.automatic,
        "success": float(at_least(pool, 1)),
        "dramatic_failure": 1 / SIDES if pool.chance_die and not pool.automatic else 0.0,
        "mean_successes": float(mean(pool)),
        "distribution": list(distribution(pool)),
    }
