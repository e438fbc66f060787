"""What a scene says about a sheet: the use of each power, and the calls that follow the fight."""

from collections.abc import Iterator

from featroll.scenes.results import Power, PowerUse
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.effects.healing import pools_healed
from featroll.systems.hero.endurance.recoveries import recoveries_needed
from featroll.systems.hero.follow_up import FollowUp, When, Who, follow_up
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.injury.wounds import days_to_heal
from featroll.systems.hero.powers.catalog import Duration
from featroll.systems.hero.powers.kinds import Kind, describe
from featroll.systems.hero.sheet import OwnedPower

_WORK_BY_THEMSELVES = (Kind.DEFENSE, Kind.ABSORPTION, Kind.SENSE, Kind.REACH)
_BY_FEAT = "Roll it with the option `feat`."


def listed_power(power: OwnedPower) -> Power:
    use, note = _use(power)
    return Power(name=power.label, acts_as=power.power.name, use=use, note=note)


def _use(power: OwnedPower) -> tuple[PowerUse, str]:
    kind = power.kind
    if kind is None:
        return PowerUse.UNKNOWN, f"No rule here plays it. {_BY_FEAT}"
    if kind in (Kind.DRAIN, Kind.AID, Kind.ABSORPTION) and not power.traits:
        return PowerUse.UNKNOWN, f"It does not state its `traits`. {_BY_FEAT}"
    if power.power.name == "Transfer" and not power.into:
        return PowerUse.UNKNOWN, f"It does not state what it goes `into`. {_BY_FEAT}"
    if kind is Kind.HEALING and pools_healed(power) == []:
        return PowerUse.UNKNOWN, f"Its `traits` have none of STUN, BODY and END. {_BY_FEAT}"
    if power.other_sense or (power.option == "other" and kind in (Kind.FLASH, Kind.DARKNESS)):
        return PowerUse.UNKNOWN, f"It concerns a sense other than sight, which no rule here plays. {_BY_FEAT}"
    if kind is Kind.UNUSED or (kind is Kind.SENSE and not power.targeting):
        return PowerUse.OUT_OF_COMBAT, describe(kind)
    switches = kind in (Kind.DEFENSE, Kind.ABSORPTION, Kind.SENSE, Kind.CONCEALMENT, Kind.PHASING, Kind.SIZE)
    is_off = switches and power.lasts is not Duration.INSTANT and not power.is_on
    return PowerUse.PASSIVE if kind in _WORK_BY_THEMSELVES else PowerUse.ACTION, describe(kind) + " It is off." * is_off


def aftercare(hero: Hero) -> Iterator[FollowUp]:
    if hero.dead:
        return
    if hero.dying:
        yield follow_up("hero.stabilize", Who.CHARACTER, When.NOW, "Paramedics, to stop the bleeding")
    if count := recoveries_needed(hero.judge, hero):
        yield follow_up(
            "hero.recover", Who.CHARACTER, When.NOW, "Recoveries, to get back STUN and END", recoveries=count
        )
    unaided = hero.but(adjustments=[])
    if (
        hero.sheet.body_taken
        and not (hero.dying or unaided.dying or unaided.dead)
        and hero.unadjusted(Characteristic.REC)
    ):
        days = days_to_heal(hero.judge, hero)
        yield follow_up("hero.heal", Who.CHARACTER, When.LATER, "Rest, to heal BODY", days=days).but(days=days)
