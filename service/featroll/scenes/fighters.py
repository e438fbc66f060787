"""The people in a fight."""

from dataclasses import dataclass
from enum import auto
from operator import attrgetter
from typing import Annotated, Generic, NamedTuple, TypeVar

from pydantic import Field

from featroll.core.characters import S
from featroll.core.model import Choice, Model
from featroll.core.text import one_line
from featroll.scenes.points import ORIGIN, Point
from featroll.scenes.states import State

K = TypeVar("K", bound=State)
Id = Annotated[str, Field(min_length=1, max_length=100, pattern=r"\S")]


class Turn(NamedTuple):
    """A place in the order of play. `number` is what puts it there: an initiative total, or a Segment."""

    combatant: str
    number: int = 0


class DelayedTurn(Turn):
    """The rest of a turn that was begun earlier in the round."""


class Role(Choice):
    """A BYSTANDER takes no turn, is nobody's target, and counts for no side's victory."""

    FIGHTER = auto()
    BYSTANDER = auto()


class Cover(Choice):
    """Shelter from ranged attacks, which lasts until they move."""

    NONE = auto()
    PARTIAL = auto()
    FULL = auto()


class Footing(Choice):
    """What holds someone up. FIRM is the ground, or a roof."""

    FIRM = auto()
    FLYING = auto()
    FALLING = auto()


class Exit(Choice):
    """How someone left the fight alive."""

    FLED = auto()
    CONCEDED = auto()
    RESCUED = auto()


class React(Choice):
    """How to answer an attack: ASK each time, NEVER react, or take the BEST reaction, which is the suggested one."""

    ASK = auto()
    NEVER = auto()
    BEST = auto()


class Spend(Choice):
    """Whether to be asked about spending Karma, Drama Points or Willpower."""

    ASK = auto()
    NEVER = auto()


class Orders(Model):
    """A player's standing orders, which spare them questions."""

    react: React = React.ASK
    """How they answer an attack."""
    spend: Spend = Spend.ASK
    """Whether they are asked about spending points."""


ASK_ALWAYS = Orders()


@dataclass(slots=True, eq=False)
class Fighter(Generic[S]):
    """A game changes a fighter by giving it a new `sheet`, and with `gain` and `lose`."""

    id: str
    side: str
    auto: bool
    sheet: S
    states: tuple[State, ...] = ()
    leaving: bool = False  # the Judge has removed them, and they go once the action in progress is done
    own_name: str | None = None  # when the fight calls them something else, which is then on `sheet`
    hidden: bool = False
    orders: Orders = ASK_ALWAYS
    bystander: bool = False
    exit: Exit | None = None
    at: Point = ORIGIN
    footing: Footing = Footing.FIRM
    cover: Cover = Cover.NONE
    behind: str | None = None  # the thing that gives them their cover
    moved: float = 0.0  # meters, since their latest turn began
    momentum: float = 0.0  # meters, in the turn before that
    fallen: float = 0.0  # meters, in the fall that they are in
    stands_fast: bool = False  # only while a suggestion is worked out that must not take them any closer

    @property
    def present(self) -> bool:
        return not (self.leaving or self.exit)

    @property
    def flying(self) -> bool:
        return self.footing is Footing.FLYING

    @property
    def own_sheet(self) -> S:
        return self.sheet.but(name=self.own_name) if self.own_name else self.sheet

    def replace_sheet(self, sheet: S) -> None:
        """The fight goes on calling them what it did, unless the new sheet has another name."""
        called = self.name if sheet.name == self.own_name else sheet.name
        self.sheet, self.own_name = sheet, None
        self.rename(called)

    def rename(self, name: str) -> None:
        if name != self.name:
            self.own_name, self.sheet = self.own_name or self.name, self.sheet.but(name=name)

    @property
    def name(self) -> str:
        return self.sheet.name

    def __str__(self) -> str:
        """Their name, short enough to leave room for the rest of a line."""
        return one_line(self.sheet.name, 60)

    def state(self, kind: type[K], other: "Fighter[S] | None" = None) -> K | None:
        """Their state of that kind, and with `other` only if it concerns that fighter."""
        for state in self.states:
            if type(state) is kind and (other is None or state.other == other.id):
                return state
        return None

    def get(self, kind: type[K], other: "Fighter[S] | None" = None) -> K:
        """As `state`, but one that they are not in has its defaults."""
        return self.state(kind, other) or kind()

    def has(self, *kinds: type[State]) -> bool:
        for state in self.states:  # noqa: SIM110 (`any` takes twice as long, and fights ask this all the time)
            if type(state) in kinds:
                return True
        return False

    def gain(self, state: State) -> None:
        """Enter a state. It replaces one of its kind with the same other, so that states cannot pile up."""
        kind, other, title = type(state), state.other, state.title
        kept = [old for old in self.states if type(old) is not kind or old.other != other or old.title != title]
        self.states = (*kept, state)

    def lose(self, *kinds: type[State], other: "Fighter[S] | None" = None) -> None:
        if self.states:
            self.states = tuple([s for s in self.states if type(s) not in kinds or (other and s.other != other.id)])

    def copy(self) -> "Fighter[S]":
        return Fighter(*_FIELDS(self))

    def become(self, other: "Fighter[S]") -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(other, name))


_FIELDS = attrgetter(*Fighter.__slots__)
