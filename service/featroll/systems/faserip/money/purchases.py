"""Buying things, outright or with a loan."""

from enum import auto

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Count, Name, Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted, quoted
from featroll.mechanics.calendar import today
from featroll.mechanics.debts import new_debt_id, with_purchase
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.feats.attempt import FeatRoll, line_up_resources
from featroll.systems.faserip.feats.reports import Feat, feat_report
from featroll.systems.faserip.figures import RESOURCES
from featroll.systems.faserip.money.debts import resource_feat_in_words, resources_of
from featroll.systems.faserip.money.loans import days_in_a_month, loan_terms, refused_credit
from featroll.systems.faserip.money.prices import item_called, with_gear
from featroll.systems.faserip.ranks import RANKS, Rank, RankText
from featroll.systems.faserip.sheet import Debt, PurchaseRecord, ResourceFeat, Sheet
from featroll.systems.faserip.status import called, check_can_act, note_conditions


class PurchaseReason(Choice):
    """Why a purchase did or did not happen.

    IMPOSSIBLE: it costs more than Resources, or than a loan reaches. TOO_SOON: this week's Resource FEAT has been
    made. BARRED: a purchase of this rank or a lower one failed this week. OVER_CREDIT_LIMIT: the house caps credit.
    """

    FEAT_SUCCEEDED = auto()
    FEAT_FAILED = auto()
    AUTOMATIC = auto()
    IMPOSSIBLE = auto()
    ON_CREDIT = auto()
    TOO_SOON = auto()
    BARRED = auto()
    OVER_CREDIT_LIMIT = auto()


_WITHOUT_A_FEAT = {
    PurchaseReason.IMPOSSIBLE: ": no loan reaches that far",
    PurchaseReason.ON_CREDIT: ", with a loan",
    PurchaseReason.TOO_SOON: ": it is too soon for another Resource FEAT",
    PurchaseReason.BARRED: ": a recent failure bars it",
    PurchaseReason.OVER_CREDIT_LIMIT: ": the house allows no more credit",
}


class PurchaseInput(RollingInput):
    """Who buys, at what cost, and when. No Karma can be spent on it."""

    resources: RankText | None = None
    """The buyer's Resources, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The buyer, in place of `resources`."""
    item: Name | None = None
    """Something that `prices` lists, in place of `cost`. A weapon or armor goes on the buyer's sheet."""
    cost: RankText | None = None
    """The item's cost, in place of `item`."""
    black_market: bool = False
    """It is bought on the black market, where it costs a rank more."""
    column_shift: Shift = 0
    """Columns that the Judge adds to Resources for this purchase."""
    on_credit: bool = False
    """Take a loan, which reaches one rank above Resources, in place of rolling."""
    label: Name | None = None
    """What is being bought. With it or an `item`, the sheet lists it in `purchases`. It also labels any loan."""
    day: Count | None = None
    """The game day. It dates a loan, and keeps to one Resource FEAT a week. Without it, the sheet's."""
    last_resource_feat: ResourceFeat | None = None
    """With `resources`: what the last purchase returned under this name. A sheet keeps its own."""


class PurchaseResult(RolledResult):
    """How a purchase turned out."""

    purchased: bool
    """Whether the item was bought."""
    reason: PurchaseReason
    """Why, or why not."""
    cost: Rank
    """What the item cost."""
    resources: Rank
    """The buyer's Resources, which a purchase does not lower."""
    debt: Rank | None
    """The cost that a new loan covers, if there is one."""
    debt_id: str | None
    """That loan's id on the character's sheet."""
    due_day: int | None
    """The game day on which its first payment falls due. Null when no day is known: `passTime` then gives it one."""
    feat: Feat | None
    """The Resource FEAT. Null on credit, or when it is too soon or barred."""
    last_resource_feat: ResourceFeat | None
    """The last Resource FEAT rolled on a known day, to send with the next purchase."""
    character: Character[Sheet] | None
    """The buyer afterward, when a character was given."""


@mutation(example={"resources": "Excellent", "cost": "Good", "label": "Signal jammer", "day": 12, "rolls": [50]})
def purchase(given: PurchaseInput, judge: Judge) -> PurchaseResult:
    """Buy something with a Resource FEAT, or with a loan."""
    exactly_one(cost=given.cost, item=given.item)
    item = item_called(judge, given.item) if given.item else None
    label = given.label or (item.name if item else None)
    markup = judge.read(RESOURCES, "black-market").value if given.black_market else 0
    cost = RANKS.shift_noted(judge, item.price if item else need(given.cost, "cost"), markup)
    buyer = Participant.of(judge, given.character)
    resources, sheet = resources_of(buyer, given.resources), buyer.sheet
    check_can_act(sheet)
    note_conditions(judge, sheet)
    buyer.refuse_beside_sheet(lastResourceFeat=given.last_resource_feat)
    last = sheet.last_resource_feat if sheet else given.last_resource_feat
    day = today(judge, given.day, sheet.day if sheet else None)
    shifted = RANKS.shift_noted(judge, resources, given.column_shift)
    reason, feat = _try_to_buy(judge, cost, shifted, last, day, on_credit=given.on_credit)
    if reason is PurchaseReason.ON_CREDIT and refused_credit(judge, sheet.debts if sheet else [], cost):
        reason = PurchaseReason.OVER_CREDIT_LIMIT
    if feat and feat.roll and day is not None:
        last = ResourceFeat(day=day, failed_cost=None if feat.success else cost)
    loan = _new_loan(judge, sheet, label, cost, day) if reason is PurchaseReason.ON_CREDIT else None
    purchased = feat.success if feat else loan is not None
    if sheet:
        debts, kept_day = [*sheet.debts, loan] if loan else sheet.debts, None if sheet.day is None else day
        sheet = sheet.but(debts=debts, last_resource_feat=last, day=kept_day)
    if sheet and purchased and label:
        sheet, gear = with_gear(judge, sheet, item) if item else (sheet, None)
        record = PurchaseRecord(label=label, cost=cost, day=day, debt_id=loan.id if loan else None, gear=gear)
        sheet = sheet.but(purchases=with_purchase(judge, sheet.purchases, record))
    summary = (
        f"{called(sheet) if sheet else 'The buyer'} {'buys' if purchased else 'does not buy'} "
        f"{quoted(label) if label else 'an item'} at {cost.name} cost"
        f"{resource_feat_in_words(feat, given.column_shift) if feat else _WITHOUT_A_FEAT[reason]}"
        f"{f' whose first payment is due on day {loan.due_day}' if loan and loan.due_day else ''}."
    )
    return PurchaseResult(
        purchased=purchased,
        reason=reason,
        cost=cost,
        resources=resources,
        debt=loan.amount if loan else None,
        debt_id=loan.id if loan else None,
        due_day=loan.due_day if loan else None,
        feat=feat_report(feat) if feat else None,
        last_resource_feat=last,
        character=judge.keep(sheet) if sheet else None,
        **judge.report_roll(summary),
    )


def _new_loan(judge: Judge, sheet: Sheet | None, label: str | None, cost: Rank, day: int | None) -> Debt:
    debt_id = new_debt_id(sheet.debts, sheet.purchases, sheet.highest_closed_debt) if sheet else None
    due_day = None if day is None else day + days_in_a_month(judge)
    return Debt(id=debt_id, label=label, amount=cost, day=day, due_day=due_day)


def _try_to_buy(
    judge: Judge, cost: Rank, resources: Rank, last: ResourceFeat | None, day: int | None, *, on_credit: bool
) -> tuple[PurchaseReason, FeatRoll | None]:
    failed = last and last.failed_cost
    if last and failed and cost.index >= failed.index and _waiting(judge, day, last, "days-barred"):
        return PurchaseReason.BARRED, None
    if on_credit:
        reach = judge.read(RESOURCES, "loan-reach").value
        judge.note("A loan reaches {} above {} Resources.", counted(reach, "rank"), resources.name)
        if cost.index > resources.index + reach:
            return PurchaseReason.IMPOSSIBLE, None
        loan_terms(judge, cost, "cost")
        return PurchaseReason.ON_CREDIT, None
    attempt = line_up_resources(judge, resources, cost)
    if attempt.needed and last and _waiting(judge, day, last, "days-between-feats"):
        return PurchaseReason.TOO_SOON, None
    feat = attempt.roll(judge, "Resource FEAT")
    if feat.roll is None:
        return PurchaseReason.AUTOMATIC if feat.success else PurchaseReason.IMPOSSIBLE, feat
    return PurchaseReason.FEAT_SUCCEEDED if feat.success else PurchaseReason.FEAT_FAILED, feat


def _waiting(judge: Judge, day: int | None, last: ResourceFeat, wait: str) -> bool:
    day = need(day, "day", f"to tell how long it has been since the Resource FEAT of day {last.day}")
    if day < last.day:
        raise InvalidInput(f"The last Resource FEAT was on day {last.day}, which is later than this.", "day")
    over = last.day + judge.read(RESOURCES, wait).value
    if day < over:
        judge.note("After the Resource FEAT of day {}, this must wait until day {}.", last.day, over)
    return day < over
