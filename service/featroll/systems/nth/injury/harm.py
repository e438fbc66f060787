"""Damage: what armor stops, what Health or Sanity loses, and which Extras may follow."""

from collections.abc import Iterable
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.mechanics.powers.damage import DamageType
from featroll.scenes.words import Secret, Words
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.injury.tracks import SIDES, agony_of, with_agony
from featroll.systems.nth.ranks import Rank, rank_of
from featroll.systems.nth.sheet import Condition, Sheet, Track

EXTRAS = (Action.STUN, Action.SLAM, Action.KILL)


class Wound(Model):
    """Damage, and what became of it."""

    dealt: int
    """The damage that reached them."""
    absorbed: int
    """How much of it armor, a force field or a resistance stopped."""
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
    resisted: int = 0
    """How much of that a resistance stopped."""
    field_damage: int = 0
    """How much of it struck a force field. Add it to the `fieldDamage` of any later hit in this Page."""
    breached: bool = False
    """Whether it breached a force field, which is then off until its owner spends a Panel on it."""
    healed: int = 0
    """The Health that a power of absorption made of it."""
    reflected: int = 0
    """How much of it a power sends back, as an attack with the target's Agility."""


def stopped_by(armor: Rank | None, damage: int) -> int:
    if armor is None:
        return 0
    return damage if armor.number is None else min(armor.number, damage)


class Harm(NamedTuple):
    """What damage wears down, and what it is made of."""

    track: Track = Track.HEALTH
    type: DamageType | None = None
    is_energy: bool = False

    @property
    def passes_through(self) -> bool:
        """Whether it misses someone who is phased."""
        return self.track is Track.HEALTH and self.type not in (DamageType.MENTAL, DamageType.EMOTION, DamageType.MAGIC)


_ENERGIES = frozenset(map(DamageType, ("energy", "fire", "electricity", "radiation", "light")))


def harm_of(track: Track, type: DamageType | None = None) -> Harm:
    return Harm(track, type or (DamageType.MENTAL if track is Track.SANITY else None), type in _ENERGIES)


class Guard(NamedTuple):
    """What stands between a character and one kind of damage.

    `divert` is the most that they take as a Complication instead, and `field` the points that a force field can still
    take in this Page.
    """

    armor: Rank | None = None
    divert: int = 0
    resistance: Rank | None = None
    absorption: Rank | None = None
    reflects: bool = False
    field: int | None = None

    def against(self, damage: int) -> tuple[int, int, int, int]:
        """What is absorbed, what is resisted, what strikes the field, and all that is stopped.

        Only the better of armor and a field is used.
        """
        soaked = stopped_by(self.absorption, damage)
        resisted = stopped_by(self.resistance, damage - soaked)
        by_armor = stopped_by(self.armor, left := damage - soaked - resisted)
        if self.field is None or (self.armor and by_armor >= min(self.field, left)):
            return soaked, resisted, 0, soaked + resisted + by_armor
        return soaked, resisted, left, soaked + resisted + min(self.field, left)

    def lets_through(self, damage: int) -> int:
        return damage - self.against(damage)[3]


class Injury(NamedTuple):
    """A wound, and the sheet that it leaves. `began_failing` is whether it started them dying, or breaking."""

    wound: Wound
    sheet: Sheet | None
    track: Track
    began_failing: bool = False
    jarring: Rank | None = None

    @property
    def force(self) -> Rank:
        """The intensity of a Stun or a Slam that comes of it: the damage taken, unless a Talent makes it more."""
        return self.jarring or rank_of(self.wound.taken)


def hurt(judge: Judge, sheet: Sheet | None, damage: int, guard: Guard, track: Track = Track.HEALTH) -> Injury:
    """Deal damage through armor. Without a sheet, it only works out how much gets through."""
    armor, side = guard.armor, SIDES[track]
    soaked, resisted, on_field, absorbed = guard.against(damage)
    diverted = min(guard.divert, damage - absorbed)
    taken = damage - absorbed - diverted
    if soaked or resisted:
        judge.note("Their powers stop {} of {} damage of that type.", soaked + resisted, damage)
    if on_field:
        judge.note("A force field that can take {} more this Page meets {} damage.", guard.field, on_field)
    elif armor:
        judge.note("{} armor stops {} of {} damage.", armor, absorbed - soaked - resisted, damage - soaked - resisted)
    else:
        judge.note("No armor meets {} damage.", damage - soaked - resisted)
    if diverted:
        judge.note("A Minor Complication takes {} of it.", diverted)
    remaining, agony, began_failing, healed = None, None, False, 0
    if sheet:
        if soaked and not guard.reflects:
            sheet, healed = mended(sheet, soaked)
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
        resisted=resisted,
        field_damage=on_field,
        breached=on_field > (guard.field or 0),
        healed=healed,
        reflected=soaked if guard.reflects else 0,
    )
    return Injury(wound, sheet, track, began_failing)


def mended(sheet: Sheet, points: int) -> tuple[Sheet, int]:
    """Give back Health, Agony first and no further than its full value. Also gives the points that were used."""
    side, now = SIDES[Track.HEALTH], sheet.health.number if sheet.health else None
    if now is None or Condition.DEAD in sheet.conditions:
        return sheet, 0
    eased = min(points, agony := agony_of(sheet, side).number or 0)
    gained = max(min(points - eased, ((sheet.base.health and sheet.base.health.number) or now) - now), 0)
    sheet = with_agony(sheet, side, rank_of(agony - eased)) if eased else sheet
    return sheet.with_score("health", rank_of(now + gained)) if gained else sheet, eased + gained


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
    if not (injury.wound.taken or injury.jarring) or injury.wound.taken_out or side.finished in conditions:
        return []
    possible = (Action.STUN, Action.SLAM) if side.failing in conditions or not injury.wound.taken else EXTRAS
    return [extra for extra in extras if extra in possible]


def wound_in_words(wound: Wound, track: Track = Track.HEALTH) -> Words:
    """`15 damage after armor, leaving 45 Health`"""
    taken = f"{wound.taken} damage{_stopped_in_words(wound)}"
    if wound.taken_out:
        return Words("{}, leaving no {}: Taken Out", taken, track.label)
    left = wound.remaining and wound.remaining.number
    return Words("{}{}", taken, Secret(", leaving {} {}", left, track.label) if left else "")


def _stopped_in_words(wound: Wound) -> str:
    if wound.field_damage:
        return " through a force field, which it breaches" if wound.breached else " against a force field"
    if wound.healed or wound.reflected:
        return (
            f" after {wound.healed} is absorbed as Health" if wound.healed else f" after {wound.reflected} is reflected"
        )
    if wound.resisted:
        return " after their resistance"
    return " after armor" if wound.absorbed else ""
