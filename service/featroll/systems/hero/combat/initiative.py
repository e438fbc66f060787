"""The operation that puts a group's Phases in order."""

from typing import Annotated

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import FeatrollError, at_most_one
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.mechanics.participants import Participant
from featroll.systems.hero.bounds import Score, Speed
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.characteristics.speed import Segment, phases_of
from featroll.systems.hero.combat.order import Entrant, order_of_play, segments_of_turn
from featroll.systems.hero.hero import Condition, Hero
from featroll.systems.hero.sheet import Sheet


class Combatant(Model):
    """Someone in the fight, as bare values or as a character."""

    name: Name | None = None
    """What to call them. Without it: the character's name, or their place in the list."""
    dexterity: Score | None = None
    """Their DEX."""
    speed: Speed | None = None
    """Their SPD."""
    character: CharacterInput[Sheet] | None = None
    """The character, in place of `dexterity` and `speed`."""


class InitiativeInput(RollingInput):
    """A group. Dice are needed only for ties in DEX: one d6 each, in the order given, the highest DEX first."""

    combatants: Annotated[list[Combatant], Field(min_length=1, max_length=100)]
    """Everyone in the fight."""
    opening: bool = False
    """This is the fight's first Turn, which begins on Segment 12."""
    segment: Segment | None = None
    """List this Segment alone, in place of `opening`."""


class Phase(Model):
    """One combatant's Phase."""

    segment: int
    """The Segment, from 1 to 12."""
    name: str
    """Whose it is."""
    index: int
    """Their position in `combatants`, from 0."""
    dexterity: int
    """Their DEX."""
    can_act: bool
    """False for someone who is now Stunned or knocked out, and can spend a Phase only on recovering."""


class InitiativeResult(RolledResult):
    """The order of play for a Turn."""

    order: list[Phase]
    """Every Phase, the first to be played first. The dead have none."""


def _entrant(judge: Judge, index: int, given: Combatant) -> tuple[Entrant, Condition | None]:
    who = Participant.of(judge, given.character)
    hero = Hero(judge, who.sheet) if who.sheet else None
    try:
        dexterity = who.bare_or_own(
            "dexterity", given.dexterity, lambda own: Hero(judge, own).value(Characteristic.DEX)
        )
        speed = who.bare_or_own("speed", given.speed, lambda own: Hero(judge, own).value(Characteristic.SPD))
    except FeatrollError as error:
        raise error.under(f"combatants.{index}") from None
    name = given.name or (hero.name if hero else f"Combatant {index + 1}")
    condition = hero.condition if hero else None
    judge.note(
        "{} has DEX {} and SPD {}{}.", name, dexterity, speed, f", and is {condition.in_words}" if condition else ""
    )
    entrant = Entrant.of(hero)._replace(name=name) if hero else Entrant(name, dexterity, phases_of(judge, speed))
    return entrant, condition


_EXAMPLE = [{"name": "Rimefall", "dexterity": 23, "speed": 5}, {"name": "Slag", "dexterity": 18, "speed": 4}]


@mutation(example={"combatants": _EXAMPLE, "rolls": []})
def initiative(given: InitiativeInput, judge: Judge) -> InitiativeResult:
    """Put a group's Phases in order: by Segment, and within a Segment by DEX."""
    at_most_one(opening=given.opening or None, segment=given.segment)
    entrants, conditions = zip(*(_entrant(judge, n, each) for n, each in enumerate(given.combatants)), strict=True)
    only = given.segment
    segments = range(only, only + 1) if only else segments_of_turn(judge, opening=given.opening)
    order = [
        Phase(
            segment=segment,
            name=entrants[n].name,
            index=n,
            dexterity=entrants[n].dexterity,
            can_act=conditions[n] is None,
        )
        for segment, n in order_of_play(judge, entrants, segments, lambda _: judge.roll(6, "tie in DEX"))
    ]
    names = {segment: ", ".join(each.name for each in order if each.segment == segment) for segment in segments}
    summary = " ".join(f"Segment {segment}: {who}." for segment, who in names.items() if who)
    return InitiativeResult(order=order, **judge.report_roll(summary or "Nobody has a Phase."))
