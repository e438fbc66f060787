"""A sheet's ledger: its debts, under ids that are never given twice, and what it has bought."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, TypeVar

from pydantic import Field, ValidationInfo

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Count, Model, Name
from featroll.core.text import quoted

MOST_PURCHASES = 100

DebtNumber = Annotated[int, Field(ge=0, le=999_999_999)]
DueDay = Annotated[int, Field(ge=0, le=1_000_000_000)]


class BaseDebt(Model):
    id: Name | None = None
    """What `debtId` calls it. A debt without one is given a `debt-N` that the sheet has not had before."""
    label: Name | None = None
    """What it was for."""
    day: Count | None = None
    """The game day on which it was taken on."""
    due_day: DueDay | None = None
    """The game day on which its next payment falls due."""


class BasePurchase(Model):
    label: Name
    """What was bought."""
    day: Count | None = None
    """The game day on which it was bought."""
    debt_id: Name | None = None
    """The debt that it left, which may since have been closed."""


D = TypeVar("D", bound=BaseDebt)
P = TypeVar("P", bound=BasePurchase)


def debt_number(debt_id: str | None) -> int:
    """The N of `debt-N`, or 0 for an id of the client's own making."""
    match = re.fullmatch("debt-([1-9][0-9]{0,8})", debt_id or "")
    return int(match[1]) if match else 0


def _first_free(above: int, debts: Iterable[BaseDebt]) -> Iterator[str]:
    taken = {debt.id for debt in debts}
    return (name for number in count(above + 1) if (name := f"debt-{number}") not in taken)


def with_ids(debts: list[D], sheet: ValidationInfo) -> list[D]:
    """`debts`, each with an id of its own. The sheet declares `highest_closed_debt` ahead of them."""
    taken = [debt.id for debt in debts]
    for position, debt in enumerate(debts):
        if debt.id and debt.id in taken[:position]:
            raise InvalidInput(f"Two debts have the id {quoted(debt.id)}.", f"{position}.id")
    if all(taken):
        return debts
    free = _first_free((sheet.data or {}).get("highest_closed_debt", 0), debts)
    return [debt if debt.id else debt.but(id=next(free)) for debt in debts]


def new_debt_id(debts: Sequence[BaseDebt], purchases: Sequence[BasePurchase], highest_closed: int) -> str:
    """An id past all that the sheet shows, since a gap may be a debt that was closed before sheets kept count."""
    shown = [*(debt.id for debt in debts), *(purchase.debt_id for purchase in purchases)]
    return next(_first_free(max([highest_closed, *map(debt_number, shown)]), debts))


def find_debt(debts: Sequence[D], debt_id: str | None, highest_closed: int) -> D:
    by_id = {debt.id or "": debt for debt in debts}
    if debt_id is None:
        raise InvalidInput("`debtId` is needed with a character.", "debtId", list(by_id))
    if debt_id not in by_id:
        why = ": it has been closed" if 0 < debt_number(debt_id) <= highest_closed else ""
        raise InvalidInput(f"The sheet has no debt {quoted(debt_id)}{why}.", "debtId", list(by_id))
    return by_id[debt_id]


def debt_in_words(debt: BaseDebt) -> str:
    """`the debt for Hangar`, or the id of one that has no label."""
    return f"the debt for {quoted(debt.label)[1:-1]}" if debt.label else f"{debt.id}"


def with_purchase(judge: Judge, purchases: Sequence[P], bought: P) -> list[P]:
    """The record has an end, so that a long campaign's sheet never grows too large to keep."""
    if len(purchases) < MOST_PURCHASES:
        return [*purchases, bought]
    judge.note(
        "A sheet lists its last {} purchases, so {} leaves the list.", MOST_PURCHASES, quoted(purchases[0].label)
    )
    return [*purchases[1:], bought]
