"""Damage and Health."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.systems.faserip.figures import POWER_RULES
from featroll.systems.faserip.injury.armor import Guard
from featroll.systems.faserip.injury.body import full_health
from featroll.systems.faserip.sheet import MOST_POINTS, Sheet


class Harm(NamedTuple):
    """What damage does. It `pierces` when it at least equals the armor, even if nothing is left to take."""

    dealt: int
    taken: int
    pierces: bool
    remaining: int | None
    healed: int = 0  # by Absorption
    returnable: int = 0  # what Absorption or Reflection lets them throw back
    on_field: int = 0  # what counts against their force field this round
    breached: bool = False
    armor_only: bool = False  # it fails to pierce for no other reason than Body Armor
    overkill: int = 0  # what is taken beyond the last of their Health


def take_damage(
    judge: Judge, dealt: int, guard: Guard, health: int | None, full: int | None = None, strain: int = 0
) -> Harm:
    """`strain` is what their force field has already taken this round. A field and armor do not add up."""
    soaked = min(dealt, guard.absorbed + guard.reflected)
    reaching = dealt - soaked - guard.resisted
    field = max(min(guard.field, guard.field_holds - strain), 0)
    on_field = max(reaching, 0) if guard.field_holds and field >= guard.body else 0
    stopped = max(guard.body, field)
    taken, gets_there = max(reaching - stopped, 0), reaching >= 0 and not (soaked and soaked == dealt)
    judge.note("The damage is {}, of which {} gets through.", dealt, taken)
    if breached := on_field > 0 and strain + on_field > guard.field_holds:
        judge.note("That is more in one round than the force field holds, so it goes down.")
    healed = soaked if guard.absorbed and health != 0 else 0
    if healed and health is not None:
        healed = max(min(healed, min((full or health) + guard.absorbed, MOST_POINTS) - health), 0)
    return Harm(
        dealt,
        taken,
        gets_there and reaching >= stopped,
        None if health is None else max(health + healed - taken, 0),
        healed,
        soaked if guard.reflected else dealt - soaked if guard.absorbed else 0,
        on_field,
        breached,
        gets_there and field <= reaching < stopped,
        0 if health is None else max(taken - healed - health, 0),
    )


def after_wound(judge: Judge, sheet: Sheet, wound: Harm) -> Sheet:
    if wound.remaining is None or not (wound.taken or wound.healed):
        return sheet
    if not wound.healed and not sheet.rest.until_fading:
        return sheet.with_health(wound.remaining)
    # Health from Absorption may stand above the full value for a while.
    full, fading = full_health(sheet) or 0, 0
    if wound.remaining > full:
        fading = look_up(judge, POWER_RULES, "fading-rounds") if wound.healed else sheet.rest.until_fading
    rest = sheet.rest.but(until_fading=fading, toward_health=0 if wound.taken else sheet.rest.toward_health)
    base = sheet.base.but(health=None if wound.remaining == full else full)
    return sheet.but(health=wound.remaining, base=base, rest=rest)
