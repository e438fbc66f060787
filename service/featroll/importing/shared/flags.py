"""What an item's own keys say that it does in a fight, as Foundry's systems and our own sheets write them."""

import re

from featroll.importing.shared.attacks import MAY_ATTACK, Stated, kind_of, stated_by, usual_column
from featroll.importing.shared.documents import Object
from featroll.importing.shared.fields import text_of
from featroll.mechanics.powers.damage import BROAD, TYPE_OF_WORD, DamageType
from featroll.mechanics.powers.finding import FORCE_FIELD, usual_row
from featroll.mechanics.powers.model import AttackColumn, PowerKind

_CODES = {
    "ba": "blunt",
    "ea": "edged",
    "s": "shooting",
    "sh": "shooting",
    "te": "thrown edged",
    "tb": "thrown blunt",
    "en": "energy",
    "fo": "force",
    "ranged projectile": "shooting",
    "ranged thrown": "thrown blunt",
}
_COLUMN_KEYS = ("column", "battleeffectscolumn", "effectscolumn", "attacktype", "effecttype")
_MANNER_KEYS = ("attacktype", "weapontype", "type", "system.type")
_HARMS_OTHERWISE = (PowerKind.AFFLICTION, PowerKind.SNARE, PowerKind.DRAIN)


class Flags:
    """Reads an item's `fields`, whose squeezed names are in `keys`. What is read is removed, and the rest is notes."""

    def __init__(self, fields: Object, keys: dict[str, str]) -> None:
        self._fields, self._keys = fields, keys

    def get(self, key: str) -> str:
        return text_of(self._fields.get(self._keys.get(key, key)))[:200]

    def drop(self, key: str) -> None:
        self._fields.pop(self._keys.get(key, key), None)

    def of_power(self, name: str) -> tuple[Stated, str | None]:
        """What is stated, and any warning that goes with it."""
        if self.get("isforcefield") == "true":
            self.drop("isforcefield")
            return Stated(acts_as=FORCE_FIELD), None
        kind, effect, flag = kind_of(name), self.get("effecttype").lower(), self.get("isattackpower")
        if kind in (PowerKind.RESISTANCE, PowerKind.ABSORPTION) and (stops := self._type("resistancetype")):
            return Stated(damage_type=stops), None
        if flag == "false" or effect == "none":
            doubt = "The file says that this is no attack, though its name is that of one."
            return Stated(no_attack=kind not in _HARMS_OTHERWISE), doubt if kind is PowerKind.ATTACK else None
        stated = self._harm(usual_column(name))._replace(acts_as=self._acts_as(kind, effect))
        if flag != "true" and effect != "damage" and self.get("attacktype") not in ("melee", "ranged"):
            return stated, None
        self.drop("isattackpower")
        if effect == "damage":
            self.drop("effecttype")
        is_known = kind is PowerKind.ATTACK or kind in _HARMS_OTHERWISE or kind not in MAY_ATTACK
        if stated.column or stated.acts_as or is_known or effect.startswith("heal"):
            return stated, None
        far = usual_column(f"{stated.damage_type} blast") or AttackColumn.ENERGY
        column = AttackColumn.BLUNT if self.manner() == "melee" else far
        return stated._replace(column=column), f"The file gives this attack no column, so {column.label} is taken."

    def of_weapon(self, name: str) -> Stated:
        stated = self._harm(usual_column(name))
        if areas := re.fullmatch(r"(\d{1,4})(?: areas?)?", self.get("range")):
            self.drop("range")
            stated = stated._replace(areas=int(areas[1]) or None)
        manner, usual = self.manner(), stated.column or usual_column(name)
        if manner == "thrown":
            return stated._replace(column=stated_by(["thrown", (usual or "blunt").lower()]).column or stated.column)
        shoots = not usual and manner in ("ranged", "shooting")
        return stated._replace(column=AttackColumn.SHOOTING) if shoots else stated

    def manner(self) -> str | None:
        manners = (self.get(key).lower() for key in _MANNER_KEYS)
        return next((each for each in manners if each in ("melee", "ranged", "shooting", "thrown")), None)

    def _acts_as(self, kind: PowerKind | None, effect: str) -> str | None:
        if (written := self.get("actsas")) and usual_row(written):
            self.drop("actsas")
            return written
        if kind is None and self.get("attacktype").lower() in ("psyche", "mental"):
            return usual_row("Psionic Attack")
        return usual_row("Healing") if kind is None and effect == "heal-health" else None

    def _harm(self, usual: AttackColumn | None) -> Stated:
        column = None
        for key in _COLUMN_KEYS:
            if (said := self._words(key).column) and column in (None, said):
                column = said
                self.drop(key)
        # Some systems give the column here too, as in `physical-edged` or `EA`.
        said_type, whole = self._words("damagetype"), self._type("damagetype")
        if said_type.column or said_type.damage_type:
            self.drop("damagetype")
        if whole in BROAD:
            return Stated(column, whole)
        return Stated(column or (None if usual and said_type.damage_type else said_type.column), said_type.damage_type)

    def _type(self, key: str) -> DamageType | None:
        if found := TYPE_OF_WORD.get(self.get(key).lower()):
            self.drop(key)
        return found

    def _words(self, key: str) -> Stated:
        text = " ".join(re.findall("[a-z]+", self.get(key).lower()))
        words = _CODES.get(text, text).split()
        return stated_by(words[1:] if words == ["energy", "force"] else words)
