"""Whether a character can act, and what the states on their sheet do to a call."""

from featroll.core.characters import CharacterStatus, Meter
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import listed
from featroll.systems.nth.figures import state_figure
from featroll.systems.nth.injury.tracks import Side, overwhelms, side_of
from featroll.systems.nth.sheet import Condition, Sheet

_OUT = (Condition.DEAD, Condition.BROKEN, Condition.UNCONSCIOUS, Condition.TAKEN_OUT)
_REELING = (Condition.STUNNED, Condition.DAZED)
_ALWAYS_OBEYED = frozenset({*_OUT, *_REELING, Condition.HELD, Condition.DYING, Condition.BREAKING})


def why_out(sheet: Sheet) -> tuple[Condition, str] | None:
    """What has put a character out of the fight, if anything has, with the words that follow "is"."""
    if sheet.conditions:
        for condition in _OUT:
            if condition in sheet.conditions:
                return condition, "Taken Out" if condition is Condition.TAKEN_OUT else condition.lower()
    if sheet.health and not sheet.health.index:
        return Condition.TAKEN_OUT, "Taken Out, with no Health left"
    if sheet.sanity and not sheet.sanity.index:
        return Condition.TAKEN_OUT, "Taken Out, with no Sanity left"
    for each in sheet.complications:
        if overwhelms(each, getattr(sheet.attributes, side_of(each.slot).attribute)):
            return Condition.TAKEN_OUT, f"Taken Out by a {each.slot.label} Complication"
    return None


def why_unable(sheet: Sheet) -> tuple[Condition, str] | None:
    """As `why_out`, but a state that only costs them some Panels counts too."""
    return why_out(sheet) or next(((each, each.lower()) for each in _REELING if each in sheet.conditions), None)


def status_of(judge: Judge, sheet: Sheet) -> CharacterStatus:
    meters = [Meter(name=name, current=current, full=full) for name, current, full in points_of(sheet)]
    if (why := why_unable(sheet)) is None:
        return CharacterStatus(can_act=True, meters=meters)
    return CharacterStatus(can_act=False, condition=why[0].value, reason=f"{sheet.name} is {why[1]}.", meters=meters)


def points_of(sheet: Sheet) -> list[tuple[str, int, int | None]]:
    """Health, Sanity, any Agony and Drama Points: the name, the current value and the full value of each."""
    points: list[tuple[str, int, int | None]] = []
    for name, now, full, agony in (
        ("Health", sheet.health, sheet.base.health, sheet.health_agony),
        ("Sanity", sheet.sanity, sheet.base.sanity, sheet.sanity_agony),
    ):
        if now and now.number is not None:
            points += [(name, now.number, (full or now).number)]
        if agony and agony.number:
            points += [(f"{name} Agony", agony.number, None)]
    return points if sheet.drama_points is None else [*points, ("Drama Points", sheet.drama_points, None)]


def is_helpless(sheet: Sheet) -> bool:
    """Whether they defend at Useless."""
    return Condition.HELD in sheet.conditions or why_out(sheet) is not None


def check_able(sheet: Sheet | None, field: str) -> None:
    if sheet and (why := why_unable(sheet)):
        raise RuleViolation(f"{sheet.name} is {why[1]}, and cannot act.", field)


def check_free(judge: Judge, sheet: Sheet | None, field: str, power: str | None, power_field: str = "ability") -> None:
    """Refuse an action by someone in a full Hold, unless the ability called `power` is one of their powers."""
    if sheet and Condition.HELD in sheet.conditions:
        if not (power and sheet.power(power, power_field)):
            detail = f"{sheet.name} is in a full Hold, and can only Escape or use a power that needs no movement."
            raise RuleViolation(detail, field)
        judge.note("{} is held, so this stands only if {} needs no movement.", sheet.name, power)


def check_living(sheet: Sheet, side: Side, field: str = "character") -> None:
    for end in (Condition.DEAD, side.finished):
        if end in sheet.conditions:
            raise RuleViolation(f"It is too late for that: {sheet.name} is {end.lower()}.", field)


def prone_shift(judge: Judge) -> tuple[int, str]:
    return -state_figure(judge, "prone"), "Prone"


def note_ignored(judge: Judge, sheet: Sheet, *used: Condition) -> None:
    """Say which of a sheet's states shift nothing here, since the book gives no figure for them."""
    if ignored := [each.label for each in sheet.conditions if each not in _ALWAYS_OBEYED and each not in used]:
        judge.note("{} is {}. No shift is made for that: put any in `columnShift`.", sheet.name, listed(ignored, "and"))


def note_states(judge: Judge, sheet: Sheet | None) -> None:
    """For a figure that no state changes, say which were ignored."""
    if sheet:
        out = why_out(sheet)
        states = [*out[1:]] if out else []
        states += [each.label.lower() for each in sheet.conditions if not out or each is not out[0]]
        if states:
            judge.note("{} is {}, which changes nothing here.", sheet.name, listed(states, "and"))
