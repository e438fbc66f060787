"""Whether a character can act."""

from contextlib import suppress

from featroll.core.characters import CharacterStatus, Meter
from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.sheet import Sheet


def status_of(judge: Judge, sheet: Sheet) -> CharacterStatus:
    """The Storyteller may keep someone up with a full track, which the rules give a wound penalty."""
    meters = []
    with suppress(InvalidInput):  # a sheet need not have a Stamina or a Size
        health = Nova(sheet).health
        meters.append(Meter(name="Health", current=health.remaining, full=health.boxes))
    if not sheet.incapacitated:
        return CharacterStatus(can_act=True, meters=meters)
    reason = f"{sheet.name} is incapacitated, and cannot act until healed."
    return CharacterStatus(can_act=False, condition="INCAPACITATED", reason=reason, meters=meters)


def check_can_act(judge: Judge, nova: Nova, field: str | None = None) -> None:
    """Refuse an action by someone who cannot act. It is blamed on `field`, or else on the character."""
    if nova.sheet and (reason := status_of(judge, nova.sheet).reason):
        raise RuleViolation(reason, field or nova.at)
