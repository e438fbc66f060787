"""What happens in a fight, as data. It is put into words only when a result is written."""

from typing import NamedTuple

from featroll.core.text import one_line
from featroll.scenes.results import Event
from featroll.scenes.states import State
from featroll.scenes.words import Words


class Happening(NamedTuple):
    round: int
    action: str
    combatant: str | None
    target: str | None
    words: Words
    unseen: bool  # it concerns someone hidden
    success: bool | None
    color: str | None
    power: str | None
    damage: int | None
    states: tuple[type[State] | State, ...]
    distance: float | None

    @property
    def summary(self) -> str:
        return "" if self.unseen else one_line(self.words.public())

    def as_event(self) -> Event:
        return Event(
            round=self.round,
            combatant=self.combatant,
            target=self.target,
            action=self.action,
            success=self.success,
            color=self.color and str(self.color),
            power=self.power,
            damage=self.damage,
            states=[kind.title or kind.name for kind in self.states],
            distance=self.distance,
            summary=self.summary,
            detail=one_line(str(self.words), 500),
        )
