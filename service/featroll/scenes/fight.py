"""A fight in progress, as a game's rules see it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from typing import Any, Generic, TypeVar

from featroll.core.characters import S
from featroll.core.game import name_of_game
from featroll.core.judge import Judge
from featroll.scenes.events import Happening
from featroll.scenes.fighters import ASK_ALWAYS, Fighter, React, Spend, Turn
from featroll.scenes.position import Position
from featroll.scenes.prompts import Decision, Move, PromptKind
from featroll.scenes.script import Script
from featroll.scenes.states import State
from featroll.scenes.words import Line, Words

T = TypeVar("T")
_MOST_REMEMBERED = 20_000
_STEALTHY = frozenset({"pass", "delay", "yield", "move"})  # actions that leave someone hidden


class Fight(ABC, Generic[S]):
    """`judge` rolls and takes notes. `silent_judge` is for working out odds, and takes none.

    `memo` is for a game to keep what it has worked out. The fights of one simulation share it, so a key must hold
    everything that its value depends on. Without `narrated`, as in a simulation, nobody will read an event.
    """

    def __init__(
        self,
        position: Position[S],
        script: Script,
        judge: Judge,
        *,
        narrated: bool = True,
        memo: dict[Hashable, Any] | None = None,
    ) -> None:
        self.position = position
        self.script = script
        self.judge = judge.copy(script, takes_notes=judge.takes_notes and narrated and script.live)
        self.silent_judge = judge.copy(script, takes_notes=False)
        self.narrated = narrated
        self.memo = {} if memo is None else memo
        self.events: list[Happening] = []
        self.fighters = position.fighters
        self._by_id = {fighter.id: fighter for fighter in position.fighters}
        self._news: list[Happening] = []
        self._wants_notes = judge.takes_notes
        script.on_live = self._go_live

    def report_edit(self, events: list[Happening]) -> None:
        """Begin this call's events with those of the Judge's edit, once the step has been replayed up to it."""
        self._news = events

    def _go_live(self) -> None:
        """Earlier calls have already reported all that happened up to here."""
        self.events[:] = self._news
        self.judge.takes_notes = self._wants_notes

    @property
    def game(self) -> str:
        return name_of_game(type(self.fighters[0].sheet))

    @property
    def round(self) -> int:
        return self.position.round

    @property
    def over(self) -> bool:
        return self.position.over

    @property
    def turn(self) -> Turn:
        """The turn that is being played."""
        return self.position.order[self.position.index]

    @property
    def turns_to_come(self) -> tuple[Turn, ...]:
        """The rest of this round's order. Assign to it to move someone who yields."""
        return self.position.order[self.position.index + 1 :]

    @turns_to_come.setter
    def turns_to_come(self, turns: Iterable[Turn]) -> None:
        self.position.order = (*self.position.order[: self.position.index + 1], *turns)

    def fighter(self, id: str) -> Fighter[S]:
        return self._by_id[id]

    @abstractmethod
    def is_standing(self, fighter: Fighter[S]) -> bool:
        """Whether they can fight on, now or after a passing state."""

    @abstractmethod
    def can_act(self, fighter: Fighter[S]) -> bool:
        """Whether they could act this instant."""

    @abstractmethod
    def is_dead(self, fighter: Fighter[S]) -> bool: ...

    @property
    def contenders(self) -> list[Fighter[S]]:
        """Those who take turns: everyone but bystanders, and those who have fled or conceded."""
        return [each for each in self.fighters if not (each.bystander or each.exit)]

    def master_of(self, fighter: Fighter[S]) -> Fighter[S]:
        """Whoever controls their mind, or else themselves."""
        for state in fighter.states:
            if state.obeys and state.other and self.is_standing(master := self._by_id[state.other]):
                return master
        return fighter

    def side_of(self, fighter: Fighter[S]) -> str:
        """The side that they fight for just now."""
        return self.master_of(fighter).side if fighter.states else fighter.side

    def is_auto(self, fighter: Fighter[S]) -> bool:
        """Whether nobody will be asked for their action, which their master chooses."""
        return self.master_of(fighter).auto

    def foes(self, fighter: Fighter[S]) -> list[Fighter[S]]:
        """Those in sight who fight for other sides and are still standing. A fight that is over has none."""
        if self.position.over or fighter.leaving:
            return []
        side, side_of = self.side_of(fighter), self.side_of
        others = [each for each in self.fighters if side_of(each) != side and not (each.hidden or each.bystander)]
        return [each for each in others if self.is_standing(each)]

    def once(self, key: tuple[Hashable, ...], rule: Callable[..., T], *arguments: Any) -> T:
        """A pure rule's result, which a simulation works out once for each `key`.

        The arguments are kept with it, so a key may hold the `id` of one that is slow to hash.
        """
        if self.narrated:
            return rule(*arguments)
        found: tuple[T, object] | None = self.memo.get(key)
        if found is None:
            if len(self.memo) > _MOST_REMEMBERED:
                self.memo.clear()
            found = self.memo[key] = rule(*arguments), arguments
        return found[0]

    def sides_standing(self) -> set[str]:
        return {self.side_of(fighter) for fighter in self.contenders if self.is_standing(fighter)}

    def rolling(self, fighter: Fighter[S]) -> Judge:
        """The Judge, with the next dice put down to `fighter`. Until then they are the step's own fighter's."""
        self.script.roller = fighter
        return self.judge

    def ask(self, fighter: Fighter[S], kind: PromptKind, question: Line, moves: Iterable[Move[T]]) -> Decision[T]:
        """Have a fighter choose. There must be at least one move, and the first is the suggested one.

        Pass a generator: an `auto` fighter takes the first, and the rest are then never worked out. A move that comes
        twice is listed once, so it is enough to yield the best and then all of them.

        What the Judge changed while this prompt was open takes effect here, before the first move is drawn. So the
        generator should read the fight afresh, and nothing read before the prompt may be written back after it.
        """
        if edited := self.script.next_prompt():
            self.take_on(edited)
        decision = self._decide(fighter, kind, question, iter(moves))
        if fighter.hidden and kind is PromptKind.ACTION and decision.move.action not in _STEALTHY:
            fighter.hidden = False
            self.tell("reveal", fighter, "{} comes out of hiding.", fighter)
        return decision

    def _decide(self, fighter: Fighter[S], kind: PromptKind, question: Line, moves: Iterator[Move[T]]) -> Decision[T]:
        first = next(moves)
        if self.is_auto(fighter) if kind is PromptKind.ACTION else fighter.auto:
            return Decision(first)
        if (orders := fighter.orders) is not ASK_ALWAYS:
            if kind is PromptKind.REACTION and orders.react is not React.ASK:
                declined = (move for move in chain([first], moves) if move.action == "pass")
                return Decision(next(declined, first) if orders.react is React.NEVER else first)
            if orders.spend is Spend.NEVER:
                moves = (move for move in moves if not move.spends)
        second = next((move for move in moves if move.id != first.id), None)
        if second is None and (not (first.shifts or first.takes) or _is_under_orders(fighter, kind)):
            return Decision(first)
        return self.script.decide(fighter, kind, question, chain([first], [second] if second else [], moves))

    def take_on(self, edited: Position[S]) -> None:
        self.position.become(edited)
        self._by_id = {fighter.id: fighter for fighter in self.fighters}
        self.memo.clear()

    def tell(
        self,
        action: str,
        fighter: Fighter[S] | None,
        template: str,
        *values: object,
        target: Fighter[S] | None = None,
        success: bool | None = None,
        color: str | None = None,
        power: str | None = None,
        damage: int | None = None,
        states: Iterable[type[State] | State | None] = (),
        distance: float | None = None,
    ) -> None:
        """Report what happened, with a line fit for chat that names who acted, on whom, the roll and what came of it.

        The line is a template and its values, any of which may be a `Secret`. The keywords are the fields of `Event`.
        """
        if self.narrated:
            actor, other = fighter.id if fighter else None, target.id if target else None
            outcome = (success, color, power, damage, tuple(filter(None, states)), distance)
            words, unseen = Words(template, *values), any(each and each.hidden for each in (fighter, target))
            self.events.append(Happening(self.position.round, action, actor, other, words, unseen, *outcome))


def _is_under_orders(fighter: Fighter[Any], kind: PromptKind) -> bool:
    """Someone who never spends is not asked about a roll when that leaves them one answer."""
    return kind is PromptKind.CHOICE and fighter.orders.spend is Spend.NEVER
