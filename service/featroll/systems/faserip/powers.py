"""The Advanced Set's table of powers, and what a power on its sheet works as."""

from featroll.core.judge import Judge
from featroll.mechanics.powers import effects
from featroll.mechanics.powers.effects import NOTHING_STATED, Stated, Stunt
from featroll.mechanics.powers.listing import powers_operation
from featroll.mechanics.powers.model import AttackColumn, Effect, PowerKind
from featroll.mechanics.powers.table import PowerTable
from featroll.systems.faserip import GAME
from featroll.systems.faserip.sheet import Power, PowerAttack

POWERS = PowerTable(GAME)
powers = powers_operation(POWERS)


def stated_by(power: Power) -> Stated:
    if power.attack and power.attack is not PowerAttack.NONE:
        return Stated(PowerKind.ATTACK, AttackColumn(power.attack))
    if power.body_armor:
        return Stated(PowerKind.ARMOR)
    return Stated(no_attack=True) if power.attack else NOTHING_STATED


def effect_of(judge: Judge, power: Power) -> Effect | None:
    """None for a power that is not known. Whoever uses the effect cites it: `judge.cite(POWERS, effect)`."""
    return effects.effect_of(judge.house, POWERS, power, stated_by(power))


def stunts_of(judge: Judge, power: Power) -> list[Stunt]:
    return effects.stunts_of(judge.house, POWERS, power, effect_of(judge, power))
