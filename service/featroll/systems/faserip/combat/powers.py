"""The attack that a power makes: as its sheet says, or else going by its name."""

from featroll.core.judge import Judge
from featroll.core.tables import Table
from featroll.mechanics.names import NamedRow, row_named
from featroll.systems.faserip import GAME
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.sheet import Power, PowerAttack


class AttackPowerRow(NamedRow):
    labels = NamedRow.labels | {"projected"}

    attack: PowerAttack
    projected: bool = False

    @property
    def does_nothing(self) -> bool:
        return self.attack is PowerAttack.NONE


ATTACK_POWERS = Table(GAME, "attack-powers", AttackPowerRow, open=True)


def attack_of(judge: Judge, power: Power) -> Action | None:
    if power.attack:
        return None if power.attack is PowerAttack.NONE else Action(power.attack)
    row = row_named(judge.house, ATTACK_POWERS, power.name)
    if row is None or row.does_nothing:
        return None
    judge.cite(ATTACK_POWERS, row)
    return Action(row.attack)


def is_projected(judge: Judge, power: Power) -> bool:
    """Whether a power on a throwing column sends its own missiles, so that its rank sets the range and not Strength."""
    row = row_named(judge.house, ATTACK_POWERS, power.name)
    if row is None or not row.projected:
        return False
    judge.cite(ATTACK_POWERS, row)
    return True
