"""The Healing power."""

from typing import NamedTuple

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.operation import RolledResult, mutation
from featroll.core.text import fold, listed
from featroll.mechanics.figures import look_up
from featroll.systems.hero.characteristics.scores import BY_NAME, Characteristic, point_cost
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.effects.users import EffectInput, read_power
from featroll.systems.hero.figures import EFFECTS
from featroll.systems.hero.hero import Hero, whole_units
from featroll.systems.hero.sheet import HealedToday, OwnedPower, Sheet

_POOLS = (Characteristic.STUN, Characteristic.BODY, Characteristic.END)


class Mending(NamedTuple):
    stun: int = 0
    body: int = 0
    end: int = 0

    def __str__(self) -> str:
        back = [f"{points:,} {name}" for points, name in zip(self, _POOLS, strict=True) if points]
        return f"{listed(back, 'and')} back" if back else "nothing back"


def pools_healed(power: OwnedPower | None) -> list[Characteristic] | None:
    """The pools that its `traits` name. None for Simplified Healing, which names none."""
    if power is None or power.traits is None:
        return None
    named = {BY_NAME.get(fold(each)) for each in power.traits}
    return [each for each in _POOLS if each in named]


def worth_of_roll(judge: Judge, pools: list[Characteristic] | None, total: int, body: int) -> Mending:
    """Simplified Healing counts its dice as normal damage. Any other buys back each pool at its price."""
    if pools is None:
        return Mending(total, body)
    return Mending(*(whole_units(total, point_cost(judge, each)) if each in pools else 0 for each in _POOLS))


def mends(judge: Judge, patient: Hero, rolled: Mending) -> Mending:
    """A roll counts only by what it beats the day's best, and gives back only what was lost."""
    sheet, percent = patient.sheet, look_up(judge, EFFECTS, "healingCountedPercent")
    lost = sheet.stun_taken, sheet.body_taken, sheet.end_spent
    each_pool = zip(rolled, _so_far(sheet), lost, strict=True)
    return Mending(*(min(max(new - old * percent // 100, 0), most) for new, old, most in each_pool))


def _so_far(sheet: Sheet) -> Mending:
    had = sheet.healed_today
    return Mending(had.stun, had.body, had.end) if had else Mending()


def roll_healing(judge: Judge, dice: DiceCode, power: OwnedPower | None, patient: Hero) -> tuple[Mending, Hero]:
    damage, sheet = Blow(dice).roll(judge), patient.sheet
    rolled = worth_of_roll(judge, pools_healed(power), damage.stun, damage.body)
    back, best = mends(judge, patient, rolled), Mending(*map(max, rolled, _so_far(sheet)))
    if sheet.healed_today:
        judge.note("They have had Healing today, so only what beats it counts.")
    wounds = sheet.body_taken - back.body
    return back, patient.with_points(
        stun_taken=sheet.stun_taken - back.stun,
        body_taken=wounds,
        end_spent=sheet.end_spent - back.end,
        stabilized=sheet.stabilized and patient.body_left + back.body <= 0,
        days_healing=sheet.days_healing if wounds else 0,
        healed_today=HealedToday(stun=best.stun, body=best.body, end=best.end),
    )


class UseHealingInput(EffectInput):
    """A use of the Healing power. The healer is the `attacker`."""

    target: CharacterInput[Sheet]
    """The one who is healed."""


class UseHealingResult(RolledResult):
    """What the Healing gave back."""

    stun_healed: int
    """The STUN."""
    body_healed: int
    """The BODY."""
    end_healed: int
    """The END."""
    target: Character[Sheet]
    """The one who was healed, afterward."""


_HURT = {"sheet": Sheet.example | {"stunTaken": 20, "bodyTaken": 3}}


@mutation(example={"damage": "3d6", "target": _HURT, "rolls": [6, 3, 4]})
def use_healing(given: UseHealingInput, judge: Judge) -> UseHealingResult:
    """Roll the Healing power, which gives back lost points for good, as many in one day as its best roll."""
    patient = Hero(judge, judge.sheet(given.target), "target")
    dice, power, title = read_power(given, judge, "Healing", patient)
    patient.check_alive()
    if pools_healed(power) == []:
        raise InvalidInput("Only Healing whose `traits` have STUN, BODY or END is resolved.", "power")
    back, after = roll_healing(judge, dice, power, patient)
    return UseHealingResult(
        stun_healed=back.stun,
        body_healed=back.body,
        end_healed=back.end,
        target=judge.keep(after.sheet),
        **judge.report_roll(f"{title}: {back}."),
    )
