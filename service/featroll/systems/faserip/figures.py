"""Tables of single figures, such as the lead that makes a FEAT automatic."""

from collections.abc import Mapping

from featroll.core.tables import check_rising
from featroll.mechanics.figures import Figure, figures
from featroll.systems.faserip import GAME


def _check_resources(rows: Mapping[str, Figure]) -> None:
    check_rising({key: rows[key].value for key in ("green", "automatic")}, "value", strictly=False)


def _check_initiative(rows: Mapping[str, Figure]) -> None:
    check_rising({key: row.value for key, row in rows.items()}, "value")


# Equal ranks always roll, so neither limit can be 0.
FEAT_LIMITS = figures(GAME, "feat-limits", never_zero=("automatic", "impossible"))
TALENTS = figures(GAME, "talents")
RESOURCES = figures(GAME, "resources", never_zero=("payment-days",), check=_check_resources)
INITIATIVE = figures(GAME, "initiative", check=_check_initiative)
INJURY = figures(GAME, "injury", never_zero=("-die",))
HEALING = figures(GAME, "healing", never_zero=("recovery-rounds", "hours-to-heal", "days-per-rank", "care-for-ranks"))
COMBAT = figures(GAME, "combat")
KARMA_AWARDS = figures(GAME, "karma-awards", least=-1000)
POWER_RULES = figures(GAME, "power-rules", never_zero=("-die", "-rounds", "-pace"))
BATTLEFIELD = figures(GAME, "battlefield", never_zero=("reach", "-height", "-area", "-fall", "burst"))
