"""The people in a fight, and the passing states that they are in."""

from dataclasses import dataclass
from typing import Generic, NamedTuple

from featroll.core.characters import S


@dataclass(frozen=True)
class StateKind:
    """How a game words one of its states. `label` may hold `{amount}` and `{other}`, and a state then has them.

    `until` says how long it lasts when it has no last round: "until they stand up". A `lasting` state is kept on the
    sheet, and outlives the scene.
    """

    label: str
    until: str
    lasting: bool = False


class State(NamedTuple):
    """A passing state. `other` is another fighter's id, such as the one who holds them."""

    name: str
    amount: int = 0
    other: str | None = None
    last_round: int | None = None  # it ends by itself when this round does


class Turn(NamedTuple):
    """A place in the order of play. `number` is what puts it there: an initiative total, or a Segment."""

    combatant: str
    number: int = 0


@dataclass(slots=True, eq=False)
class Fighter(Generic[S]):
    """A game changes a fighter by giving it a new `sheet`, and with `gain` and `lose`."""

    id: str
    side: str
    auto: bool
    sheet: S
    states: tuple[State, ...] = ()
    leaving: bool = False  # the Judge has removed them, and they go once the action in progress is done

    @property
    def name(self) -> str:
        return self.sheet.name

    def state(self, name: str, other: "Fighter[S] | None" = None) -> State | None:
        """The state of that name, and with `other` only if it concerns that fighter."""
        for state in self.states:
            if state.name == name and (other is None or state.other == other.id):
                return state
        return None

    def amount(self, name: str, other: "Fighter[S] | None" = None) -> int:
        state = self.state(name, other)
        return state.amount if state else 0

    def gain(
        self, name: str, amount: int = 0, *, other: "Fighter[S] | None" = None, last_round: int | None = None
    ) -> None:
        """Enter a state. It replaces one with the same name and `other`, so that states cannot pile up."""
        new = State(name, amount, other.id if other else None, last_round)
        self.states = (*(old for old in self.states if (old.name, old.other) != (name, new.other)), new)

    def lose(self, *names: str, other: "Fighter[S] | None" = None) -> None:
        if self.states:
            self.states = tuple(s for s in self.states if s.name not in names or (other and s.other != other.id))

    def copy(self) -> "Fighter[S]":
        return Fighter(self.id, self.side, self.auto, self.sheet, self.states, self.leaving)

    def become(self, other: "Fighter[S]") -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(other, name))
