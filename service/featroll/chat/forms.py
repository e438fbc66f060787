"""What a game supplies to be played by chat: `FORMS`, a `ShortForms`, in its module `chat`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from featroll.chat.line import Line, Words, joined, squeezed, unreadable
from featroll.chat.played import Played, Rehearse
from featroll.chat.request import Offer, Request
from featroll.chat.seat import Seat
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import nearest, quoted


class ShortForms:
    """A game with no forms of its own has these: just `OPERATION field=value`."""

    examples: Sequence[tuple[str, str]] = ()  # lines for `help`, each with what it does
    keywords: Mapping[str, str] = {}  # words that take a number, each with the field that it goes to
    shift_fields: Sequence[str] = ("columnShift", "modifier")  # `+2` goes to the first that the operation has
    purse: str | None = None  # the sheet's field for the points that better a roll

    def claims(self, words: Words, seat: Seat) -> bool:
        """Whether the words are a short form, although they may also be `help`, `odds` or an operation's name."""
        return False

    def read(self, words: Words, line: Line, seat: Seat) -> Request:
        """The words as an operation. Any word that it cannot place is an error."""
        names = [operation.slug for operation in seat.book.operations.values()]
        if squeezed(words[0].text) in map(squeezed, names):
            raise unreadable(f"{quoted(joined(words[1:]))} needs a field, as in `field=value`. Type `help`.")
        raise unreadable(f"There is no operation {quoted(joined(words))}. Type `help`.", nearest(joined(words), names))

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
