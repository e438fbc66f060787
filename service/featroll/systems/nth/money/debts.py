"""Planning and paying off a debt."""

from dataclasses import dataclass

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Model, Name, Positive
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import counted
from featroll.mechanics.calendar import check_turn_to_pay, today
from featroll.mechanics.debts import debt_in_words, find_debt
from featroll.mechanics.participants import Participant
from featroll.systems.nth.characters import own, sheet_of
from featroll.systems.nth.feats.attempt import Attempt, Feat, name_of, roll_in_words
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.money.ledger import (
    after_payment,
    days_between_payments,
    days_recorded,
    owed,
    payment_intensity,
    payments_left,
    with_debt,
)
from featroll.systems.nth.ranks import Rank, RankText, standard_number
from featroll.systems.nth.sheet import Debt, Sheet
from featroll.systems.nth.status import check_able, check_free, is_helpless, why_unable


class Debtor(Model):
    debt: RankText | None = None
    """The whole debt, in place of a character."""
    resources: RankText | None = None
    """The debtor's current Resources, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The debtor, in place of `debt` and `resources`."""
    debt_id: Name | None = None
    """Which of the character's debts."""
    payments: Positive | None = None
    """How many payments to spread it over. Without it, the debt's own plan holds, or else one payment."""
    in_full: bool = False
    """Pay all that is left at once, against the rank of what is still owed."""


class DebtPlanInput(Effort, Debtor, Input):
    """A debt, and a way to pay it."""


class PayDebtInput(DebtPlanInput, RollingInput):
    """A debt to make one payment on."""

    paid: Count | None = None
    """With `debt`: how many payments have been made. Without it, none have."""
    day: Count | None = None
    """With a character: the game day. A debt with a `dueDay` takes one payment a period. Without it, the sheet's."""


@dataclass(frozen=True)
class _Plan:
    debt: Debt
    payment: Attempt
    sheet: Sheet | None


def _plan(given: DebtPlanInput, judge: Judge, paid: int | None = None) -> _Plan:
    """The debt has the number of payments that the call gives it."""
    exactly_one(debt=given.debt, character=given.character)
    at_most_one(debt=given.debt, debtId=given.debt_id)
    if given.character:
        sheet = judge.sheet(given.character)
        debt = find_debt(sheet.debts, given.debt_id, sheet.highest_closed_debt)
    else:
        debt = Debt(amount=need(given.debt, "debt"))
    standard_number(debt.amount, "debtId" if given.character else "debt")  # nobody can owe Beyond
    payments = given.payments or debt.payments
    if debt.paid and payments != debt.payments:
        raise RuleViolation(f"The first payment fixed this debt's plan at {debt.payments} payments.", "payments")
    if paid and paid > (payments or 1):
        raise InvalidInput(f"`paid` cannot be more than the {counted(payments or 1, 'payment')}.", "paid")
    if paid == (payments or 1):
        raise RuleViolation("This debt is already settled.", "paid")
    debt = debt.but(payments=payments, paid=paid or debt.paid)
    intensity = payment_intensity(judge, debt, in_full=given.in_full)
    resources = Participant.of(judge, given.character).bare_or_own("resources", given.resources, own("resources"))
    debtor = with_effort(judge, given, resources, sheet_of(judge, given.character))
    return _Plan(debt, debtor.line_up(judge, intensity), debtor.sheet)


def feat_in_words(feat: Feat) -> str:
    """`(Good against Poor): rolled 61 at +2CS, Green`"""
    return f"({feat.rank.name} against {feat.intensity.name}): {roll_in_words(feat)}"


class DebtPlanResult(Result):
    """What each payment will take."""

    payments: int
    """How many payments there are in all. With `inFull`, one."""
    remaining: int
    """How many of them are still to be made."""
    owed: Rank
    """The share of the debt that has not been paid."""
    payment_intensity: Rank
    """The intensity of each."""
    payment_odds: float
    """The chance of making each, at current Resources."""
    due_day: int | None
    """The game day on which the next falls due. Null when the debt has no dates."""


@query(example={"debt": "Excellent", "payments": 3, "resources": "Typical"})
def debt_plan(given: DebtPlanInput, judge: Judge) -> DebtPlanResult:
    """Work out the intensity and odds of each payment on a debt."""
    plan = _plan(given, judge)
    if plan.sheet and (why_unable(plan.sheet) or is_helpless(plan.sheet)):
        judge.note("{} cannot make a payment until they are free to act.", plan.sheet.name)
    if given.negative_success:
        judge.note("The odds ignore Negative Success.")
    intensity, odds = plan.payment.intensity, plan.payment.odds.success
    payments = 1 if given.in_full else plan.debt.payments or 1
    chance = f"a {odds:.0%} chance each at {plan.payment.column:+}CS"
    summary = f"{counted(payments, 'payment')} at {intensity}, with {chance}."
    return DebtPlanResult(
        payments=payments,
        remaining=1 if given.in_full else payments_left(plan.debt),
        owed=owed(plan.debt),
        payment_intensity=intensity,
        payment_odds=odds,
        due_day=plan.debt.due_day,
        **judge.report(summary),
    )


class PayDebtResult(RolledResult):
    """How a payment turned out."""

    paid: int
    """How many payments have now been made."""
    remaining: int
    """How many are left."""
    settled: bool
    """Whether the debt is paid off. A settled debt leaves the sheet."""
    due_day: int | None
    """The game day on which the next payment falls, or fell, due. Null when there is none, or the debt has no dates."""
    feat: Feat
    """The Resource FEAT."""
    character: Character[Sheet] | None
    """The debtor afterward, when a character was given."""


@mutation(example={"debt": "Excellent", "payments": 3, "paid": 2, "resources": "Typical", "rolls": [51]})
def pay_debt(given: PayDebtInput, judge: Judge) -> PayDebtResult:
    """Roll one payment on a debt. Success clears it, failure clears nothing, and neither lowers Resources."""
    at_most_one(character=given.character, paid=given.paid)
    at_most_one(debt=given.debt, day=given.day)
    debtor = sheet_of(judge, given.character)
    check_able(debtor, "character")
    check_free(judge, debtor, "character", None)
    plan, day = _plan(given, judge, given.paid), today(judge, given.day, debtor.day if debtor else None)
    debt, sheet = plan.debt, plan.sheet
    if sheet and debt.paid and debt.due_day is not None and not given.in_full:
        opens = debt.due_day - days_between_payments(judge, debt.days_between_payments) + 1
        check_turn_to_pay(debt, opens, day, days_recorded(sheet), "Or pay all the rest at once, with `inFull`.")
    feat = plan.payment.roll(judge, "Resource FEAT")
    left = debt if not feat.success else None if given.in_full else after_payment(judge, debt)
    remaining = payments_left(left) if left else 0
    if sheet:
        sheet = with_debt(sheet, debt, left).but(day=None if sheet.day is None else day)
    what = debt_in_words(plan.debt) if sheet else f"a debt of {plan.debt.amount}"
    summary = (
        f"{name_of(sheet, 'The debtor')} {'makes' if feat.success else 'misses'} a payment on {what} "
        f"{feat_in_words(feat)}; {f'{remaining:,} to go' if remaining else 'the debt is settled'}."
    )
    return PayDebtResult(
        paid=(debt.payments or 1) - remaining,
        remaining=remaining,
        settled=not remaining,
        due_day=left.due_day if left else None,
        feat=feat,
        character=judge.keep(sheet) if sheet else None,
        **judge.report_roll(summary),
    )
