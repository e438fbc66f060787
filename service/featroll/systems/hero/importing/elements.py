"""An element of a Hero Designer file, which knows what has been read of it and can put itself in words."""

from dataclasses import dataclass, field
from fractions import Fraction

from featroll.core.errors import InvalidInput
from featroll.core.text import quoted
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.importing.leftovers import Place
from featroll.systems.hero.importing.names import power_of
from featroll.systems.hero.importing.phrases import NUMBER, heading, option_in_words, phrase

# These say how Hero Designer shows, links or edits an item, and nothing about the character.
_DISPLAY_ONLY = frozenset(
    """ID PARENTID POSITION GRAPHIC COLOR SHOW_ACTIVE_COST INCLUDE_NOTES_IN_PRINTOUT SHOWALIAS DISPLAYINSTRING PRIVATE
    REQUIRED INCLUDEINBASE SELECTED FORCEALLOW LVLCOST LVLVAL OPTION ACTIVECOST WEAPONEFFECT""".split()  # noqa: SIM905
)
_USUAL = {"MULTIPLIER": "1.0", "QUANTITY": "1", "SFX": "Default", "CHARACTERISTIC": "GENERAL", "STRMULT": "1"}
_USUAL |= dict.fromkeys(("AFFECTS_TOTAL", "AFFECTS_PRIMARY", "CARRIED"), "Yes")
_UNSET = ("", "No", "0", "0.0", "--")
_IN_THE_TITLE = ("XMLID", "NAME", "ALIAS", "DISPLAY", "INPUT", "OPTIONID", "OPTION_ALIAS")


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    row: int
    attributes: dict[str, str]
    children: list["Element"] = field(default_factory=list)
    text: str = ""
    taken: tuple[str, ...] = ("XMLID",)

    @property
    def kind(self) -> str:
        """Hero Designer's own name for it, which a player cannot edit."""
        return self.get("XMLID") or self.tag

    @property
    def alias(self) -> str:
        return self.get("ALIAS") or self.kind

    @property
    def place(self) -> Place:
        return Place(self.row, self.in_words())

    def leave(self, *names: str) -> None:
        """Mark attributes that were read, but whose meaning no field holds."""
        self.taken = tuple(name for name in self.taken if name not in names)

    @property
    def counts_in_total(self) -> bool:
        return self.get("AFFECTS_TOTAL") != "No"

    @property
    def is_carried(self) -> bool:
        """Equipment may be left at home."""
        return self.get("CARRIED") != "No"

    def get(self, name: str) -> str:
        return self.attributes.get(name, "").strip()

    def take(self, name: str) -> str:
        """An attribute whose meaning reaches a field of the sheet."""
        if name not in self.taken:
            self.taken += (name,)
        return self.get(name)

    def number(self, name: str) -> Fraction:
        text = self.take(name) or "0"
        if not NUMBER.fullmatch(text):
            raise InvalidInput(f"{name} is {quoted(text)}, which is no number.")
        return Fraction(text)

    def whole(self, name: str) -> int:
        if (number := self.number(name)).denominator != 1:
            raise InvalidInput(f"{name} is {quoted(self.get(name))}, which is no whole number.")
        return int(number)

    def tagged(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def stated(self) -> dict[str, str]:
        """The attributes that say something about the character."""
        return {
            name: value
            for name in self.attributes
            if name not in _DISPLAY_ONLY and (value := self.get(name)) not in _UNSET and value != _USUAL.get(name)
        }

    def untaken(self) -> dict[str, str]:
        return {name: value for name, value in self.stated().items() if name not in self.taken}

    @property
    def has_more(self) -> bool:
        """Whether it holds anything beyond the attributes that were taken."""
        return bool(self.text or self.children or self.untaken())

    def in_words(self) -> str:
        """`Ember Bolt: Killing Attack, ED, 2d6 (Focus, OAF, -1). Its notes.`"""
        name, option = self.get("NAME"), self.get("OPTION_ALIAS").strip("(") or option_in_words(self.get("OPTIONID"))
        stated = sorted(self.stated().items(), key=lambda pair: pair[0] == "BASECOST")
        figures = [phrase(self.tag, self.kind, key, value) for key, value in stated if key not in _IN_THE_TITLE]
        own = ", ".join(filter(None, (self._title, self.get("INPUT"), option, *figures)))
        notes = [child.text for child in self.children if child.is_plain_note and child.text]
        inside = "; ".join(child.in_words() for child in self.children if not child.is_plain_note)
        line = (f"{name}: " if name else "") + own + (f": {self.text}" if self.text else "")
        return ". ".join([line + (inside and f" ({inside})"), *notes])

    @property
    def is_plain_note(self) -> bool:
        return self.tag == "NOTES" and not self.attributes and not self.children

    @property
    def _title(self) -> str:
        """What the player calls it. A file that was not saved by Hero Designer may have only its code."""
        power = power_of(self.kind) if self.tag == "POWER" else None
        code = self.tag if self.kind == "GENERIC_OBJECT" else self.kind
        plain = code if code in Characteristic.__members__ else heading(code)
        return self.get("ALIAS") or self.get("DISPLAY") or str(power or plain)
