"""Filling a new hero's slots with powers and talents: first those that were chosen, and then by the dice."""

from collections.abc import Callable
from typing import NamedTuple

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.tables import Status, Table
from featroll.core.text import counted, fold, listed, nearest, quoted
from featroll.mechanics.figures import look_up
from featroll.mechanics.names import words_of
from featroll.mechanics.powers.damage import BROAD
from featroll.mechanics.powers.effects import row_called
from featroll.mechanics.powers.model import PowerKind
from featroll.systems.faserip.careers.tables import (
    CREATION,
    POWER_CATEGORIES,
    STARTING_POWERS,
    TALENT_CATEGORIES,
    CategoryRow,
    OriginRow,
    StartingPowerRow,
    lowest_of,
    names_in,
    roll_on,
    roll_rank,
    skip_dice,
    starting_talent,
)
from featroll.systems.faserip.powers import POWERS, effect_of
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.sheet import Abilities, Power

_PLAIN = StartingPowerRow(status=Status.PRINTED)


class Pick(NamedTuple):
    """A power before its rank is rolled. `row` is its name in the table of powers."""

    row: str
    power: Power
    start: StartingPowerRow
    slots: int
    is_better: bool = False


def _start_of(judge: Judge, row: str) -> StartingPowerRow:
    return judge.rows(STARTING_POWERS).get(row, _PLAIN)


def pick_power(judge: Judge, name: str, field: str, *, is_alien: bool = False) -> Pick:
    """The power that `name` is, with a form or a type of damage filled in where it needs one."""
    match = row_called(judge.house, POWERS, name, field)
    start, row = _start_of(judge, match.row), judge.rows(POWERS)[match.row]
    slots = start.alien_slots if is_alien and start.alien_slots else start.slots
    if start.forms:
        asked = fold(name.partition("(")[2])
        form = next((form for form in start.forms if not asked or words_of(form) == words_of(asked)), None)
        if form is None:
            forms = [f"{match.row} ({form})" for form in start.forms]
            raise InvalidInput(f"{match.row} has no form {quoted(asked)}.", field, forms)
        power = Power(name=f"{match.row} ({form})", acts_as=start.forms[form])
        return Pick(match.row, power, start, slots, form in start.better_forms)
    if row.kind is PowerKind.JUDGED and not start.acts_as:
        raise InvalidInput(f"{match.row} has no rule here, so a new hero cannot start with it.", field)
    if row.kind in (PowerKind.RESISTANCE, PowerKind.ABSORPTION) and not row.stops:
        types = match.types or ((start.damage_type,) if start.damage_type else ())
        if len(types) != 1 or types[0] in BROAD:
            raise InvalidInput(f"{match.row} is against one type of damage.", field, [f"{match.row} (fire)"])
        return Pick(match.row, Power(name=f"{match.row} ({types[0]})", damage_type=types[0]), start, slots)
    is_the_rows = words_of(name) == words_of(match.row)
    return Pick(match.row, Power(name=match.row if is_the_rows else name, acts_as=start.acts_as), start, slots)


def _ranked(judge: Judge, pick: Pick, abilities: Abilities) -> Power:
    rolled = roll_rank(judge, look_up(judge, CREATION, "power-column"), "power's rank")
    judge.cite(STARTING_POWERS, pick.start)
    start = _start_of(judge, pick.power.acts_as) if pick.power.acts_as else pick.start
    rank: Rank | None = lowest_of(rolled.index + pick.is_better)
    if start.least:
        least = RANKS.shift(getattr(abilities, start.least.lower()), start.above)
        rank = lowest_of(least.index) if start.exactly or least.index > rolled.index else rank
    rank = None if start.unranked else start.rank or rank
    judge.note(
        "{} is rolled at {}{}.", pick.power.name, rolled, "" if rank == rolled else f", and is {rank or 'unranked'}"
    )
    return pick.power.but(rank=rank)


def _rolled(judge: Judge, table: Table[CategoryRow], what: str, fits: Callable[[str], bool]) -> str:
    """Roll a category and a d10, and again for as long as the name does not fit."""
    again = judge.rows(CREATION)["roll-again"]
    for _ in range(again.value + 1):
        _, category = roll_on(judge, table, f"{what}'s category")
        name = category.d10[judge.roll(10, f"{what} in its category") - 1]
        if fits(name):
            return name
        judge.cite(CREATION, again)
        judge.note("{} does not fit this hero, and is rolled again.", name)
    raise RuleViolation(f"No {what} that was rolled fits this hero. Choose one.", f"{what}s")


def _check_room(needed: int, slots: int, what: str) -> None:
    if needed > slots:
        detail = f"These {what} fill {counted(needed, 'slot')}, and the dice gave {slots}."
        raise RuleViolation(f"{detail} Choose fewer, or buy more with `extra{what.title()}`.", what)


def fill_powers(
    judge: Judge, chosen: list[str], slots: int, abilities: Abilities, *, is_alien: bool
) -> tuple[list[Power], Abilities]:
    """The powers, and the abilities after any power that raises one."""
    waiting = [pick_power(judge, name, f"powers.{at}", is_alien=is_alien) for at, name in enumerate(chosen)]
    for at, pick in enumerate(waiting):
        if any(_is_same(judge, pick.power, earlier.power) for earlier in waiting[:at]):
            raise InvalidInput(f"{quoted(pick.power.name)} is chosen twice.", f"powers.{at}")
    _check_room(sum(pick.slots for pick in waiting), slots, "powers")
    powers: list[Power] = []

    def named(name: str) -> Pick:
        return pick_power(judge, name, "houseRules", is_alien=is_alien)

    def fits(name: str) -> bool:
        pick, held = named(name), [*powers, *(each.power for each in waiting)]
        room = slots - sum(each.slots for each in waiting)
        return pick.slots <= room and not any(_is_same(judge, pick.power, each) for each in held)

    while slots > 0:
        pick = waiting.pop(0) if waiting else named(_rolled(judge, POWER_CATEGORIES, "power", fits))
        if len(powers) < len(chosen):
            skip_dice(judge, 100, 10)
        slots -= pick.slots
        powers.append(_ranked(judge, pick, abilities))
        if pick.start.raises_lowest:
            name = abilities.lowest()
            abilities = abilities.but(**{name: RANKS.of(getattr(abilities, name).number + pick.start.raises_lowest)})
            judge.note("{} raises {} to {}.", pick.row, name.title(), getattr(abilities, name))
        brought = pick.start.brings
        if brought and fits(brought):
            judge.note("{} brings {}, in the next free slot.", pick.row, brought)
            waiting.append(named(brought))
    return powers, abilities


def _is_same(judge: Judge, one: Power, other: Power) -> bool:
    """Whether two powers work alike, as Extra Attacks and extra arms do."""
    if any(_start_of(judge, each.name).acts_as for each in (one, other)):  # that is only one use of it
        return one.name == other.name
    first, second = effect_of(judge, one), effect_of(judge, other)
    return bool(first and second and (first.name, first.stops) == (second.name, second.stops))


def talent_called(judge: Judge, name: str, field: str) -> str:
    """A talent by the book's spelling. A note in brackets stays, as in `Weapons Specialist (Sword)`."""
    known, (bare, bracket, note) = names_in(judge, TALENT_CATEGORIES), name.partition("(")
    found = next((each for each in known if words_of(each) == words_of(bare)), None)
    if found is None:
        raise InvalidInput(f"There is no talent {quoted(name)}.", field, nearest(bare, known))
    return f"{found} ({note}" if bracket else found


def bare_name(talent: str) -> str:
    return talent.partition("(")[0].strip()


def fill_talents(judge: Judge, chosen: list[str], slots: int, origin: OriginRow) -> list[str]:
    talents = [talent_called(judge, name, f"talents.{at}") for at, name in enumerate(chosen)]
    categories = names_in(judge, TALENT_CATEGORIES)

    def size(name: str) -> int:
        return row.slots if (row := starting_talent(judge, bare_name(name))) else 1

    def lacks_one(names: list[str]) -> bool:
        return bool(origin.needs_talent) and not any(categories[bare_name(n)] in origin.needs_talent for n in names)

    def fits(name: str) -> bool:
        left = slots - sum(map(size, [*talents, name]))
        return name not in talents and left >= 0 and not (left == 0 and lacks_one([*talents, name]))

    _check_room(sum(map(size, talents)), slots, "talents")
    for at, name in enumerate(talents):
        skip_dice(judge, 100, 10)
        if name in talents[:at]:
            raise InvalidInput(f"{quoted(name)} is chosen twice.", f"talents.{at}")
        if (row := starting_talent(judge, bare_name(name))) and row.alone:
            if len(talents) > 1:
                raise RuleViolation(f"A {name} starts with no other talent.", f"talents.{at}")
            slots = row.slots
    while sum(map(size, talents)) < slots:
        talents.append(_rolled(judge, TALENT_CATEGORIES, "talent", fits))
    if slots and lacks_one(talents):
        raise RuleViolation(f"A hero of this origin needs a {listed(origin.needs_talent).lower()} talent.", "talents")
    return talents
