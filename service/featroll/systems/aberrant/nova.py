"""Reading a character's traits, so that one which the sheet lacks is named in the error."""

from featroll.core.characters import Character
from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.text import fold, nearest, one_line, quoted
from featroll.mechanics.participants import Participant
from featroll.systems.aberrant.sheet import Attributes, Sheet, Weapon, find
from featroll.systems.aberrant.wounds import Health


class Nova(Participant[Sheet]):
    """A nova or a baseline in a call."""

    @property
    def _sheet(self) -> Sheet:
        return need(self.sheet, self.at)

    def called(self, otherwise: str) -> str:
        """Their name, short enough to leave room in a summary for what they did."""
        return one_line(self.sheet.name, 40) if self.sheet else otherwise

    @property
    def incapacitated(self) -> bool:
        return bool(self.sheet and self.sheet.incapacitated)

    def _need(self, value: int | None, path: str) -> int:
        return need(value, f"{self.at}.sheet.{path}", "and the sheet lacks it")

    def attribute(self, name: str) -> int:
        return self._need(getattr(self._sheet.attributes, name), f"attributes.{name}")

    def mega(self, name: str) -> int:
        return getattr(self._sheet.mega_attributes, name) or 0

    def note_unused_mega(self, judge: Judge, name: str, what: str) -> None:
        if self.sheet and (dots := self.mega(name)):
            judge.note("Mega-{} {} is not counted: the source has no rule for it in {}.", name.title(), dots, what)

    def skill(self, name: str) -> int:
        if skill := find(self._sheet.skills, name):
            return skill.dots
        raise InvalidInput(f"The sheet lacks {name}. List it, with 0 dots if untrained.", f"{self.at}.sheet.skills")

    def trait(self, name: str, field: str) -> tuple[str, int]:
        """The proper name and the dots of an Attribute or a Skill. `field` is the input that named it."""
        if (key := fold(name)) in Attributes.model_fields:
            return key.title(), self.attribute(key)
        if skill := find(self._sheet.skills, name):
            return skill.name, skill.dots
        known = [*Attributes.model_fields, *(skill.name for skill in self._sheet.skills)]
        raise InvalidInput(f"{quoted(name)} is no Attribute, nor a Skill on the sheet.", field, nearest(name, known))

    def weapon(self, name: str) -> Weapon:
        if weapon := find(self._sheet.weapons, name):
            return weapon
        known = [weapon.name for weapon in self._sheet.weapons]
        raise InvalidInput(f"The sheet has no weapon called {quoted(name)}.", "weapon", nearest(name, known))

    @property
    def defense(self) -> int:
        return min(self.attribute("dexterity"), self.attribute("wits"))

    @property
    def health(self) -> Health:
        sheet = self._sheet
        return Health(self.attribute("stamina") + self._need(sheet.size, "size") + sheet.bonus_health, sheet.damage)

    @property
    def wounds(self) -> Health | None:
        """Their health if they are hurt. Someone who is not can roll without a Stamina or a Size."""
        return self.health if self.sheet and self.sheet.damage else None

    def spending_willpower(self, spends: bool, field: str) -> "Nova":
        """This nova, a Willpower point poorer if the input `field` spends one. Bare values have no points to count."""
        if not (spends and self.sheet):
            return self
        points = self._need(self.sheet.willpower, "willpower")
        if not points:
            raise RuleViolation(f"{quoted(self.sheet.name)} has no Willpower left.", field)
        return Nova(self.sheet.but(willpower=points - 1), self.at)

    def kept(self, judge: Judge) -> Character[Sheet] | None:
        return judge.keep(self.sheet) if self.sheet else None
