"""The talents that shift a FEAT: those that are named, or else those that apply to its action by themselves."""

import re
from collections.abc import Iterator, Sequence

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.tables import Table
from featroll.core.text import fold, listed, quoted
from featroll.mechanics.figures import look_up
from featroll.mechanics.names import NamedRow, row_named
from featroll.systems.faserip import GAME
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import TALENTS
from featroll.systems.faserip.sheet import Sheet, Talent, TalentUse
from featroll.systems.faserip.status import called

_STYLES = re.compile(r"martial arts?((?: [a-e]| and)+)")


class TalentRow(NamedRow):
    applies_to: list[TalentUse]


TALENT_NAMES = Table(GAME, "talent-names", TalentRow, open=True)


def talent_shift(judge: Judge, sheet: Sheet | None, named: Sequence[str] | None, action: Action | None) -> int:
    total = 0
    for talent in _applying(judge, sheet, action) if named is None else _named(sheet, named):
        total += (shift := _own_shift(judge, talent))
        judge.note("{} gives {:+}CS.", talent.name, shift)
    return total


def _applying(judge: Judge, sheet: Sheet | None, action: Action | None) -> Iterator[Talent]:
    for talent in sheet.talents if sheet and action else ():
        uses, rows = _uses(judge, talent)
        if action in uses:
            judge.cite(TALENT_NAMES, *rows)
            yield talent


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


def _uses(judge: Judge, talent: Talent) -> tuple[list[str], list[TalentRow]]:
    """The actions that a talent helps, and any rows that say so. What the sheet states comes before the name."""
    if talent.applies_to is not None:
        return list(talent.applies_to), []
    names = [talent.name]
    if styles := _STYLES.fullmatch(fold(talent.name)):  # `Martial Arts A, B and E` is three talents
        names += [f"martial arts {letter}" for letter in styles[1].split()]
    rows = [row for name in names if (row := row_named(judge.house, TALENT_NAMES, name))]
    return [use for row in rows for use in row.applies_to], rows


def _own_shift(judge: Judge, talent: Talent) -> int:
    return look_up(judge, TALENTS, "usual") if talent.shift is None else talent.shift


def training_in_words(judge: Judge, sheet: Sheet) -> Iterator[str]:
    idle = []
    for talent in sheet.talents:
        uses, rows = _uses(judge, talent)
        if helped := [Action(use).label for use in dict.fromkeys(uses)]:
            judge.cite(TALENT_NAMES, *rows)
            shift = _own_shift(judge, talent)
            yield f"{called(sheet)}'s talent {talent.name} gives {shift:+}CS to {listed(helped, 'and')}."
        else:
            idle.append(talent.name)
    if idle:
        yield (
            f"{called(sheet)} gets nothing from {listed(idle)} unless an option's `input` names it. "
            "A talent that has `appliesTo` applies by itself."
        )
