"""HERO's chat lines."""

import re
from collections.abc import Iterable, Sequence

from featroll.chat.forms import ShortForms, take_switches
from featroll.chat.line import VERSUS, Line, Word, Words, joined, unreadable, written
from featroll.chat.party import Member
from featroll.chat.played import Played, Rehearse
from featroll.chat.request import Offer, Request
from featroll.chat.seat import Seat
from featroll.core.errors import InvalidInput
from featroll.core.text import quoted
from featroll.systems.hero.dice import parse_dice
from featroll.systems.hero.sheet import Sheet

_KINDS = {"normal": "NORMAL", "n": "NORMAL", "killing": "KILLING", "k": "KILLING"}
_PRIMARY = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "BODY": "Body",
    "INT": "Intelligence",
    "EGO": "Ego",
    "PRE": "Presence",
    "COM": "Comeliness",
}
_SHORT = {name: short for short, name in _PRIMARY.items()}
_VALUE = re.compile("[0-9]{1,6}")


def _characteristics(sheet: Sheet) -> Sequence[str]:
    return list(_SHORT)


class Forms(ShortForms):
    examples = (
        ("12d6", "normal damage; add `knockback` to roll that too"),
        ("2½d6 killing", "killing damage"),
        ("ocv 8 vs dcv 6", "an attack roll; `+2` adds to OCV"),
        ("ocv 8 vs dcv 6 for 12d6", "the same, with a button for the damage if it hits"),
        ("dex 18 -2", "a characteristic roll; with a character, leave out the value"),
        ("odds ocv 8 vs dcv 6", "the chance, without rolling"),
    )
    shift_fields = ("ocvModifier", "modifier")

    def read(self, words: Words, line: Line, seat: Seat) -> Request:
        if words[0].key == "ocv":
            return _attack(words, line, seat)
        if any(re.match(r"[0-9.½]|d[36]\b", word.key) for word in words[:2]) and not _is_valued(words):
            return _damage(words, line.shift if not line.in_columns else None, seat)
        if _is_valued(words):
            return Request("characteristicRoll", {"value": int(words[1].key)})
        trait = seat.party.trait(words, _characteristics, "a primary characteristic")
        return Request("characteristicRoll", {"character": trait.owner, "characteristic": _SHORT[trait.name]})

    def offers(self, played: Played, rehearse: Rehearse) -> Iterable[Offer]:
        """After a hit, each of the attacker's ways to do damage."""
        attacker, target = played.request.actor, played.request.fields.get("target")
        if played.operation.name != "attack" or not played.success or not attacker:
            return
        aimed = [f"target={target.handle}"] if isinstance(target, Member) else []
        for name in dict.fromkeys([*(each.name or each.power for each in attacker.sheet.powers), "STR"]):
            parts = [
                "damage",
                f"attacker={attacker.handle}",
                *aimed,
                written("power", str(name)),
                *played.house_rules(),
            ]
            yield Offer(f"Damage: {name}", played.line.labeled(parts))

    def phrases(self, seat: Seat) -> Iterable[str]:
        shorts = [short.lower() for short in _PRIMARY]
        yield from shorts if seat.party.first else ()
        yield from (f"{name} {short}" for name in seat.party.names for short in shorts)
        yield from ("normal", "killing", "knockback")
        yield from (f"{count}d6" for count in range(1, 21))


def _is_valued(words: Words) -> bool:
    """`dex 18`."""
    named = words[0].key.upper() in _PRIMARY or words[0].key.title() in _SHORT
    return named and len(words) == 2 and bool(_VALUE.fullmatch(words[1].key))


def _damage(words: Words, pips: int | None, seat: Seat) -> Request:
    words, fields = take_switches(words, seat.book.operations["damage"])
    # `2d6k` is `2d6 k`.
    words = [
        Word(part) for word in words for part in re.split(r"(?<=[0-9])(?=[kKnN]$)", word.text) if part or word.is_quoted
    ]
    kinds = {_KINDS[word.key] for word in words if word.key in _KINDS}
    if len(kinds) > 1:
        raise unreadable("Damage is normal or killing, not both.")
    if kinds:
        fields["kind"] = kinds.pop()
    dice = joined([word for word in words if word.key not in _KINDS]) + ("" if pips is None else f"{pips:+}")
    try:
        parse_dice(dice)
    except InvalidInput as error:
        raise unreadable(error.detail) from None
    return Request("damage", {"damage": dice, **fields}, takes_shift=pips is not None)


def _attack(words: Words, line: Line, seat: Seat) -> Request:
    words, fields = take_switches(words, seat.book.operations["attack"])
    keys = [word.key for word in words]
    at = 2 + (keys[2:3] != [] and keys[2] in VERSUS)
    if keys[at : at + 1] != ["dcv"] or not all(_VALUE.fullmatch("".join(keys[n : n + 1])) for n in (1, at + 1)):
        raise unreadable(f"{quoted(joined(words))} is not an attack. Write it like `ocv 8 vs dcv 6`.")
    request = Request("attack", {"ocv": int(keys[1]), "dcv": int(keys[at + 1]), **fields})
    if rest := words[at + 2 + (keys[at + 2 : at + 3] == ["for"] and len(keys) > at + 3) :]:
        _damage(rest, None, seat)
        house = [text for name, text in line.typed if name.lower() == "houserules"]
        request.then = Offer(f"Roll {joined(rest)}", line.labeled([joined(rest), *house]))
        request.notes.append(f"A hit does {joined(rest)}.")
    return request


FORMS = Forms()
