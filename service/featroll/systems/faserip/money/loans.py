"""The terms of a loan, and what a sheet keeps of it."""

from fractions import Fraction

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.tables import Table
from featroll.core.text import counted
from featroll.mechanics.credit import Cap, over_the_cap
from featroll.mechanics.debts import debt_number
from featroll.systems.faserip import GAME
from featroll.systems.faserip.figures import RESOURCES
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.sheet import Debt, Sheet

CREDIT = Table(GAME, "credit", Cap)


def loan_terms(judge: Judge, cost: Rank, field: str) -> tuple[int, Rank]:
    """How many monthly payments a loan takes, and the intensity of each."""
    payments = RANKS[cost.index].number
    if not payments:
        raise RuleViolation(f"There is no loan for a cost of {cost.name}: it has no number of months.", field)
    intensity = RANKS[max(cost.index - judge.read(RESOURCES, "payment-ranks").value, 0)]
    judge.note("A loan at {} cost takes {} at {}.", cost.name, counted(payments, "monthly payment"), intensity.name)
    return payments, intensity


def days_in_a_month(judge: Judge) -> int:
    return judge.read(RESOURCES, "payment-days").value


def days_recorded(sheet: Sheet) -> list[int | None]:
    last_feat = [sheet.last_resource_feat] if sheet.last_resource_feat else []
    return [each.day for entries in (sheet.debts, sheet.purchases, last_feat) for each in entries]


def payments_left(loan: Debt) -> int:
    return max((RANKS[loan.amount.index].number or 0) - loan.paid, 0)


def refused_credit(judge: Judge, loans: list[Debt], cost: Rank) -> bool:
    """Whether the house forbids one more loan. Each month's payment clears one point of the cost."""
    return over_the_cap(judge, CREDIT, [Fraction(payments_left(loan)) for loan in (*loans, Debt(amount=cost))])


def after_payment(judge: Judge, loan: Debt) -> Debt:
    due_day = None if loan.due_day is None else loan.due_day + days_in_a_month(judge)
    return loan.but(paid=loan.paid + 1, due_day=due_day)


def without_loan(sheet: Sheet, loan: Debt, *, forfeited: bool) -> Sheet:
    purchases = [
        each.but(forfeited=True) if forfeited and each.debt_id == loan.id else each for each in sheet.purchases
    ]
    lost = {each.gear for each in sheet.purchases if forfeited and each.debt_id == loan.id}
    return sheet.but(
        weapons=[each for each in sheet.weapons if each.name not in lost],
        powers=[each for each in sheet.powers if each.name not in lost],
        debts=[each for each in sheet.debts if each.id != loan.id],
        highest_closed_debt=max(sheet.highest_closed_debt, debt_number(loan.id)),
        purchases=purchases,
    )
