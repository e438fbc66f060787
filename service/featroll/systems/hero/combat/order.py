"""The order of play: by Segment, and within one by DEX."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.characteristics.speed import phases_of
from featroll.systems.hero.figures import COMBAT, SECONDS_PER_TURN
from featroll.systems.hero.hero import Hero


class Entrant(NamedTuple):
    name: str
    dexterity: int
    phases: Sequence[int]

    @classmethod
    def of(cls, hero: Hero) -> "Entrant":
        """The dead have no Phases."""
        phases = [] if hero.dead else phases_of(hero.judge, hero.value(Characteristic.SPD))
        return cls(hero.name, hero.value(Characteristic.DEX), phases)


def segments_of_turn(judge: Judge, *, opening: bool) -> range:
    """A fight opens late in its first Turn."""
    return range(look_up(judge, COMBAT, "openingSegment") if opening else 1, SECONDS_PER_TURN + 1)


def order_of_play(
    judge: Judge, entrants: Sequence[Entrant], segments: range, roll_off: Callable[[int], int]
) -> list[tuple[int, int]]:
    """Each Phase as its Segment and the index of its entrant. `roll_off` rolls a die for the entrant at an index."""
    acting = [n for n, each in enumerate(entrants) if any(segment in segments for segment in each.phases)]
    ranked: list[int] = []
    waiting = _tiers({n: entrants[n].dexterity for n in acting})
    while waiting:
        tied = waiting.pop()
        if len(tied) == 1:
            ranked += tied
            continue
        rolls = {n: roll_off(n) for n in tied}
        judge.note("A tie in DEX is rolled off: {}.", ", ".join(f"{entrants[n].name} {rolls[n]}" for n in tied))
        waiting += _tiers(rolls)
    return [(segment, n) for segment in segments for n in ranked if segment in entrants[n].phases]


def _tiers(scores: dict[int, int]) -> list[list[int]]:
    """The keys in groups of equal score, the lowest first."""
    return [list(tier) for _, tier in groupby(sorted(scores, key=scores.__getitem__), scores.__getitem__)]
