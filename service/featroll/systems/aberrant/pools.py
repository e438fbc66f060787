"""Any roll of a dice pool, and its odds."""

from enum import auto
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Name
from featroll.core.operation import RollingInput, mutation, query
from featroll.core.tables import Row, Table
from featroll.core.text import one_line
from featroll.systems.aberrant import GAME
from featroll.systems.aberrant.charts import keyed_by, modifier
from featroll.systems.aberrant.dice import MOST_DICE, Pool, Tally, ThrownResult, successes, throw
from featroll.systems.aberrant.effort import EffortInput, effort_of
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.odds import OddsResult, at_least, chance_in_words, odds_of
from featroll.systems.aberrant.sheet import Attributes, Dots, Sheet
from featroll.systems.aberrant.status import check_can_act


class SuccessesRow(Row):
    successes: Annotated[int, Field(ge=1, le=100)]


EXCEPTIONAL = Table(GAME, "exceptional-success", SuccessesRow, keyed_by(["exceptional"]))


class ResistanceTrait(Choice):
    """A trait that is taken off an opponent's pool."""

    STAMINA = auto()
    RESOLVE = auto()
    COMPOSURE = auto()
    DEFENSE = auto()


class PoolOddsInput(EffortInput):
    """A dice pool, as a number or as a character's traits."""

    pool: Annotated[int, Field(ge=-MOST_DICE, le=MOST_DICE)] | None = None
    """The dice, in place of a character. Zero or less is a chance die."""
    character: CharacterInput[Sheet] | None = None
    """Who rolls, in place of `pool`. Their wound penalty applies."""
    traits: Annotated[list[Name], Field(min_length=1, max_length=5)] | None = None
    """The character's Attributes and Skills that make up the pool."""
    resistance: Dots | None = None
    """An opponent's Stamina, Resolve, Composure or Defense, taken off the pool."""
    target: CharacterInput[Sheet] | None = None
    """The opponent, in place of `resistance`."""
    resistance_trait: ResistanceTrait | None = None
    """Which of the `target`'s traits is taken off the pool."""
    resistance_willpower: bool = False
    """Whether the opponent spends a Willpower point to raise their Resistance trait by two."""
    automatic_successes: Annotated[int, Field(ge=0, le=1000)] = 0
    """Successes added to whatever is rolled."""


class PoolInput(PoolOddsInput, RollingInput):
    """A dice pool to roll. `rolls` are read as the pool, then rote re-rolls, then each added die."""


class PoolResult(ThrownResult):
    """How a pool fell."""

    success: bool
    """Whether there was a success."""
    exceptional: bool
    """Whether there were five or more."""
    character: Character[Sheet] | None
    """The character afterward, if one was given."""
    target: Character[Sheet] | None
    """The opponent afterward, if one was given: less any Willpower."""


class PoolOddsResult(OddsResult):
    """The exact odds of a pool."""

    exceptional: float
    """The chance of five successes or more."""


class _Gathered(NamedTuple):
    """A pool, and the people in it once they have spent their Willpower. `what` says what is rolled."""

    pool: Pool
    roller: Nova
    target: Nova
    what: str


def add_traits(judge: Judge, tally: Tally, nova: Nova, names: list[str]) -> list[str]:
    """Add a character's traits to the pool, and return their proper names."""
    traits = [nova.trait(name, f"traits.{position}") for position, name in enumerate(names)]
    # A body resists poison and the like whether or not its owner can act.
    if any(name.upper() not in ResistanceTrait.__members__ for name, _ in traits):
        check_can_act(judge, nova)
    for name, dots in traits:
        tally.add(name, dots)
        if name.lower() in Attributes.model_fields:
            nova.note_unused_mega(judge, name.lower(), "a plain pool")
    return [name for name, _ in traits]


def _resistance(judge: Judge, given: PoolOddsInput, target: Nova) -> int | None:
    target.refuse_beside_sheet(resistance=given.resistance)
    if not (target.sheet or given.resistance_trait):
        return given.resistance
    need(target.sheet, "target", "to look up `resistanceTrait`")
    trait = need(given.resistance_trait, "resistanceTrait", "with a `target`")
    if trait is not ResistanceTrait.DEFENSE:
        target.note_unused_mega(judge, trait.lower(), "resisting")
        return target.attribute(trait.lower())
    if target.incapacitated:
        judge.note("An incapacitated target has no Defense.")
        return 0
    return target.defense


def _gather(judge: Judge, given: PoolOddsInput) -> _Gathered:
    exactly_one(pool=given.pool, character=given.character)
    nova, target = Nova.of(judge, given.character), Nova.of(judge, given.target, "target")
    tally, effort, what = Tally(judge), effort_of(given), "a pool"
    if nova.sheet or given.traits:
        need(nova.sheet, "character", "to look up `traits`")
        what = one_line(
            " + ".join(add_traits(judge, tally, nova, need(given.traits, "traits", "with a character"))), 50
        )
    else:
        tally.add("Dice", given.pool or 0)
    effort.add_to(judge, tally, nova.wounds)
    if effort.willpower:
        check_can_act(judge, nova, "willpower")
    nova = nova.spending_willpower(effort.willpower, "willpower")
    if (resistance := _resistance(judge, given, target)) is not None:
        trait = given.resistance_trait.label if given.resistance_trait else "Resistance"
        tally.add_any(trait, -resistance)
        what += f" against {target.called('the opponent')}'s {trait}"
    if given.resistance_willpower:
        need(resistance, "resistance", "for Willpower to raise it")
        check_can_act(judge, target, "resistanceWillpower")
        target = target.spending_willpower(True, "resistanceWillpower")
        tally.add("The opponent's Willpower", -modifier(judge, "willpowerResistance"))
    return _Gathered(effort.pool(tally, given.automatic_successes), nova, target, what + effort.in_words)


@mutation(example={"pool": 5, "rolls": [10, 8, 7, 3, 1, 9]})
def pool(given: PoolInput, judge: Judge) -> PoolResult:
    """Roll a pool of d10s and count its successes."""
    dice, nova, target, what = _gather(judge, given)
    thrown = throw(judge, dice)
    threshold = judge.rows(EXCEPTIONAL)["exceptional"]
    if exceptional := thrown.successes >= threshold.successes:
        judge.cite(EXCEPTIONAL, threshold)
    return PoolResult(
        **thrown.fields,
        success=thrown.successes > 0,
        exceptional=exceptional,
        character=nova.kept(judge),
        target=target.kept(judge),
        **judge.report_roll(
            f"{nova.called('The character')} rolls {what}: {thrown}{'. That is exceptional' * exceptional}."
        ),
    )


@query(example={"pool": 5, "again": 9})
def pool_odds(given: PoolOddsInput, judge: Judge) -> PoolOddsResult:
    """Give the exact odds of a pool, without rolling."""
    dice = _gather(judge, given).pool
    odds = odds_of(judge, dice)
    exceptional = float(at_least(dice, judge.read(EXCEPTIONAL, "exceptional").successes))
    summary = f"{chance_in_words(dice)} to succeed on {dice}, averaging {successes(odds['mean_successes'])}."
    return PoolOddsResult(**odds, exceptional=exceptional, **judge.report(summary))
