"""How many make a fair fight."""

from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Result, mutation
from featroll.core.text import nearest, one_line, quoted
from featroll.scenes.document import MOST_COMBATANTS
from featroll.scenes.examples import COMBATANTS
from featroll.scenes.fighters import Id, Role
from featroll.scenes.line_up import line_up
from featroll.scenes.simulation import SimulateInput, opening_distance, play_many, unused_powers

_MOST_TRIES = 14  # doubling up to a scene's limit, and then halving the gap


class BalanceInput(SimulateInput):
    """A fight in which one combatant's number is to be found."""

    fights: Annotated[int, Field(ge=1, le=1_000_000)] = 200
    """How many times to play each number. A large gang is played less often, to stay within the limit on steps."""
    vary: Id
    """The id of the combatant to make copies of. Their own `count` is not used."""
    chance: Annotated[float, Field(ge=0, le=1)] = 0.5
    """The wanted chance that their side wins."""


class Trial(Model):
    """How their side fared with one number of copies."""

    count: int
    """The number of copies."""
    fights: int
    """How many fights were played."""
    chance: float
    """The share of them that their side won."""
    low: float
    """The lower end of the 95% Wilson interval around `chance`."""
    high: float
    """The upper end of that interval."""


class BalanceResult(Result):
    """The number of copies that comes closest to the wanted chance."""

    count: int
    """That number."""
    tried: list[Trial]
    """Each number that was tried, from the least."""
    seed: str
    """`scene.simulate` plays the same fights with this seed."""
    assumptions: list[str]
    """What the estimate rests on, as in `scene.simulate`."""


@mutation(example={"combatants": COMBATANTS, "vary": "gaunt", "fights": 10, "seed": "rooftop"}, always_long=True)
def balance(given: BalanceInput, judge: Judge) -> BalanceResult:
    """Find how many copies of one combatant give their side a wanted chance of winning."""
    ids = [each.id for each in given.combatants]
    if given.vary not in ids:
        raise InvalidInput(f"No combatant has the id {quoted(given.vary)}.", "vary", nearest(given.vary, ids))
    varied, seed = given.combatants[ids.index(given.vary)], given.seed_to_use()
    if varied.role is Role.BYSTANDER:
        raise InvalidInput("A bystander does not fight, so their number changes nothing.", "vary")
    if varied.count:
        judge.note("The `count` of {} was not used, since that is what is being found.", quoted(varied.id))
    most = max(MOST_COMBATANTS - sum(each.count or 1 for each in given.combatants if each is not varied), 1)
    tried: dict[int, Trial] = {}

    def with_copies(count: int) -> BalanceInput:
        combatants = [each.model_copy(update={"count": count}) if each is varied else each for each in given.combatants]
        return given.model_copy(update={"combatants": combatants})

    def is_enough(count: int) -> bool:
        quiet = judge.copy(judge.cup, takes_notes=False)
        steps = judge.limits.max_simulation_steps / _MOST_TRIES
        tally = play_many(line_up(with_copies(count), quiet), quiet, given.fights, seed, steps)
        odds = tally.odds(varied.side)
        tried[count] = Trial(count=count, fights=tally.fights, chance=odds.chance, low=odds.low, high=odds.high)
        judge.note("With {}, their side won {:,} of {:,} fights.", count, odds.wins, tally.fights)
        return odds.chance >= given.chance

    first = line_up(with_copies(1), judge)
    too_few, enough = 0, 1
    while not is_enough(enough):
        too_few, enough = enough, min(2 * enough, most)
        if too_few == most:
            break
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    best = min((tried[count] for count in (enough, too_few) if count), key=lambda each: abs(each.chance - given.chance))
    name = one_line(varied.name or first.fighter(f"{varied.id[:96]}-1").own_sheet.name, 60)
    limit = " A scene holds no more." if too_few == most else ""
    return BalanceResult(
        count=best.count,
        tried=[tried[count] for count in sorted(tried)],
        seed=seed,
        assumptions=[opening_distance(first), *unused_powers(first)],
        **judge.report(f"With {best.count} of {name}, {one_line(varied.side, 60)} won {best.chance:.0%}.{limit}"),
    )
