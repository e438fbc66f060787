"""Lists that a program wrote: an actor's items, a YAML list of powers, a dictionary in a roster's cell."""

from contextlib import suppress
from typing import Any

from featroll.core.model import Choice
from featroll.importing.shared.armor import mark_armor, may_be_armor
from featroll.importing.shared.attacks import NOTHING_STATED, Stated, stated_in
from featroll.importing.shared.documents import COMMENT, Object
from featroll.importing.shared.drafts import Cell, Draft, Entry, Findings
from featroll.importing.shared.entries import Entries, shift_in
from featroll.importing.shared.fields import BOOKKEEPING, HOLDERS, is_empty, leaves, squeezed, take, take_value, text_of
from featroll.importing.shared.flags import Flags
from featroll.importing.shared.lines import paragraphs
from featroll.importing.shared.powers import EDGES, NOTHING
from featroll.importing.shared.vocabulary import POWERS, Vocabulary, squeeze
from featroll.importing.shared.weapons import WEAPONS, weapon_in
from featroll.mechanics.powers.finding import is_armor_name

ITEMS = "items"  # a list in which each item says what type it is
GEAR = "gear"
ARMORS = "armors"

_NAMES = ("name", "power", "powername", "talent", "contact", "contactname", "title", "label")
_WRAPPERS = ("list", "items", "entries", "value")
_DESCRIPTIONS = ("description", "definition", "powerdef", "text", "effect")
_SHIFTS = ("shift", "bonus", "talentbonus", "columnshift")
_ARMOR_FLAGS = ("bodyarmor", "bodyarmour", "isbodyarmor", "isarmor", "armor", "armour")
_SWITCHES = ("isactive", "active", "enabled", "equipped")
_DEEPEST = 4


class Items:
    """Reads a list of any shape into a draft."""

    def __init__(self, words: Vocabulary, findings: Findings) -> None:
        self._words = words
        self._findings = findings
        self._entries = Entries(words, findings)

    def read(self, draft: Draft, key: str, value: Any, row: int, form: str = "", depth: int = 0) -> None:
        """`key` is a list of the sheet's, or ITEMS, GEAR or ARMORS. `form` is the id of the form that they are in."""
        self._findings.count_pieces()
        if isinstance(value, str) and key in self._words.lists:
            self._add(draft, key, *self._entries.inline(key, paragraphs(value), row))
        elif isinstance(value, str) and key == GEAR:
            self._read_gear(draft, paragraphs(value), row)
        elif isinstance(value, list) and depth < _DEEPEST:
            self._read_list(draft, key, value, row, form, depth)
        elif isinstance(value, dict) and any(squeeze(each) in _NAMES for each in value):
            self._read_item(draft, key, value, row, form)
        elif isinstance(value, dict) and depth < _DEEPEST:
            for name, item in value.items():
                if name.partition(" (")[0] == COMMENT or (key == ITEMS and not isinstance(item, dict)):
                    self._keep(draft, name, item, row)
                elif squeeze(name) in _WRAPPERS or isinstance(item, list):
                    self._keep(draft, "", "" if squeeze(name) in _WRAPPERS else name, row)
                    self.read(draft, key, item, row, form, depth + 1)
                else:
                    self._read_keyed(draft, key, name, item, row, form)
        else:
            self._keep(draft, key, value, row)

    def _read_list(self, draft: Draft, key: str, items: list[Any], row: int, form: str, depth: int) -> None:
        if (
            depth
            and len(items) == 2
            and all(isinstance(each, str) for each in items)
            and self._words.is_value(items[1])
        ):
            self._read_named(draft, key, items[0], items[1], row)  # `('Flight', 'Rm')`
            return
        for item in items:
            if isinstance(item, str) and key == POWERS and len(items) > 1 and item.strip():
                self._findings.count_pieces()
                self._add(draft, key, *self._entries.line(key, item.strip(), row))
            elif not is_empty(item):
                self.read(draft, key, item, row, form, depth + 1)

    def _read_keyed(self, draft: Draft, key: str, name: str, item: Any, row: int, form: str) -> None:
        self._findings.count_pieces()
        if not isinstance(item, dict):
            self._read_named(draft, key, name, item, row)
        elif "name" in item:
            self._keep(draft, "", name if " " in name and name != item["name"] else "", row)
            self._read_item(draft, key, item, row, form)
        else:
            self._read_item(draft, key, {"name": name, **item}, row, form)

    def _read_named(self, draft: Draft, key: str, name: str, value: Any, row: int) -> None:
        """A dictionary's entry: a power and its rank or description, or a talent and a mark that it is had."""
        name, text = name.strip(EDGES), "" if value is True else paragraphs(text_of(value)).replace("\n", " ")
        written = f"{name}: {text}" if text else name
        if squeeze(name) in NOTHING:
            self._keep(draft, "", "" if text in ("", "1") else written, row)
        elif value is False:
            self._findings.keep(draft, written, row)
        elif key in (POWERS, GEAR, ARMORS):
            powers = self._entries.powers
            entry = powers.described(name, text, row) if text else powers.one(name, row) or Entry(name, row)
            entry.text, entry.armor = written, entry.armor or key == ARMORS
            if may_be_armor(written):
                mark_armor(entry, text)
            if key == GEAR and not (entry.armor or is_armor_name(name)):
                is_weapon = self._entries.take_weapon(draft, entry)
                self._findings.keep(draft, written, row, entry.unread() if is_weapon else None)
                return
            self._add(draft, POWERS, entry)
        else:
            self._add(draft, key, Entry(name, row, shift=shift_in(text), text="" if text == "1" else written))

    def _read_item(self, draft: Draft, key: str, item: Object, row: int, form: str) -> None:
        fields = _merged(item)
        keys = squeezed(fields)
        name = take(fields, keys, _NAMES)
        kind = text_of(item.get("type"))
        if key == ITEMS and self._words.key(kind) in self._words.lists:
            key = self._words.key(take(fields, keys, ("type",))) or key
        armor = self._take_armor(fields, keys, ARMORS if squeeze(kind) in _ARMOR_FLAGS else key, name)
        forms = fields.get(keys.get("formids", ""))
        in_other_form = form and isinstance(forms, list) and forms and form not in forms
        flags = Flags(fields, keys)
        if is_field := flags.get("isforcefield") == "true" and flags.get("equipped") != "false":
            key, armor = POWERS, False
        if name and not in_other_form and (armor or is_field or key in self._words.lists):
            key = POWERS if armor else key
            description = next(filter(None, map(flags.get, _DESCRIPTIONS)), "")
            entry = self._power(name, fields, keys, row) if key == POWERS else Entry(name, row)
            if (armor or is_armor_name(name)) and any(fields.get(keys.get(each, "")) is False for each in _SWITCHES):
                message = "This armor is switched off in the file, but a sheet's armor always protects."
                self._findings.doubt(draft, POWERS, Cell(name, row), message)
            entry.armor, entry.shift = armor or entry.armor, None if key != "talents" else _take_shift(fields, keys)
            if key == POWERS:
                entry.uses = self._take_uses(fields, keys)
                entry.stated = self._stated(draft, entry, flags, description)
            if " " in name and entry.name == name and self._findings.hints.first(name):
                self._findings.keep(draft, name, row)  # a rank in the name is not the one that was read
            self._add(draft, key, entry)
            rest = "; ".join(leaves(fields))
            self._findings.keep(draft, f"{name}: {rest}" if rest else "", row, rest)
        else:
            is_gear = key == GEAR or squeeze(kind) in ("weapon", "equipment", GEAR)
            is_weapon = name and is_gear and not in_other_form and self._take_weapon(draft, name, flags, row)
            rest = "; ".join(leaves(fields))
            self._findings.keep(draft, f"{name}: {rest}".strip(": ") if rest or not is_weapon else "", row)

    def _stated(self, draft: Draft, power: Entry, flags: Flags, description: str) -> Stated:
        if power.armor:
            return NOTHING_STATED
        stated, doubt = flags.of_power(power.name)
        described = stated_in(power.name, paragraphs(description), self._findings.hints)
        if stated == NOTHING_STATED or (described.column and doubt and not stated.no_attack):
            return described
        if stated.no_attack and not described.column:
            stated = described._replace(no_attack=True)
        if doubt and not power.uses:
            self._findings.doubt(draft, POWERS, Cell(power.name, power.row), doubt)
        return stated

    def _take_weapon(self, draft: Draft, name: str, flags: Flags, row: int) -> bool:
        """An item's own `rank` is its quality, so only `damage` or its description says what a hit does."""
        damage = flags.get("damage")
        if not is_empty(damage) and self._words.is_value(damage) and damage[0] not in "+-":
            flags.drop("damage")
            self._add(draft, WEAPONS, Entry(name, row, damage, stated=flags.of_weapon(name)))
            return True
        description = damage if " " in damage else next(filter(None, map(flags.get, _DESCRIPTIONS)), "")
        item = Entry(name, row, text=f"{name}: {paragraphs(description)}")
        if weapon := weapon_in(item, self._findings.hints):
            weapon.stated = weapon.stated if any(weapon.stated) else flags.of_weapon(name)
            self._add(draft, WEAPONS, weapon)
        elif flags.manner() or not is_empty(damage):
            message = "The damage of this weapon is not given as a rank or a number, so it is only kept in the notes."
            self._findings.doubt(draft, WEAPONS, Cell(name, row), message)
        return weapon is not None

    def _take_armor(self, fields: Object, keys: dict[str, str], key: str, name: str) -> bool:
        """Whether a flag, its type or, for equipment, its name makes an item armor that is being worn."""
        if fields.get(keys.get("equipped", "")) is False:
            return False
        flags = [keys[flag] for flag in _ARMOR_FLAGS if flag in keys and fields[keys[flag]] is True]
        for flag in flags:
            del fields[flag]
        kinds = {squeeze(text_of(fields.get(keys.get(each, "")))) for each in ("category", "equipmenttype")}
        is_gear = key not in self._words.lists
        typed = key == ARMORS or (is_gear and (not kinds.isdisjoint(_ARMOR_FLAGS) or is_armor_name(name)))
        if typed and isinstance(inner := fields.get("armor"), dict):
            del fields["armor"]
            fields.update({f"armor.{each}" if each in fields else each: value for each, value in inner.items()})
            keys.update(squeezed(fields))
        if typed and not is_empty(fields.get("protection")) and "protectionrank" not in keys:
            fields["protectionRank"] = fields.pop("protection")  # the item's own rank is its quality
            keys["rank"] = keys["value"] = keys["number"] = keys["powerrank"] = "protectionRank"
        return typed or bool(flags)

    def _take_uses(self, fields: Object, keys: dict[str, str]) -> tuple[Choice, ...]:
        uses = []
        for label in self._words.uses.keys() & keys.keys():
            with suppress(ValueError):  # a word that the game lacks stays, for the notes
                uses.append(self._words.uses[label](text_of(fields.get(keys[label]))))
                del fields[keys[label]]
        return tuple(sorted(uses))

    def _power(self, name: str, fields: Object, keys: dict[str, str], row: int) -> Entry:
        if keys.get("rank") == "protectionRank":
            return Entry(name, row, take(fields, keys, ("rank",)))
        if (rank := take_value(fields)) and rank != "0":
            return Entry(name, row, rank)
        powers = self._entries.powers
        if " " in (description := take(fields, keys, _DESCRIPTIONS)) or self._words.is_value(description):
            text = paragraphs(description).replace("\n", " ") or description
            entry = powers.described(name, text, row)
            entry.text = f"{name}: {text}"
            return entry
        named = powers.one(name, row)  # `Flight (Rm)`
        entry = named if named and named.rank and not named.inferred else Entry(name, row)
        entry.text = f"{name}: {description}"
        return entry

    def _read_gear(self, draft: Draft, text: str, row: int) -> None:
        entry = self._entries.powers.one(text, 0) if len(text) < 2000 else None
        if entry and (entry.armor or is_armor_name(entry.name)) and text.startswith(entry.name):
            self._read_named(draft, GEAR, entry.name, text[len(entry.name) :].lstrip(EDGES), row)
            self._entries.take_weapons(draft, text, row)
        elif text:
            self._findings.keep(draft, f"Equipment: {text}", row, self._entries.take_weapons(draft, text, row))

    def _add(self, draft: Draft, key: str, *entries: Entry) -> None:
        for entry in entries:
            self._findings.add_entry(draft, key, entry)

    def _keep(self, draft: Draft, path: str, value: Any, row: int) -> None:
        for text in leaves(value, path):
            self._findings.keep(draft, text, row)


def _merged(item: Object) -> Object:
    """An item's own keys and those of its `system` as one object, without Foundry's bookkeeping."""
    fields: Object = {}
    inner = [value for key, value in item.items() if squeeze(key) in HOLDERS and isinstance(value, dict)]
    for holder in (item, *inner):
        for key, value in holder.items():
            if holder is not item or not (_is_bookkeeping(key, value) or any(value is each for each in inner)):
                fields[f"system.{key}" if key in fields else key] = value
    return fields


def _is_bookkeeping(key: str, value: Any) -> bool:
    """An id, a picture's path or the like. Words under such a key were written by a person."""
    if isinstance(value, dict):
        return key in ("_stats", "ownership", "permission")
    return squeeze(key) in BOOKKEEPING and " " not in text_of(value)


def _take_shift(fields: Object, keys: dict[str, str]) -> int | None:
    for key in (keys[name] for name in _SHIFTS if name in keys):
        text = text_of(fields.get(key))
        bare = text.upper().removesuffix("CS").strip()
        if bare.lstrip("+-").isdecimal() and len(bare) == 1 + (bare[0] in "+-"):
            del fields[key]
            return int(bare) or None
        if shift := shift_in(text):
            return shift
    return None
