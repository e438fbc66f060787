"""What a sheet must get right that turns on the house rules, and so cannot be checked as it is read."""

from featroll.core.judge import HouseRules
from featroll.mechanics.powers import effects
from featroll.systems.nth.powers.table import POWERS, stated_by
from featroll.systems.nth.sheet import Sheet


def check_sheet(house: HouseRules, sheet: Sheet) -> None:
    for at, power in enumerate(sheet.powers):
        if power.acts_as or power.stunts:
            effects.check_power(house, POWERS, power, stated_by(power), f"powers.{at}")
