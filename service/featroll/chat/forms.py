"""What a game supplies to be played by chat: `FORMS`, a `ShortForms`, in its module `chat`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from featroll.chat.commands import Command
from featroll.chat.line import Line, Words, joined, squeezed, unreadable
from featroll.chat.party import Member
from featroll.chat.phrasing import FILLERS, Phrasing
from featroll.chat.played import Played, Rehearse
from featroll.chat.request import Offer, Request
from featroll.chat.seat import Seat
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import nearest, quoted


class Verb(NamedTuple):
    """The words for something that a character does, and the operation that does it."""

    words: str
    operation: str
    fields: Json = {}  # what the verb itself says, unless a weapon or a power is named
    column: str | None = None  # the column that a bare rank rolls on
    arm: Literal["ranged", "close", "thrown"] | None = None  # the kind of weapon or power that it needs
    is_done_to_target: bool = False  # as healing is: a name after it takes the speaker's place
    read: "Callable[[Deed, Words, Line, Seat], Request] | None" = None  # for one that takes no target


@dataclass
class Deed:
    """Who does what to whom, as far as a line has been read."""

    verb: Verb
    actor: Member | None
    target: Member | None = None
    fields: Json = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_armed: bool = False

    def put(self, key: str, value: Any) -> None:
        if key in self.fields:
            raise unreadable(f"`{key}` is given twice.")
        self.fields[key] = value


@dataclass(frozen=True)
class Refusing:
    """Reads a verb that players know, and that has no roll in this game."""

    reason: str
    instead: str

    def __call__(self, deed: Deed, words: Words, line: Line, seat: Seat) -> Request:
        raise unreadable(self.reason, [self.instead])


class ShortForms:
    """A game with no forms of its own has these: just `OPERATION field=value`."""

    examples: Sequence[tuple[str, str]] = ()  # lines for `help`, each with what it does
    more_examples: Sequence[str] = ()  # lines that only a refusal or a suggestion shows
    ability_names: Sequence[str] = ()  # alone, none of these is a verb
    commands: Sequence[Command] = ()
    verbs: Sequence[Verb] = ()
    fillers: frozenset[str] = frozenset()  # words that add nothing, besides `the`, `my` and the like
    units: Mapping[str, tuple[str, str]] = {}  # words that follow a number, each with its field and that field's value
    stand_ins: frozenset[str] = frozenset()  # fields, in lower case, that say who acts, so that the speaker does not
    near_and_far: tuple[Json, Json] = ({}, {})  # an attack's fields for a target within reach, and for one beyond it
    keywords: Mapping[str, str] = {}  # words that take a number, each with the field that it goes to
    shift_fields: Sequence[str] = ("columnShift", "modifier")  # `+2` goes to the first that the operation has
    purse: str | None = None  # the sheet's field for the points that better a roll

    @property
    def verb_words(self) -> list[str]:
        return [word for verb in self.verbs for word in verb.words.split()]

    def phrasing(self, seat: Seat) -> Phrasing:
        def is_name(word: str) -> bool:
            names = [name for member in seat.party.members for name in (member.name, *self.arms(member.sheet))]
            known = bool(seat.party.fitting(word)) or any(word.lower() in name.lower().split() for name in names)
            return known or self.is_score(word)

        return Phrasing(self.keywords, self.units, FILLERS | self.fillers, is_name)

    def arms(self, sheet: Any) -> Mapping[str, str]:
        """The names of a character's weapons and powers, each with the field of an attack that takes it."""
        owned = (("power", getattr(sheet, "powers", ())), ("weapon", getattr(sheet, "weapons", ())))
        return {getattr(each, "label", None) or each.name: field for field, things in owned for each in things}

    def owns_dice(self, dice: str) -> bool:
        """Whether dice such as `3d6` mean more in this game than their sum."""
        return False

    def is_score(self, typed: str) -> bool:
        """Whether the words are a bare value, such as a rank."""
        return False

    def take_score(self, deed: Deed, words: Words, seat: Seat) -> bool:
        """If the words say what is rolled, put that in the deed."""
        return False

    def opposition(self, words: Words, seat: Seat) -> Json:
        """The fields for what follows `vs` after a verb, when that is nobody's name."""
        raise seat.party.stranger(joined(words), ())

    def bare_combatant(self, typed: str) -> Json | None:
        """One who rolls initiative on a bare value."""
        return None

    def instead(self, deed: Deed, line: Line, seat: Seat) -> Request | None:
        """Another request for a deed, where its verb's own operation will not do."""
        return None

    def held(self, sheet: Any) -> int | None:
        """The points in a sheet's `purse`, if it has one."""
        return getattr(sheet, self.purse) if self.purse else None

    def charge(self, sheet: Any, points: int, seat: Seat) -> Any:
        """The sheet, after paying from its `purse` to better a bare rank's roll."""
        raise NotImplementedError

    def known_words(self, seat: Seat) -> Iterable[str]:
        """What a strange word beside a verb may be a slip for."""
        return self.arms(seat.party.first.sheet) if seat.party.first else ()

    def starters(self, seat: Seat) -> Iterable[str]:
        """Lines that roll a die for the speaker, likeliest first."""
        return ()

    def deeds(self, seat: Seat) -> list[str]:
        """Lines in which the speaker does something, first to each of the others."""
        words = (
            [verb.words.split()[0] for verb in self.verbs if not (verb.read or verb.arm == "thrown")]
            if seat.party.first
            else []
        )
        aimed = [f"{word} {seat.party.spelled(each)}" for word in words[:1] for each in seat.party.members[1:4]]
        return [*aimed, *words]

    def claims(self, words: Words, seat: Seat) -> bool:
        """Whether the words are a short form, although they may also be `help`, `odds` or an operation's name."""
        return False

    def read(self, words: Words, line: Line, seat: Seat) -> Request:
        """The words as an operation. Any word that it cannot place is an error."""
        names = [operation.slug for operation in seat.book.operations.values()]
        if squeezed(words[0].text) in map(squeezed, names):
            raise unreadable(f"{quoted(joined(words[1:]))} needs a field, as in `field=value`. Type `help`.")
        known = [*names, *self.verb_words]
        raise unreadable(f"There is no operation {quoted(joined(words))}. Type `help`.", nearest(joined(words), known))

    def offers(self, played: Played, rehearse: Rehearse) -> Iterable[Offer]:
        """Buttons, besides those for the result's `followUps`."""
        return ()

    def phrases(self, seat: Seat) -> Iterable[str]:
        """What `chat.suggest` may finish a line with, likeliest first."""
        return ()


def forms_of(seat: Seat) -> ShortForms:
    forms: ShortForms = seat.book.game.part("chat", "FORMS") or ShortForms()
    return forms


def take_switches(words: Words, operation: Operation) -> tuple[Words, dict[str, Any]]:
    """Take out each word that names one of an operation's true-or-false fields, such as `rote`."""
    switches = {squeezed(key): key for key, each in members(operation.input).items() if each.shape.kind == "boolean"}
    taken = {switches[squeezed(word.key)]: True for word in words if squeezed(word.key) in switches}
    return [word for word in words if squeezed(word.key) not in switches], taken
