"""Spending Resources, and getting them back."""

from enum import auto
from typing import NamedTuple

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Count, Name, Positive
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation
from featroll.core.text import quoted
from featroll.mechanics.calendar import today
from featroll.mechanics.debts import new_debt_id, with_purchase
from featroll.mechanics.participants import Participant
from featroll.mechanics.unused import refuse_unused
from featroll.systems.nth.characters import own
from featroll.systems.nth.feats.attempt import Feat, name_of
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.money.debts import feat_in_words
from featroll.systems.nth.money.ledger import (
    days_between_payments,
    recovery_rate,
    refused_credit,
    regain,
    spend,
    with_resources,
)
from featroll.systems.nth.ranks import RANKS, Rank, RankText, class_steps, standard_number
from featroll.systems.nth.sheet import Debt, PurchaseRecord, Sheet
from featroll.systems.nth.status import check_able, check_free, note_states


class PurchaseReason(Choice):
    """Why a purchase did or did not happen. OVER_CREDIT_LIMIT: the house forbids the debt that it would leave."""

    FEAT_SUCCEEDED = auto()
    FEAT_FAILED = auto()
    AUTOMATIC = auto()
    IMPOSSIBLE = auto()
    ON_CREDIT = auto()
    OVER_CREDIT_LIMIT = auto()


class PurchaseInput(Effort, RollingInput):
    """Who buys, and at what cost."""

    resources: RankText | None = None
    """The buyer's Resources, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The buyer, in place of `resources`."""
    cost: RankText
    """The item's cost. Its standard number is what is paid."""
    on_credit: bool = False
    """Skip the FEAT, leave Resources alone and owe the whole cost."""
    label: Name | None = None
    """What is being bought. With it, the sheet lists the item in `purchases`. It also labels any debt."""
    day: Count | None = None
    """The game day, which dates the item and any debt. Without it, the sheet's."""
    payments: Positive | None = None
    """With a character: how many payments to spread any debt over. Without it, one, unless `payDebt` says otherwise."""
    days_between_payments: Positive | None = None
    """How long until each payment on any debt falls due. Without it, 30, with a caveat."""


class PurchaseResult(RolledResult):
    """How a purchase turned out."""

    purchased: bool
    """Whether the item was bought."""
    reason: PurchaseReason
    """Why, or why not."""
    resources: Rank | None
    """Resources afterward. Null only when a character with none buys on credit."""
    debt: Rank | None
    """The new debt, if there is one."""
    debt_id: str | None
    """That debt's id on the character's sheet."""
    due_day: int | None
    """The game day on which its first payment falls due. Null when no day is known: `passTime` then gives it one."""
    feat: Feat | None
    """The Resource FEAT. Null on credit, or over the credit limit."""
    character: Character[Sheet] | None
    """The buyer afterward, when a character was given."""


@mutation(example={"resources": "Incredible", "cost": "Good", "label": "Signal jammer", "rolls": [50]})
def purchase(given: PurchaseInput, judge: Judge) -> PurchaseResult:
    """Buy something with a Resource FEAT, or on credit. What Resources cannot cover becomes a debt."""
    exactly_one(resources=given.resources, character=given.character)
    sheet = judge.sheet(given.character) if given.character else None
    check_able(sheet, "character")
    check_free(judge, sheet, "character", None)
    price, day = standard_number(given.cost, "cost"), today(judge, given.day, sheet.day if sheet else None)
    at_most_one(resources=given.resources, payments=given.payments)
    if given.days_between_payments and not sheet:
        need(day, "day", "with `daysBetweenPayments`")
    sale = _on_credit(given, judge, sheet, price) if given.on_credit else _outright(given, judge, sheet, price)
    sheet, purchased, owed, how = sale.sheet, sale.purchased, sale.owed, sale.words
    debt = _new_debt(given, judge, sheet, RANKS.of(owed), day) if owed else None
    if debt:
        how += f"; {debt.amount} is owed{'' if debt.due_day is None else f', due on day {debt.due_day}'}"
    elif given.day is not None or given.days_between_payments or given.payments:
        judge.note("There is no new debt to plan, or to give a due day.")
    if sheet:
        sheet = sheet.but(debts=[*sheet.debts, debt] if debt else sheet.debts, day=None if sheet.day is None else day)
    if sheet and purchased and given.label:
        item = PurchaseRecord(label=given.label, cost=given.cost, day=day, debt_id=debt.id if debt else None)
        sheet = sheet.but(purchases=with_purchase(judge, sheet.purchases, item))
    summary = (
        f"{name_of(sheet, 'The buyer')} {'buys' if purchased else 'does not buy'} "
        f"{quoted(given.label) if given.label else 'an item'} at {given.cost.name} cost{how}."
    )
    return PurchaseResult(
        purchased=purchased,
        reason=sale.reason,
        resources=sale.resources,
        debt=debt.amount if debt else None,
        debt_id=debt.id if debt else None,
        due_day=debt.due_day if debt else None,
        feat=sale.feat,
        character=judge.keep(sheet) if sheet else None,
        **judge.report_roll(summary),
    )


class _Sale(NamedTuple):
    """How a purchase went, before the ledger is written. `words` go on from "buys an item at Good cost"."""

    reason: PurchaseReason
    words: str
    sheet: Sheet | None
    resources: Rank | None
    purchased: bool = False
    owed: int = 0
    feat: Feat | None = None


_NO_MORE_CREDIT = ": the house allows no more credit"


def _on_credit(given: PurchaseInput, judge: Judge, sheet: Sheet | None, price: int) -> _Sale:
    refuse_unused(given, Effort.model_fields, "on credit, where there is no FEAT")
    note_states(judge, sheet)
    resources = sheet.resources if sheet else given.resources
    if price and refused_credit(judge, sheet, resources, RANKS.of(price)):
        return _Sale(PurchaseReason.OVER_CREDIT_LIMIT, _NO_MORE_CREDIT, sheet, resources)
    judge.note("On credit there is no FEAT, and all {} is owed.", price)
    return _Sale(PurchaseReason.ON_CREDIT, ", on credit", sheet, resources, purchased=True, owed=price)


def _outright(given: PurchaseInput, judge: Judge, sheet: Sheet | None, price: int) -> _Sale:
    resources = Participant(sheet).bare_or_own("resources", given.resources, own("resources"))
    left, owed = spend(resources, price)
    if owed and refused_credit(judge, sheet, resources, RANKS.of(owed)):
        judge.note("Resources fall {} short of the cost, so there is no FEAT, and nothing is spent on one.", owed)
        return _Sale(PurchaseReason.OVER_CREDIT_LIMIT, _NO_MORE_CREDIT, sheet, resources)
    buyer = with_effort(judge, given, resources, sheet)
    feat = buyer.line_up(judge, given.cost).roll(judge, "Resource FEAT")
    if not feat.success:
        return _Sale(_reason(feat), f" {feat_in_words(feat)}", buyer.sheet, resources, feat=feat)
    if class_steps(left):
        judge.note("{} Resources are not reduced.", left.name)
    else:
        judge.note("Paying {} leaves Resources at {}{}.", price, left.number, f", and {owed} short" if owed else "")
    sheet = buyer.sheet and buyer.sheet.with_score("resources", left)
    words = f" {feat_in_words(feat)}; Resources are {left}"
    return _Sale(_reason(feat), words, sheet, left, purchased=True, owed=owed, feat=feat)


def _new_debt(given: PurchaseInput, judge: Judge, sheet: Sheet | None, amount: Rank, day: int | None) -> Debt:
    return Debt(
        id=new_debt_id(sheet.debts, sheet.purchases, sheet.highest_closed_debt) if sheet else None,
        label=given.label,
        amount=amount,
        payments=given.payments,
        day=day,
        due_day=None if day is None else day + days_between_payments(judge, given.days_between_payments),
        days_between_payments=given.days_between_payments,
    )


def _reason(feat: Feat) -> PurchaseReason:
    if feat.roll is None:
        return PurchaseReason.AUTOMATIC if feat.automatic else PurchaseReason.IMPOSSIBLE
    return PurchaseReason.FEAT_SUCCEEDED if feat.success else PurchaseReason.FEAT_FAILED


class RecoverResourcesInput(Input):
    """Whose Resources recover, and how fast."""

    character: CharacterInput[Sheet] | None = None
    """The character, in place of `resources` and `base`."""
    resources: RankText | None = None
    """Resources now, in place of a character."""
    base: RankText | None = None
    """With `resources`: their full value, where recovery stops."""
    rate: Count | None = None
    """Rank number points regained each period. Without it or the house's, a rank, with a caveat."""
    periods: Count = 1
    """How many periods pass."""


class RecoverResourcesResult(Result):
    """Resources after recovery."""

    resources: Rank
    """Resources afterward."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"resources": "Great", "base": "Incredible", "rate": 5, "periods": 2})
def recover_resources(given: RecoverResourcesInput, judge: Judge) -> RecoverResourcesResult:
    """Recover spent Resources, up to their base."""
    at_most_one(character=given.character, base=given.base)
    now = Participant.of(judge, given.character).bare_or_own("resources", given.resources, own("resources"))
    sheet = judge.sheet(given.character) if given.character else None
    full = (sheet.base.resources or now) if sheet else need(given.base, "base", "with `resources`")
    rate = recovery_rate(judge, given.rate)
    resources = regain(judge, now, full, rate, given.periods, "character" if sheet else "base")
    whose = f"{name_of(sheet)}'s Resources" if sheet else "Resources"
    summary = f"{whose} stay at {now}." if resources == now else f"{whose} recover from {now} to {resources}."
    character = judge.keep(with_resources(sheet, resources)) if sheet else None
    return RecoverResourcesResult(resources=resources, character=character, **judge.report(summary))
