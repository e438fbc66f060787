"""Days between adventures: healing, Resources coming back, and the payments that fall due."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Count, Positive, Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.mechanics.calendar import Days, Schedule, dated, day_after, first_day, payments_due, time_in_words
from featroll.mechanics.figures import look_up
from featroll.systems.nth.feats.aftermath import Aftermath, Consequences
from featroll.systems.nth.feats.attempt import Feat, name_of
from featroll.systems.nth.follow_up import FollowUp
from featroll.systems.nth.injury.follow_ups import note_end
from featroll.systems.nth.injury.recovery import PAGES_A_DAY, Care, rest
from featroll.systems.nth.injury.tracks import SIDES
from featroll.systems.nth.money.ledger import (
    MONEY,
    after_days,
    days_between_payments,
    days_recorded,
    payments_left,
    recovery_rate,
)
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.sheet import Condition, Debt, Sheet
from featroll.systems.nth.status import why_unable


class PassTimeInput(RollingInput):
    """Whose time passes, and how much. Only lost Endurance or Will and Major Complications need dice."""

    character: CharacterInput[Sheet]
    """The character."""
    days: Days
    """How many days pass."""
    day: Count | None = None
    """The game day on which they start. Without it, the sheet's, or else that of its last purchase or debt."""
    rate: Count | None = None
    """Points of Resources regained each period. Without it or the house's, a rank, with a caveat."""
    period_days: Positive | None = None
    """The days in that period. Without it, the house's, or else one for points and seven for a rank."""
    under_care: bool = False
    """Whether they rest under medical care or counseling, which allows a FEAT each day rather than each week."""
    column_shift: Shift = 0
    """Columns added to each recovery FEAT."""
    negative_success: bool = False
    """Take each failed recovery FEAT as a success with a cost."""


class PassTimeResult(Consequences, RolledResult):
    """What the days brought. `followUps` has a call for each payment that is due and not yet made, oldest first."""

    day: int | None
    """The game day afterward. Null when none is known."""
    resources: Rank | None
    """Resources afterward. Null when the sheet has none."""
    feats: list[Feat]
    """The recovery FEATs, in order."""
    character: Character[Sheet]
    """The character afterward."""


_WORN = {
    "health": "20",
    "resources": "Good",
    "base": {"health": "80", "resources": "Incredible"},
    "day": 10,
    "debts": [{"label": "Hangar", "amount": "Typical", "dueDay": 17}],
}


@mutation(example={"character": {"sheet": Sheet.example | _WORN}, "days": 14, "rate": 5, "periodDays": 7, "rolls": []})
def pass_time(given: PassTimeInput, judge: Judge) -> PassTimeResult:
    """Let days pass: heal everything, recover Resources, move the calendar on, and list the payments that fall due."""
    before, after = judge.sheet(given.character), Aftermath()
    for side in SIDES.values():
        if side.failing in before.conditions and Condition.DEAD not in before.conditions:
            detail = f"{before.name} is {side.failing.lower()}, and must be stable before days can pass."
            raise RuleViolation(detail, "character")
    start = first_day(judge, given.day, before.day, days_recorded(before), before.debts)
    day = day_after(judge, start, given.days)

    care = Care(given.under_care, given.column_shift, given.negative_success)
    sheet, feats = rest(judge, _with_resources(given, judge, before), given.days * PAGES_A_DAY, care)
    if not feats and care != Care():
        judge.note("There was no recovery FEAT for care, a shift or a Negative Success to help.")
    for side in SIDES.values():
        if side.finished not in before.conditions:
            note_end(after, sheet, side)
    if ended := [side.finished for side in SIDES.values() if side.finished in sheet.conditions]:
        judge.note("{} is {}, so no payment is asked for.", sheet.name, ended[0].lower())
    else:
        debts = dated(judge, sheet.debts, start, lambda debt: days_between_payments(judge, debt.days_between_payments))
        sheet = sheet.but(debts=debts)
        after.follow_ups += payments_due(judge, FollowUp, "nth.payDebt", _schedules(judge, sheet), day)
    summary = time_in_words(name_of(sheet), given.days, day, _changes(before, sheet), after.follow_ups)
    return PassTimeResult(
        day=day,
        resources=sheet.resources,
        feats=feats,
        character=judge.keep(sheet.but(day=day)),
        **after.report(judge, summary),
    )


def _with_resources(given: PassTimeInput, judge: Judge, sheet: Sheet) -> Sheet:
    if sheet.resources is None or sheet.base.resources is None:
        judge.note("The sheet has no Resources below their base.")
        return sheet.but(days_toward_resources=0)
    rate = recovery_rate(judge, given.rate)
    period = given.period_days or look_up(judge, MONEY, "rank-days" if rate is None else "recovery-days")
    return after_days(judge, sheet, given.days, rate, period)


def _schedules(judge: Judge, sheet: Sheet) -> list[Schedule]:
    def every(debt: Debt) -> int:
        # The gap is a guess unless it was stated, so it earns its caveat only where there is a later payment to date.
        return days_between_payments(judge, debt.days_between_payments) if payments_left(debt) > 1 else 1

    return [Schedule(debt, payments_left(debt), every(debt)) for debt in sheet.debts]


def _changes(before: Sheet, after: Sheet) -> list[str]:
    changes = []
    if why := why_unable(after):
        changes.append(f"they are {why[1]}")
    elif why_unable(before):
        changes.append("they can act again")
    was, now = _scores(before), _scores(after)
    changes += [
        f"{name} {'are' if name == 'Resources' else 'is'} {now[name]}" for name in now if now[name] != was[name]
    ]
    left = {each.slot: each for each in after.complications}
    for each in before.complications:
        if each != (eased := left.get(each.slot)):
            changes.append(f"the {each.slot.label} Complication is {eased.intensity.name if eased else 'gone'}")
    return changes


def _scores(sheet: Sheet) -> dict[str, object]:
    return {
        "Health": sheet.health and sheet.health.number,
        "Sanity": sheet.sanity and sheet.sanity.number,
        "Endurance": sheet.attributes.endurance,
        "Will": sheet.attributes.will,
        "Resources": sheet.resources,
    }
