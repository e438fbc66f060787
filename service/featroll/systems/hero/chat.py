"""HERO's chat lines."""

import re
from collections.abc import Iterable, Sequence

from featroll.chat.commands import RAISE, Command, advance, new_number
from featroll.chat.deeds import everyone
from featroll.chat.forms import Deed, Refusing, ShortForms, Verb, take_switches
from featroll.chat.line import VERSUS, Line, Word, Words, joined, unreadable, written
from featroll.chat.party import Member
from featroll.chat.played import Played, Rehearse
from featroll.chat.request import Offer, Request
from featroll.chat.seat import Seat
from featroll.core.errors import InvalidInput
from featroll.core.model import Json
from featroll.core.text import quoted
from featroll.systems.hero.dice import parse_dice
from featroll.systems.hero.sheet import Sheet

_KINDS = {"normal": "NORMAL", "n": "NORMAL", **dict.fromkeys(("killing", "k", "ka", "rka", "hka"), "KILLING")}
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
_EFFECTS = ("damage", "entangle", "flash")
_SHORT = {name: short for short, name in _PRIMARY.items()}
_VALUE = re.compile("[0-9]{1,6}")
# `11-`, `stealth 13-`, `11 or less` and `3d6 vs 11`.
_OR_LESS = re.compile(
    r"(?P<skill>(?:[^\W\d]+ ){0,3})(?:3d6 (?:vs?\.? |under )?)?(?P<target>[0-9]{1,2})(?: ?-| or (?:less|under))"
    r"(?P<after>(?: [^\W\d]+){0,3})|3d6 (?:vs?\.?|under) (?P<plain>[0-9]{1,2})"
)


def _characteristics(sheet: Sheet) -> Sequence[str]:
    return list(_SHORT)


def _lift(deed: Deed, words: Words, line: Line, seat: Seat) -> Request:
    return Request("lift", {"character": deed.actor, **({"weight": joined(words)} if words else {})})


def _raise(said: Json, seat: Seat) -> Request:
    return advance(said, seat, {"trait": said["trait"], "to": new_number(said)})


class Forms(ShortForms):
    examples = (
        ("11-", "a roll of 11 or less on 3d6"),
        ("12d6", "normal damage; add `knockback` to roll that too"),
        ("2½d6 killing", "killing damage"),
        ("ocv 8 vs dcv 6", "an attack roll; `+2` adds to OCV"),
        ("ocv 8 vs dcv 6 for 12d6", "the same, with a button for the damage if it hits"),
        ("dex 18 -2", "a characteristic roll; with a character, leave out the value"),
        ("odds ocv 8 vs dcv 6", "the chance, without rolling"),
    )
    commands = (Command(RAISE, "advance", "cost to raise com to 30", "without `cost to` it is paid", _raise),)
    verbs = (
        Verb("punch kick hit strike smash attack", "attack", {"power": "STR"}),
        Verb("shoot fire blast zap", "attack", arm="ranged"),
        Verb("dodge", "attack", read=Refusing("A Dodge takes no roll: it goes on the attack.", "ocv 8 dcv 6 dodging")),
        Verb("grab grapple", "attack", {"power": "Grab"}),
        Verb("deflect", "deflect"),
        Verb("presence intimidate", "presenceAttack"),
        Verb("block escape", "attack", read=Refusing("Outside a scene, only its dice can be rolled.", "ocv 8 dcv 6")),
        Verb("per perception", "skillRoll", read=Refusing("Give the roll's number, or roll INT.", "int # PER")),
        Verb("lift", "lift", read=_lift),
        Verb("initiative init", "initiative", read=everyone),
        Verb("recover recovery rest", "recover"),
        Verb("heal", "heal", is_done_to_target=True),
    )
    fillers = frozenset({"damage", "dmg", "skill", "take"})
    units = {"days": ("days", "{}"), "day": ("days", "{}"), "inches": ("rangeInches", "{}"), "m": ("rangeMeters", "{}")}
    stand_ins = frozenset({"character", "attacker", "ocv", "strength"})
    near_and_far = ({"dcv": 0}, {"dcv": 0, "rangeInches": 4})
    shift_fields = ("ocvModifier", "modifier")

    def owns_dice(self, dice: str) -> bool:
        return set(re.findall("d([0-9%]+)", dice)) <= {"3", "6"}

    def opposition(self, words: Words, seat: Seat) -> Json:
        if found := re.fullmatch("(?:dcv ?)?([0-9]{1,6})", joined(words).lower()):
            return {"dcv": int(found[1])}
        return super().opposition(words, seat)

    def instead(self, deed: Deed, line: Line, seat: Seat) -> Request | None:
        """A Mental Power has an attack of its own, and healing with no time given is the power."""
        if deed.verb.operation == "heal" and deed.target and not line.fields:
            return Request("useHealing", {"attacker": deed.actor, "target": deed.target, **deed.fields})
        if deed.actor and deed.target and deed.is_armed:
            fields = {"attacker": deed.actor, "target": deed.target, **deed.fields}
            powers = [each for each in deed.actor.sheet.powers if each.label == fields.get("power")]
            minds = {each["name"] for each in seat.ask("powers", category="MENTAL")["powers"]}
            if any(str(each.power) in minds for each in powers):
                return Request("mentalAttack", fields, deed.notes)
        if deed.actor and deed.verb.arm and not (deed.is_armed or line.fields):
            raise unreadable(f"{quoted(deed.actor.name)} has no power that attacks at range.")
        return None

    def starters(self, seat: Seat) -> Iterable[str]:
        return ("dex", "int", "ego", "pre", "str") if seat.party.first else ()

    def read(self, words: Words, line: Line, seat: Seat) -> Request:
        if found := _OR_LESS.fullmatch(" ".join(word.key or '"' for word in words)):
            skill = (found["skill"] or "").split() + (found["after"] or "").split()
            if line.is_loose or not skill:
                notes = [f"The roll is for {quoted(' '.join(skill))}."] if skill else []
                return Request("skillRoll", {"target": int(found["target"] or found["plain"])}, notes)
        if line.is_loose:
            words = _ocv_first(words)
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
        used = played.request.fields.get("power")
        for name in [used] if used else dict.fromkeys([*self.arms(attacker.sheet), "STR"]):
            parts = [f"attacker={attacker.handle}", *aimed, written("power", str(name)), *played.house_rules()]
            # Only the operation that suits the power will play.
            for effect in _EFFECTS:
                yield Offer(f"{effect.title()}: {name}", played.line.labeled([effect, *parts]))

    def phrases(self, seat: Seat) -> Iterable[str]:
        shorts = [short.lower() for short in _PRIMARY]
        yield from shorts if seat.party.first else ()
        yield from (f"{name} {short}" for name in seat.party.names for short in shorts)
        yield from ("normal", "killing", "knockback")
        yield from (f"{count}d6" for count in range(1, 21))


def _ocv_first(words: Words) -> Words:
    """`attack ocv8 dcv6` and `8 ocv vs 6 dcv` as `ocv 8 vs dcv 6`."""
    text = joined(words).lower()
    if "ocv" not in text or any(word.is_quoted for word in words):
        return words
    text = re.sub("^(?:attack|hit) (?:with )?", "", text)
    text = re.sub(r"\b([0-9]+) ?([od]cv)\b", r"\2 \1", text) if text[:1].isdigit() else text
    return [Word(each) for each in re.sub(r"\b([od]cv):?(?=[0-9])", r"\1 ", text).split()]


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
