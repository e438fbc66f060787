"""The Talents that apply without being named."""

from collections.abc import Iterator
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.tables import Table
from featroll.core.text import fold, listed
from featroll.mechanics.names import NamedRow, row_named
from featroll.systems.nth import GAME
from featroll.systems.nth.powers import attack_row
from featroll.systems.nth.sheet import Aiming, Power, Sheet, Talent, TalentUse

ATTACK_AIMED_WITH = {
    Aiming.FIGHTING: TalentUse.CLOSE_ATTACK,
    Aiming.SHOOT: TalentUse.RANGED_ATTACK,
    Aiming.OBSERVE: TalentUse.SIGHT_ATTACK,
}
MANEUVERS = {use.lower().replace("_", "-"): use for use in TalentUse} | {"ranged-trip": TalentUse.TRIP}
"""The kind of FEAT that an action is, by its row in `usual-abilities`."""


class TalentRow(NamedRow):
    applies_to: list[TalentUse]


TALENT_NAMES = Table(GAME, "talent-names", TalentRow, open=True)


class Training(NamedTuple):
    """A Talent with all that it helps: kinds of FEAT, and the attacks with any power that has its name."""

    talent: Talent
    uses: tuple[TalentUse, ...]
    powers: tuple[Power, ...] = ()


def training_of(judge: Judge, sheet: Sheet) -> list[Training]:
    """What the sheet states comes before what the name suggests. A Talent with no shift can help nothing."""
    found = []
    for talent in (each for each in sheet.talents if each.shift):
        if talent.applies_to is not None:
            found.append(Training(talent, tuple(talent.applies_to)))
            continue
        if row := row_named(judge.house, TALENT_NAMES, talent.name):
            judge.cite(TALENT_NAMES, row)
        named = [power for power in sheet.powers if fold(power.name) == fold(talent.name) != ""]
        powers = tuple(power for power in named if _is_aimed(judge, power))
        found.append(Training(talent, tuple(row.applies_to) if row else (), powers))
    return [each for each in found if each.uses or each.powers]


def _is_aimed(judge: Judge, power: Power) -> bool:
    row = attack_row(judge, power)
    return row is not None and (power.aimed_with or row.aimed_with) is not Aiming.CUNNING


def talents_for(training: list[Training], use: TalentUse | None, power: Power | None = None) -> list[Talent]:
    return [each.talent for each in training if use in each.uses or power in each.powers]


def training_in_words(sheet: Sheet, training: list[Training]) -> Iterator[str]:
    for talent, uses, powers in training:
        helped = [*(use.label for use in uses), *(f"attacks with {power.name}" for power in powers)]
        yield f"{sheet.name}'s Talent {talent.name} is {talent.shift:+} to the rank for {listed(helped, 'and')}."
    used = [each.talent for each in training]
    if idle := [each.name for each in sheet.talents if each not in used]:
        yield (
            f"{sheet.name} gets nothing from {listed(idle)} unless an option's `input` names it. "
            "A Talent that has a `shift` and `appliesTo` applies by itself."
        )
