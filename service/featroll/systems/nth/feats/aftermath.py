"""What an action leaves behind, as data: the states and shifts it causes, and the calls that must follow."""

from featroll.core.characters import Character
from featroll.core.judge import Judge, RolledReport
from featroll.core.model import Model
from featroll.core.operation import RolledResult
from featroll.mechanics import aftermath
from featroll.mechanics.aftermath import AftermathFields
from featroll.scenes.words import Line
from featroll.systems.nth.feats.attempt import Feat
from featroll.systems.nth.feats.results import ShiftTarget
from featroll.systems.nth.follow_up import FollowUp, Who
from featroll.systems.nth.sheet import Condition, Sheet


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
    """How many Pages it lasts, where the rules say. A character has one Panel in each."""


class Consequences(Model):
    effects: list[Consequence]
    """The states and shifts that it causes."""
    follow_ups: list[FollowUp]
    """The calls that come next, in order."""


class ActionResult(Consequences, RolledResult):
    """How an action turned out."""

    feat: Feat
    """The FEAT."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


class AftermathReport(AftermathFields[Consequence, FollowUp], RolledReport):
    pass


class Aftermath(aftermath.Aftermath[Consequence, FollowUp]):
    """Gathers the states, shifts and follow-ups of an action as its rule runs."""

    def state(self, who: Who, condition: Condition, pages: int | None = None) -> None:
        self.effects.append(Consequence(who=who, condition=condition, pages=pages))

    def shift(self, who: Who, shift: int, applies_to: ShiftTarget, pages: int | None = None) -> None:
        if shift:
            self.effects.append(Consequence(who=who, shift=shift, applies_to=applies_to, pages=pages))

    def read(self, who: Who, feat: Feat) -> None:
        """Take up the shift in the FEAT's cell of the Results Table, if it has one."""
        if feat.meaning and feat.meaning.shift and feat.meaning.applies_to:
            self.shift(who, feat.meaning.shift, feat.meaning.applies_to)

    def report(self, judge: Judge, summary: Line) -> AftermathReport:
        return {**self.fields(), **judge.report_roll(str(summary))}
