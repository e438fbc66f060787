"""The operation that ends a Turn."""

from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.systems.hero.follow_up import FollowUp, Who
from featroll.systems.hero.follow_ups import follow_ups
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.injury.wounds import TurnEnd, after_segment_12
from featroll.systems.hero.inputs import ChangedResult, OneCharacterInput, disregard_powers, named
from featroll.systems.hero.sheet import Sheet


class EndTurnResult(ChangedResult):
    """What the end of the Turn did."""

    stun_recovered: int
    """The STUN that came back."""
    end_recovered: int
    """The END that came back."""
    body_lost: int
    """The BODY that they lost by bleeding."""
    dying: bool
    """Whether they will lose more BODY at the end of the next Turn."""
    dead: bool
    """Whether they are dead."""
    follow_ups: list[FollowUp]
    """The calls that their state now asks for."""


@mutation(example={"character": {"sheet": Sheet.example | {"stunTaken": 20, "bodyTaken": 11}}})
def end_turn(given: OneCharacterInput, judge: Judge) -> EndTurnResult:
    """Do all that comes after Segment 12: take the free Recovery, let adjustments fade, and bleed if dying."""
    hero = Hero(judge, judge.sheet(given.character))
    if hero.dead:
        judge.note("The dead neither recover nor bleed.")
        turn, summary = TurnEnd(0, 0, 0, hero), f"{named(hero)} is dead."
    else:
        disregard_powers(hero, "Regeneration", "END Reserve")
        turn = after_segment_12(judge, hero)
        summary = f"After Segment 12, {named(hero)} {turn.in_words(hero)}."
    return EndTurnResult(
        character=judge.keep(turn.hero.sheet),
        stun_recovered=turn.stun,
        end_recovered=turn.end,
        body_lost=turn.body_lost,
        dying=turn.hero.dying,
        dead=turn.hero.dead,
        follow_ups=follow_ups(turn.hero, Who.CHARACTER),
        **judge.report(summary),
    )
