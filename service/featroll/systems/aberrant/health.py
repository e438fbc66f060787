"""The health track."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import need
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Input, Result, mutation, query
from featroll.core.text import counted
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.sheet import Amount, Dots, Sheet, Size, check_damage
from featroll.systems.aberrant.wounds import Health, health_in_words, incapacitates, mark, wound_penalty


class Track(Model):
    """A health track."""

    health: int
    """Its boxes: Stamina plus Size, and any bonus boxes."""
    damage: int
    """The boxes that are marked."""
    remaining: int
    """The boxes that are clear."""
    wound_penalty: int
    """The modifier to the character's pools: 0 or less."""


def track_of(judge: Judge, health: Health) -> Track:
    penalty = wound_penalty(judge, health)
    return Track(health=health.boxes, damage=health.damage, remaining=health.remaining, wound_penalty=penalty)


class HealthInput(Input):
    """Whose track it is."""

    stamina: Dots | None = None
    """Stamina, in place of a character."""
    size: Size | None = None
    """Size, in place of a character."""
    bonus_health: Dots | None = None
    """Boxes beyond Stamina and Size, in place of a character. None if left out."""
    damage: Amount | None = None
    """The boxes already marked, in place of a character. None if left out."""
    character: CharacterInput[Sheet] | None = None
    """The character, in place of `stamina`, `size`, `bonusHealth` and `damage`."""


class HealthResult(Result):
    """A health track as it stands."""

    track: Track
    """The track."""


class HealthChangeInput(HealthInput):
    """A track, and how many boxes to mark or clear."""

    amount: Amount
    """The points of damage."""


class HealthChangeResult(Result):
    """A health track after damage or healing."""

    track: Track
    """The track afterward."""
    excess: int
    """The part of `amount` that found no box to mark or clear."""
    character: Character[Sheet] | None
    """The character afterward, if one was given."""


def _health(judge: Judge, given: HealthInput) -> tuple[Nova, Health]:
    nova = Nova.of(judge, given.character)
    nova.refuse_beside_sheet(
        stamina=given.stamina, size=given.size, bonusHealth=given.bonus_health, damage=given.damage
    )
    bonus = nova.sheet.bonus_health if nova.sheet else given.bonus_health or 0
    if nova.sheet:
        health = nova.health
    else:
        health = Health(need(given.stamina, "stamina") + need(given.size, "size") + bonus, given.damage or 0)
        check_damage(health.damage, health.boxes)
    extra = f", with {counted(bonus, 'bonus box', 'bonus boxes')}" if bonus else ""
    judge.note("Health is Stamina plus Size{}: {}.", extra, health.boxes)
    nova.note_unused_mega(judge, "stamina", "Health")
    return nova, health


def take_hit(judge: Judge, nova: Nova, health: Health, damage: int) -> tuple[Nova, Health]:
    after = mark(judge, health, damage)
    falls = bool(damage) and not nova.incapacitated and incapacitates(judge, after)
    sheet = nova.sheet and nova.sheet.but(damage=after.damage, incapacitated=nova.incapacitated or falls)
    return Nova(sheet, nova.at), after


def _changed(judge: Judge, nova: Nova, after: Health, excess: int, what: str) -> HealthChangeResult:
    return HealthChangeResult(
        track=track_of(judge, after),
        excess=excess,
        character=nova.kept(judge),
        **judge.report(f"{nova.called('The character')} {what}: {health_in_words(judge, after)}."),
    )


@query(example={"stamina": 3, "size": 5, "damage": 6})
def health(given: HealthInput, judge: Judge) -> HealthResult:
    """Read a health track: its boxes, those left and the wound penalty."""
    nova, now = _health(judge, given)
    summary = f"{nova.called('The character')} has {health_in_words(judge, now)}"
    return HealthResult(
        track=track_of(judge, now), **judge.report(f"{summary}{', and is incapacitated' * nova.incapacitated}.")
    )


@mutation(example={"character": {"sheet": Sheet.example}, "amount": 7})
def take_damage(given: HealthChangeInput, judge: Judge) -> HealthChangeResult:
    """Mark damage on a health track. Damage that marks the last box incapacitates."""
    nova, before = _health(judge, given)
    nova, after = take_hit(judge, nova, before, given.amount)
    what = f"takes {given.amount:,} damage{' and is incapacitated' * nova.incapacitated}"
    return _changed(judge, nova, after, max(given.amount - before.remaining, 0), what)


@mutation(example={"stamina": 3, "size": 5, "damage": 6, "amount": 2})
def heal(given: HealthChangeInput, judge: Judge) -> HealthChangeResult:
    """Clear damage from a health track. Any healing brings round a character who is incapacitated."""
    nova, before = _health(judge, given)
    after = mark(judge, before, -given.amount)
    healed, comes_round = before.damage - after.damage, nova.incapacitated and given.amount > 0
    if nova.sheet:
        nova = Nova(nova.sheet.but(damage=after.damage, incapacitated=nova.incapacitated and not comes_round))
    return _changed(
        judge, nova, after, given.amount - healed, f"heals {healed} damage{' and comes round' * comes_round}"
    )
