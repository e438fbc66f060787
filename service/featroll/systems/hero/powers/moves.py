"""How far a character can move, and the END that it takes."""

from functools import cache
from typing import NamedTuple

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import fold
from featroll.mechanics.figures import look_up
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.figures import MOVEMENT
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.builds import Build
from featroll.systems.hero.powers.catalog import POWERS, Edition, Power, powers_by_name
from featroll.systems.hero.powers.pricing import costs_end, movement_end
from featroll.systems.hero.rounding import round_ability

LEAP = "Superleap"


def free_inches(judge: Judge, power: Power, strength: int) -> int:
    if power.name == LEAP:
        return round_ability(strength, look_up(judge, MOVEMENT, "strengthPerLeapInch"))
    return look_up(judge, MOVEMENT, power.name) if power.name in judge.rows(MOVEMENT) else 0


def innate_movement(judge: Judge, hero: Hero, name: str) -> Build | None:
    """Running, Swimming or leaping, for a character who has bought none."""
    power = powers_by_name().get(fold(name))
    innate = power and (power.name == LEAP or power.name in judge.rows(MOVEMENT))
    return _none_bought(power) if power and innate and not hero.find(name) else None


@cache
def _none_bought(power: Power) -> Build:
    return Build(power=power, amount=0)


def own_move(judge: Judge, hero: Hero, build: Build, inches: int | None, field: str) -> tuple[int, int]:
    """The inches that a character moves, and how many inches they have free."""
    free = free_inches(judge, build.power, hero.stated(Characteristic.STR) if build.power.name == LEAP else 0)
    most = free + build.units
    if inches is not None and inches > most:
        raise RuleViolation(f'{hero.name} has only {most:,}" of {build.power}.', field)
    return most if inches is None else inches, free


def non_combat_multiple(judge: Judge, build: Build) -> int:
    multiple: int = look_up(judge, MOVEMENT, "nonCombatMultiple") * 2 ** (build.doublings or 0)
    return multiple


class Gait(NamedTuple):
    """A way of moving. `label` is the sheet's name for it, and None for one that everyone has."""

    name: str
    label: str | None
    inches: int
    multiple: int
    tiring: bool


def best_gait(hero: Hero, *names: str) -> Gait | None:
    """Their fastest among these Movement Powers, and the first of those that are as fast."""
    judge, gaits = hero.judge, []
    for name in names:
        found: list[tuple[Build, str | None]]
        found = [(hero.adjusted(each), each.label) for each in hero.sheet.powers if each.power.name == name]
        if not found and (name == LEAP or name in judge.rows(MOVEMENT)):
            found = [(_none_bought(Power(name, POWERS.rows[name])), None)]
        for build, label in found:
            inches, tiring = own_move(judge, hero, build, None, "")[0], _is_tiring(judge, build, hero.sheet.edition)
            gaits.append(Gait(name, label, inches, non_combat_multiple(judge, build), tiring))
    return max(gaits, key=lambda gait: gait.inches, default=None)


def _is_tiring(judge: Judge, build: Build, edition: Edition) -> bool:
    return costs_end(judge, build.power, build.key, edition) and not build.zero_end


def end_to_move(judge: Judge, build: Build, inches: int, edition: Edition) -> int:
    end = movement_end(judge, inches) if _is_tiring(judge, build, edition) else 0
    judge.note('{:,}" of {} costs {:,} END a Phase, in combat or out of it.', inches, build.power, end)
    return end
