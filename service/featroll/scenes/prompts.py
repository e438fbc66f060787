"""What a game asks a player, and what comes back."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import auto
from typing import Any, Generic, TypeVar

from featroll.core.model import Choice, Model
from featroll.scenes.fighters import Fighter
from featroll.scenes.points import Point
from featroll.scenes.words import Line

T = TypeVar("T")

ATTACK_FAILS = "that the attack fails"  # the `chance_of` of a reaction whose chance counts the attacker's roll
M = TypeVar("M", bound=Model)

# A suggested option counts an attack that can kill at this share of its damage, so it is picked only when it is needed.
KILLING_WORTH = 0.5


class PromptKind(Choice):
    """ACTION is a combatant's own turn, REACTION their answer to an attack, and CHOICE a decision after a roll."""

    ACTION = auto()
    REACTION = auto()
    CHOICE = auto()


@dataclass(slots=True)
class Move(Generic[T]):
    """A legal move. `value` is whatever the game needs to play it.

    `id` is unique in its prompt, and stays the same from release to release, since saved scenes hold it. A move that
    `shifts` takes the Judge's modifier, and `takes` is the model of any further input.
    """

    id: str
    label: Line
    action: str
    value: T
    target: Fighter[Any] | None = None
    chance: float | None = None
    shifts: bool = False
    takes: type[Model] | None = None
    power: str | None = None  # the sheet's name for the power that it uses
    spends: bool = False  # Karma, Drama Points or Willpower
    open_odds: bool = False  # its chance rests on nobody else's figures, so a player may see it
    tactical: bool = False  # it is offered only because of a foe's figures, so a player may not
    to: Point | None = None  # where it leaves the actor
    thing: str | None = None  # the id of the thing that it throws, breaks or hides behind
    reach: float | None = None  # how far `input.to` may be
    chance_of: str | None = None  # the words that follow its chance, if not the usual ones for its action


@dataclass(slots=True)
class Decision(Generic[T]):
    """The move that was chosen, with the Judge's modifier and any further input."""

    move: Move[T]
    shift: int = 0
    input: Model | None = None

    def given(self, kind: type[M]) -> M | None:
        """The further input, if there was any, as the model that the move takes."""
        return self.input if isinstance(self.input, kind) else None


class Waiting(Exception):
    """Play stops here, because a player must decide. Games let it pass through."""

    def __init__(self, fighter: Fighter[Any], kind: PromptKind, question: Line, moves: Iterable[Move[Any]]) -> None:
        self.fighter = fighter
        self.kind = kind
        self.question = question
        self.moves = list(moves)
