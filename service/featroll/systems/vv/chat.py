"""V&V's chat lines."""

import re
from collections.abc import Iterable, Sequence

from featroll.chat.forms import Deed, Refusing, ShortForms, Verb
from featroll.chat.line import VERSUS, Line, Words, joined, unreadable
from featroll.chat.request import Request
from featroll.chat.seat import Seat
from featroll.core.model import Json
from featroll.core.text import quoted
from featroll.systems.vv.sheet import Attribute, Sheet

_DIE = re.compile("1?d([0-9]{1,4}|%)")
_SCORE = re.compile("([0-9]{1,4})-?")
_LINKS = (*VERSUS, "on", "with", "under")
_USUAL_DICE = ("d20", "d40")
_NOT_IN_THE_SOURCE = "The Variants page has no rule for that. Roll a check, or plain dice."
_ATTRIBUTES = [each.label for each in Attribute]


def _traits(sheet: Sheet) -> Sequence[str]:
    own = [name.title() for name, score in sheet.attributes if score is not None]
    return [*own, *(career.name for career in sheet.careers)]


def _die_in(words: Words) -> tuple[int, Words]:
    """The sides of the die, and the other words. The rules leave the die to the Judge, so none is assumed."""
    dice = [found[1] for word in words if (found := _DIE.fullmatch(word.key))]
    if len(dice) != 1:
        raise unreadable("A check needs one die, which its difficulty calls for.", () if dice else _USUAL_DICE)
    rest = [word for word in words if not _DIE.fullmatch(word.key) and word.key not in _LINKS]
    return 100 if dice[0] == "%" else int(dice[0]), rest


def _score(words: Words, seat: Seat) -> Json:
    """`14`, `agility 14`, or an attribute or a Career on a sheet."""
    is_named = len(words) == 2 and any(name.lower().startswith(words[0].key) for name in _ATTRIBUTES)
    if (len(words) == 1 or is_named) and (score := _SCORE.fullmatch(words[-1].key)):
        return {"score": int(score[1])}
    trait = seat.party.trait(words, _traits, "an attribute or a Career")
    field = {"attribute": trait.name.upper()} if trait.name in _ATTRIBUTES else {"career": trait.name}
    return {"character": trait.owner, **field}


def _detect(deed: Deed, words: Words, line: Line, seat: Seat) -> Request:
    die, rest = _die_in(words)
    if len(rest) == 1 and (score := _SCORE.fullmatch(rest[0].key)):
        return Request("detect", {"intelligence": int(score[1]), "die": die})
    danger = {"danger": True} if rest and rest[0].key == "danger" else {}
    if stray := rest[len(danger) :]:
        raise unreadable(f"{quoted(joined(stray))} is no Intelligence score.")
    return Request("detect", {"character": deed.actor, "die": die, **danger})


def _invent(deed: Deed, words: Words, line: Line, seat: Seat) -> Request:
    die, rest = _die_in(words)
    return Request("invent", {**_score(rest, seat), "die": die})


class Forms(ShortForms):
    examples = (
        ("14 d20", "a check against a score; with a character, name an attribute or a Career, as in `agility d20`"),
        ("14 d40 -2", "a harder check, with a modifier to the score"),
        ("detect 14 d20", "a roll to notice something, on that Intelligence"),
        ("odds 14 d20", "the chance, without rolling"),
    )
    verbs = (
        Verb("punch kick hit attack strike", "handToHandRoll"),
        Verb("detect notice spot", "detect", read=_detect),
        Verb("invent", "invent", read=_invent),
        Verb("lift press", "maxPress"),
        Verb("rest heal recover", "heal", is_done_to_target=True),
        Verb("take", "takeDamage"),
        Verb("dodge block grapple escape", "check", read=Refusing(_NOT_IN_THE_SOURCE, "agility d20")),
        Verb("initiative init shoot", "check", read=Refusing(_NOT_IN_THE_SOURCE, "d20 # for the Judge to read")),
    )
    units = {
        **{each: (unit, "{}") for unit in ("minutes", "hours", "days", "weeks") for each in (unit, unit[:-1])},
        "damage": ("damage", "{}"),
    }
    stand_ins = frozenset({"character", "score", "intelligence", "weight", "willpower", "healingrate", "endurance"})

    def read(self, words: Words, line: Line, seat: Seat) -> Request:
        has_figure = any(_DIE.fullmatch(word.key) or _SCORE.fullmatch(word.key) for word in words)
        if words[0].key in self.verb_words or not (has_figure or seat.party.traits(words, _traits)):
            return super().read(words, line, seat)
        die, rest = _die_in(words)
        return Request("check", {**_score(rest, seat), "die": die})

    def starters(self, seat: Seat) -> Iterable[str]:
        return [f"{trait} d20" for trait in _traits(seat.party.first.sheet)] if seat.party.first else ()

    def phrases(self, seat: Seat) -> Iterable[str]:
        yield from self.starters(seat)
        yield from _USUAL_DICE


FORMS = Forms()
