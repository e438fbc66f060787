"""The talents that shift a FEAT: those that are named, or else those that apply to its action by themselves."""

import re
from collections.abc import Iterator, Sequence
from enum import auto
from functools import lru_cache
from typing import NamedTuple

from featroll.core.errors import InvalidInput
from featroll.core.judge import HouseRules, Judge
from featroll.core.model import Choice, Name, Shift
from featroll.core.tables import Table
from featroll.core.text import fold, listed, quoted
from featroll.mechanics.figures import look_up
from featroll.mechanics.names import NamedRow, row_named, words_of
from featroll.mechanics.powers.model import WeaponKind
from featroll.systems.faserip import GAME
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import TALENTS
from featroll.systems.faserip.sheet import Sheet, Talent, TalentUse
from featroll.systems.faserip.status import called

_STYLES = re.compile(r"martial arts?((?: [a-e]| and)+)")
_EVERY_STYLE = re.compile(r"all martial arts?|martial arts? (?:all|a e|a to e|a through e)")
_SPECIALTY = re.compile(r"weapons? speciali(?:st|zation|sation)(?: (?:with|in))? (.+)")


class Knack(Choice):
    """What a talent does besides its shift."""

    OVERPOWERS = auto()
    STRONG_HOLD = auto()
    THROUGH_ARMOR = auto()
    INITIATIVE = auto()
    BOWS = auto()
    ANY_RANGE = auto()
    SPECIALIST = auto()
    STEADY_MIND = auto()


_KNACKS = {
    Knack.OVERPOWERS: "Slams and Stuns whatever the target's Endurance, as everyone does here",
    Knack.STRONG_HOLD: "adds a column to a Hold's damage",
    Knack.THROUGH_ARMOR: "Slams and Stuns through Body Armor",
    Knack.INITIATIVE: "adds 1 to initiative",
    Knack.BOWS: "spares the penalty for a bow",
    Knack.ANY_RANGE: "spares a gun or a bow its penalty for range",
    Knack.SPECIALIST: "adds 1 to initiative if they have that weapon",
    Knack.STEADY_MIND: "adds a column against mental powers",
}


class TalentRow(NamedRow):
    applies_to: list[TalentUse] = []
    shift: Shift | None = None
    unarmed: bool = False
    weapons: list[WeaponKind] = []
    called: list[Name] = []  # only the weapons with one of these in their names
    knack: Knack | None = None


TALENT_NAMES = Table(GAME, "talent-names", TalentRow, open=True)


class Tool(NamedTuple):
    """What an attack is made with. One that is neither a known `kind` of weapon nor natural may be any weapon."""

    name: str = ""
    kind: WeaponKind | None = None
    is_natural: bool = False


def talent_shift(
    judge: Judge, sheet: Sheet | None, named: Sequence[str] | None, action: Action | None, tool: Tool | None = None
) -> int:
    if named is not None:
        helping = [(talent, _row_for(judge, talent, action)) for talent in _named(sheet, named)]
    elif sheet and sheet.talents and action:
        helping = _applying(judge, sheet, action, tool)
    else:
        return 0
    total = 0
    for talent, row in helping:
        total += (shift := _own_shift(judge, talent, row))
        judge.note("{} gives {:+}CS.", talent.name, shift)
    return total


def has_knack(judge: Judge, sheet: Sheet | None, knack: Knack) -> bool:
    for talent in sheet.talents if sheet else ():
        for row in _rows(judge.house, talent.name) if talent.applies_to is None else ():
            if row.knack is knack and (knack is not Knack.SPECIALIST or (sheet and _carries(sheet, row))):
                judge.cite(TALENT_NAMES, row)
                return True
    return False


def _applying(judge: Judge, sheet: Sheet, action: Action, tool: Tool | None) -> list[tuple[Talent, TalentRow | None]]:
    """What the sheet states comes before the name. Each row counts once, and of the weapon talents only the best."""
    helping: list[tuple[Talent, TalentRow | None]] = []
    armed = []
    for talent in sheet.talents:
        if talent.applies_to is not None:
            helping += [(talent, None)] * (str(action) in talent.applies_to)
            continue
        row = _row_for(judge, talent, action)
        if row and _suits(row, action, tool) and all(row is not other for _, other in helping):
            judge.cite(TALENT_NAMES, row)
            if row.weapons:
                armed.append((talent, row))
            else:
                helping.append((talent, row))
    return [*helping, max(armed, key=lambda each: _own_shift(judge, *each))] if armed else helping


def _suits(row: TalentRow, action: Action, tool: Tool | None) -> bool:
    if tool is None or tool.is_natural:
        # A call that gives only an action and its damage does not say what is in the hand.
        is_armed = tool is None and action not in (Action.BLUNT, Action.ENERGY, Action.FORCE)
        return not row.called and (is_armed or not row.weapons)
    if row.called and not _is_called(tool.name, row):
        return False
    if tool.kind is None:
        return not row.weapons or bool(row.called) or action not in (Action.BLUNT, Action.ENERGY, Action.FORCE)
    return not row.unarmed and (not row.weapons or tool.kind in row.weapons)


def _is_called(name: str, row: TalentRow) -> bool:
    spaced = f" {' '.join(words_of(name))} "
    return any(f" {' '.join(words_of(each))} " in spaced for each in row.called)


def _carries(sheet: Sheet, row: TalentRow) -> bool:
    names = [*(each.name for each in sheet.weapons), *(each.name for each in sheet.powers)]
    return any(_is_called(name, row) for name in names)


def _named(sheet: Sheet | None, names: Sequence[str]) -> Iterator[Talent]:
    used = set()
    for position, name in enumerate(names):
        if sheet is None:
            raise InvalidInput("Talents come from a sheet. With a bare rank, use `columnShift`.", "talents")
        talent = sheet.talent(name, f"talents.{position}")
        if talent.name in used:
            raise InvalidInput(f"The talent {quoted(name)} is named twice.", f"talents.{position}")
        used.add(talent.name)
        yield talent


@lru_cache(maxsize=4096)
def _rows(house: HouseRules, name: str) -> tuple[TalentRow, ...]:
    """`Martial Arts A, B and E` is three talents, and a specialist's name says which weapon."""
    folded, names = fold(name), [name]
    if _EVERY_STYLE.fullmatch(folded):
        names = [f"martial arts {letter}" for letter in "abcde"]
    elif styles := _STYLES.fullmatch(folded):
        names = [f"martial arts {letter}" for letter in dict.fromkeys(styles[1].split())]
    elif specialty := _SPECIALTY.fullmatch(folded):
        row = row_named(house, TALENT_NAMES, "weapons specialist")
        return (row.but(called=specialty[1].split(" and ")),) if row else ()
    rows = (row_named(house, TALENT_NAMES, each) for each in names)
    return tuple(row for row in rows if row and row.knack is not Knack.SPECIALIST)


def _row_for(judge: Judge, talent: Talent, action: Action | None) -> TalentRow | None:
    rows = _rows(judge.house, talent.name) if talent.applies_to is None else ()
    return next((row for row in rows if str(action) in row.applies_to), None)


def _own_shift(judge: Judge, talent: Talent, row: TalentRow | None) -> int:
    if talent.shift is not None:
        return talent.shift
    return look_up(judge, TALENTS, "usual") if row is None or row.shift is None else row.shift


def training_in_words(judge: Judge, sheet: Sheet) -> Iterator[str]:
    idle = []
    for talent in sheet.talents:
        rows = _rows(judge.house, talent.name) if talent.applies_to is None else ()
        judge.cite(TALENT_NAMES, *rows)
        does = [_shift_in_words(judge, talent, talent.applies_to, None)] if talent.applies_to else []
        for row in rows:
            does += [_shift_in_words(judge, talent, row.applies_to, row)] if row.applies_to else []
            does += [_KNACKS[row.knack]] if row.knack else []
        if does:
            yield f"{called(sheet)}'s talent {talent.name} {'; '.join(does)}."
        else:
            idle.append(talent.name)
    if idle:
        yield (
            f"{called(sheet)} gets nothing from {listed(idle)} unless an option's `input` names it. "
            "A talent that has `appliesTo` applies by itself."
        )


def _shift_in_words(judge: Judge, talent: Talent, uses: list[TalentUse], row: TalentRow | None) -> str:
    helped = listed((Action(use).label for use in dict.fromkeys(uses)), "and")
    if row and row.weapons:
        helped = f"attacks with a {listed(row.called or [f'{kind.lower()} weapon' for kind in row.weapons])}"
    return f"gives {_own_shift(judge, talent, row):+}CS to {helped}{' when unarmed' if row and row.unarmed else ''}"
