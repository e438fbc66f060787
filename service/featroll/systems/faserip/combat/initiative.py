"""Which side acts first."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import FeatrollError, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.mechanics.powers.model import Mode
from featroll.systems.faserip.feats.talents import Knack, has_knack
from featroll.systems.faserip.figures import INITIATIVE
from featroll.systems.faserip.form import Form, form_of, in_place_of
from featroll.systems.faserip.known_powers import points_of, strongest
from featroll.systems.faserip.ranks import Rank, RankText
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.status import stopped_by

INITIATIVE_DIE = 10


class Combatant(Model):
    """One side of a fight, which may be a single character."""

    name: Name | None = None
    """What to call it. Without a name, it goes by its first character's, or by its place in the list."""
    intuition: RankText | None = None
    """Its highest Intuition, in place of characters."""
    character: CharacterInput[Sheet] | None = None
    """Its only member, in place of `intuition`."""
    characters: Annotated[list[CharacterInput[Sheet]], Field(min_length=1, max_length=50)] | None = None
    """Its members, in place of `intuition`."""


class InitiativeInput(RollingInput):
    """The sides of a fight."""

    combatants: Annotated[list[Combatant], Field(min_length=1, max_length=50)]
    """Each rolls one d10, in this order."""


class Turn(Model):
    """One side's initiative."""

    index: int
    """Its place in `combatants`, from 0."""
    name: str
    """What it is called."""
    intuition: Rank
    """Its highest Intuition."""
    roll: int
    """The d10."""
    modifier: int
    """What that Intuition earns, and 1 for Martial Arts E or a Weapons Specialist. It is not added to a natural 1."""
    total: int
    """Its initiative."""
    tied: bool
    """Whether another side has the same total. Tied sides keep the order that they were given in."""


class InitiativeResult(RolledResult):
    """The order of play."""

    order: list[Turn]
    """The sides, from the highest total to the lowest."""


def _read_side(judge: Judge, side: Combatant, index: int) -> tuple[str, Rank, int]:
    try:
        exactly_one(intuition=side.intuition, character=side.character, characters=side.characters)
    except FeatrollError as error:
        raise error.under(f"combatants.{index}") from None
    members = {f"characters.{at}": each for at, each in enumerate(side.characters or ())}
    sheets = {
        at: judge.sheet(each) for at, each in ({"character": side.character} if side.character else members).items()
    }
    stopped = {at: condition for at, sheet in sheets.items() if (condition := stopped_by(sheet))}
    for at, condition in stopped.items():
        fate = "is left out" if len(stopped) < len(sheets) else "cannot act yet"
        judge.note("{} is {}, and {}.", sheets[at].name, condition.lower(), fate)
    forms = [(form_of(judge, sheet), at not in stopped) for at, sheet in sheets.items()]
    intuition, bonus = (side.intuition, 0) if side.intuition else side_intuition(judge, forms)
    lacking = next((at for at in sheets if at not in stopped), next(iter(sheets), ""))
    name = side.name or next((sheet.name for sheet in sheets.values()), f"Side {index + 1}")
    field = f"combatants.{index}.{lacking}.sheet.abilities.intuition"
    return name, need(intuition, field, "and the sheet lacks it"), bonus


def side_intuition(judge: Judge, members: Sequence[tuple[Form, bool]]) -> tuple[Rank | None, int]:
    """The best Intuition among those who can act, as each member's flag says, and what that member's talents add.

    A side with nobody who can act still rolls.
    """
    known = []
    for form in [form for form, can_act in members if can_act] or [form for form, _ in members]:
        sense = strongest(form.powers, Mode.COMBAT_SENSE, Mode.INITIATIVE)
        if intuition := in_place_of(judge, form.sheet.abilities.intuition, sense, "Intuition"):
            is_quick = has_knack(judge, form.sheet, Knack.INITIATIVE) or has_knack(judge, form.sheet, Knack.SPECIALIST)
            known.append((intuition, int(is_quick)))
        else:
            judge.note("{} has no Intuition, and adds nothing to initiative.", form.sheet.name)
    if len(known) < 2:
        return known[0] if known else (None, 0)
    return max(known, key=lambda each: (initiative_modifier(judge, each[0]) + each[1], points_of(each[0])))


def initiative_modifier(judge: Judge, intuition: Rank) -> int:
    rows = judge.rows(INITIATIVE).values()
    judge.cite(INITIATIVE, *rows)
    return sum(intuition.number is None or intuition.number >= row.value for row in rows)


def initiative_total(roll: int, modifier: int) -> int:
    """A natural 1 stays 1."""
    return 1 if roll == 1 else roll + modifier


@mutation(
    example={"combatants": [{"name": "Heroes", "intuition": "Remarkable"}, {"intuition": "Typical"}], "rolls": [5, 6]}
)
def initiative(given: InitiativeInput, judge: Judge) -> InitiativeResult:
    """Roll initiative: a d10 for each side, plus a modifier for its highest Intuition."""
    sides = [_read_side(judge, side, index) for index, side in enumerate(given.combatants)]
    turns = []
    for index, roll in enumerate(judge.roll_many(len(sides), INITIATIVE_DIE, "initiative")):
        name, intuition, bonus = sides[index]
        modifier = initiative_modifier(judge, intuition) + bonus
        total = initiative_total(roll, modifier)
        why = f"{intuition} Intuition{' and training' if bonus else ''}"
        how = "a natural 1, which stays 1" if roll == 1 else f"{roll} + {modifier} for {why}: {total}"
        judge.note("{}: {}.", name, how)
        turns.append(
            Turn(index=index, name=name, intuition=intuition, roll=roll, modifier=modifier, total=total, tied=False)
        )
    totals = Counter(turn.total for turn in turns)
    order = [turn.but(tied=totals[turn.total] > 1) for turn in sorted(turns, key=lambda turn: -turn.total)]
    summary = f"Initiative: {', '.join(f'{turn.name} {turn.total}' for turn in order)}."
    return InitiativeResult(order=order, **judge.report_roll(summary))
