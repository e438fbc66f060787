"""A house's caps on credit. No book at hand sets one, so each row is empty until a house fills it."""

from collections.abc import Sequence
from fractions import Fraction

from featroll.core.judge import Judge
from featroll.core.model import Count, Name
from featroll.core.tables import Row, Table
from featroll.core.text import counted, figure


class Cap(Row):
    labels = frozenset({"means"})

    value: Count | None = None
    means: Name


def over_the_cap(judge: Judge, caps: Table[Cap], owed: Sequence[Fraction]) -> bool:
    """Whether the house forbids these debts, the new one among them. `owed` is what is left of each."""
    most_debts, most_owed = judge.read(caps, "debts").value, judge.read(caps, "owed").value
    if most_debts is not None and len(owed) > most_debts:
        judge.note("The house allows {} at once, and this would make {}.", counted(most_debts, "debt"), len(owed))
        return True
    if most_owed is not None and sum(owed) > most_owed:
        judge.note(
            "The house allows {:,} to be owed in all, and this would make {}.", most_owed, figure(float(sum(owed)))
        )
        return True
    return False
