"""What a call brings to a FEAT: Talents, Distinctions, and the Drama Points that those cost."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Shift
from featroll.core.text import listed, quoted
from featroll.mechanics.names import row_named
from featroll.systems.nth.drama.invokes import invokable, name_key, position_of
from featroll.systems.nth.drama.points import point_cost, with_drama_points
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.attempt import Shifts, Tally
from featroll.systems.nth.feats.talents import TALENT_NAMES, talents_for, training_of
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.sheet import Condition, Power, Sheet, TalentUse
from featroll.systems.nth.status import note_ignored, prone_shift

Names = Annotated[list[Name], Field(max_length=20)]


class Effort(Model):
    """What any FEAT may be adjusted by. Positive always favors the actor."""

    rank_shift: Shift = 0
    """Ranks added to the ability, as by a Talent. It stops at Useless and Shift BB."""
    column_shift: Shift = 0
    """Columns added to the FEAT. Positive favors the actor."""
    invokes: Tally = 0
    """Invokes for the actor, at +2 columns each, that are free or already paid for."""
    opposing_invokes: Tally = 0
    """Invokes against the actor, at -2 columns each. No Drama Point changes hands."""
    talents: Names | None = None
    """Talents on the actor's sheet that apply, each shifting the rank. Without it, those that suit the action."""
    distinctions: Names | None = None
    """Distinctions on the actor's sheet to Invoke, each once. Each costs the sheet a Drama Point."""
    scene_distinctions: Names | None = None
    """Scene Distinctions and Advantages to Invoke, each once. Each costs the sheet a Drama Point."""
    invoked_against: Names | None = None
    """The actor's Distinctions, or Complications by label or slot, that others Invoke. Each earns a Drama Point."""
    boosts: Tally = 0
    """Boosts spent on this FEAT, at +2 columns each."""
    free_actions: Tally = 0
    """Free Actions taken in the same Panel, at -1 column each."""
    negative_success: bool = False
    """Take a failure as a success with a cost. It does not rescue an impossible FEAT, and the odds ignore it."""


def with_effort(
    judge: Judge,
    effort: Effort,
    rank: Rank,
    sheet: Sheet | None,
    at: str = "character",
    used: Iterable[Condition] = (),
    use: TalentUse | None = None,
    power: Power | None = None,
) -> Actor:
    """Add up an effort, and charge it to the sheet.

    `at` is the input that holds the sheet, and `used` any of its states that the caller's own rule reads.
    Unless the effort names Talents, those apply that help this `use` or `power`.
    """
    unasked = _unasked(judge, sheet, use, power) if effort.talents is None else 0
    rank_shift, shifts = effort.rank_shift + unasked, [(effort.column_shift, "Column shifts")]
    if effort.invokes:
        shifts.append((effort.invokes * figure_of(judge, "invoke"), "Invokes"))
    if effort.opposing_invokes:
        shifts.append((-effort.opposing_invokes * figure_of(judge, "invoke"), "Opposing Invokes"))
    if effort.boosts:
        shifts.append((effort.boosts * figure_of(judge, "boost"), "Boosts"))
    if effort.free_actions:
        shifts.append((-effort.free_actions * figure_of(judge, "free-action"), "Free Actions"))
    if effort.talents or effort.distinctions or effort.scene_distinctions or effort.invoked_against:
        sheet = need(sheet, at, "to use Talents and Distinctions by name")
        if effort.talents:
            # Talents join any other rank shift, so that the rank meets its stops only once.
            rank_shift += _talents(judge, effort, sheet, at)
        paid, against = _invoked(judge, effort, sheet)
        shifts += [*paid, *against]
        if paid or against:
            sheet = with_drama_points(judge, sheet, (len(against) - len(paid)) * point_cost(judge), at)
    if sheet:
        if Condition.PRONE in sheet.conditions:
            shifts.append(prone_shift(judge))
        note_ignored(judge, sheet, Condition.PRONE, *used)
        _note_unnamed(judge, effort, sheet, unasked)
    return Actor(rank, sheet, rank_shift, tuple(shifts), effort.negative_success)


def _unasked(judge: Judge, sheet: Sheet | None, use: TalentUse | None, power: Power | None) -> int:
    if not (use and sheet and sheet.talents):
        return 0
    if helping := talents_for(training_of(judge, sheet), use, power):
        judge.note("Talents: {}.", listed((f"{each.name} {each.shift:+}" for each in helping), "and"))
    return sum(each.shift or 0 for each in helping)


def _note_unnamed(judge: Judge, effort: Effort, sheet: Sheet, unasked: int) -> None:
    if sheet.talents and not (effort.talents or unasked):
        judge.note("None of {}'s Talents applies, since `talents` names none.", sheet.name)
    if sheet.complications and not effort.invoked_against:
        judge.note("No Complication of {}'s applies, since `invokedAgainst` names none.", sheet.name)


def _talents(judge: Judge, effort: Effort, sheet: Sheet, at: str) -> int:
    shifts: dict[int, int] = {}
    for n, name in enumerate(effort.talents or ()):
        position = position_of(name, [talent.name for talent in sheet.talents], "Talent", f"talents.{n}")
        if position in shifts:
            raise InvalidInput(f"The Talent {quoted(name)} is named twice.", f"talents.{n}")
        talent = sheet.talents[position]
        row = row_named(judge.house, TALENT_NAMES, talent.name) if talent.shift is None else None
        if row and row.shift:
            judge.cite(TALENT_NAMES, row)
        shifts[position] = need(row.shift if row else talent.shift, f"{at}.sheet.talents.{position}.shift", "to use it")
    judge.note("Talents: {}.", listed((f"{sheet.talents[n].name} {shift:+}" for n, shift in shifts.items()), "and"))
    return sum(shifts.values())


def _invoked(judge: Judge, effort: Effort, sheet: Sheet) -> tuple[Shifts, Shifts]:
    """The shifts that the actor pays for, and those that they are paid for."""
    used: set[str] = set()

    def once(name: str, field: str) -> str:
        if name_key(name) in used:
            raise RuleViolation(f"{quoted(name)} can be Invoked only once in a FEAT.", field)
        used.add(name_key(name))
        return quoted(name)

    paid, against = [], []
    for n, name in enumerate(effort.distinctions or ()):
        own = sheet.distinctions[position_of(name, sheet.distinctions, "Distinction", f"distinctions.{n}")]
        paid.append((figure_of(judge, "invoke"), f"Invoking {once(own, f'distinctions.{n}')}"))
    for n, name in enumerate(effort.scene_distinctions or ()):
        paid.append((figure_of(judge, "invoke"), f"Invoking {once(name, f'sceneDistinctions.{n}')}"))
    for n, name in enumerate(effort.invoked_against or ()):
        found, figure = invokable(sheet, name, f"invokedAgainst.{n}")
        against.append((-figure_of(judge, figure), f"{once(found, f'invokedAgainst.{n}')} Invoked against them"))
    return paid, against
