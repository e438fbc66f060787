"""Rolling Initiative, and breaking its ties."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.systems.aberrant.dice import SIDES
from featroll.systems.aberrant.nova import Nova


class Entrant(NamedTuple):
    """Someone who rolls Initiative."""

    name: str
    modifier: int
    mega_dexterity: int = 0
    mega_composure: int = 0

    @property
    def dice(self) -> int:
        return 1 + bool(self.mega_dexterity) + bool(self.mega_composure)


class Rolled(NamedTuple):
    """`position` is the entrant's place in the list that was given, and `total` is their Initiative."""

    position: int
    rolls: list[int]
    total: int


def entrant_from(nova: Nova, name: str, modifier: int = 0) -> Entrant:
    modifier += nova.attribute("dexterity") + nova.attribute("composure")
    return Entrant(name, modifier, nova.mega("dexterity"), nova.mega("composure"))


def initiative_of(judge: Judge, entrant: Entrant, rolls: Sequence[int]) -> int:
    total = sum(rolls) + entrant.modifier
    judge.note(
        "{} rolls {}, with a modifier of {:+}: {}.", entrant.name, " + ".join(map(str, rolls)), entrant.modifier, total
    )
    return total


def break_ties(
    judge: Judge, entrants: Sequence[Entrant], totals: Sequence[int], roll_off: Callable[[list[int]], list[int]]
) -> list[int]:
    """The entrants' positions, the first to act first. Ties go to the higher modifier, and are then rolled off.

    `roll_off` rolls a die for each position that it is given.
    """
    standings: list[tuple[int, ...]] = [(total, each.modifier) for total, each in zip(totals, entrants, strict=True)]
    while len(set(standings)) < len(standings):
        sharing = Counter(standings)
        tied = [position for position, standing in enumerate(standings) if sharing[standing] > 1]
        for position, face in zip(tied, roll_off(tied), strict=True):
            standings[position] += (face,)
            judge.note("{} is tied, and rolls off: {}.", entrants[position].name, face)
    return sorted(range(len(standings)), key=standings.__getitem__, reverse=True)


def roll_initiative(judge: Judge, entrants: Sequence[Entrant]) -> list[Rolled]:
    """Everyone's roll, the first to act first."""
    faces = iter(judge.roll_many(sum(entrant.dice for entrant in entrants), SIDES, "initiative"))
    rolls = [[next(faces) for _ in range(entrant.dice)] for entrant in entrants]
    totals = [initiative_of(judge, entrant, own) for entrant, own in zip(entrants, rolls, strict=True)]
    order = break_ties(judge, entrants, totals, lambda tied: judge.roll_many(len(tied), SIDES, "roll-off"))
    return [Rolled(position, rolls[position], totals[position]) for position in order]
