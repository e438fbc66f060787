"""Taking a Complication, and making one worse."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import at_most_one
from featroll.core.judge import Judge
from featroll.core.model import Name, Positive
from featroll.core.operation import Input, Result, mutation
from featroll.core.text import counted, quoted
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.feats.attempt import name_of
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.injury.tracks import overwhelms, side_of
from featroll.systems.nth.ranks import RANKS, USELESS, Rank, RankText, rank_of
from featroll.systems.nth.sheet import Complication, Sheet, Slot


def complication_in(sheet: Sheet, slot: Slot) -> Complication | None:
    return next((each for each in sheet.complications if each.slot is slot), None)


def with_complication(sheet: Sheet, slot: Slot, complication: Complication | None) -> Sheet:
    """The sheet with a slot filled or emptied."""
    held = {each.slot: each for each in sheet.complications} | {slot: complication}
    return sheet.but(complications=[found for each in Slot if (found := held.get(each))])


def worsened(judge: Judge, slot: Slot, existing: Rank | None, prevented: int | None = None) -> Rank:
    """A Complication's intensity, once it has taken on the harm that it `prevented`, or else a failed FEAT."""
    if prevented is None:
        judge.note("A failed FEAT {}.", "worsens the one in that slot" if existing else "starts a new one")
        if existing:
            return RANKS.shift_noted(judge, existing, figure_of(judge, "complication-growth"))
        return rank_of(figure_of(judge, "complication-start"))
    judge.note("It takes on {}.", counted(prevented, "rank" if slot.is_major else "point"))
    if slot.is_major:
        return RANKS.shift_noted(judge, existing or USELESS, prevented)
    before = existing or USELESS
    return before if before.number is None else rank_of(before.number + prevented)


class TakeComplicationInput(Input):
    """A Complication to take. If its slot is full, the one there grows instead."""

    slot: Slot
    """Its size and kind."""
    label: Name | None = None
    """What it is. Without it, one that grows keeps its label."""
    prevented: Positive | None = None
    """Points of damage (Minor) or ranks of loss (Major) taken as this instead. Without it, a FEAT has failed."""
    character: CharacterInput[Sheet] | None = None
    """Who takes it, in place of `existing` and `rank`."""
    existing: RankText | None = None
    """The intensity of the Complication already in that slot, if there is one."""
    rank: RankText | None = None
    """The Endurance or Will that must heal it, to tell whether it Takes them Out."""


class ComplicationResult(Result):
    """A Complication, new or grown."""

    slot: Slot
    """Its size and kind."""
    label: str | None
    """What it is."""
    intensity: Rank
    """How hard it now is to heal."""
    grew: bool
    """Whether the slot was already full."""
    column_shift: int
    """The shift to a FEAT that it is Invoked against."""
    taken_out: bool | None
    """Whether it is more than nine ranks above the rank that must heal it. Null when that rank is not known."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"slot": "MINOR_PHYSICAL", "label": "Sprained wrist", "existing": "Typical", "rank": "Good"})
def complication(given: TakeComplicationInput, judge: Judge) -> ComplicationResult:
    """Take a Complication, for a failed FEAT or in place of harm, or worsen the one in its slot."""
    at_most_one(character=given.character, existing=given.existing)
    at_most_one(character=given.character, rank=given.rank)
    sheet, slot = sheet_of(judge, given.character), given.slot
    old = complication_in(sheet, slot) if sheet else None
    existing = old.intensity if old else given.existing
    label = given.label or (old.label if old else None)
    new = Complication(slot=slot, label=label, intensity=worsened(judge, slot, existing, given.prevented))
    healer = getattr(sheet.attributes, side_of(slot).attribute) if sheet else given.rank
    out = overwhelms(new, healer) if healer else None
    called = f", {quoted(label)}," if label else ""
    summary = f"{name_of(sheet)}'s {slot.label} Complication{called} is {new.intensity}"
    summary += ", which Takes them Out." if out else "."
    return ComplicationResult(
        slot=slot,
        label=label,
        intensity=new.intensity,
        grew=existing is not None,
        column_shift=-figure_of(judge, "major-complication" if slot.is_major else "minor-complication"),
        taken_out=out,
        character=kept(judge, sheet and with_complication(sheet, slot, new)),
        **judge.report(summary),
    )
