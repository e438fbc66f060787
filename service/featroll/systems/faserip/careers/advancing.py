"""Spending Karma on a better hero: a higher number, or a new power, talent or contact."""

from typing import NamedTuple

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Signed
from featroll.core.operation import Input, Result, mutation, query
from featroll.core.text import fold, quoted
from featroll.mechanics.figures import look_up
from featroll.mechanics.names import words_of
from featroll.systems.faserip.careers.fund import NEW_CONTACT, NEW_POWER, NEW_TALENT, own_karma, trait_called
from featroll.systems.faserip.careers.slots import bare_name
from featroll.systems.faserip.careers.tables import ADVANCEMENT, starting_talent
from featroll.systems.faserip.checking import check_power
from featroll.systems.faserip.powers import effect_of
from featroll.systems.faserip.ranks import RANKS, SHIFT_Z, Rank, RankText, number_of
from featroll.systems.faserip.sheet import FORMULAS, MOST_POINTS, Abilities, Power, Sheet, Talent
from featroll.systems.faserip.status import called, check_alive, is_impaired

_HIGHEST = RANKS.rows[SHIFT_Z.index].high or 0


class NewTalent(Talent):
    """A talent to learn."""

    from_hero: bool = False
    """The teacher is another player's hero, which costs more."""
    is_language: bool = False
    """It is one more language, which is cheaper for someone with the Languages talent."""


class NewContact(Model):
    """A contact to win."""

    name: Name
    """Who they are."""
    resources: RankText
    """Their Resources, which set the cost."""
    other_dimension: bool = False
    """They are of another dimension, which costs more."""
    won_back: bool = False
    """They were a contact before, which costs less."""


class AdvanceInput(Input):
    """Who advances, and in what: a `trait` with `to`, a `newPower`, a `newTalent` or a `newContact`."""

    character: CharacterInput[Sheet]
    """The hero."""
    trait: Name | None = None
    """What to raise: an ability, one of their powers, `resources` or `popularity`."""
    to: Signed | None = None
    """The trait's new number."""
    new_power: Power | None = None
    """A power to gain, with the rank that it starts at."""
    new_talent: NewTalent | None = None
    """A talent to learn."""
    new_contact: NewContact | None = None
    """A contact to win."""


class AdvanceCostResult(Result):
    """What an advancement would cost."""

    cost: int
    """The Karma that it costs."""
    available: int
    """The Karma that can pay for it: a fund for this purpose, and their own Karma in hand."""
    lacking: int
    """How much more they need. 0 if they can afford it."""


class AdvanceResult(Result):
    """An advancement that was paid for."""

    cost: int
    """The Karma that it cost."""
    from_fund: int
    """How much of that came from the advancement fund."""
    character: Character[Sheet]
    """The hero afterward."""


class Step(NamedTuple):
    """An advancement before it is paid for. `purpose` is what a fund for it is called."""

    purpose: str
    cost: int
    sheet: Sheet
    words: str


def _sum_from(low: int, high: int) -> int:
    """low + ... + (high - 1)"""
    return (low + high - 1) * (high - low) // 2 if high > low else 0


def _check_higher(name: str, now: int, to: int) -> None:
    if to <= now:
        raise InvalidInput(f"{name} is already {now}, so the new number must be higher.", "to")


def _cost_of_rank(judge: Judge, kind: str, name: str, rank: Rank, to: int) -> tuple[int, Rank]:
    now = number_of(rank, "trait")
    _check_higher(name, now, to)
    if to > _HIGHEST:
        raise RuleViolation(f"Karma raises nothing past Shift Z, which ends at {_HIGHEST}.", "to")
    raised = RANKS.of(to)
    points = look_up(judge, ADVANCEMENT, f"{kind}-point") * _sum_from(now, to)
    judge.note("The points from {} to {} cost {:,} Karma.", now, to, points)
    crests = (raised.index - rank.index) * look_up(judge, ADVANCEMENT, f"{kind}-crest")
    if crests:
        judge.note("Cresting from {} into {} costs {:,} more.", rank.name, raised.name, crests)
    return points + crests, raised


def _raise_ability(judge: Judge, sheet: Sheet, name: str, to: int) -> Step:
    if name == "endurance" and is_impaired(sheet):
        raise RuleViolation(f"{called(sheet)} must regain their lost Endurance before raising it.", "trait")
    rank = sheet.score(name)
    cost, raised = _cost_of_rank(judge, "ability", name.title(), rank, to)
    if raised.index > max(rank.index, RANKS.parse("Excellent").index):
        judge.note("Past Excellent, the Judge should be given a reason for the change.")
    after = sheet.but(abilities=sheet.abilities.but(**{name: raised}))
    if name == "endurance":
        after = after.but(base=after.base.but(endurance=None))
    if name in FORMULAS["health"]:
        gain = (to - number_of(rank, "trait")) * look_up(judge, ADVANCEMENT, "health-follows")
        judge.note("Health rises by {}.", gain)
        base = after.base.but(health=None if sheet.base.health is None else sheet.base.health + gain)
        now = sheet.abilities.total("health") if sheet.health is None else sheet.health
        # Someone at 0 is not woken by it.
        after = after.but(base=base, health=now and now + gain)
    return Step(name, cost, after, f"raise {name.title()} to {raised}")


def _raise_popularity(judge: Judge, sheet: Sheet, to: int) -> Step:
    now = need(sheet.popularity, "character.sheet.popularity", "and the sheet lacks it")
    _check_higher("Popularity", now, to)
    cost = look_up(judge, ADVANCEMENT, "popularity-point") * _sum_from(max(now, 1), to)
    if now < 1:
        cost += look_up(judge, ADVANCEMENT, "unpopular-point") * (min(to, 1) - now)
    judge.note("The points from {} to {} cost {:,} Karma, and need a public act of charity.", now, to, cost)
    return Step("popularity", cost, sheet.but(popularity=to), f"raise Popularity to {to}")


def _raise_trait(judge: Judge, sheet: Sheet, trait: str, to: int) -> Step:
    name = trait_called(sheet, trait, "trait")
    if name in Abilities.model_fields:
        return _raise_ability(judge, sheet, name, to)
    if name == "popularity":
        return _raise_popularity(judge, sheet, to)
    if name == "resources":
        cost, raised = _cost_of_rank(judge, name, "Resources", sheet.score(name), to)
        return Step(name, cost, sheet.but(resources=raised), f"raise Resources to {raised}")
    cost, raised = _cost_of_rank(judge, "power", name, sheet.ability(name, field="trait"), to)
    powers = [power.but(rank=raised) if power.name == name else power for power in sheet.powers]
    return Step(name, cost, sheet.but(powers=powers), f"raise {name} to {raised}")


def _check_new(name: str, held: list[str], field: str) -> None:
    if any(words_of(each) == words_of(name) for each in held):
        raise RuleViolation(f"The sheet already has {quoted(name)}.", f"{field}.name")
    if len(held) >= 100:
        raise RuleViolation("The sheet has no room: it lists 100 already.", field)


def _gain_power(judge: Judge, sheet: Sheet, power: Power) -> Step:
    _check_new(power.name, [each.name for each in sheet.powers], "newPower")
    check_power(judge.house, power, "newPower")
    number = number_of(need(power.rank, "newPower.rank", "to work out the cost"), "newPower.rank")
    each = look_up(
        judge, ADVANCEMENT, "robot-power-point" if fold(sheet.origin or "") == "robot" else "new-power-point"
    )
    flat = look_up(judge, ADVANCEMENT, "new-power")
    judge.note("A new power costs {:,} Karma, and {} for each of its {} points.", flat, each, number)
    if effect_of(judge, power) is None:
        judge.note("{} is in no row of `powers`, so it does nothing in a fight without an `actsAs`.", power.name)
    return Step(
        NEW_POWER, flat + each * number, sheet.but(powers=[*sheet.powers, power]), f"gain {power.name} at {power.rank}"
    )


def _learn_talent(judge: Judge, sheet: Sheet, new: NewTalent) -> Step:
    held = [talent.name for talent in sheet.talents]
    _check_new(new.name, held, "newTalent")
    if (row := starting_talent(judge, bare_name(new.name))) and row.at_creation_only:
        raise RuleViolation(f"Only a new hero can take {quoted(new.name)}.", "newTalent.name")
    has = {" ".join(words_of(bare_name(name))) for name in held}
    key = f"{'student-' * ('student' in has)}talent{'-from-hero' * new.from_hero}"
    if new.is_language and "language" not in has:
        judge.note("Without the Languages talent, a language costs what any talent does.")
    cost = look_up(judge, ADVANCEMENT, "language" if new.is_language and "language" in has else key)
    judge.note("The talent costs {:,} Karma.", cost)
    talent = Talent(**{name: getattr(new, name) for name in Talent.model_fields})
    return Step(NEW_TALENT, cost, sheet.but(talents=[*sheet.talents, talent]), f"learn {new.name}")


def _win_contact(judge: Judge, sheet: Sheet, new: NewContact) -> Step:
    _check_new(new.name, sheet.contacts, "newContact")
    number = number_of(new.resources, "newContact.resources")
    cost = look_up(judge, ADVANCEMENT, "contact") + look_up(judge, ADVANCEMENT, "contact-point") * number
    for key, holds in (("other-dimension-percent", new.other_dimension), ("won-back-percent", new.won_back)):
        cost = cost * look_up(judge, ADVANCEMENT, key) // 100 if holds else cost
    judge.note("This contact, with Resources of {}, costs {:,} Karma.", new.resources, cost)
    return Step(NEW_CONTACT, cost, sheet.but(contacts=[*sheet.contacts, new.name]), f"win {new.name} as a contact")


def _plan(given: AdvanceInput, judge: Judge) -> tuple[Step, int, int]:
    """The advancement, and the Karma for it in the fund and in hand."""
    sheet = judge.sheet(given.character)
    exactly_one(trait=given.trait, newPower=given.new_power, newTalent=given.new_talent, newContact=given.new_contact)
    check_alive(sheet)
    if given.to is not None and given.trait is None:
        raise InvalidInput("`to` goes with `trait`.", "to")
    # Karma is written out first, so that a raised Reason does not add to what is in hand.
    sheet = sheet.but(karma=sheet.points("karma"))
    if given.new_power:
        step = _gain_power(judge, sheet, given.new_power)
    elif given.new_talent:
        step = _learn_talent(judge, sheet, given.new_talent)
    elif given.new_contact:
        step = _win_contact(judge, sheet, given.new_contact)
    else:
        step = _raise_trait(judge, sheet, need(given.trait, "trait"), need(given.to, "to", "as the new number"))
    if step.cost > 2 * MOST_POINTS:
        raise RuleViolation(f"That costs {step.cost:,} Karma, which is more than a sheet and its fund can hold.")
    fund = sheet.advancement_fund
    is_for_this = fund is not None and fold(fund.purpose) == fold(step.purpose)
    if fund and not is_for_this:
        judge.note("The advancement fund is for {}, so it cannot pay for this.", fund.purpose)
    return step, fund.karma if fund and is_for_this else 0, own_karma(judge, sheet)


_EXAMPLE = {"character": {"sheet": Sheet.example | {"karma": 900}}, "trait": "reason", "to": 8}


@query(example=_EXAMPLE)
def advance_cost(given: AdvanceInput, judge: Judge) -> AdvanceCostResult:
    """Work out the Karma that it costs to raise a number, or to gain a power, talent or contact."""
    step, in_fund, in_hand = _plan(given, judge)
    lacking = max(step.cost - in_fund - in_hand, 0)
    means = f"lacks {lacking:,}" if lacking else "can afford it"
    summary = f"It costs {step.cost:,} Karma to {step.words}, and {called(step.sheet)} {means}."
    return AdvanceCostResult(cost=step.cost, available=in_fund + in_hand, lacking=lacking, **judge.report(summary))


@mutation(example=_EXAMPLE)
def advance(given: AdvanceInput, judge: Judge) -> AdvanceResult:
    """Spend Karma to raise a number, or to gain a power, talent or contact. A fund for that purpose pays first."""
    step, in_fund, in_hand = _plan(given, judge)
    sheet, has = step.sheet, in_fund + in_hand
    if step.cost > has:
        detail = f"This costs {step.cost:,} Karma, and {called(sheet)} has {has:,} to spend on it"
        raise RuleViolation(f"{detail}: {step.cost - has:,} is lacking.", "character")
    from_fund = min(in_fund, step.cost)
    if from_fund and sheet.advancement_fund:
        left = sheet.advancement_fund.but(karma=in_fund - from_fund)
        sheet = sheet.but(advancement_fund=left if left.karma else None)
    sheet = sheet.but(karma=sheet.points("karma") - (step.cost - from_fund))
    summary = f"{called(sheet)} spends {step.cost:,} Karma to {step.words}, and has {sheet.karma:,} in hand."
    return AdvanceResult(cost=step.cost, from_fund=from_fund, character=judge.keep(sheet), **judge.report(summary))
