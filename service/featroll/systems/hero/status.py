"""Whether a character can act, and the points that they have left."""

from featroll.core.characters import CharacterStatus, Meter
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.text import one_line
from featroll.systems.hero.bounds import MOST_TAKEN
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.sheet import Sheet


def meters_of(hero: Hero) -> list[tuple[str, int, int]]:
    return [
        ("STUN", hero.stun_left, hero.value(Characteristic.STUN)),
        ("BODY", hero.body_left, hero.value(Characteristic.BODY)),
        ("END", hero.end_left, hero.value(Characteristic.END)),
    ]


def with_meter(hero: Hero, name: str, current: int) -> Hero:
    """A character with one of their meters set, to no more than its full value."""
    full = next(full for each, _, full in meters_of(hero) if each == name)
    least = 0 if name == "END" else full - MOST_TAKEN
    if current < least:
        raise InvalidInput(f"{name} cannot be set below {least:,}.")
    sheet, lost = hero.sheet, full - current
    if name == "STUN":
        return hero.with_points(stun_taken=lost)
    if name == "END":
        return hero.with_points(end_spent=lost)
    # A new wound starts the bleeding again.
    stabilized = sheet.stabilized and 0 < lost <= sheet.body_taken
    return hero.with_points(body_taken=lost, stabilized=stabilized, days_healing=sheet.days_healing if lost else 0)


def status_of(judge: Judge, sheet: Sheet) -> CharacterStatus:
    hero = Hero(judge, sheet)
    meters = [Meter(name=name, current=current, full=full) for name, current, full in meters_of(hero)]
    notes = [
        f"{one_line(each.label, 60)} is off." for each in sheet.powers if each.kind is Kind.DEFENSE and not each.is_on
    ]
    if (condition := hero.condition) is None:
        return CharacterStatus(can_act=True, meters=meters, notes=notes)
    reason = f"{hero.name} is {condition.in_words}{' and dying' if hero.dying else ''}."
    return CharacterStatus(can_act=False, condition=condition.value, reason=reason, meters=meters, notes=notes)
