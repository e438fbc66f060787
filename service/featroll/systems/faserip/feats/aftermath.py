"""What an action leaves behind: its states and shifts, and the calls that come next."""

from featroll.core.model import Model
from featroll.mechanics import aftermath
from featroll.mechanics.powers.model import Inflicted
from featroll.systems.faserip.feats.results import ShiftTarget
from featroll.systems.faserip.follow_up import FollowUp, Who
from featroll.systems.faserip.sheet import Condition


class Consequence(Model):
    """A state, a shift or a knockback that now applies to someone."""

    who: Who
    """Whom it applies to."""
    condition: Condition | None = None
    """The state that they are in."""
    inflicted: Inflicted | None = None
    """What a failed save has left. The CONTROLLED act for the attacker."""
    shift: int | None = None
    """A column shift."""
    applies_to: ShiftTarget | None = None
    """What the shift applies to. The actor here is `who`."""
    rounds: int | None = None
    """How many rounds it lasts, where the rules say. An hour is 600."""
    areas: int | None = None
    """How many areas they are knocked back."""


class Consequences(Model):
    effects: list[Consequence]
    """The states and shifts that it causes."""
    follow_ups: list[FollowUp]
    """The calls that come next, in order."""


class Aftermath(aftermath.Aftermath[Consequence, FollowUp]):
    """Gathers a result's `effects` and `followUps`."""

    def offer(self, step: FollowUp) -> None:
        """Add a call that the players may pass up."""
        self.then(step.but(optional=True))
