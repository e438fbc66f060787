"""Aberrant's chat lines."""

import re
from collections.abc import Iterable, Sequence

from featroll.chat.deeds import everyone
from featroll.chat.forms import Refusing, ShortForms, Verb, take_switches
from featroll.chat.line import Line, Word, Words, joined, unreadable
from featroll.chat.party import Party
from featroll.chat.request import Request
from featroll.chat.seat import Seat
from featroll.core.text import nearest, quoted
from featroll.systems.aberrant.sheet import Sheet

_AGAIN = re.compile("([0-9]{1,2})-?again")
_POOL = re.compile(r"([0-9]{1,6})(?:d10|d| dice)?")
_OPTIONS = ("9-again", "8-again", "no-again", "rote", "willpower")
_OTHER_WORDS = {"wp": "willpower", "and": "+", "plus": "+", "chance": "0", "die": "dice"}
_DODGED = "attack kind=brawl attribute=3 skill=2 defense=2 dodge=true"
_WHAT = "an Attribute or a Skill"


def _traits(sheet: Sheet) -> Sequence[str]:
    own = [name.title() for name, dots in sheet.attributes if dots is not None]
    return [*own, *(skill.name for skill in sheet.skills)]


class Forms(ShortForms):
    examples = (
        ("7", "a pool of seven dice; with a character, name the traits, as in `strength + brawl`"),
        ("7 9-again rote", "the same with its options: `8-again`, `no-again` and `willpower` are the others"),
        ("5 -2", "a pool with a modifier"),
        ("odds 7", "the chances, without rolling"),
    )

    more_examples = ("d10+5 # initiative",)
    verbs = (
        Verb("punch kick hit smash", "attack", {"kind": "BRAWL"}),
        Verb("attack strike", "attack"),
        Verb("shoot fire", "attack", {"kind": "FIREARM"}, arm="ranged"),
        Verb("slash stab", "attack", {"kind": "ARMED"}, arm="close"),
        Verb("throw", "attack", {"kind": "THROWN"}, arm="thrown"),
        Verb("dodge block", "attack", read=Refusing("Defense takes no roll: it goes on the attack.", _DODGED)),
        Verb("grapple grab escape lift", "pool", read=Refusing("Name the pool for that.", "strength + athletics")),
        Verb("initiative init", "initiative", read=everyone),
        Verb("heal recover", "heal", is_done_to_target=True),
        Verb("take", "takeDamage"),
    )
    fillers = frozenset({"pool", "with", "spend", "spending"})
    units = {"again": ("again", "{}"), "damage": ("amount", "{}")}
    stand_ins = frozenset({"character", "attacker", "attribute", "skill", "megastrength", "megadexterity", "stamina"})
    near_and_far = ({}, {"kind": "FIREARM"})

    def owns_dice(self, dice: str) -> bool:
        return bool(re.fullmatch("[0-9]+d10(?:[-+][0-9]+)*", dice))

    def starters(self, seat: Seat) -> Iterable[str]:
        sheet = seat.party.first.sheet if seat.party.first else None
        own = _traits(sheet) if sheet else ()
        return [*(f"{own[0]} + {skill.name}" for skill in (sheet.skills[:3] if sheet else ())), *own]

    def read(self, words: Words, line: Line, seat: Seat) -> Request:
        if line.is_loose:
            words = [Word(_OTHER_WORDS[word.key]) if word.key in _OTHER_WORDS else word for word in words]
        words, fields = take_switches(words, seat.book.operations["pool"])
        agains = [int(found[1]) for word in words if (found := _AGAIN.fullmatch(word.key))]
        if len(agains) > 1:
            raise unreadable("`again` is given twice.")
        if agains:
            fields["again"] = agains[0]
        first, *others = _terms([word for word in words if not _AGAIN.fullmatch(word.key)])
        numbers = [int(text) for term in others if re.fullmatch("-?[0-9]{1,6}", text := joined(term))]
        named = [term for term in others if not re.fullmatch("-?[0-9]{1,6}", joined(term))]
        if numbers:
            fields["modifier"] = sum(numbers) + (line.shift or 0)
        if pool := _POOL.fullmatch(joined(first).lower()):
            if named:
                raise unreadable(f"{quoted(joined(named[0]))} cannot be added to a bare pool. Name all the traits.")
            return Request("pool", {"pool": int(pool[1]), **fields}, takes_shift=bool(numbers))
        if _POOL.fullmatch(first[0].key):
            stray = joined(first[1:])
            raise unreadable(f"{quoted(stray)} is no option of a pool. Type `help`.", nearest(stray, _OPTIONS))
        if line.is_loose and len(first) > 1 and not named and not seat.party.traits(first, _traits):
            first, named = first[:-1], [first[-1:]]  # `strength brawl`
        lead = seat.party.trait(first, _traits, _WHAT)
        traits = [lead.name, *(Party([lead.owner.sheet]).trait(term, _traits, _WHAT).name for term in named)]
        return Request("pool", {"character": lead.owner, "traits": traits, **fields}, takes_shift=bool(numbers))

    def phrases(self, seat: Seat) -> Iterable[str]:
        yield from _OPTIONS
        for member in seat.party.members:
            yield from _traits(member.sheet)
            yield from (f"{member.name} {trait}" for trait in _traits(member.sheet))


def _terms(words: Words) -> list[list[Word]]:
    """The words between the plus signs. A minus sign starts a term too, if a number follows it."""
    pieces = [
        Word(piece, word.is_quoted)
        for word in words
        for piece in (
            [word.text] if word.is_quoted else filter(None, re.split(r"(\+|-(?=[0-9]+(?:$|[-+])))", word.text))
        )
    ]
    terms: list[list[Word]] = [[]]
    for before, piece in zip([Word(""), *pieces], pieces, strict=False):
        if piece.key in ("+", "-"):
            terms.append([])
        elif before.key == "-" and not piece.key.isdecimal():
            raise unreadable(f"Only a number can be taken from a pool, not {quoted(piece.text)}.")
        else:
            terms[-1].append(Word("-" + piece.text) if before.key == "-" else piece)
    if not all(terms):
        raise unreadable("Give a number of dice, or traits with a plus sign between each two: `strength + brawl`.")
    return terms


FORMS = Forms()
