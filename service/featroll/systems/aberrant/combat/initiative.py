"""The order in which a group acts."""

from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import FeatrollError, RuleViolation, at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.systems.aberrant.charts import modifier
from featroll.systems.aberrant.combat.order import Entrant, Rolled, entrant_from, roll_initiative
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.sheet import Dots, Sheet
from featroll.systems.aberrant.status import check_can_act


class Combatant(Model):
    """Someone in the fight, as bare values or as a character."""

    name: Name | None = None
    """What to call them. Without it: the character's name, or their place in the list."""
    dexterity: Dots | None = None
    """Dexterity, in place of a character."""
    composure: Dots | None = None
    """Composure, in place of a character."""
    mega_dexterity: Dots | None = None
    """Dots of Mega-Dexterity, in place of a character. Any at all add one die."""
    mega_composure: Dots | None = None
    """Dots of Mega-Composure, in place of a character. Any at all add one die."""
    character: CharacterInput[Sheet] | None = None
    """The character, in place of the four values above."""
    modifier: Shift = 0
    """Anything else that adds to the Initiative modifier."""
    willpower: bool = False
    """Whether they spend a Willpower point for two more Composure in this roll."""
    yield_to: Annotated[int, Field(ge=-100, le=400)] | None = None
    """A lower count to wait for. They act after anyone who rolled it."""
    yield_to_next_turn: bool = False
    """Whether they hold their action into the next turn."""


class InitiativeInput(RollingInput):
    """A group. `rolls` are read as each combatant's dice in turn, then any roll-offs."""

    combatants: Annotated[list[Combatant], Field(min_length=1, max_length=100)]
    """Everyone who rolls."""


class Place(Model):
    """One combatant's place in the queue."""

    name: str
    """Who it is."""
    index: int
    """Their position in `combatants`, from 0."""
    rolls: list[int]
    """Their Initiative dice."""
    modifier: int
    """Dexterity, Composure and any other modifier."""
    initiative: int
    """The dice plus the modifier."""
    acts_on: int | None
    """The count they act on, after any yielding. Null if they wait for the next turn, or cannot act."""
    character: Character[Sheet] | None
    """The character afterward, if one was given and spent Willpower."""


class InitiativeResult(RolledResult):
    """The Initiative queue."""

    order: list[Place]
    """First to act first. Those who wait for the next turn, or cannot act, come last."""


def _entrant(judge: Judge, index: int, given: Combatant) -> tuple[Entrant, Nova]:
    """Who rolls, and their character once any Willpower is spent."""
    at_most_one(yieldTo=given.yield_to, yieldToNextTurn=given.yield_to_next_turn or None)
    nova, extra = Nova.of(judge, given.character), given.modifier
    nova.refuse_beside_sheet(
        dexterity=given.dexterity,
        composure=given.composure,
        megaDexterity=given.mega_dexterity,
        megaComposure=given.mega_composure,
    )
    name = given.name or (nova.sheet.name if nova.sheet else f"Combatant {index + 1}")
    if given.willpower or given.yield_to_next_turn or given.yield_to is not None:
        check_can_act(judge, nova)
    if given.willpower:
        extra += (raised := modifier(judge, "willpowerResistance"))
        judge.note("{} spends Willpower for {} more Composure.", name, raised)
    if not nova.sheet:
        extra += need(given.dexterity, "dexterity") + need(given.composure, "composure")
        return Entrant(name, extra, given.mega_dexterity or 0, given.mega_composure or 0), nova
    if nova.sheet.damage:
        judge.note("{} is hurt, which does not count in Initiative.", name)
    return entrant_from(nova, name, extra), nova.spending_willpower(given.willpower, "willpower")


def _place(judge: Judge, given: Combatant, entrant: Entrant, nova: Nova, rolled: Rolled) -> Place:
    acts_on: int | None = rolled.total
    if nova.incapacitated:
        acts_on = None
        judge.note("{} is incapacitated, and does not act.", entrant.name)
    elif given.yield_to_next_turn:
        acts_on = None
        judge.note("{} yields into the next turn.", entrant.name)
    elif given.yield_to is not None:
        if given.yield_to >= rolled.total:
            detail = f"Yielding only goes later: the count must be below their Initiative of {rolled.total}."
            raise RuleViolation(detail, f"combatants.{rolled.position}.yieldTo")
        acts_on = given.yield_to
        judge.note("{} yields until {}.", entrant.name, acts_on)
    return Place(
        name=entrant.name,
        index=rolled.position,
        rolls=rolled.rolls,
        modifier=entrant.modifier,
        initiative=rolled.total,
        acts_on=acts_on,
        character=nova.kept(judge) if given.willpower else None,
    )


@mutation(
    example={
        "combatants": [
            {"name": "Guard", "dexterity": 2, "composure": 2},
            {"name": "Flicker", "dexterity": 4, "composure": 2, "megaDexterity": 3},
        ],
        "rolls": [9, 4, 6],
    }
)
def initiative(given: InitiativeInput, judge: Judge) -> InitiativeResult:
    """Roll Initiative for a group and put it in order.

    Yielding never changes which dice are rolled. To yield after seeing the queue, call again with the same dice.
    """
    entries = []
    for index, combatant in enumerate(given.combatants):
        try:
            entries.append(_entrant(judge, index, combatant))
        except FeatrollError as error:
            raise error.under(f"combatants.{index}") from None
    rolled = roll_initiative(judge, [entrant for entrant, _ in entries])
    order = [_place(judge, given.combatants[each.position], *entries[each.position], each) for each in rolled]
    order.sort(key=lambda place: (place.acts_on is None, -(place.acts_on or 0), place.acts_on != place.initiative))
    waiting = ["cannot act" if nova.incapacitated else "next turn" for _, nova in entries]
    queue = ", ".join(
        f"{each.name} ({waiting[each.index] if each.acts_on is None else each.acts_on})" for each in order
    )
    return InitiativeResult(order=order, **judge.report_roll(f"Initiative: {queue}."))
