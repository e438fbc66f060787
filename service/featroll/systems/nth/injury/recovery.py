"""How points and ranks come back with time. Rest that heals nothing yet is kept, so that short rests add up."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.text import counted, listed
from featroll.mechanics.powers.model import Mode
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.systems.nth.characters import StandIn
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.attempt import Feat, shift_of
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.figures import figure_of, state_figure
from featroll.systems.nth.injury.checks import shift_vital
from featroll.systems.nth.injury.complications import complication_in, with_complication
from featroll.systems.nth.injury.tracks import SIDES, Side, agony_of, with_agony
from featroll.systems.nth.powers.known import Powers, powers_of
from featroll.systems.nth.powers.table import power_figure
from featroll.systems.nth.ranks import RANKS, USELESS, Rank, number_of, rank_of
from featroll.systems.nth.sheet import Condition, Sheet, Slot, size
from featroll.systems.nth.world.movement import SECONDS_PER_PAGE

PAGES_AN_HOUR = 3600 // SECONDS_PER_PAGE
PAGES_A_DAY = 24 * PAGES_AN_HOUR

_BRIEF = (Condition.STUNNED, Condition.DAZED, Condition.STAGGERED, Condition.SLAMMED, Condition.PRONE)
_SLEPT_OFF = (Condition.UNCONSCIOUS, Condition.TAKEN_OUT)


class Ailment(NamedTuple):
    """Something that heals: a score, or the Complication in `slot`. `name` is its field in a sheet's `recovery`."""

    name: str
    side: Side
    slot: Slot | None = None
    by_rank: bool = False


AILMENTS = {
    each.name: each
    for side in SIDES.values()
    for each in (
        Ailment(side.score, side),
        Ailment(side.minor.lower(), side, side.minor),
        Ailment(side.attribute, side, by_rank=True),
        Ailment(side.major.lower(), side, side.major, by_rank=True),
    )
}


class Care(NamedTuple):
    """What helps a recovery FEAT: a doctor or a counselor, the Judge's column shift, and a Negative Success."""

    attended: bool = False
    shift: int = 0
    negative_success: bool = False


class Rest(NamedTuple):
    """A sheet after a rest, and the recovery FEATs that were rolled, in order."""

    sheet: Sheet
    feats: list[Feat]


def progress_of(sheet: Sheet, ailment: Ailment) -> tuple[Rank, bool]:
    """Where an ailment stands, and whether it has healed."""
    if ailment.slot:
        found = complication_in(sheet, ailment.slot)
        return found.intensity if found else USELESS, found is None
    now = sheet.score(ailment.name)
    return now, size(now) >= size(getattr(sheet.base, ailment.name) or now)


def carried(sheet: Sheet, name: str) -> int:
    amount: int = getattr(sheet.recovery, name)
    return amount


def _carrying(sheet: Sheet, name: str, amount: int) -> Sheet:
    return sheet if carried(sheet, name) == amount else sheet.but(recovery=sheet.recovery.but(**{name: amount}))


def recovery_days(judge: Judge, sheet: Sheet, *, attended: bool) -> int:
    """The days between FEATs to recover lost ranks. The power of Recovery is as good as a doctor."""
    is_quick = attended or powers_of(judge, sheet).best(judge, Mode.RECOVERY)
    return figure_of(judge, "recovery-days-under-care" if is_quick else "recovery-days")


def rest(judge: Judge, sheet: Sheet, pages: int, care: Care, only: Ailment | None = None) -> Rest:
    """Let time pass in order, for everything on a sheet or for `only` one ailment.

    Nothing heals in the dead, nor on a side that is dying or breaking, nor without the Endurance or Will to heal it.
    """
    ailments = [only] if only else [each for each in AILMENTS.values() if _can_heal(judge, sheet, each)]
    period = PAGES_A_DAY * recovery_days(judge, sheet, attended=care.attended)
    feats: list[Feat] = []
    left = pages
    while Condition.DEAD not in sheet.conditions:
        ailments = [each for each in ailments if each.side.finished not in sheet.conditions]
        waiting = [each for each in ailments if each.by_rank and not progress_of(sheet, each)[1]]
        span = min([left, *(max(period - carried(sheet, each.name), 1) for each in waiting)])
        for each in ailments:
            sheet = sheet if each.by_rank else _mend(judge, sheet, each, span)
        sheet = _sleep_off(judge, sheet, span)
        for each in waiting if span else ():
            if (rested := carried(sheet, each.name) + span) < period:
                sheet = _carrying(sheet, each.name, rested)
            elif not {Condition.DEAD, each.side.finished}.intersection(sheet.conditions):
                if only and not each.slot and agony_of(sheet, each.side).index:
                    # The FEAT is against the Agony that is left by now, even when nothing else was asked to heal.
                    sheet = _mend(judge, sheet, AILMENTS[each.side.score], rested)
                sheet, feat = _recover_ranks(judge, _carrying(sheet, each.name, 0), each, care)
                feats.append(feat)
            else:  # an earlier FEAT has just ended them, and the period is over however it was split
                sheet = _carrying(sheet, each.name, 0)
        if not (left := left - span):
            break
    return Rest(sheet, feats)


def _can_heal(judge: Judge, sheet: Sheet, ailment: Ailment) -> bool:
    side = ailment.side
    if ailment.slot:
        present = complication_in(sheet, ailment.slot) is not None
    else:
        present = getattr(sheet.base, ailment.name) is not None or (
            not ailment.by_rank and agony_of(sheet, side).index > 0
        )
    if present and side.failing in sheet.conditions:
        judge.note("{} is {}, and must be stable to heal.", sheet.name, side.failing.lower())
        return False
    if present and getattr(sheet.attributes, side.attribute) is None:
        judge.note("The sheet has no {}, so nothing that depends on it heals.", side.attribute.title())
        return False
    return present


def _eased(sheet: Sheet, slot: Slot, intensity: Rank) -> Sheet:
    found = complication_in(sheet, slot)
    return with_complication(sheet, slot, found.but(intensity=intensity) if found and intensity.index else None)


def regenerated(judge: Judge, powers: Powers, pages: int) -> int:
    """The Health that a power gives back in that time. Each Page's share is rounded up."""
    if (power := powers.best(judge, Mode.REGENERATION, Mode.SOLAR)) is None:
        return 0
    number = HIGHEST_NUMBER if power.rank.number is None else power.rank.number
    return -(-number // power_figure(judge, "regeneration-pages")) * pages


def _mend(judge: Judge, sheet: Sheet, ailment: Ailment, pages: int) -> Sheet:
    """Heal points: Agony and then Health or Sanity, or else a Minor Complication."""
    side, bare = ailment.side, isinstance(sheet, StandIn)
    healer, period = sheet.score(side.attribute), figure_of(judge, "healing-pages")
    now: Rank | None = progress_of(sheet, ailment)[0] if ailment.slot else getattr(sheet, side.score)
    if now and now.number is None:
        judge.note("Beyond has no number to heal.")
        return sheet
    has = (now and now.number) or 0
    agony, gap = 0, has
    if not ailment.slot:
        agony = number_of(agony_of(sheet, side), "agony" if bare else "character")
        full = getattr(sheet.base, side.score) if now else None
        gap = max(number_of(full, "base" if bare else "character") - has, 0) if full else 0
    if healer.number is None:  # Beyond heals everything in any time at all
        earned, spare = (gap + agony) * bool(pages), 0
    else:
        earned, spare = divmod(healer.number * pages + carried(sheet, ailment.name) % period, period)
        earned += regenerated(judge, powers_of(judge, sheet), pages) if ailment.name == "health" else 0
    if gap + agony:
        judge.note("{} {} heals up to {:,} in {}.", healer, side.attribute.title(), earned, counted(pages, "Page"))
    points = min(earned, gap + agony)
    sheet = _carrying(sheet, ailment.name, spare if points < gap + agony else 0)
    if ailment.slot:
        return _eased(sheet, ailment.slot, rank_of(has - points))
    sheet = with_agony(sheet, side, rank_of(agony - points))
    return sheet.with_score(side.score, rank_of(has + max(points - agony, 0))) if now else sheet


def _recover_ranks(judge: Judge, sheet: Sheet, ailment: Ailment, care: Care) -> tuple[Sheet, Feat]:
    side, now = ailment.side, progress_of(sheet, ailment)[0]
    patient = Actor(sheet.score(side.attribute), None, 0, [(care.shift, "Column shifts")], care.negative_success)
    against = now if ailment.slot else agony_of(sheet, side)
    feat = patient.line_up(judge, against, Action.RECOVER).roll(judge, "recovery FEAT")
    if ailment.slot:
        return _eased(sheet, ailment.slot, RANKS.shift_noted(judge, now, -shift_of(feat))), feat
    return shift_vital(judge, sheet, side, shift_of(feat)), feat


def _sleep_off(judge: Judge, sheet: Sheet, pages: int) -> Sheet:
    """Brief states end with the longest stun, and a knockout after an hour."""
    present = [each for each in sheet.conditions if each in _BRIEF or each in _SLEPT_OFF]
    if not present or Condition.DYING in sheet.conditions:
        return sheet
    rested = carried(sheet, "conditions") + pages
    ended = [
        each for each in present if rested >= state_figure(judge, "stunned-die" if each in _BRIEF else "knockout-pages")
    ]
    if ended:
        judge.note(
            "After that much rest, {} is no longer {}.", sheet.name, listed((each.label for each in ended), "or")
        )
    return _carrying(sheet.with_conditions(lost=tuple(ended)), "conditions", 0 if ended == present else rested)
