"""Who acts first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import FeatrollError
from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted
from featroll.mechanics.participants import Participant
from featroll.systems.nth.characters import sheet_of
from featroll.systems.nth.feats.attempt import Tally
from featroll.systems.nth.feats.talents import training_of
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.powers.known import Powers, powers_of
from featroll.systems.nth.ranks import RANKS, USELESS, Rank, RankText
from featroll.systems.nth.sheet import Sheet
from featroll.systems.nth.status import why_unable


class Place(NamedTuple):
    """`who` is a position in the list of those who rolled."""

    who: int
    base: int
    roll: int
    total: int


def initiative_of(judge: Judge, sheet: Sheet, powers: Powers) -> Rank:
    rank = powers.in_place_of(judge, "initiative", sheet.initiative)
    if rank is None:
        judge.note("{} has no Initiative, and adds nothing to the die.", sheet.name)
    quicker = sum(each.row.initiative for each in training_of(judge, sheet) if each.row) if sheet.talents else 0
    return RANKS.shift(rank or USELESS, quicker)


def order_of_play(
    judge: Judge, ranks: Sequence[Rank], roll: Callable[[Sequence[int], int, str], list[int]], modifiers: Sequence[int]
) -> list[Place]:
    """By total, and then by base. Those who are still level roll off, so that being listed first is no help.

    `roll` throws a die of so many sides, with a purpose, for each of some positions in `ranks`.
    """
    sides = figure_of(judge, "initiative-die")

    def ranked(scores: dict[int, tuple[int, int]]) -> Iterator[int]:
        for _, group in groupby(sorted(scores, key=scores.__getitem__, reverse=True), scores.get):
            level = list(group)
            if len(level) == 1 or sides == 1:
                yield from level
            else:
                again = roll(level, sides, "initiative tie")
                yield from ranked({n: (die, 0) for n, die in zip(level, again, strict=True)})

    dice = roll(range(len(ranks)), sides, "initiative")
    places = [Place(n, ranks[n].index, die, ranks[n].index + die + modifiers[n]) for n, die in enumerate(dice)]
    return [places[n] for n in ranked({each.who: (each.total, each.base) for each in places})]


class Combatant(Model):
    """Someone in a fight."""

    name: Name | None = None
    """What to call them. Without it, the name on their sheet, or their place in the list."""
    initiative: RankText | None = None
    """Their Initiative, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The character, in place of `initiative`."""
    modifier: Shift = 0
    """Anything that the Judge adds to their total."""
    hipshot: Tally = 0
    """Places to jump ahead, at -1 column each on their next FEAT. To choose after the roll, send the rolls again."""


class InitiativeInput(RollingInput):
    """Everyone in a fight."""

    combatants: Annotated[list[Combatant], Field(min_length=1, max_length=100)]
    """The combatants. One d10 is rolled for each, in this order, and then one more for each in a roll-off."""


class Turn(Model):
    """A combatant's place in the Page."""

    index: int
    """Where they stood in `combatants`, from 0."""
    name: str
    """What they are called."""
    base: int
    """The index of their Initiative."""
    roll: int
    """Their die."""
    total: int
    """Base, die and modifier."""
    tied: bool
    """Whether another has the same total. The higher base then goes first, and those who are still level roll off."""
    column_shift: int
    """What Hipshot costs their next FEAT, for the places that it really gained."""
    can_act: bool
    """False when their sheet has them unconscious, Taken Out, Stunned or Dazed."""


class InitiativeResult(RolledResult):
    """The order of a Page."""

    order: list[Turn]
    """Every combatant, the first to act first."""


@mutation(
    example={
        "combatants": [{"name": "Kestrel", "initiative": "Incredible"}, {"name": "Slag", "initiative": "Good"}],
        "rolls": [2, 9],
    }
)
def initiative(given: InitiativeInput, judge: Judge) -> InitiativeResult:
    """Roll initiative for a group: each one's Initiative index plus a d10, then any Hipshots."""
    ranks = []
    for n, each in enumerate(given.combatants):
        try:
            who = Participant.of(judge, each.character)
            ranks.append(
                who.bare_or_own(
                    "initiative", each.initiative, lambda sheet: initiative_of(judge, sheet, powers_of(judge, sheet))
                )
            )
        except FeatrollError as error:
            raise error.under(f"combatants.{n}") from None
    modifiers = [each.modifier for each in given.combatants]
    places = order_of_play(judge, ranks, lambda who, sides, why: judge.roll_many(len(who), sides, why), modifiers)
    order, totals = [each.who for each in places], {each.who: each.total for each in places}
    turns = {}
    for n, base, roll, total in places:
        each, place = given.combatants[n], order.index(n)
        sheet = sheet_of(judge, each.character)
        name = each.name or (sheet.name if sheet else f"Combatant {n + 1}")
        judge.note("{} has a base of {} and rolls {}, for {}.", name, base, roll, total)
        if gained := min(each.hipshot, place):
            order.insert(place - gained, order.pop(place))
            judge.note("Hipshot moves {} up {}.", name, counted(gained, "place"))
        turns[n] = Turn(
            index=n,
            name=name,
            base=base,
            roll=roll,
            total=total,
            tied=sum(other == total for other in totals.values()) > 1,
            column_shift=-gained * figure_of(judge, "hipshot"),
            can_act=not (sheet and why_unable(sheet)),
        )
    summary = f"Order: {', '.join(f'{turns[n].name} ({totals[n]})' for n in order)}."
    return InitiativeResult(order=[turns[n] for n in order], **judge.report_roll(summary))
