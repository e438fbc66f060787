"""Characters in JSON or YAML, Foundry's actors among them. Keys are read by what they mean, wherever they stand."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from featroll.core.text import listed
from featroll.importing.actors.roll20 import with_lists
from featroll.importing.rosters.grids import Grids
from featroll.importing.shared.documents import Object
from featroll.importing.shared.drafts import Cell, Draft, Findings, Severity
from featroll.importing.shared.fields import BOOKKEEPING, HOLDERS, is_empty, leaves, squeezed, take, take_value, text_of
from featroll.importing.shared.items import ARMORS, GEAR, ITEMS, Items
from featroll.importing.shared.vocabulary import (
    ARMOR,
    ASIDE,
    IDENTITY,
    NAME,
    PROSE,
    Vocabulary,
    is_gear,
    is_generic,
    is_identity,
    squeeze,
)
from featroll.mechanics.powers.finding import is_armor_name

# Keys that only gather others. So does any that `is_generic`, such as `primaryAbilities`.
_GROUPS = HOLDERS | {
    *("actor", "hero", "resources", "combat", "vitals", "defense", "defenses", "defence", "traits"),
    *("identity", "biography", "background", "bio", "details", "info", "profile"),
}
_LISTS = ("primaryabilities", "secondaryabilities", "primaryattributes", "attribs")
_ABILITY_NAMES = (NAME, "ability", "attribute", "stat", "label", "key")
_PAST = re.compile("initial|starting|roll")
_ID = re.compile(r"[\w.-]{1,200}", re.ASCII)
_DEEPEST = 6


class Actors:
    """Finds the characters in parsed JSON or YAML, and leaves them in `findings`."""

    def __init__(self, words: Vocabulary, findings: Findings) -> None:
        self._words = words
        self._findings = findings
        self._items = Items(words, findings)
        self._grids = Grids(words)
        self._initials = set(words.initials[:4])

    def any_in(self, value: Any, depth: int = 0) -> bool:
        """Whether `value` has a character anywhere in it."""
        if isinstance(value, dict) and self._is_actor(value):
            return True
        inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return depth < _DEEPEST and any(self.any_in(each, depth + 1) for each in inside)

    def read(self, values: list[Any]) -> None:
        strays: list[str] = []
        first = None
        for row, (actor, name) in enumerate(self._candidates(values, "", strays, 0), 1):
            if name is not None:
                draft = self._findings.start(row)
                first = first or draft
                self._read_actor(actor, draft, name)
            else:
                self._leave_out(actor, row)
        for text in strays if first else ():  # what a file says of itself, such as its campaign
            assert first
            self._findings.keep(first, text, first.row)

    def _candidates(self, value: Any, name: str, strays: list[str], depth: int) -> Iterator[tuple[Any, str | None]]:
        """Each thing that may be a character, with the key that it stands under, or with None if it is not one."""
        if isinstance(value, list) and depth < _DEEPEST:
            self._findings.check_rows(len(value))
            for item in value:
                yield from self._candidates(item, "", strays, depth + 1)
        elif isinstance(value, dict) and self._is_actor(value):
            yield value, name
        elif isinstance(value, dict) and self.any_in(value, depth):
            for key, item in value.items():
                if self.any_in(item, depth + 1):
                    strays += [key] if isinstance(item, list) and " " in key else []
                    yield from self._candidates(item, key, strays, depth + 1)
                else:
                    strays += leaves({key: item})
        else:
            yield value, None

    def _leave_out(self, value: Any, row: int) -> None:
        name = text_of(value.get(NAME)) if isinstance(value, dict) else text_of(value)
        self._findings.leave_out(Cell(name, row), "This has no abilities, so it is left out.")
        for text in filter(self._findings.hints.first, leaves(value) if isinstance(value, dict | list) else ()):
            self._findings.report(Severity.WARNING, Cell(text, row), "This belongs to no character.")

    def _is_actor(self, actor: Object) -> bool:
        found: set[str | None] = set()
        for holder, _ in self._groups(actor):
            found.update(self._key(label, holder) for label, value in holder.items() if value)
            if len(found & self._words.abilities.keys()) >= 2:
                return True
        return False

    def _groups(self, actor: Object) -> Iterator[tuple[Object, Object]]:
        """The actor and each group of keys in it, nearest first. With each come its keys that are not groups."""
        waiting = deque([(actor, 0)])
        while waiting:
            holder, depth = waiting.popleft()
            rest = {}
            for label, value in holder.items():
                group = self._as_group(label, value, holder, actor) if depth < _DEEPEST else None
                if group is None:
                    rest[label] = value
                else:
                    waiting.append((group, depth + 1))
            yield holder, rest

    def _as_group(self, label: str, value: Any, holder: Object, actor: Object) -> Object | None:
        word = squeeze(label)
        if word in self._words.abilities:
            return None
        if isinstance(value, dict):
            if word == "resources":
                return value if any(self._words.key(each) in self._words.scores for each in value) else None
            if word == "base":  # the full values, on a sheet of our own
                return {f"{'max' if each in self._words.scores else label}.{each}": value[each] for each in value}
            if word == IDENTITY:
                return {_identity_key(key, value): each for key, each in value.items()}
            if (word in _GROUPS or is_generic(word)) and label != "_stats" and not _PAST.search(word):
                return value
            is_block = NAME in actor and NAME not in value and len(value.keys() & self._words.abilities.keys()) > 4
            return value if is_block and holder.keys().isdisjoint((self._words.group, "attributes", "stats")) else None
        if word == "forms" and isinstance(value, list):
            return _current_form(value, text_of(holder.get("currentFormId")))
        if value and (word in (self._words.initials, self._words.group, "attributes", "stats") or word in _LISTS):
            return self._listed_abilities(value)
        return None

    def _listed_abilities(self, value: Any) -> Object | None:
        """`[{name, rank}, ...]`, or the bare ranks in their usual order."""
        for label in _ABILITY_NAMES if isinstance(value, list) else ():
            if all(isinstance(each, dict) and isinstance(each.get(label), str) for each in value):
                named = {each[label]: {key: each[key] for key in each if key != label} for each in value}
                return with_lists(named) if len(named) == len(value) else None
        bare = isinstance(value, list) and all(isinstance(each, str) for each in value)
        ranks = value if bare else self._grids.ranks_in(value) if isinstance(value, str) else None
        fits = ranks and len(ranks) == len(self._words.order)
        return dict(zip(self._words.order, ranks, strict=True)) if ranks and fits else None

    def _key(self, label: str, holder: Object) -> str | None:
        """Any JSON may have keys such as `a` and `r`, but not all the initials."""
        if len(label) == 1 and not {each.lower() for each in holder} >= self._initials:
            return None
        key = self._words.key(label)
        if key is None and len(label) > 8 and squeeze(label).endswith("rank"):  # `fightingRank`
            return next(iter(self._words.qualified_stats(label)), None)
        return key

    def _read_actor(self, actor: Object, draft: Draft, name: str) -> None:
        form, skipped = "", []
        for holder, rest in self._groups(actor):
            form = form or text_of(holder.get("currentFormId"))
            for label, value in rest.items():
                if holder is actor and _is_bookkeeping(label, actor):
                    skipped += [] if is_empty(value) or _take_id(draft, label, value) else [label]
                    if any(map(self._findings.hints.first, leaves(value, label))):
                        self._keep(draft, {label: value})
                elif not self._read_key(draft, label, value, holder, form):
                    self._keep(draft, {label: value})
        if NAME not in draft.cells and name:
            draft.cells[NAME] = Cell(name, draft.row)
        elif " " in name and name != draft.cells[NAME].text:
            self._keep(draft, name)
        if skipped:
            self._findings.keep(draft, f"Foundry's own keys, not kept: {listed(skipped, 'and')}.", draft.row, "")

    def _read_key(self, draft: Draft, label: str, value: Any, holder: Object, form: str) -> bool:
        """Whether the key had a place on the sheet."""
        words, word, key = self._words, squeeze(label), self._key(label, holder)
        if key and words.is_stat(key):
            return self._read_stat(
                draft, (key, *words.meanings(label))[-1] if key in draft.cells else key, label, value
            )
        if key in words.lists or word in (ITEMS, ARMORS) or is_gear(label):
            kind = key if key and key in words.lists else word if word in (ITEMS, ARMORS) else GEAR
            self._items.read(draft, kind, value, draft.row, form)
        elif word == "clientids":
            return _take_client_ids(draft, value)
        elif word == "notes" and isinstance(value, str):
            self._keep(draft, value)
        elif key is None and is_armor_name(label) and not isinstance(value, bool | list) and not is_empty(value):
            return self._read_stat(draft, ARMOR, label, value)
        elif key in (None, PROSE, ASIDE) or not isinstance(value, str) or (key == IDENTITY and not is_identity(value)):
            return False
        elif key and value.strip():
            return draft.cells.setdefault(key, Cell(value.strip(), draft.row)).text == value.strip()
        return True

    def _read_stat(self, draft: Draft, key: str, label: str, value: Any) -> bool:
        rest: Object = {}
        text, full = text_of(value), ""
        if isinstance(value, dict):
            rest = inner = dict(value)
            # Popularity in costume, as against out of it.
            nested = next((each for each in rest if each == "hero" or self._words.key(each) == key), None)
            if nested and isinstance(rest[nested], dict):
                rest[nested] = inner = dict(rest[nested])
            text = text_of(rest.pop(nested)) if nested and inner is rest else take_value(inner)
            text = text or (take(inner, squeezed(inner), ("physical",)) if key == ARMOR else "")
            if f"full_{key}" in self._words.scores:
                full = take(inner, squeezed(inner), ("max", "maximum", "maxvalue"))
        if key == ARMOR and not (self._words.is_value(text) and not is_empty(text)):
            return False
        for each, written in ((key, text), (f"full_{key}", "" if is_empty(full) else full)):
            if written and draft.cells.setdefault(each, Cell(written, draft.row)).text != written:
                return False
        for note in leaves(rest, label) if rest else ():
            # How a rank was rolled at creation has been understood, and is only history.
            is_history = _PAST.search(note) and self._words.is_value(note.partition(": ")[2])
            self._findings.keep(draft, note, draft.row, "" if is_history else None)
        return True

    def _keep(self, draft: Draft, value: Any) -> None:
        for text in leaves(value):
            self._findings.keep(draft, text, draft.row)


def _identity_key(key: str, identity: Object) -> str:
    """Under `identity`, the real name may be `name`, or the `secret` one, or else the `public` one."""
    named = [each for each in ("realName", "name", "secret", "public") if isinstance(identity.get(each), str)]
    is_real_name = key == next((each for each in named if identity[each]), None)
    return "real name" if is_real_name else f"identity.{key}" if key in named else key


def _current_form(forms: list[Any], current_id: str) -> Object | None:
    """The form that a character is in, as a group of keys. The others go with it, to be kept in the notes."""
    if not forms or not all(isinstance(form, dict) for form in forms):
        return None
    ranked = sorted(forms, key=lambda form: (form.get("id") != current_id, form.get("isPrimary") is not True))
    others = ["; ".join(leaves(form)) for form in ranked[1:]]
    group = {f"form.{key}" if key in (NAME, "id") else key: value for key, value in ranked[0].items()}
    return group | {"another form": others}


def _is_bookkeeping(label: str, actor: Object) -> bool:
    is_foundry = "system" in actor or "data" in actor
    return is_foundry and (squeeze(label) in BOOKKEEPING or label == "_stats")


def _take_id(draft: Draft, label: str, value: Any) -> bool:
    if label == "_id" and isinstance(value, str) and _ID.fullmatch(value):
        draft.client_ids["foundry.actor"] = value
        return True
    return False


def _take_client_ids(draft: Draft, ids: Any) -> bool:
    """The ids on a sheet of our own. Anything else under that key goes to the notes."""
    pairs = [each for each in ids if isinstance(each, dict) and len(each) == 2] if isinstance(ids, list) else []
    found = {text_of(each.get(NAME)): text_of(each.get("value")) for each in pairs}
    if not isinstance(ids, list) or not len(found) == len(ids) < 10:
        return False
    if not all(_ID.fullmatch(text) for pair in found.items() for text in pair):
        return False
    draft.client_ids.update(found)
    return True
