"""Whether a character can act."""

from featroll.core.characters import CAN_ACT, CharacterStatus
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.sheet import Sheet


def status_of(judge: Judge, sheet: Sheet) -> CharacterStatus:
    """The Storyteller may keep someone up with a full track, which the rules give a wound penalty."""
    if not sheet.incapacitated:
        return CAN_ACT
    reason = f"{sheet.name} is incapacitated, and cannot act until healed."
    return CharacterStatus(can_act=False, condition="INCAPACITATED", reason=reason)


def check_can_act(judge: Judge, nova: Nova, field: str | None = None) -> None:
    """Refuse an action by someone who cannot act. It is blamed on `field`, or else on the character."""
    if nova.sheet and (reason := status_of(judge, nova.sheet).reason):
        raise RuleViolation(reason, field or nova.at)
