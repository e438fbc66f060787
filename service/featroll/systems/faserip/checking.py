"""What a sheet must get right that turns on the house rules, and so cannot be checked as it is read."""

from featroll.core.judge import HouseRules
from featroll.mechanics.powers import effects
from featroll.systems.faserip.powers import POWERS, stated_by
from featroll.systems.faserip.sheet import Power, Sheet


def check_power(house: HouseRules, power: Power, field: str) -> None:
    effects.check_power(house, POWERS, power, stated_by(power), field)


def check_sheet(house: HouseRules, sheet: Sheet) -> None:
    for at, power in enumerate(sheet.powers):
        if power.acts_as or power.stunts:
            check_power(house, power, f"powers.{at}")
