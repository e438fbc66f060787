"""The dice, answers and edits of the step in progress, which let it be run again up to its open prompt."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field

from featroll.core.errors import FeatrollError, InvalidInput, MoreRollsNeeded
from featroll.core.judge import Judge
from featroll.core.model import Json, Model, Shift
from featroll.core.text import nearest, quoted
from featroll.core.validation import validate
from featroll.scenes.fighters import Fighter
from featroll.scenes.position import Position
from featroll.scenes.prompts import Decision, Move, PromptKind, Waiting
from featroll.scenes.words import Line, public

T = TypeVar("T")

GO_ON = Move("continue", "Continue", "continue", None)
# The rest of the work limit is for sending the answer.
_SHARE_OF_THE_TIME = 0.75


class Reply(Model):
    """A player's answer to a prompt."""

    combatant: str = ""
    option: str
    shift: Shift = 0
    input: Json | None = None


class SavedDie(Model):
    sides: int
    value: Annotated[int, Field(ge=1)]


class Script:
    """Deals a fight its dice and its players' answers: first the saved ones, and then this call's.

    It is `live` once the saved part is behind it. From then on, what happens is news to the caller. `edits` holds
    the fight as the Judge left it at a prompt, by that prompt's number in the step.
    """

    def __init__(
        self,
        judge: Judge,
        dice: Iterable[SavedDie] = (),
        replies: Iterable[Reply] = (),
        edits: Mapping[int, Position[Any]] | None = None,
    ) -> None:
        self.dice = [(die.sides, die.value) for die in dice]
        self.replies = list(replies)
        self.edits = dict(edits or {})
        self.prompts = 0
        self.live = False
        self.new_edit: int | None = None
        self.new_reply: Reply | None = None
        self.roller: Fighter[Any] | None = None
        self.on_live: Callable[[], None] = lambda: None
        self._judge = judge
        self._dice_used = self._replies_used = 0

    def next_step(self) -> None:
        self.prompts = 0
        if self.dice or self.replies or self.edits:
            self.dice, self.replies, self.edits = [], [], {}
            self._dice_used = self._replies_used = 0

    def next_prompt(self) -> Position[Any] | None:
        """Count a prompt, and give any edit that was made while it was open."""
        self.prompts += 1
        if self.prompts == self.new_edit:
            self.new_edit = None
            self._go_live()
        return self.edits.get(self.prompts)

    def edit_not_reached(self) -> Position[Any] | None:
        """The last edit, if a corrected rule has ended the step before its prompt."""
        last = max(self.edits, default=0)
        return self.edits[last] if last > self.prompts else None

    def used(self) -> tuple[list[SavedDie], list[Reply]]:
        """What the step has used so far, to be saved with its open prompt."""
        dice = [SavedDie(sides=sides, value=value) for sides, value in self.dice[: self._dice_used]]
        return dice, self.replies[: self._replies_used]

    def roll(self, sides: int, purpose: str, still_wanted: int = 1) -> int:
        if self._dice_used < len(self.dice):
            saved_sides, value = self.dice[self._dice_used]
            if saved_sides == sides >= value:
                self._dice_used += 1
                return value
            del self.dice[self._dice_used :]  # a corrected rule has sent the step another way
        if not self.live and self.roller:
            # Only then can the saved dice run out early, and new ones are not rolled unasked.
            self.wait_to_go_on(self.roller, "The rules have changed since this was saved.")
        self.dice.append((sides, value := self._new_die(sides, purpose, still_wanted)))
        self._dice_used += 1
        return value

    def wait_to_go_on(self, fighter: Fighter[Any], why: str) -> None:
        self._new_decision(fighter, PromptKind.CHOICE, why, [GO_ON])

    def has_played_enough(self) -> bool:
        """Whether this call should stop here, and leave the rest of the fight to the next."""
        judge = self._judge
        return len(judge.cup.rolled) >= judge.limits.max_scene_dice or judge.share_of_time_used() > _SHARE_OF_THE_TIME

    def _new_die(self, sides: int, purpose: str, still_wanted: int) -> int:
        try:
            return self._judge.cup.roll(sides, purpose, still_wanted)
        except MoreRollsNeeded as error:
            if self.roller:
                error.extras["combatant"] = self.roller.id
            raise

    def decide(self, fighter: Fighter[Any], kind: PromptKind, question: Line, moves: Iterator[Move[T]]) -> Decision[T]:
        seen = []
        if self._replies_used < len(self.replies):
            saved = self.replies[self._replies_used]
            for move in moves:
                if (saved.combatant, saved.option) == (fighter.id, move.id):
                    self._replies_used += 1
                    return _decision(move, saved)
                seen.append(move)
            del self.replies[self._replies_used :]
        reply = self.new_reply
        decision = self._new_decision(fighter, kind, question, [*seen, *moves])
        if reply:
            self.replies.append(reply.but(combatant=fighter.id))
            self._replies_used += 1
        return decision

    def _new_decision(
        self, fighter: Fighter[Any], kind: PromptKind, question: Line, moves: list[Move[T]]
    ) -> Decision[T]:
        reply, offered = self.new_reply, {move.id: move for move in moves}
        if reply is None:
            raise Waiting(fighter, kind, question, offered.values())
        if reply.option not in offered:
            close = nearest(reply.option, offered) or list(offered)[:3]
            raise InvalidInput(f"{quoted(reply.option)} is not among {fighter.name}'s options.", "option", close)
        self.new_reply = None
        self._go_live()
        return _decision(offered[reply.option], reply)

    def _go_live(self) -> None:
        self.live = True
        self.on_live()


def _decision(move: Move[T], reply: Reply) -> Decision[T]:
    if reply.shift and not move.shifts:
        raise InvalidInput(f"{quoted(public(move.label))} has no roll that `shift` could change.", "shift")
    if not reply.input:
        return Decision(move, reply.shift)
    if move.takes is None:
        raise InvalidInput(f"{quoted(public(move.label))} takes no further input.", "input")
    try:
        return Decision(move, reply.shift, validate(move.takes, reply.input))
    except FeatrollError as error:
        raise error.under("input") from None
