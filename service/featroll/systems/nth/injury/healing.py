"""Getting better: Health and Sanity by the hour, Endurance and Will by the week, and Complications likewise."""

from enum import auto
from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Count, Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted, listed
from featroll.mechanics.unused import refuse_unused
from featroll.systems.nth.characters import kept, stand_in
from featroll.systems.nth.feats.aftermath import Aftermath, Consequences
from featroll.systems.nth.feats.attempt import Feat, name_of
from featroll.systems.nth.injury.complications import complication_in
from featroll.systems.nth.injury.follow_ups import note_end
from featroll.systems.nth.injury.recovery import (
    AILMENTS,
    PAGES_A_DAY,
    PAGES_AN_HOUR,
    Ailment,
    Care,
    carried,
    progress_of,
    recovery_days,
    rest,
)
from featroll.systems.nth.injury.tracks import Side, agony_of
from featroll.systems.nth.ranks import Rank, RankText
from featroll.systems.nth.sheet import Sheet, Slot
from featroll.systems.nth.status import check_living, why_unable


class Healing(Choice):
    """What is being healed: a score, or the Complication in a slot."""

    HEALTH = auto()
    SANITY = auto()
    ENDURANCE = auto()
    WILL = auto()
    MINOR_PHYSICAL = auto()
    MAJOR_PHYSICAL = auto()
    MINOR_PSYCHOLOGICAL = auto()
    MAJOR_PSYCHOLOGICAL = auto()


class HealInput(RollingInput):
    """Who heals, and for how long. Endurance, Will and Major Complications roll; the rest need no dice."""

    what: Healing = Healing.HEALTH
    """What heals. They all heal side by side, so the same time may be passed for each. `passTime` heals them all."""
    pages: Count | None = None
    """The time that passes, in Pages."""
    hours: Annotated[int, Field(ge=0, le=8784)] | None = None
    """The time that passes, in hours."""
    days: Annotated[int, Field(ge=0, le=366)] | None = None
    """The time that passes, in days."""
    under_care: bool = False
    """Whether they rest under medical care or counseling, which allows a FEAT each day rather than each week."""
    column_shift: Shift = 0
    """Columns added to each recovery FEAT."""
    negative_success: bool = False
    """Take each failed recovery FEAT as a success with a cost."""
    character: CharacterInput[Sheet] | None = None
    """Who heals, in place of the five inputs below."""
    current: RankText | None = None
    """The score now, or the Complication's intensity."""
    base: RankText | None = None
    """With `current`: the score's full value."""
    rank: RankText | None = None
    """With `current`: the Endurance or Will that does the healing, unless that is what heals."""
    agony: RankText | None = None
    """With `current`: any Agony. It heals before Health or Sanity does, and hinders the recovery of ranks."""
    carried: Count = 0
    """With `current`: the `carried` of the last result, so that short rests add up. A sheet keeps its own."""


class HealResult(Consequences, RolledResult):
    """What time healed."""

    current: Rank
    """The score afterward, or the Complication's intensity, which is Useless once it is gone."""
    healed: int
    """The points or ranks regained. A Blue FEAT can make it negative."""
    agony: Rank
    """The Agony that is left."""
    full: bool
    """Whether there is nothing left to heal."""
    carried: int
    """Rest that has not yet healed anything. With bare values, pass it to the next call."""
    feats: list[Feat]
    """The recovery FEATs, in order."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


def _patient(given: HealInput, judge: Judge, side: Side, slot: Slot | None) -> Sheet:
    exactly_one(character=given.character, current=given.current)
    if given.character:
        refuse_unused(given, ("base", "rank", "agony", "carried"), "with a character")
        return judge.sheet(given.character)
    name = given.what.lower()
    recovery = {name: given.carried}
    if name == side.attribute:
        refuse_unused(given, ("rank",), "here: `current` is the rank that rolls")
        base = {name: need(given.base, "base", "with `current`")}
        return stand_in(recovery=recovery, attributes={name: given.current}, base=base, **{side.agony: given.agony})
    attributes = {side.attribute: need(given.rank, "rank", "with `current`")}
    if slot:
        refuse_unused(given, ("base", "agony"), "on a Complication")
        return stand_in(
            recovery=recovery, attributes=attributes, complications=[{"slot": slot, "intensity": given.current}]
        )
    base = {name: need(given.base, "base", "with `current`")}
    return stand_in(
        recovery=recovery, attributes=attributes, base=base, **{name: given.current, side.agony: given.agony}
    )


@mutation(example={"current": "50", "base": "80", "rank": "Remarkable", "pages": 300, "rolls": []})
def heal(given: HealInput, judge: Judge) -> HealResult:
    """Let time heal Health, Sanity, Endurance, Will or a Complication."""
    exactly_one(pages=given.pages, hours=given.hours, days=given.days)
    pages = (given.pages or 0) + (given.hours or 0) * PAGES_AN_HOUR + (given.days or 0) * PAGES_A_DAY
    ailment, after = AILMENTS[given.what.lower()], Aftermath()
    side, slot = ailment.side, ailment.slot
    before = _patient(given, judge, side, slot)
    check_living(before, side)
    if side.failing in before.conditions:
        raise RuleViolation(f"{before.name} is {side.failing.lower()}, and must be stable to heal.", "character")
    if slot and not complication_in(before, slot):
        raise InvalidInput(f"The sheet has no {slot.label} Complication.", "what")
    progress_of(before, ailment)  # refuses a sheet that lacks the score
    if ailment.by_rank:
        every = recovery_days(judge, before, attended=given.under_care)
        judge.note("There is one recovery FEAT every {}.", counted(every, "day"))
    else:
        refuse_unused(given, ("under_care", "column_shift", "negative_success"), "where there is no recovery FEAT")
        judge.note("{} heals by {}, with no roll.", given.what.label, side.attribute.title())
    sheet, feats = rest(
        judge, before, pages, Care(given.under_care, given.column_shift, given.negative_success), ailment
    )
    note_end(after, sheet, side)
    (now, full), healed = progress_of(sheet, ailment), _healed(before, sheet, ailment)
    summary = f"{name_of(sheet)} rests for {_time_in_words(given)}: {_change_in_words(given, ailment, sheet, healed)}"
    rolls = [str(feat.roll) for feat in feats if feat.roll]
    summary += f" (rolled {listed(rolls, 'and')})." if 0 < len(rolls) <= 5 else "."
    if side.finished in sheet.conditions:
        summary += f" They are {side.finished.lower()}."
    elif why_unable(before) and not why_unable(sheet):
        summary += " They can act again."
    return HealResult(
        current=now,
        healed=healed,
        agony=agony_of(sheet, side),
        full=full,
        carried=carried(sheet, ailment.name),
        feats=feats,
        character=kept(judge, sheet),
        **after.report(judge, summary),
    )


def _time_in_words(given: HealInput) -> str:
    if given.days:
        return counted(given.days, "day")
    return counted(given.hours, "hour") if given.hours else counted(given.pages or 0, "Page")


def _change_in_words(given: HealInput, ailment: Ailment, sheet: Sheet, healed: int) -> str:
    what, now = given.what.label + (" Complication" if ailment.slot else ""), progress_of(sheet, ailment)[0]
    amount = counted(abs(healed), "rank" if ailment.by_rank else "point")
    change = f"{what} {'heals' if healed > 0 else 'worsens by'} {amount}" if healed else f"{what} does not change"
    if not (ailment.slot or ailment.by_rank) and (agony := agony_of(sheet, ailment.side).number):
        return f"{change}, with {agony:,} Agony still to heal"
    return f"{change}, to {now}" if healed else f"{what} stays at {now}"


def _healed(before: Sheet, after: Sheet, ailment: Ailment) -> int:
    """The ranks or points regained, counting those of Agony."""

    def level(sheet: Sheet) -> int:
        now = progress_of(sheet, ailment)[0]
        value = now.index if ailment.by_rank else now.number or 0
        if ailment.slot:
            return -value
        return value if ailment.by_rank else value - (agony_of(sheet, ailment.side).number or 0)

    return level(after) - level(before)
