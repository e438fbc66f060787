"""The game's calendar, which counts days from wherever a group likes, and the payments that fall due in it."""

from collections.abc import Callable, Iterable, Sequence
from heapq import merge
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.aftermath import BaseFollowUp, F
from featroll.mechanics.debts import BaseDebt, D, debt_in_words

MOST_PAYMENTS_LISTED = 100

Days = Annotated[int, Field(ge=0, le=366)]


def today(judge: Judge, stated: int | None, kept: int | None) -> int | None:
    """The day that a call states, or else the one that the sheet keeps."""
    if stated is None or kept is None:
        return kept if stated is None else stated
    if stated < kept:
        raise InvalidInput(f"The sheet is already at day {kept}, which is later than this.", "day")
    if stated > kept:
        judge.note("The sheet goes from day {} to day {}. Only `passTime` heals or recovers anything.", kept, stated)
    return stated


def _last_recorded(recorded: Iterable[int | None]) -> int | None:
    return max((day for day in recorded if day is not None), default=None)


def first_day(
    judge: Judge, stated: int | None, kept: int | None, recorded: Iterable[int | None], debts: Sequence[BaseDebt]
) -> int | None:
    """The day on which a stretch begins. A sheet that keeps no day starts from the last that it has `recorded`."""
    start = today(judge, stated, kept)
    if start is None:
        start = _last_recorded(recorded)
    if start is None and debts:
        if any(debt.due_day is not None for debt in debts):
            need(start, "day", "to tell which payments fall due, and the sheet has none")
        judge.note("No `day` is known, and debts fall due with time, so the calendar starts at day 0.")
        return 0
    return start


def day_after(judge: Judge, start: int | None, days: int) -> int | None:
    if start is None:
        judge.note("No `day` is known, so the sheet keeps no calendar.")
        return None
    judge.note("Time passes from day {} to day {}.", start, start + days)
    return start + days


def dated(judge: Judge, debts: Sequence[D], start: int | None, every: Callable[[D], int]) -> list[D]:
    """`debts`, each with a due day. One that had none runs from its own `day`, or else from `start`."""

    def with_due_day(debt: D) -> D:
        taken_on = start if debt.day is None else debt.day
        if debt.due_day is not None or taken_on is None:
            return debt
        due_day = taken_on + every(debt)
        judge.note("The next payment on {} had no `dueDay`, and is due on day {}.", debt_in_words(debt), due_day)
        return debt.but(due_day=due_day)

    return [with_due_day(debt) for debt in debts]


def check_turn_to_pay(
    debt: BaseDebt, opens: int, day: int | None, recorded: Iterable[int | None], otherwise: str = ""
) -> None:
    """Refuse a second payment in one period, since spreading a debt eases it only because that takes time.

    The next period `opens` on the day after the last one's due day. `otherwise` says what they could do instead.
    """
    day = need(_last_recorded(recorded) if day is None else day, "day", "to tell whether a payment may be made yet")
    if day < opens:
        detail = (
            f"It is day {day}, and this period's payment on {debt_in_words(debt)} has been made. "
            f"The next can be made from day {opens}: give a later `day`, or call `passTime`. {otherwise}"
        )
        raise RuleViolation(detail.strip(), "day")


class Schedule(NamedTuple):
    """How many payments a debt has left, and the days between them."""

    debt: BaseDebt
    left: int
    every: int


def payments_due(
    judge: Judge, kind: type[F], operation: str, schedules: Iterable[Schedule], day: int | None
) -> list[F]:
    """A call for each payment that is due by `day` and not yet made, oldest first."""
    due = [
        (debt, range(debt.due_day, day + 1, every)[:left])
        for debt, left, every in schedules
        if debt.due_day is not None and day is not None
    ]
    if (total := sum(len(days) for _, days in due)) > MOST_PAYMENTS_LISTED:
        judge.note("Of {} due, the oldest {} are listed.", counted(total, "payment"), MOST_PAYMENTS_LISTED)
    calls = merge(*(_calls(kind, operation, debt, days) for debt, days in due), key=lambda call: call[0])
    return [call for _, call in islice(calls, MOST_PAYMENTS_LISTED)]


def _calls(kind: type[F], operation: str, debt: BaseDebt, days: range) -> Iterable[tuple[int, F]]:
    for day in days:
        reason = f"Pay {debt_in_words(debt)}, due on day {day}"
        yield day, kind.of(operation, "CHARACTER", "NOW", reason, debt_id=debt.id)


def time_in_words(who: str, days: int, day: int | None, changes: Sequence[str], due: Sequence[BaseFollowUp]) -> str:
    """`After 30 days for Wisp, to day 40: 1 payment is due; Health is back to 60.`"""
    owing = [f"{counted(len(due), 'payment is', 'payments are')} due"] if due else []
    until = "" if day is None else f", to day {day}"
    return f"After {counted(days, 'day')} for {who}{until}: {'; '.join([*owing, *changes]) or 'nothing is new'}."
