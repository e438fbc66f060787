"""A call that the rules ask for next: whom it is for, and when."""

from enum import auto

from featroll.core.model import Choice
from featroll.mechanics.aftermath import BaseFollowUp


class Who(Choice):
    """Someone in a call, by the input that held them or could have."""

    CHARACTER = auto()
    ATTACKER = auto()
    TARGET = auto()


class When(Choice):
    """When a follow-up is due. A Page is the game's round, so END_OF_PAGE is the next time that everyone has acted."""

    NOW = auto()
    END_OF_PAGE = auto()
    NEXT_PAGE = auto()
    LATER = auto()


class FollowUp(BaseFollowUp):
    """A call that the rules ask for next."""

    who: Who
    when: When


follow_up = FollowUp.of
