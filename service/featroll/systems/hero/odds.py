"""Exact odds, as whole counts of equally likely ways. Only the last division makes a float."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import add

from featroll.core.model import Model
from featroll.systems.hero.dice import DiceCode, halved

D6 = range(1, 7)


class Outcome(Model):
    """One value that can come up."""

    value: int
    """The value."""
    chance: float
    """The chance of just this value, from 0 to 1."""
    at_least: float
    """The chance of this value or more."""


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


@dataclass(frozen=True)
class Ways:
    """How many ways each value can come up."""

    counts: dict[int, int]

    def map(self, change: Callable[[int], int]) -> "Ways":
        counts: dict[int, int] = {}
        for value, ways in self.counts.items():
            changed = change(value)
            counts[changed] = counts.get(changed, 0) + ways
        return Ways(counts)

    def combine(self, other: "Ways", join: Callable[[int, int], int]) -> "Ways":
        counts: dict[int, int] = {}
        for theirs, their_ways in other.counts.items():
            for ours, our_ways in self.counts.items():
                joined = join(ours, theirs)
                counts[joined] = counts.get(joined, 0) + our_ways * their_ways
        return Ways(counts)

    def both(self, test: Callable[[int], bool], other: "Ways", other_test: Callable[[int], bool]) -> float:
        """The chance that two separate rolls each pass their test."""
        return self._passing(test) * other._passing(other_test) / (self.total * other.total)

    def chance(self, test: Callable[[int], bool]) -> float:
        return self._passing(test) / self.total

    def _passing(self, test: Callable[[int], bool]) -> int:
        return sum(ways for value, ways in self.counts.items() if test(value))

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def distribution(self) -> Distribution:
        total = left = self.total
        outcomes = []
        for value, ways in sorted(self.counts.items()):
            outcomes.append(Outcome(value=value, chance=ways / total, at_least=left / total))
            left -= ways
        mean = sum(value * ways for value, ways in self.counts.items()) / total
        return Distribution(mean=mean, minimum=outcomes[0].value, maximum=outcomes[-1].value, outcomes=outcomes)


def pool(count: int, faces: Iterable[int] = D6) -> Ways:
    """The sum of `count` dice.

    The counts are the coefficients of a polynomial raised to a power. J. C. P. Miller's recurrence gives each from
    the few before it, so the work is linear in the dice and nothing needs a cache.
    """
    die = Counter(faces)
    low = min(die)
    terms = [(face - low, ways) for face, ways in die.items() if face != low]
    sums = [die[low] ** count]
    for k in range(1, (max(die) - low) * count + 1):
        weighted = sum(((count + 1) * step - k) * ways * sums[k - step] for step, ways in terms if step <= k)
        sums.append(weighted // (k * die[low]))
    return Ways({low * count + k: ways for k, ways in enumerate(sums) if ways})


def totals(dice: DiceCode) -> Ways:
    """The odds of `Faces.total`."""
    ways = pool(dice.whole).combine(pool(dice.half, map(halved, D6)), add)
    return ways.map(lambda total: max(total + dice.pips, 0))
