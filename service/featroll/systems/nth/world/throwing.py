"""How far a weight can be thrown."""

from featroll.core.characters import CharacterInput
from featroll.core.errors import exactly_one, need
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result, query
from featroll.core.text import counted
from featroll.mechanics.participants import Participant
from featroll.mechanics.quantities import METERS_PER_YARD, WeightText
from featroll.systems.nth.characters import own_might, sheet_of
from featroll.systems.nth.feats.attempt import name_of
from featroll.systems.nth.ranks import Rank, RankText, standard_number
from featroll.systems.nth.sheet import Sheet
from featroll.systems.nth.status import note_states
from featroll.systems.nth.world.movement import YARDS_PER_AREA
from featroll.systems.nth.world.weights import weigh


def throwing_range(judge: Judge, might: Rank, weight: Rank) -> int | None:
    """Areas, or None when there is no limit."""
    burden = standard_number(weight, "weightRank")
    if might.number is None:
        judge.note("Beyond Might has no limit.")
        return None
    judge.note("Might {} less {} weight's {} is {}.", might.number, weight.name, burden, might.number - burden)
    return max(might.number - burden, 0)


class ThrowInput(Input):
    """Who throws, and what."""

    might: RankText | None = None
    """The thrower's Might, in place of a character. Its own number counts."""
    character: CharacterInput[Sheet] | None = None
    """The thrower, in place of `might`."""
    weight: WeightText | None = None
    """What the object weighs, with its unit: `4 tons`, `80kg`."""
    weight_rank: RankText | None = None
    """The object's weight as a rank, in place of `weight`."""


class ThrowResult(Result):
    """The farthest that the object can go."""

    areas: int | None
    """The range in Areas. Null when unlimited."""
    yards: int | None
    """The range in yards. Null when unlimited."""
    meters: float | None
    """The range in meters. Null when unlimited."""
    weight_rank: Rank
    """The rank of the object's weight."""
    dropped: bool
    """Whether it is too heavy, and drops at the thrower's feet."""


@query(example={"might": "Uncanny", "weight": "4 tons"})
def throw(given: ThrowInput, judge: Judge) -> ThrowResult:
    """Work out how far an object can be thrown: the Might number, less the weight's, in Areas."""
    might = Participant.of(judge, given.character).bare_or_own("might", given.might, own_might(judge))
    exactly_one(weight=given.weight, weightRank=given.weight_rank)
    weight = weigh(judge, given.weight) if given.weight else need(given.weight_rank, "weightRank")
    areas = throwing_range(judge, might, weight)
    yards = None if areas is None else areas * YARDS_PER_AREA
    load = given.weight or f"a weight of {weight.name}"
    sheet = sheet_of(judge, given.character)
    note_states(judge, sheet)
    thrower = f"{name_of(sheet)}, with {might} Might," if sheet else f"{might} Might"
    if areas and yards:
        summary = f"{thrower} throws {load} {counted(areas, 'Area')} ({counted(yards, 'yard')})."
    else:
        summary = f"{thrower} {f'throws {load} any distance' if areas is None else f'can only drop {load}'}."
    return ThrowResult(
        areas=areas,
        yards=yards,
        meters=None if yards is None else float(yards * METERS_PER_YARD),
        weight_rank=weight,
        dropped=areas == 0,
        **judge.report(summary),
    )
