"""Days between adventures: healing, and the payments that fall due."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.judge import Judge
from featroll.core.model import Count
from featroll.core.operation import Input, Result, mutation
from featroll.mechanics.calendar import Days, Schedule, dated, day_after, first_day, payments_due, time_in_words
from featroll.systems.faserip.follow_up import FollowUp
from featroll.systems.faserip.injury.body import body_of
from featroll.systems.faserip.injury.healing import ROUNDS_A_DAY, rest
from featroll.systems.faserip.money.loans import days_in_a_month, days_recorded, payments_left
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import called, stopped_by


class PassTimeInput(Input):
    """Whose time passes, and how much."""

    character: CharacterInput[Sheet]
    """The character."""
    days: Days
    """How many days pass."""
    day: Count | None = None
    """The game day on which they start. Without it, the sheet's, or else that of its last purchase or loan."""
    under_care: bool = False
    """Whether they are spent in bed under medical care, which speeds healing."""


class PassTimeResult(Result):
    """What the days brought."""

    day: int | None
    """The game day afterward. Null when none is known."""
    healed: int
    """The Health that came back."""
    follow_ups: list[FollowUp]
    """A call for each payment that is due and not yet made, oldest first."""
    character: Character[Sheet]
    """The character afterward."""


_OWING = {"health": 20, "base": {"health": 140}, "day": 10, "debts": [{"label": "Van", "amount": "Ex", "dueDay": 40}]}


@mutation(example={"character": {"sheet": Sheet.example | _OWING}, "days": 30})
def pass_time(given: PassTimeInput, judge: Judge) -> PassTimeResult:
    """Let days pass: heal Health and Endurance, move the calendar on, and list the payments that fall due."""
    before = judge.sheet(given.character)
    start = first_day(judge, given.day, before.day, days_recorded(before), before.debts)
    day = day_after(judge, start, given.days)
    if Condition.DEAD in before.conditions:
        judge.note("{} is dead, so nothing heals and no payment is asked for.", called(before))
        sheet, due = before, []
    else:
        sheet = rest(judge, before, given.days * ROUNDS_A_DAY, care=given.under_care)
        sheet = sheet.but(debts=dated(judge, sheet.debts, start, lambda _: days_in_a_month(judge)))
        schedules = [Schedule(loan, payments_left(loan), days_in_a_month(judge)) for loan in sheet.debts]
        due = payments_due(judge, FollowUp, "faserip.payDebt", schedules, day)

    was, now = body_of(before), body_of(sheet)
    healed = (now.health or 0) - (was.health or 0)
    changes = [f"Health is back to {now.health}"] if healed else []
    changes += [f"Endurance is back to {now.endurance}"] if now.endurance != was.endurance else []
    if out := stopped_by(sheet):
        changes.append(f"they are {out.lower()}")
    elif stopped_by(before):
        changes.append("they can act again")
    return PassTimeResult(
        day=day,
        healed=healed,
        follow_ups=due,
        character=judge.keep(sheet.but(day=day)),
        **judge.report(time_in_words(called(sheet), given.days, day, changes, due)),
    )
