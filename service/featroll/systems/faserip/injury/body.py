"""The part of a character that injury and healing change."""

from typing import NamedTuple

from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Base, Condition, Rest, Sheet

UNRESTED = Rest()


class Body(NamedTuple):
    """A value is None where it is not known."""

    endurance: Rank | None
    full_endurance: Rank | None = None
    health: int | None = None
    full_health: int | None = None
    conditions: tuple[Condition, ...] = ()
    rest: Rest = UNRESTED

    def now(self, *conditions: Condition, no_longer: tuple[Condition, ...] = ()) -> "Body":
        kept = [each for each in self.conditions if each not in no_longer]
        return self._replace(conditions=tuple(dict.fromkeys([*kept, *conditions])))

    def healed_by(self, points: int) -> "Body":
        """With that much more Health, as far as the full value."""
        health = (self.health or 0) + points
        most = health if self.full_health is None else max(self.full_health, self.health or 0)
        return self._replace(health=min(health, most))

    def faded(self) -> "Body":
        """Without any Health that Absorption has put above the full value."""
        health = min(self.health, self.full_health) if self.health and self.full_health else self.health
        return self._replace(health=health, rest=self.rest.but(until_fading=0))

    @property
    def endurance_number(self) -> int:
        """What one Recovery or one hour heals. Beyond has no number, and heals everything."""
        if self.endurance is None:
            return 0
        return (self.full_health or 1) if self.endurance.number is None else self.endurance.number

    @property
    def is_hurt(self) -> bool:
        return self.health is not None and self.full_health is not None and self.health < self.full_health

    @property
    def ranks_lost(self) -> int:
        return max(self.full_endurance.index - self.endurance.index, 0) if self.endurance and self.full_endurance else 0


def current_health(sheet: Sheet) -> int | None:
    return sheet.abilities.total("health") if sheet.health is None else sheet.health


def full_health(sheet: Sheet) -> int | None:
    """Real sheets often state another total than the formula's, so a stated Health is full unless it is 0."""
    if sheet.rest.until_fading and sheet.base.health:
        return sheet.base.health
    stated = max(sheet.base.health or 0, current_health(sheet) or 0)
    return stated or sheet.abilities.but(endurance=sheet.base.endurance or sheet.abilities.endurance).total("health")


def body_of(sheet: Sheet) -> Body:
    endurance = sheet.abilities.endurance
    full_endurance = sheet.base.endurance or endurance
    return Body(
        endurance, full_endurance, current_health(sheet), full_health(sheet), tuple(sheet.conditions), sheet.rest
    )


def with_body(sheet: Sheet, body: Body) -> Sheet:
    health, abilities, base_health, base_endurance = (
        sheet.health,
        sheet.abilities,
        sheet.base.health,
        sheet.base.endurance,
    )
    if body.health != current_health(sheet):
        health, base_health = body.health, body.full_health if body.is_hurt or body.rest.until_fading else None
    if body.endurance != abilities.endurance:
        # Health that was left to its formula must not move with Endurance.
        health, abilities = body.health, abilities.but(endurance=body.endurance)
        base_endurance = body.full_endurance if body.ranks_lost else None
    base = Base(health=base_health, endurance=base_endurance)
    return sheet.but(health=health, abilities=abilities, base=base, conditions=list(body.conditions), rest=body.rest)
