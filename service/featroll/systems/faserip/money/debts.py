"""Repaying a loan."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation, at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Name, Shift
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import counted
from featroll.mechanics.calendar import check_turn_to_pay, today
from featroll.mechanics.debts import debt_in_words, find_debt
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.feats.acting import Shifted
from featroll.systems.faserip.feats.attempt import Attempt, FeatRoll, line_up_resources
from featroll.systems.faserip.feats.reports import Feat, feat_in_words, feat_report
from featroll.systems.faserip.money.loans import after_payment, days_in_a_month, days_recorded, loan_terms, without_loan
from featroll.systems.faserip.ranks import RANKS, Rank, RankText
from featroll.systems.faserip.sheet import Debt, Sheet
from featroll.systems.faserip.status import called, check_can_act, note_conditions


def resources_of(payer: Participant[Sheet], bare: Rank | None) -> Rank:
    return payer.bare_or_own("resources", bare, lambda sheet: sheet.score("resources"))


def resource_feat_in_words(feat: FeatRoll, shift: int) -> str:
    """`, on Resources of Good (10) after +1CS: rolled 61, Green, success`"""
    return f", on Resources of {Shifted(feat.attempt.rank, shift)}: {feat_in_words(feat)}"


class DebtPlanInput(Input):
    """A loan, and who repays it."""

    debt: RankText | None = None
    """The cost of the item, in place of a character."""
    resources: RankText | None = None
    """The borrower's Resources, in place of a character."""
    paid: Count | None = None
    """With `debt`: how many monthly payments have been made. Without it, none have."""
    character: CharacterInput[Sheet] | None = None
    """The borrower, in place of `debt` and `resources`."""
    debt_id: Name | None = None
    """Which of the character's loans."""
    column_shift: Shift = 0
    """Columns that the Judge adds to Resources for the payment."""


class PayDebtInput(DebtPlanInput, RollingInput):
    """A loan to make this month's payment on."""

    day: Count | None = None
    """With a character: the game day. A loan with a `dueDay` takes one payment a month. Without it, the sheet's."""


def _plan(given: DebtPlanInput, judge: Judge) -> tuple[Debt, int, Attempt]:
    """The loan, its number of payments, and the FEAT for the next."""
    exactly_one(debt=given.debt, character=given.character)
    at_most_one(debt=given.debt, debtId=given.debt_id)
    at_most_one(character=given.character, paid=given.paid)
    if given.character:
        sheet = judge.sheet(given.character)
        note_conditions(judge, sheet)
        debt = find_debt(sheet.debts, given.debt_id, sheet.highest_closed_debt)
    else:
        debt = Debt(amount=need(given.debt, "debt"), paid=given.paid or 0)
    payments, intensity = loan_terms(judge, debt.amount, "debtId" if given.character else "debt")
    if debt.paid >= payments:
        detail = f"This loan is already repaid: it takes {counted(payments, 'payment')}."
        raise RuleViolation(detail, "debtId" if given.character else "paid")
    resources = resources_of(Participant.of(judge, given.character), given.resources)
    return debt, payments, line_up_resources(judge, RANKS.shift_noted(judge, resources, given.column_shift), intensity)


class DebtPlanResult(Result):
    """What a loan will take."""

    payments: int
    """How many monthly payments there are in all."""
    remaining: int
    """How many are left."""
    payment_intensity: Rank
    """The intensity of each."""
    payment_odds: float
    """The chance of making each, at current Resources."""
    due_day: int | None
    """The game day on which the next falls due. Null when the loan has no dates."""


@query(example={"debt": "Excellent", "resources": "Good"})
def debt_plan(given: DebtPlanInput, judge: Judge) -> DebtPlanResult:
    """Work out how many monthly payments a loan takes, and the intensity and odds of each."""
    debt, payments, payment = _plan(given, judge)
    intensity, odds = need(payment.intensity, "debt"), payment.odds.success
    return DebtPlanResult(
        payments=payments,
        remaining=payments - debt.paid,
        payment_intensity=intensity,
        payment_odds=odds,
        due_day=debt.due_day,
        **judge.report(f"{counted(payments, 'monthly payment')} at {intensity}, with a {odds:.0%} chance each."),
    )


class PayDebtResult(RolledResult):
    """How a month's payment turned out. A loan that is settled or forfeited leaves the sheet."""

    paid: int
    """How many payments have now been made."""
    remaining: int
    """How many are still owed. None are once the item is forfeited."""
    settled: bool
    """Whether the loan is repaid."""
    forfeited: bool
    """Whether the payment was missed, which loses the item."""
    due_day: int | None
    """The game day on which the next payment falls due. Null when there is none, or the loan has no dates."""
    feat: Feat
    """The Resource FEAT."""
    character: Character[Sheet] | None
    """The borrower afterward, when a character was given."""


@mutation(example={"debt": "Excellent", "resources": "Good", "paid": 4, "rolls": [51]})
def pay_debt(given: PayDebtInput, judge: Judge) -> PayDebtResult:
    """Roll one month's payment on a loan. A missed payment loses the item."""
    sheet = judge.sheet(given.character) if given.character else None
    check_can_act(sheet)
    debt, payments, payment = _plan(given, judge)
    at_most_one(debt=given.debt, day=given.day)
    if sheet:
        day = today(judge, given.day, sheet.day)
        if debt.paid and debt.due_day is not None:
            check_turn_to_pay(debt, debt.due_day - days_in_a_month(judge) + 1, day, days_recorded(sheet))
        sheet = sheet.but(day=None if sheet.day is None else day)
    feat = payment.roll(judge, "Resource FEAT")
    paid = debt.paid + feat.success
    remaining = payments - paid if feat.success else 0
    left = after_payment(judge, debt) if remaining else None
    if sheet and left:
        sheet = sheet.but(debts=[left if each.id == debt.id else each for each in sheet.debts])
    elif sheet:
        sheet = without_loan(sheet, debt, forfeited=not feat.success)
    what = debt_in_words(debt) if sheet else f"a loan at {debt.amount.name} cost"
    ending = f"{counted(remaining, 'payment')} to go" if remaining else "the loan is repaid"
    summary = (
        f"{called(sheet) if sheet else 'The borrower'} {'makes' if feat.success else 'misses'} a payment on {what}"
        f"{resource_feat_in_words(feat, given.column_shift)}; {ending if feat.success else 'the item is lost'}."
    )
    return PayDebtResult(
        paid=paid,
        remaining=remaining,
        settled=paid == payments,
        forfeited=not feat.success,
        due_day=left.due_day if left else None,
        feat=feat_report(feat),
        character=judge.keep(sheet) if sheet else None,
        **judge.report_roll(summary),
    )
