"""What a game supplies so that scenes can be played in it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from featroll.core.characters import S
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.mechanics.aftermath import BaseFollowUp
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Exit, Fighter, Turn
from featroll.scenes.ground.rules import Ground
from featroll.scenes.position import Position
from featroll.scenes.results import Power
from featroll.scenes.script import Script
from featroll.scenes.states import State


class SceneRules(ABC, Generic[S]):
    """A game's module `scene` holds an instance of its own subclass, called `RULES`.

    A round is made of steps: `order`, then `begin_turn` and `take_turn` for each turn, then `end_round` for each
    fighter. A step is plain code that calls the game's rules, and `Fight.ask` wherever a player decides. When a
    player must be waited for, the step is later run again from its start with the same dice and answers. So a step
    may depend only on the fight, its dice and its answers, and may change only the fighters and the order.
    """

    states: ClassVar[Mapping[str, type[State]]]
    """Every state, by its name in UPPER_SNAKE. Saved scenes hold these names, so none may ever go."""
    round_word: ClassVar[str] = "round"
    ground: ClassVar[type[Ground[Any]] | None] = None
    """Its battlefield. A game with none has no map, things or hazards."""

    @abstractmethod
    def admit(self, fight: Fight[S], fighter: Fighter[S]) -> None:
        """Refuse a sheet that cannot fight, blaming `character.sheet...`. Move its passing states into the scene."""

    @abstractmethod
    def order(self, fight: Fight[S]) -> Sequence[Turn]:
        """Begin a round, and give the order of play among `fight.contenders`."""

    def turn_label(self, turn: Turn) -> str:
        return f"Initiative {turn.number}"

    @abstractmethod
    def begin_turn(self, fight: Fight[S], fighter: Fighter[S]) -> None:
        """All that happens to a fighter before they choose an action. The Judge's edits come after it."""

    @abstractmethod
    def take_turn(self, fight: Fight[S], fighter: Fighter[S]) -> None:
        """Ask for an action and play it, if the fighter can act. Once `fight.over`, all that is left is to help."""

    @abstractmethod
    def end_round(self, fight: Fight[S], fighter: Fighter[S]) -> None:
        """Dying, recovery and waking. Nobody gets back up once `fight.over`."""

    @abstractmethod
    def is_standing(self, fight: Fight[S], fighter: Fighter[S]) -> bool:
        """Whether they can fight on, now or after a passing state. It is asked after every step, so keep it quick."""

    def can_act(self, fight: Fight[S], fighter: Fighter[S]) -> bool:
        """Whether they could act this instant. An action that they had begun lapses if the Judge makes this false."""
        return self.is_standing(fight, fighter)

    @abstractmethod
    def is_dead(self, fight: Fight[S], fighter: Fighter[S]) -> bool: ...

    def can_be_helped(self, fight: Fight[S], fighter: Fighter[S]) -> bool:
        """Whether they are dying, and someone could still save them. Play goes on for them after the fight is won."""
        return False

    @abstractmethod
    def meters(self, fight: Fight[S], fighter: Fighter[S]) -> Iterable[tuple[str, int, int | None]]:
        """The name, current value and full value of each, starting with the one whose loss ends their fight."""

    def powers(self, fight: Fight[S], fighter: Fighter[S]) -> Iterable[Power]:
        """What each power on their sheet does in a fight, in the sheet's order."""
        return ()

    def follow_ups(self, fight: Fight[S], fighter: Fighter[S]) -> Iterable[BaseFollowUp]:
        """What the table does for them once the fight is finished. Their `character` is added to each call's input."""
        return ()

    def set_meter(self, fight: Fight[S], fighter: Fighter[S], name: str, current: int) -> None:
        """Set one of `meters` for the Judge, to no more than its full value, which stays as it is. No die is rolled.

        States that follow from the points follow. Raise InvalidInput for a value that the rules do not allow.
        """
        raise InvalidInput(f"{name} cannot be set: replace the character to change it.")

    @abstractmethod
    def lasting_states(self, fight: Fight[S], fighter: Fighter[S]) -> Iterable[type[State]]:
        """The lasting states that their sheet shows."""

    @abstractmethod
    def set_lasting(self, fight: Fight[S], fighter: Fighter[S], kind: type[State], on: bool) -> None:
        """Set or clear a lasting state for the Judge. Raise InvalidInput if it only follows from points."""


class RuledFight(Fight[S]):
    """A fight with its game's rules, as the turn loop sees it."""

    def __init__(
        self,
        rules: SceneRules[S],
        position: Position[S],
        script: Script,
        judge: Judge,
        *,
        narrated: bool = True,
        memo: dict[Hashable, Any] | None = None,
    ) -> None:
        super().__init__(position, script, judge, narrated=narrated, memo=memo)
        self.rules = rules
        self.ground: Ground[S] | None = rules.ground(self) if rules.ground else None
        self.move = 0  # how many calls have changed it

    def is_standing(self, fighter: Fighter[S]) -> bool:
        is_out = fighter.leaving or (fighter.exit and fighter.exit is not Exit.RESCUED)
        return not is_out and self.rules.is_standing(self, fighter)

    def can_act(self, fighter: Fighter[S]) -> bool:
        return fighter.present and self.rules.can_act(self, fighter)

    def is_dead(self, fighter: Fighter[S]) -> bool:
        return self.rules.is_dead(self, fighter)
