"""This game's table of powers, and what a power on its sheet works as."""

from functools import cached_property
from typing import Any

from featroll.core.judge import Judge
from featroll.core.validation import validate
from featroll.mechanics.figures import figures, look_up
from featroll.mechanics.powers import effects
from featroll.mechanics.powers.effects import NOTHING_STATED, Stated
from featroll.mechanics.powers.listing import powers_operation
from featroll.mechanics.powers.model import Effect, PowerKind, PowerRow
from featroll.mechanics.powers.table import PowerTable
from featroll.systems.nth import GAME
from featroll.systems.nth.powers.wording import AIMED, row_in_words
from featroll.systems.nth.sheet import Power, PowerUse


class _Reworded(PowerTable):
    """The shared rows describe the Advanced Set's rules, so each is described afresh."""

    @cached_property
    def file(self) -> Any:
        file = PowerTable(self.game).file
        rows = {name: row | {"description": row_in_words(validate(PowerRow, row))} for name, row in file.rows.items()}
        return file.but(rows=rows)


POWERS = _Reworded(GAME)
POWER_RULES = figures(GAME, "power-rules", never_zero=("regeneration-pages",))
powers = powers_operation(POWERS)

_PROTECTS = (PowerKind.ARMOR, PowerKind.FIELD)


def power_figure(judge: Judge, key: str) -> int:
    return look_up(judge, POWER_RULES, key)


def stated_by(power: Power) -> Stated:
    if power.use is PowerUse.ARMOR:
        return Stated(PowerKind.ARMOR)
    return Stated(PowerKind.ATTACK) if power.use is PowerUse.ATTACK or power.aimed_with else NOTHING_STATED


def effect_of(judge: Judge, power: Power) -> Effect | None:
    """None for a power that is not known. What the sheet states comes first. Whoever uses the effect cites it."""
    effect = effects.effect_of(judge.house, POWERS, power)
    if not (power.use or power.aimed_with):
        return effect
    kind = effect.kind if effect else None
    if power.use is PowerUse.OTHER:
        return None if not power.acts_as and (kind in AIMED or kind in _PROTECTS) else effect
    # A force field is armor of a kind, and an `actsAs` may be aimed in any way.
    agrees = (
        kind is PowerKind.FIELD if power.use is PowerUse.ARMOR else not power.use and power.acts_as and kind in AIMED
    )
    return effect if agrees else effects.effect_of(judge.house, POWERS, power, stated_by(power))
