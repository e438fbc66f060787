"""Where a fight stands: who is in it, and which step comes next."""

from dataclasses import dataclass, replace
from enum import auto
from typing import Generic

from featroll.core.characters import S
from featroll.core.model import Choice
from featroll.scenes.fighters import Exit, Fighter, Footing, Turn
from featroll.scenes.scenery import Hazard, Thing


class Stage(Choice):
    """The kind of step that comes next."""

    ORDER = auto()
    BEGIN_TURN = auto()
    TAKE_TURN = auto()
    END_ROUND = auto()


@dataclass(slots=True)
class Position(Generic[S]):
    """All that there is to know of a fight between two steps."""

    fighters: list[Fighter[S]]
    max_rounds: int
    round: int = 1
    order: tuple[Turn, ...] = ()
    stage: Stage = Stage.ORDER
    index: int = 0  # in the order, or at END_ROUND among the fighters
    over: bool = False
    winner: str | None = None
    stopped: bool = False  # by the Judge or by the last round, whoever is still dying
    paused: bool = False  # a call played as much as one call may
    mapped: bool = False
    things: tuple[Thing, ...] = ()
    hazards: tuple[Hazard, ...] = ()

    def copy(self) -> "Position[S]":
        return replace(self, fighters=[fighter.copy() for fighter in self.fighters])

    def become(self, edited: "Position[S]") -> None:
        """Take on the Judge's changes in the middle of a step, whose code still holds these very fighters."""
        for mine, theirs in zip(self.fighters, edited.fighters, strict=False):
            mine.become(theirs)
        self.fighters += [fighter.copy() for fighter in edited.fighters[len(self.fighters) :]]
        self.order, self.max_rounds = edited.order, edited.max_rounds
        self.over, self.winner, self.stopped = edited.over, edited.winner, edited.stopped
        self.mapped, self.things, self.hazards = edited.mapped, edited.things, edited.hazards

    def see_off(self) -> None:
        """Take out those who are leaving, with their turns and the states that name them."""
        for leaver in [fighter for fighter in self.fighters if fighter.leaving]:
            at_end = self.stage is Stage.END_ROUND
            steps = [each.id for each in self.fighters] if at_end else [turn.combatant for turn in self.order]
            if self.stage is Stage.TAKE_TURN and steps[self.index : self.index + 1] == [leaver.id]:
                self.stage = Stage.BEGIN_TURN
            self.index -= steps[: self.index].count(leaver.id)
            self.order = tuple(turn for turn in self.order if turn.combatant != leaver.id)
            self.fighters.remove(leaver)
            self.forget(leaver)

    def send_out(self, fighter: Fighter[S], how: Exit) -> None:
        """They stay in the line-up, but have no more part in the fight."""
        fighter.exit, fighter.states = how, ()
        if fighter.footing is not Footing.FIRM:
            fighter.at, fighter.footing = fighter.at.at_height(0), Footing.FIRM
        self.forget(fighter)

    def forget(self, leaver: Fighter[S]) -> None:
        for fighter in self.fighters:
            fighter.states = tuple(s for s in fighter.states if leaver.id not in (s.other, s.until_turn_of))

    def end_states_at_turn_of(self, actor: Fighter[S]) -> None:
        for fighter in self.fighters:
            for state in fighter.states:
                if state.until_turn_of == actor.id:
                    fighter.states = tuple(each for each in fighter.states if each is not state)

    def has_yet_to_act(self, fighter: Fighter[S], *, begun: bool) -> bool:
        """Whether they have a turn to come in this round. The one in progress counts unless they have `begun` it."""
        to_come = self.order[self.index + begun :] if self.stage is not Stage.END_ROUND else ()
        return self.stage is Stage.ORDER or any(turn.combatant == fighter.id for turn in to_come)
