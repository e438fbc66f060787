"""The operation that takes Recoveries."""

from typing import Annotated

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.core.text import counted
from featroll.systems.hero.endurance.recoveries import (
    MOST_RECOVERIES,
    came_round,
    recover_from_stunned,
    recovers_each_turn,
    take_recoveries,
)
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import ChangedResult, OneCharacterInput, named
from featroll.systems.hero.sheet import Sheet


class RecoverInput(OneCharacterInput):
    """A character who recovers."""

    recoveries: Annotated[int, Field(ge=0, le=MOST_RECOVERIES)] = 1
    """How many Recoveries they take."""
    from_stunned: bool = False
    """They also stop being Stunned."""


class RecoverResult(ChangedResult):
    """What they got back."""

    stun_recovered: int
    """The STUN that came back."""
    end_recovered: int
    """The END that came back."""
    stun_left: int
    """Their STUN now."""
    end_left: int
    """Their END now."""


@mutation(example={"character": {"sheet": Sheet.example | {"stunTaken": 20, "endSpent": 5}}})
def recover(given: RecoverInput, judge: Judge) -> RecoverResult:
    """Take Recoveries, each of which gives back REC in STUN and in END."""
    hero = Hero(judge, judge.sheet(given.character))
    hero.check_alive()
    if given.recoveries and not recovers_each_turn(judge, hero):
        judge.note(
            "At {:,} STUN, {} gets a Recovery only as often as the Game Master allows.", hero.stun_left, hero.name
        )
    if hero.dying:
        judge.note("{} is dying. No BODY is lost here: `endTurn` takes it.", hero.name)
    stun, end, after = take_recoveries(judge, hero, given.recoveries)
    if given.from_stunned:
        after = recover_from_stunned(judge, after)
    taken = counted(given.recoveries, "Recovery", "Recoveries")
    summary = f"{named(hero)} takes {taken}: {stun:,} STUN and {end:,} END back{came_round(hero, after)}."
    return RecoverResult(
        character=judge.keep(after.sheet),
        stun_recovered=stun,
        end_recovered=end,
        stun_left=after.stun_left,
        end_left=after.end_left,
        **judge.report(summary),
    )
