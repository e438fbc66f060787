"""The advancement fund: Karma that is put by for one purpose, where losses cannot touch it."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.model import Name, Positive
from featroll.core.operation import Input, Result, mutation
from featroll.core.text import fold, nearest, quoted
from featroll.systems.faserip.sheet import MOST_POINTS, Abilities, AdvancementFund, Sheet
from featroll.systems.faserip.status import called, check_alive

NEW_POWER, NEW_TALENT, NEW_CONTACT = "new power", "new talent", "new contact"


def trait_called(sheet: Sheet, name: str, field: str, others: tuple[str, ...] = ()) -> str:
    """The sheet's own spelling of something that Karma can raise."""
    known = [*Abilities.model_fields, "resources", "popularity", *others, *(power.name for power in sheet.powers)]
    alike = (each for each in known if fold(name) and fold(each).replace(" ", "") == fold(name).replace(" ", ""))
    if found := name if name in known else next(alike, None):
        return found
    raise InvalidInput(f"The sheet has no ability or power called {quoted(name)}.", field, nearest(name, known))


def own_karma(judge: Judge, sheet: Sheet) -> int:
    """The Karma in hand that may go to advancement, which a team's pool cannot pay for."""
    held = sheet.points("karma")
    if drawn := min(sheet.karma_from_pool, held):
        judge.note("{:,} of the Karma in hand is from the team's pool, and cannot pay for advancement.", drawn)
    return held - drawn


class FundAdvancementInput(Input):
    """Who puts Karma by, and what for."""

    character: CharacterInput[Sheet]
    """The hero."""
    karma: Positive
    """The Karma to move from their hand to the fund."""
    purpose: Name | None = None
    """A `trait` that `advance` takes, or `new power`, `new talent` or `new contact`. Without it, the open fund's."""


class FundAdvancementResult(Result):
    """The fund after Karma was put in it."""

    fund: AdvancementFund
    """The fund."""
    character: Character[Sheet]
    """The hero afterward."""


@mutation(example={"character": {"sheet": Sheet.example}, "karma": 20, "purpose": "reason"})
def fund_advancement(given: FundAdvancementInput, judge: Judge) -> FundAdvancementResult:
    """Put Karma by for one advancement. It can no longer be spent on rolls, and no loss of Karma touches it."""
    sheet = judge.sheet(given.character)
    check_alive(sheet)
    fund = sheet.advancement_fund
    asked = need(given.purpose or (fund.purpose if fund else None), "purpose", "to open a fund")
    purpose = trait_called(sheet, asked, "purpose", (NEW_POWER, NEW_TALENT, NEW_CONTACT))
    if fund and fund.karma and fold(fund.purpose) != fold(purpose):
        raise RuleViolation(f"Only one fund is open at a time, and there is one for {quoted(fund.purpose)}.", "purpose")
    if given.karma > (own := own_karma(judge, sheet)):
        raise RuleViolation(f"{called(sheet)} has {own:,} Karma of their own, not {given.karma:,}.", "karma")
    if (total := given.karma + (fund.karma if fund else 0)) > MOST_POINTS:
        raise RuleViolation(f"A fund holds at most {MOST_POINTS:,} Karma.", "karma")
    fund = AdvancementFund(purpose=purpose, karma=total)
    sheet = sheet.but(karma=sheet.points("karma") - given.karma, advancement_fund=fund)
    judge.note("{:,} Karma is left in hand.", sheet.karma)
    summary = f"{called(sheet)} puts {given.karma:,} Karma by for {purpose}, and the fund holds {total:,}."
    return FundAdvancementResult(fund=fund, character=judge.keep(sheet), **judge.report(summary))
