"""The 18 ranks."""

from typing import Annotated

from featroll.core.errors import need
from featroll.core.judge import Judge
from featroll.core.model import Name, Positive, Shift
from featroll.core.operation import Input, Result, query
from featroll.core.ranks import BaseRank, BaseRankRow, Ladder, check_ladder
from featroll.core.tables import Table
from featroll.core.text import counted


class Rank(BaseRank):
    """A rank, from Shift 0 to Beyond, with its own number."""


class RankRow(BaseRankRow):
    pass


RANKS_TABLE = Table("ranks", RankRow, check_ladder, fixed=True)
RANKS = Ladder(Rank, RANKS_TABLE.rows)
RankText = Annotated[Rank, RANKS.written]

TYPICAL = RANKS.parse("Typical")
SHIFT_Z = RANKS.parse("Shift Z")


def number_of(rank: Rank, field: str) -> int:
    """A rank's own number, for a rule that cannot do without one."""
    return need(rank.number, field, "as a rank with a number, which Beyond lacks")


class RankInput(Input):
    """An Advanced Set rank to read, and perhaps to shift."""

    rank: RankText
    """The rank as people write it: `Remarkable`, `rm`, `RM (30)`, `Ty6`, `26`, `Sh-X`, `CL1000`."""
    shift: Shift = 0
    """Columns to move it right or left. Shifts stop at Shift 0 and Shift Z. The Classes and Beyond do not move."""


class RankResult(Result):
    """A rank, with the range of numbers that it covers."""

    rank: Rank
    """The rank, after any shift."""
    low: int | None
    """The lowest number in its range. Null for Beyond."""
    high: int | None
    """The highest number in its range. Null for Class 5000 and Beyond."""


@query(example={"rank": "RM (26)", "shift": 2})
def rank(given: RankInput, judge: Judge) -> RankResult:
    """Read a rank as people write it, and shift it."""
    judge.note(f"{given.rank} is rank {given.rank.index}, counting Shift 0 as 0.")
    shifted = RANKS.shift_noted(judge, given.rank, given.shift)
    row = RANKS.rows[shifted.index]
    return RankResult(rank=shifted, low=row.low, high=row.high, **judge.report(f"{shifted}."))


class RanksInput(Input):
    """Which of the 18 ranks to list."""

    search: Name | None = None
    """Part of a name, or any way of writing one rank. Without it, all 18 are listed."""
    limit: Positive | None = None
    """The most ranks to return."""


class RanksResult(Result):
    """Advanced Set ranks at their standard numbers."""

    ranks: list[Rank]
    """The ranks that fit: an exact match first, then from Shift 0 up."""


@query(example={"search": "shift"})
def ranks(given: RanksInput, judge: Judge) -> RanksResult:
    """List the ranks, or search them as someone types."""
    fitting = RANKS.search(given.search) if given.search else list(RANKS)
    judge.note(f"{len(fitting)} of the {len(RANKS)} ranks fit.")
    shown = fitting[: given.limit]
    return RanksResult(ranks=shown, **judge.report(f"{counted(len(shown), 'rank')}."))
