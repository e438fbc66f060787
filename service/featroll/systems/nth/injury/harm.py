"""Damage: what armor stops, what Health or Sanity loses, and which Extras may follow."""

from collections.abc import Iterable
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.scenes.words import Secret, Words
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.injury.tracks import SIDES, agony_of, with_agony
from featroll.systems.nth.ranks import Rank, rank_of
from featroll.systems.nth.sheet import Sheet, Track

EXTRAS = (Action.STUN, Action.SLAM, Action.KILL)


class Wound(Model):
    """Damage, and what became of it."""

    dealt: int
    """The damage that reached them."""
    absorbed: int
    """How much of it armor stopped."""
    diverted: int
    """How much of it became a Minor Complication instead."""
    taken: int
    """How much came off Health or Sanity, or went to Agony."""
    remaining: Rank | None
    """Health or Sanity afterward. Null when it was not given."""
    agony: Rank | None
    """All their damage past zero. Null while any Health or Sanity remains."""
    taken_out: bool
    """Whether none remains."""


def stopped_by(armor: Rank | None, damage: int) -> int:
    if armor is None:
        return 0
    return damage if armor.number is None else min(armor.number, damage)


class Guard(NamedTuple):
    """What stands between a character and damage. `divert` is the most that they take as a Complication instead."""

    armor: Rank | None = None
    divert: int = 0


class Injury(NamedTuple):
    """A wound, and the sheet that it leaves. `began_failing` is whether it started them dying, or breaking."""

    wound: Wound
    sheet: Sheet | None
    track: Track
    began_failing: bool = False

    @property
    def force(self) -> Rank:
        """The intensity of a Stun or a Slam that comes of it."""
        return rank_of(self.wound.taken)


def hurt(judge: Judge, sheet: Sheet | None, damage: int, guard: Guard, track: Track = Track.HEALTH) -> Injury:
    """Deal damage through armor. Without a sheet, it only works out how much gets through."""
    armor, side = guard.armor, SIDES[track]
    absorbed = stopped_by(armor, damage)
    diverted = min(guard.divert, damage - absorbed)
    taken = damage - absorbed - diverted
    judge.note(f"{armor} armor stops {absorbed} of {damage} damage." if armor else f"No armor meets {damage} damage.")
    if diverted:
        judge.note("A Minor Complication takes {} of it.", diverted)
    remaining, agony, began_failing = None, None, False
    if sheet:
        was_failing = side.failing in sheet.conditions
        sheet = _lose(judge, sheet, taken, track)
        remaining = sheet.score(side.score)
        agony = None if remaining.index else agony_of(sheet, side)
        began_failing = side.failing in sheet.conditions and not was_failing
    wound = Wound(
        dealt=damage,
        absorbed=absorbed,
        diverted=diverted,
        taken=taken,
        remaining=remaining,
        agony=agony,
        taken_out=agony is not None,
    )
    return Injury(wound, sheet, track, began_failing)


def _lose(judge: Judge, sheet: Sheet, taken: int, track: Track) -> Sheet:
    side = SIDES[track]
    had = sheet.score(side.score).number
    if had is None or not taken:
        return sheet
    judge.note("{} goes from {} to {}.", track.label, had, max(had - taken, 0))
    sheet = sheet.with_score(side.score, rank_of(had - taken))
    if had > taken:
        return sheet
    before = agony_of(sheet, side)
    agony = before if before.number is None else rank_of(before.number + taken - had)
    judge.note("They are Taken Out, with {} Agony.", agony)
    if side.finished not in sheet.conditions:
        sheet = sheet.with_conditions(side.failing)
    return with_agony(sheet, side, agony)


def possible_extras(injury: Injury, extras: Iterable[Action]) -> list[Action]:
    """Which of a hit's Extras can apply. None follows one that did no harm, or that Takes its target Out.

    Nobody resists two Kills a Page.
    """
    side, conditions = SIDES[injury.track], injury.sheet.conditions if injury.sheet else []
    if not injury.wound.taken or injury.wound.taken_out or side.finished in conditions:
        return []
    possible = (Action.STUN, Action.SLAM) if side.failing in conditions else EXTRAS
    return [extra for extra in extras if extra in possible]


def wound_in_words(wound: Wound, track: Track = Track.HEALTH) -> Words:
    """`15 damage after armor, leaving 45 Health`"""
    taken = f"{wound.taken} damage{' after armor' if wound.absorbed else ''}"
    if wound.taken_out:
        return Words("{}, leaving no {}: Taken Out", taken, track.label)
    left = wound.remaining and wound.remaining.number
    return Words("{}{}", taken, Secret(", leaving {} {}", left, track.label) if left else "")
