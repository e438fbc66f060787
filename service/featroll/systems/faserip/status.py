"""What a character's conditions let them do."""

from collections.abc import Iterator

from featroll.core.characters import CharacterStatus, Meter
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import one_line
from featroll.mechanics.figures import look_up
from featroll.systems.faserip.figures import COMBAT, INJURY
from featroll.systems.faserip.injury.body import current_health, full_health
from featroll.systems.faserip.sheet import Condition, Sheet

_WORST_FIRST = (Condition.DEAD, Condition.DYING, Condition.UNCONSCIOUS, Condition.STUNNED)


def called(sheet: Sheet) -> str:
    """Their name, short enough to leave a summary room for the outcome."""
    return one_line(sheet.name, 40)


def stopped_by(sheet: Sheet) -> Condition | None:
    """The condition that keeps them from acting at all, if there is one."""
    for condition in _WORST_FIRST:
        if condition in sheet.conditions or (condition is Condition.UNCONSCIOUS and sheet.health == 0):
            return condition
    return None


def status_of(judge: Judge, sheet: Sheet) -> CharacterStatus:
    meters = [Meter(name=name, current=current, full=full) for name, current, full in meters_of(sheet)]
    if (condition := stopped_by(sheet)) is None:
        return CharacterStatus(can_act=True, meters=meters)
    reason = f"{called(sheet)} is {condition.lower()}."
    return CharacterStatus(can_act=False, condition=condition.value, reason=reason, meters=meters)


def meters_of(sheet: Sheet) -> Iterator[tuple[str, int, int | None]]:
    """Health and Karma, where they are known: the name, the current value and the full value of each."""
    if (health := current_health(sheet)) is not None:
        yield "Health", health, health if health and not sheet.base.health else full_health(sheet)
    if (karma := sheet.abilities.total("karma") if sheet.karma is None else sheet.karma) is not None:
        yield "Karma", karma, None


def check_can_act(sheet: Sheet | None, at: str = "character", *, moves: bool = False) -> None:
    """Refuse an action by someone who cannot act, or one that `moves` the body of someone who is held."""
    if sheet and (condition := stopped_by(sheet)):
        raise RuleViolation(f"{called(sheet)} is {condition.lower()}, and cannot act.", at)
    if sheet and moves and Condition.HELD in sheet.conditions:
        raise RuleViolation(f"{called(sheet)} is held, and must `escape` first.", at)


def check_alive(sheet: Sheet | None, at: str = "character") -> None:
    if sheet and Condition.DEAD in sheet.conditions:
        raise RuleViolation(f"{called(sheet)} is dead.", at)


def note_conditions(judge: Judge, sheet: Sheet | None) -> None:
    """For a figure that conditions do not change, say so."""
    if sheet and (condition := stopped_by(sheet) or next(iter(sheet.conditions), None)):
        judge.note("{} is {}, which this figure ignores.", called(sheet), condition.label.lower())


def note_target(judge: Judge, sheet: Sheet | None) -> None:
    """An attack rolls on the attacker's rank alone, so a helpless target is no easier to hit."""
    if sheet and (condition := stopped_by(sheet) or next(iter(sheet.conditions), None)):
        judge.note(
            "{} is {}. No shift is made for that: put any in `columnShift`.", called(sheet), condition.label.lower()
        )


def is_impaired(sheet: Sheet) -> bool:
    full, now = sheet.base.endurance, sheet.abilities.endurance
    return full is not None and now is not None and now.index < full.index


def hindrance(judge: Judge, sheet: Sheet | None, *, escaping: bool = False) -> int:
    """The shift that lost Endurance and a Partial Hold give an action. A hold does not hinder the escape from it."""
    shift = 0
    if sheet and is_impaired(sheet):
        shift -= (lost := look_up(judge, INJURY, "impaired"))
        judge.note("{} has lost Endurance, which gives -{}CS.", called(sheet), lost)
    if sheet and Condition.PARTIALLY_HELD in sheet.conditions and not escaping:
        shift -= (lost := look_up(judge, COMBAT, "partial-hold"))
        judge.note("{} is partially held, which gives -{}CS.", called(sheet), lost)
    return shift
