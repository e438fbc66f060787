"""What a sheet keeps of its money: how Resources fall and recover, and how debts open and close."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from featroll.core.errors import need
from featroll.core.judge import Judge
from featroll.core.tables import Status, Table
from featroll.core.text import counted
from featroll.mechanics.credit import Cap, over_the_cap
from featroll.mechanics.debts import debt_number
from featroll.mechanics.figures import figures, look_up
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.systems.nth import GAME
from featroll.systems.nth.ranks import RANKS, Rank, class_steps, number_of
from featroll.systems.nth.sheet import Debt, Sheet, size

MONEY = figures(GAME, "money", never_zero=("-days",))
CREDIT = Table(GAME, "credit", Cap)


class Spending(NamedTuple):
    """What is left of Resources, and the shortfall."""

    resources: Rank
    owed: int


def spend(resources: Rank, price: int) -> Spending:
    if class_steps(resources):
        return Spending(resources, 0)
    left = number_of(resources, "resources") - price
    return Spending(RANKS.of(max(left, 0)), max(-left, 0))


def regain(judge: Judge, now: Rank, full: Rank, rate: int | None, periods: int, field: str) -> Rank:
    """Resources after some periods at `rate` points each, or with no rate at a rank each. `field` gave `full`."""
    if size(now) >= size(full):
        judge.note("Resources are already at their base.")
        return now
    if rate is None:
        judge.cite(MONEY, judge.rows(MONEY)["rank-days"])
        judge.note("No rate is given, so Resources regain {}, up to the base of {}.", counted(periods, "rank"), full)
        index = now.index + periods
        return now if not periods else RANKS[index] if index < full.index else full
    judge.note("{} at {} each is {}, up to the base of {}.", counted(periods, "period"), rate, rate * periods, full)
    return RANKS.of(min(number_of(now, "resources") + rate * periods, number_of(full, field)))


def with_resources(sheet: Sheet, resources: Rank) -> Sheet:
    """Days toward more Resources do not keep once they are full."""
    sheet = sheet.with_score("resources", resources)
    return sheet if sheet.base.resources else sheet.but(days_toward_resources=0)


def after_days(judge: Judge, sheet: Sheet, days: int, rate: int | None, period: int) -> Sheet:
    """Recover Resources. The days of an unfinished period are kept, so that short stretches add up to a long one."""
    periods, spare = divmod(min(sheet.days_toward_resources, period - 1) + days, period)
    now = sheet.score("resources")
    resources = regain(judge, now, sheet.base.resources or now, rate, periods, "character")
    return with_resources(sheet.but(days_toward_resources=spare), resources)


def recovery_rate(judge: Judge, stated: int | None) -> int | None:
    """The points for each period that the call gives, or else the house. Zero is a rate too."""
    row = judge.rows(MONEY)["recovery-rate"]
    return row.value if stated is None and row.status is Status.HOUSE else stated


def days_recorded(sheet: Sheet) -> list[int | None]:
    return [each.day for entries in (sheet.debts, sheet.purchases) for each in entries]


def days_between_payments(judge: Judge, stated: int | None) -> int:
    return stated or look_up(judge, MONEY, "payment-days")


def payments_left(debt: Debt) -> int:
    return (debt.payments or 1) - debt.paid


def _still_owed(debt: Debt) -> Fraction:
    whole = HIGHEST_NUMBER if debt.amount.number is None else debt.amount.number
    return Fraction(whole * payments_left(debt), debt.payments or 1)


def owed(debt: Debt) -> Rank:
    """The share of a debt that has not been paid."""
    return RANKS.of(ceil(_still_owed(debt))) if debt.paid else debt.amount


def payment_intensity(judge: Judge, debt: Debt, *, in_full: bool) -> Rank:
    """That of one payment, or of all that are left at once, which is never easier than one."""
    payments = debt.payments or 1
    if payments == 1 or (in_full and not debt.paid):
        return debt.amount
    judge.note("Spreading it over {} payments takes a rank off for each.", payments)
    each = RANKS.shift_noted(judge, debt.amount, -payments)
    if not in_full:
        return each
    rest = owed(debt)
    judge.note("What is left of it is {}. Paying that at once is never easier than one payment.", rest)
    return max(each, rest, key=size)


def refused_credit(judge: Judge, sheet: Sheet | None, resources: Rank | None, amount: Rank) -> bool:
    """Whether the house forbids one more debt."""
    reach = judge.read(CREDIT, "reach").value
    if reach is not None:
        resources = need(resources, "character.sheet.resources", "since the house caps credit by it")
        if amount.index > resources.index + reach:
            judge.note(
                "The house allows a debt of {} above {}, not {}.", counted(reach, "rank"), resources.name, amount
            )
            return True
    debts = [*(sheet.debts if sheet else ()), Debt(amount=amount)]
    return over_the_cap(judge, CREDIT, [_still_owed(debt) for debt in debts])


def after_payment(judge: Judge, debt: Debt) -> Debt | None:
    """The debt once one more payment is made. None when that settles it."""
    if payments_left(debt) == 1:
        return None
    due_day = None if debt.due_day is None else debt.due_day + days_between_payments(judge, debt.days_between_payments)
    return debt.but(paid=debt.paid + 1, due_day=due_day)


def with_debt(sheet: Sheet, debt: Debt, now: Debt | None) -> Sheet:
    """The sheet with `debt` as it `now` stands, or without it."""
    if now:
        return sheet.but(debts=[now if each.id == debt.id else each for each in sheet.debts])
    debts = [each for each in sheet.debts if each.id != debt.id]
    return sheet.but(debts=debts, highest_closed_debt=max(sheet.highest_closed_debt, debt_number(debt.id)))
