"""What an action leaves behind, as data: the states and shifts it causes, and the calls that must follow."""

from dataclasses import dataclass, field
from enum import auto
from typing import Any

from featroll.core.characters import Character
from featroll.core.judge import Judge, RolledReport
from featroll.core.model import Choice, Json, Model, camel
from featroll.core.operation import RolledResult
from featroll.systems.nth.attempt import Feat
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.results import ShiftTarget
from featroll.systems.nth.sheet import Condition, Sheet


class Who(Choice):
    """Someone in a call, by the input that held them or could have."""

    CHARACTER = auto()
    ATTACKER = auto()
    TARGET = auto()


class When(Choice):
    """When a follow-up is due. END_OF_PAGE is the next time that everyone has acted."""

    NOW = auto()
    END_OF_PAGE = auto()
    NEXT_PAGE = auto()
    LATER = auto()


class FollowUp(Model):
    """A call that the rules ask for next."""

    operation: str
    """The operation, such as `nth.resist`."""
    input: Json
    """Its input. Add the latest `character` for `who`, or their bare values, and your dice."""
    who: Who
    """Whom it is for."""
    when: When
    """When it is due."""
    days: int | None = None
    """With LATER: how many days from now, where the rules say."""
    optional: bool = False
    """Whether the players may pass it up."""
    reason: str
    """What it is, in a few words for a prompt."""


class Consequence(Model):
    """A state or a shift that now applies to someone."""

    who: Who
    """Whom it applies to."""
    condition: Condition | None = None
    """The state that they are in."""
    shift: int | None = None
    """A shift. Pass it as `columnShift` to each call that it applies to, or as `rankShift` for a pushed ability."""
    applies_to: ShiftTarget | None = None
    """What the shift applies to. The actor here is `who`."""
    pages: int | None = None
    """How many Pages it lasts, where the rules say."""


class Outcome(Model):
    effects: list[Consequence]
    """The states and shifts that it causes."""
    follow_ups: list[FollowUp]
    """The calls that come next, in order."""


class ActionResult(Outcome, RolledResult):
    """How an action turned out."""

    feat: Feat
    """The FEAT."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


class Left(RolledReport):
    effects: list[Consequence]
    follow_ups: list[FollowUp]


def follow_up(operation: str, who: Who, when: When, reason: str, /, **fields: Any) -> FollowUp:
    """Keywords are the operation's inputs. Those that are None are left out."""
    written = {
        camel(name): str(value) if isinstance(value, Rank | Choice) else value
        for name, value in fields.items()
        if value is not None
    }
    return FollowUp(operation=f"nth.{operation}", input=written, who=who, when=when, reason=reason)


@dataclass(slots=True)
class Aftermath:
    """Gathers an `Outcome` as a rule runs."""

    effects: list[Consequence] = field(default_factory=list)
    follow_ups: list[FollowUp] = field(default_factory=list)

    def state(self, who: Who, condition: Condition) -> None:
        self.effects.append(Consequence(who=who, condition=condition))

    def shift(self, who: Who, shift: int, applies_to: ShiftTarget, pages: int | None = None) -> None:
        if shift:
            self.effects.append(Consequence(who=who, shift=shift, applies_to=applies_to, pages=pages))

    def read(self, who: Who, feat: Feat) -> None:
        """Take up the shift in the FEAT's cell of the Results Table, if it has one."""
        if feat.meaning and feat.meaning.shift and feat.meaning.applies_to:
            self.shift(who, feat.meaning.shift, feat.meaning.applies_to)

    def then(self, step: FollowUp) -> None:
        if step not in self.follow_ups:
            self.follow_ups.append(step)

    def report(self, judge: Judge, summary: str) -> Left:
        return {"effects": self.effects, "follow_ups": self.follow_ups, **judge.report_roll(summary)}
